"""`set` and `track` in records, standings, the log and changes to the past."""

import pytest
from msgspec.structs import replace

from companion import (
    Adjust,
    Amounts,
    EndRound,
    Game,
    InvalidRecord,
    Library,
    Redefine,
    Research,
    Resolve,
    Set,
    Stale,
    Track,
)
from companion.formats.record import record_from
from companion.game.amendment import Amendment, Plan
from companion.game.descriptions import from_the_start
from companion.game.entries import Play
from companion.game.ledger import Ledger
from companion.game.round_start import INCOME_NOTE, corrected_briefing, round_opening
from companion.library.corrected_pieces import _followed_by_corrections
from companion.library.stored_ledger import SEAT_NAMES, record_renamed
from companion.rules.definitions import Effect
from companion.wording.log import describe_move
from companion.wording.words import words_in
from tests.command_line import run
from tests.tabletop import GAMES, record

ROUNDS, MOVES, SEVEN = Track("rounds"), Track("moves"), Set("Ada", {"loyalty": 7})
PIECES = {"cards": {"mill": {}}, "advisors": {"sage": {}, "spy": {}}}


def ledger(*moves, **keys):
    game = Ledger(record_from(record(**PIECES, **keys)))
    for move in moves:
        game.submit(Play((move,)))
    return game


def with_start_effect(game):
    """The plan for learning that Ada's board has always cost a loyalty each round."""
    board = replace(game.setup.civilizations["settlers"], start_of_round=Effect(gain=Amounts(loyalty=-1)))
    plan = Plan(game, from_the_start(game, ("civilization", "settlers"), board), None)
    assert plan.obstacle is None
    return plan


def test_a_move_is_written_with_exactly_what_it_states():
    moves = [
        {"do": "set", "player": "Ada"},
        {"do": "set", "player": "Ada", "holds": {"vp": 0}, "systems": [], "advisor": None},
        {"do": "track", "by": "moves", "turn": "Ben"},
        {"do": "track", "by": "rounds"},
        {"do": "set", "player": "Ada", "card_vp": 0},
        {"do": "end_round"},
        {"do": "end_round", "ending": "cards"},
    ]
    game = Game(record(moves=moves))
    assert game.to_dict()["moves"] == moves
    assert len({*game.moves, *Game(game.to_dict()).moves}) == len(moves)


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ({"holds": {"loyality": 1}}, 'holds: Unknown key "loyality". Did you mean "loyalty"?'),
        ({"holds": {"vp": 1000}}, "holds.vp: "),
        ({"holds": {"vp": None}}, "holds.vp: Expected a whole number"),
        ({"card_vp": -1000}, "card_vp: "),
        ({"systems": [["hut"], []]}, "systems.2: The list has 0, and needs at least 1."),
        ({"systems": ["hut"]}, "systems.1: Expected a list"),
        ({"systems": [["hut", "hutt"]]}, 'Did you mean "hut"?'),
        ({"advisor": "sag"}, 'Did you mean "sage"?'),
        ({"advisor": 3}, "advisor: Expected text"),
        ({"do": "track", "by": "round"}, 'Did you mean "rounds"?'),
        ({"do": "track", "by": "rounds", "turn": "Ada"}, "turn: A `turn` goes only with"),
        ({"do": "track", "by": "moves", "turn": "Benn"}, 'Did you mean "Ben"?'),
        ({"do": "end_round", "ending": "last_round"}, "is not one of: "),
    ],
)
def test_a_malformed_move_is_named_with_its_place(move, said):
    with pytest.raises(InvalidRecord) as caught:
        Game(record(**PIECES, moves=[move if "do" in move else {"do": "set", "player": "Ada"} | move]))
    assert (caught.value.move, said in str(caught.value)) == (1, True), caught.value


@pytest.mark.parametrize("move", [Redefine("card", "hut", "mill"), Redefine("advisor", "spy", "sage")])
def test_an_id_that_a_set_used_cannot_be_a_new_version(move):
    with pytest.raises(InvalidRecord):
        ledger(Set("Ada", systems=(("hut", "mill"),), advisor="sage"), move)


def test_a_stored_game_names_the_turn_by_its_seat(tmp_path):
    assert record_renamed(ledger(Track("moves", "ben")).record, SEAT_NAMES).moves == (Track("moves", "#2"),)
    with Library(tmp_path) as library:
        game_id = library.add(Game(record()))
        for move in (Track("moves", "Ben"), Set("Ada", {"food": 0}, advisor=None)):
            library.open(game_id).play(move)
    with Library(tmp_path) as library:
        now = library.open(game_id).now
        assert (now.turn, now.players["Ada"].food) == ("Ben", 0)


def test_nobody_wins_by_rounds_while_anyone_is_incomplete(tmp_path):
    path = GAMES / "rounds-old-numbers-are-incomplete.game.json"
    game = Game.load(path)
    standings, printed = game.standings(), run("score", path, home=tmp_path).out
    assert (standings.winners, standings.decided_by, standings.tiebreak) == ((), None, ())
    assert repr(standings) == "No winner yet: waiting for numbers from Ben\nAda: 22\nBen: 21*"
    assert "Ben has yet to state: VP, Loyalty, Card points." in printed
    assert not any("wins" in text for text in (printed, repr(game.now), game._repr_html_()))
    game.play(Set("Ben", {"vp": 9, "loyalty": 6}, card_vp=12))
    assert (game.standings().winners, game.standings().headline) == (("Ben",), "Ben wins on points")


def test_the_drawing_brackets_what_was_not_stated_this_round():
    assert (
        "<td>7</td><td>(0)</td>"
        in Game(
            record()
            | {
                "moves": [
                    {"do": "track", "by": "rounds"},
                    {"do": "set", "player": "Ada", "holds": {"loyalty": 7}},
                ]
            }
        )._repr_html_()
    )


@pytest.mark.parametrize(
    ("move", "line"),
    [
        (Set("Ada", {"loyalty": 7, "vp": 5}), "Ada: 5 VP, loyalty 7"),
        (Set("Ada", {"ships": 1, "hand": 0}, card_vp=0), "Ada: 1 ship, 0 in hand, card points 0"),
        (Set("Ada", {}, (("hut", "mill"), ("hut",)), "sage"), "Ada: systems Hut + Mill / Hut, advisor Sage"),
        (Set("Ada", systems=(), advisor=None), "Ada: no systems, no advisor"),
        (Set("Ada"), "Ada: nothing stated"),
        (ROUNDS, "Tracking by rounds from here"),
        (Track("moves", "Ben"), "Tracking every move from here, starting with Ben"),
        (EndRound("cards"), "Round 1 ends, and the game with it"),
    ],
)
def test_the_log_says_what_was_stated(move, line):
    assert describe_move(words_in(), ledger().position, move) == line


def test_a_set_is_a_correction_only_by_moves():
    assert [step.is_correction for step in ledger(SEVEN, ROUNDS, SEVEN).steps[1:]] == [True, False, False]


@pytest.mark.parametrize(
    ("unseen", "move"),
    [
        (SEVEN, SEVEN),
        (Set("Ben", {"vp": 1}), SEVEN),
        (Research("Ada"), SEVEN),
        (Adjust("Ada", Amounts(loyalty=-3)), SEVEN),
        (SEVEN, Adjust("Ada", Amounts(vp=1))),
        (ROUNDS, ROUNDS),
        (Track("moves", "Ben"), Track("moves", "Ben")),
    ],
)
def test_facts_from_two_devices_land_side_by_side(unseen, move):
    game = ledger(unseen)
    game.submit(Play((move,)), against=0)
    assert game.position == ledger(unseen, move).position


@pytest.mark.parametrize(
    ("unseen", "move"),
    [
        (EndRound(force=True), SEVEN),
        (ROUNDS, SEVEN),
        (SEVEN, ROUNDS),
        (SEVEN, Adjust("Ada", Amounts(loyalty=-3))),
        (Research("Ada"), Track("moves", "Ada")),
        (Redefine("card", "hut", "mill"), Set("Ada", systems=(("hut",),))),
    ],
)
def test_a_move_whose_meaning_has_changed_is_stale(unseen, move):
    with pytest.raises(Stale):
        ledger(unseen).submit(Play((move,)), against=0)


@pytest.mark.parametrize("after", [[], [Research("Ada")]])
def test_a_set_stands_when_a_missing_start_effect_is_put_in(after):
    plan = with_start_effect(ledger(SEVEN, *after))
    assert [move for move, _ in plan.moves] == [Resolve("Ada", "civilization"), SEVEN, *after]
    assert (plan.position.boards[0].holds.loyalty, plan.stand_ins) == (7, [])


def test_an_effect_that_the_table_resolved_after_a_set_stays_after_it():
    game = ledger(SEVEN, Resolve("Ada", "civilization"), board={"start_of_round": {"gain": {"vp": 1}}})
    assert tuple(move for move, _ in with_start_effect(game).moves) == game.moves


def test_nothing_is_resolved_for_rounds_tracked_by_rounds():
    plan = with_start_effect(ledger(ROUNDS, SEVEN, EndRound(), SEVEN, MOVES, EndRound(), Research("Ada")))
    assert [position.round for position, _ in plan.added] == [3]


def test_an_earlier_redefinition_renames_the_pieces_in_a_later_set():
    game = ledger(Set("Ada", systems=(("hut", "hut"), ("hut",)), advisor="sage"), SEVEN)
    inserted = (Redefine("card", "hut", "mill"), Redefine("advisor", "sage", "spy"))
    moves = [move for move, _ in Plan(game, Amendment(0, inserted=inserted), None).moves]
    assert moves[2:] == [Set("Ada", systems=(("mill", "mill"), ("mill",)), advisor="spy"), SEVEN]


@pytest.mark.parametrize("moves", [[ROUNDS], [ROUNDS, EndRound()], [ROUNDS, EndRound(), MOVES]])
def test_a_round_that_was_tracked_by_rounds_has_no_briefing(moves):
    assert round_opening(ledger(*moves).steps) is None


def test_a_set_can_correct_the_income():
    steps = ledger(Set("Ada", {"food": 5}, note=INCOME_NOTE), SEVEN, EndRound(force=True)).steps
    assert corrected_briefing(steps, round_opening(steps))[0].income == Amounts(food=2)


@pytest.mark.parametrize(
    ("moves", "count"), [([SEVEN], 1), ([Set("Ada", {"loyalty": 10})], 0), ([ROUNDS, SEVEN], 0)]
)
def test_only_a_set_that_changes_a_number_by_moves_casts_doubt_on_a_piece(moves, count):
    game = ledger(Resolve("Ada", "civilization"), *moves, board={"start_of_round": {"gain": {"vp": 1}}})
    assert len(list(_followed_by_corrections(game.steps))) == count
