import pytest
from msgspec.structs import replace

from companion import (
    Activate,
    Adjust,
    Amounts,
    Attack,
    Build,
    CardPoints,
    EndRound,
    Hire,
    Mulligan,
    Propaganda,
    Redefine,
    Research,
    Resolve,
    Set,
    Track,
    Trade,
    Transform,
)
from companion.formats.record import record_from
from companion.rules import choices
from companion.rules.amounts import NOTHING
from companion.rules.definitions import STAND_IN_BOARD, Civilization, is_stand_in
from companion.rules.events import Changed
from companion.rules.moves import names_in, pieces_in
from companion.rules.outlook import Omen, omens
from companion.rules.referee import objections
from companion.rules.scoring import Score, score_of
from companion.rules.tracking import changes_nothing
from tests.samples import sample
from tests.tabletop import Table

ROUNDS, MOVES = Track("rounds"), Track("moves")
BUSY = {"activation": {"gain": {"vp": 1}}, "start_of_round": {"gain": {"vp": 1}}}


def final(name, vp=0, loyalty=10, card_vp=0):
    return Set(name, {"vp": vp, "loyalty": loyalty}, card_vp=card_vp)


def missing(table):
    assert all(score.incomplete == bool(score.missing) for score in table.ranking.scores)
    return [" ".join(score.missing) for score in table.ranking.scores]


def busy_table():
    """Ada's two systems and her advisor are all both used and pending."""
    table = Table(cards={"mill": BUSY, "forge": BUSY}, advisors={"sage": BUSY, "spy": BUSY})
    sources = (1, 2, "advisor")
    return table.built("Ada", "mill", "forge").place(
        "Ada", advisor="sage", activated=sources, pending=sources
    )


def test_a_set_gives_the_named_quantities_their_values_and_zero_is_a_statement():
    table = Table().play(Set("Ada", {"vp": 5, "food": 0, "loyalty": -30}))
    assert table.ada == Amounts(food=0, ships=2, tools=2, loyalty=-30, vp=5, hand=5, actions=3)


def test_a_set_with_no_keys_changes_nothing():
    table = busy_table()
    assert table.position.boards == table.play(Set("Ada")).position.boards


def test_a_set_costs_nothing_runs_nothing_and_leaves_the_turn():
    mill = {"cost": {"food": 9}, "on_build": {"gain": {"vp": 3}}, "min_loyalty": 11}
    table = Table(cards={"mill": mill}, board={"triggers": [{"when": "build", "gain": {"vp": 1}}]})
    held = table.ada
    table.play(Set("Ada", systems=(("mill",),)))
    assert (table.ada, table.turn) == (held, "Ada")


def test_a_set_is_allowed_after_the_end_and_never_reopens_the_game():
    table = Table(rules={"rounds": 1}).end_round().play(Set("Ben", {"vp": 4, "actions": 2}))
    assert (table.phase, table.ranking.leaders) == ("over", ("Ben",))


def test_a_range_is_the_games_own():
    assert (
        Table(rules={"loyalty_max": None, "resource_max": 12}).refusals(
            Set("Ada", {"loyalty": 99, "food": 12})
        )
        == []
    )


def test_stated_systems_have_no_limit_and_replace_all_others():
    table = Table().play(Set("Ada", systems=(("hut",) * 7,) * 6))
    assert len(table.board("Ada").built) == 42
    assert table.play(Set("Ada", systems=())).board("Ada").systems == ()


@pytest.mark.parametrize(
    ("stated", "kept"),
    [
        ({"systems": (("hut", "mill"), ("forge",))}, (1, 2, "advisor")),
        ({"systems": (("mill", "forge"), ("forge",))}, (2, "advisor")),
        ({"systems": (("forge",), ("mill",), ("mill",))}, ("advisor",)),
        ({"systems": (("mill",),)}, (1, "advisor")),
        ({"advisor": "sage"}, (1, 2, "advisor")),
        ({"advisor": "spy"}, (1, 2)),
        ({"advisor": None}, (1, 2)),
    ],
)
def test_only_a_source_that_stays_the_same_keeps_its_used_activations_and_pending_effect(stated, kept):
    board = busy_table().play(Set("Ada", **stated)).board("Ada")
    assert board.activated == board.pending == kept


def test_stated_pieces_bring_their_modifiers():
    table = Table(advisors={"sage": {"modifiers": {"research_draw": 1}}}).play(Set("Ada", advisor="sage"))
    assert table.change(Research("Ada")) == {"hand": 3}


@pytest.mark.parametrize("offer", [{}, {"offer": ["spy"]}])
def test_a_stated_advisor_leaves_the_offer_alone_and_is_taken(offer):
    table = Table(advisors={"sage": {}, "spy": {}}, **offer)
    assert table.position.offer == table.play(Set("Ben", advisor="sage")).position.offer
    assert table.refusals(Set("Ada", advisor="sage")) == ["hire.taken"]
    assert table.refusals(Set("Ada", advisor=None)) == []


@pytest.mark.parametrize("move", [Set("Ben"), MOVES])
def test_a_mulligan_is_too_late_after_a_set_or_a_track(move):
    assert Table().play(move).refusals(Mulligan("Ada", 1)) == ["mulligan.too_late"]


def test_stated_card_points_are_whole_until_set_again_or_tracking_returns_to_moves():
    table = Table(cards={"spire": {"vp": 4}}).built("Ada", "spire")
    moves = (ROUNDS, Set("Ada", card_vp=0), EndRound(), Set("Ada", card_vp=-2), MOVES, ROUNDS)
    assert [table.play(move).ranking.scores[0].card_vp for move in moves] == [4, 0, 0, -2, 4, 4]


def test_switching_to_rounds_takes_the_cubes_and_drops_pending_effects():
    table = busy_table().play(ROUNDS)
    assert (table.ada.actions, table.ben.actions, table.board("Ada").pending) == (0, 0, ())
    assert (table.phase, table.turn, table.board("Ada").activated) == ("untracked", None, (1, 2, "advisor"))


@pytest.mark.parametrize(
    "move",
    [
        Build("Ada", "hut", 1),
        Transform("Ada", "hut"),
        Research("Ada"),
        Activate("Ada", 1),
        Attack("Ada", "Ben"),
        Trade("Ada", "food", "tools"),
        Propaganda("Ada", force=True),
        Hire("Ada", "spy"),
        Resolve("Ada", 1),
        Mulligan("Ada", 1),
        CardPoints("Ada", 1),
    ],
)
def test_by_rounds_no_play_is_entered(move):
    assert busy_table().play(ROUNDS).refusals(move) == ["phase.wrong"]


def test_by_rounds_the_only_listed_move_ends_the_round_and_corrections_still_work():
    table = busy_table().play(
        ROUNDS, Adjust("Ada", Amounts(vp=1, actions=1)), Redefine("card", "mill", "hut")
    )
    assert (choices.legal(table.position), table.phase) == ([EndRound()], "untracked")
    assert table.play(EndRound()).ada.actions == 0


@pytest.mark.parametrize("move", [ROUNDS, MOVES])
def test_tracking_cannot_change_after_the_end(move):
    table = Table().play(ROUNDS, EndRound("cards"))
    assert (table.refusals(move), table.position.by_rounds) == (["game.over"], True)


def test_a_round_by_rounds_has_no_hand_limit_income_mobilisation_or_start_effects():
    table = Table(cards={"farm": BUSY | {"income": {"food": 1}}}).built("Ada", "farm").holding("Ada", hand=9)
    table.play(ROUNDS, EndRound())
    assert (table.events(Changed), table.board("Ada").pending) == ([], ())
    assert (table.position.round, table.position.first, table.phase) == (2, 1, "untracked")


@pytest.mark.parametrize(("per", "attacked"), [("round", ()), ("game", ("Ben",))])
def test_a_round_by_rounds_frees_activations_and_per_round_attacks(per, attacked):
    table = Table(rules={"attack_limit_per": per}).place("Ada", activated=(1,), attacked=("Ben",))
    board = table.play(ROUNDS, EndRound()).board("Ada")
    assert (board.activated, board.attacked) == ((), attacked)


def test_by_rounds_the_endings_are_checked_on_the_last_known_numbers():
    table = Table(rules={"rounds": 1, "cards_to_end": 1}).holding("Ben", loyalty=-1).built("Ada", "hut")
    assert table.play(ROUNDS, EndRound()).position.ended_by == ("last_round", "loyalty", "cards")


def test_back_by_moves_the_phase_is_end_and_the_next_round_is_a_normal_one():
    table = Table(cards={"farm": {"income": {"food": 1}}}).play(
        ROUNDS, Set("Ada", systems=(("farm",),)), MOVES
    )
    assert table.phase == "end"
    assert (table.play(EndRound()).ada.food, table.ada.actions, table.turn) == (4, 4, "Ben")


@pytest.mark.parametrize(("turn", "found"), [(None, "Ben"), ("Ada", "Ada")])
def test_joining_in_mid_round_starts_from_the_named_player_or_else_the_first(turn, found):
    table = Table().play(ROUNDS, EndRound(), Track("moves", turn))
    assert table.play(Set("Ada", {"actions": 1}), Set("Ben", {"actions": 1})).turn == found


def test_tracking_as_the_game_already_does_changes_nothing_but_the_cursor():
    table = Table().play(ROUNDS, final("Ada"))
    assert table.position == table.play(ROUNDS).position
    table = Table()
    assert (table.position.boards, "Ben") == (table.play(Track("moves", "Ben")).position.boards, table.turn)


@pytest.mark.parametrize(("ending", "found"), [("loyalty", ("loyalty", "cards")), ("cards", ("cards",))])
def test_a_declared_ending_joins_those_found_in_their_usual_order(ending, found):
    table = Table(rules={"cards_to_end": 1}).built("Ada", "hut").without_cubes()
    assert table.play(EndRound(ending)).position.ended_by == found


def test_a_declared_ending_is_legal_only_where_ending_the_round_is():
    assert Table().refusals(EndRound("cards")) == ["phase.wrong"]
    assert Table().play(EndRound("cards", force=True)).phase == "over"


def test_a_player_is_incomplete_until_vp_loyalty_and_card_points_are_stated():
    table = Table().play(ROUNDS, Set("Ada", {"vp": 1}), Adjust("Ben", Amounts(vp=3)))
    assert missing(table) == ["loyalty card_vp", "vp loyalty card_vp"]
    assert missing(table.play(Set("Ada", {"loyalty": 10}, card_vp=0)))[0] == ""


@pytest.mark.parametrize("since", [[EndRound()], [MOVES, ROUNDS], [MOVES, Set("Ada", {"vp": 1}), ROUNDS]])
def test_a_statement_lapses_with_a_new_round_or_a_switch(since):
    assert missing(Table().play(ROUNDS, final("Ada", 1), *since))[0] == "vp loyalty card_vp"


def test_after_the_end_it_is_still_the_last_round():
    assert missing(Table().play(ROUNDS, final("Ada", 1), EndRound("cards"), final("Ben"))) == ["", ""]


def test_only_players_level_on_total_and_loyalty_need_resources_in_any_place():
    table = Table(4).play(
        ROUNDS, final("Ada", 9), final("Ben", 10, 9), final("Cleo", 2), final("Dan", card_vp=2)
    )
    assert missing(table.play(Set("Dan", {"ships": 0}))) == ["", "", "food ships tools", "food tools"]


def test_the_counted_by_hand_flag_plays_no_part_by_rounds():
    table = Table(board={"counted_by_hand": True}).play(ROUNDS, final("Ada", 1), final("Ben"))
    assert not table.ranking.incomplete
    assert [(each.incomplete, each.missing) for each in table.play(MOVES).ranking.scores] == [
        (True, ()),
        (False, ()),
    ]


def test_by_rounds_omens_rest_only_on_what_is_known():
    table = Table(rules={"rounds": 2}).built("Ada", "hut " * 19).play(ROUNDS, Set("Ben", {"loyalty": 0}))
    assert omens(table.position) == []
    assert omens(table.play(Set("Ben", {"loyalty": -1})).position) == [Omen("collapsed", "Ben", -1)]
    assert omens(table.play(Set("Ben", {"loyalty": 0}), EndRound()).position) == [Omen("last_round")]


def test_a_stand_in_is_a_blank_board_without_one_of_the_boxs_names():
    assert all(
        map(
            is_stand_in, [STAND_IN_BOARD, *record_from(sample("rounds-evening")).setup.civilizations.values()]
        )
    )
    assert not is_stand_in(replace(STAND_IN_BOARD, name="Alkari"))
    assert not is_stand_in(replace(STAND_IN_BOARD, start=Amounts(food=1)))
    assert not is_stand_in(Civilization("Settlers", NOTHING))


def test_a_stated_number_is_a_correction_by_moves_and_switching_takes_the_cubes_back():
    def causes(table):
        return {event.cause for event in table.events(Changed)}

    table = Table()
    assert [causes(table.play(move)) for move in (Set("Ada", {"vp": 1}), ROUNDS, Set("Ada", {"vp": 2}))] == [
        {"adjust"},
        {"track"},
        {"set"},
    ]


def test_stating_another_players_advisor_names_both():
    table = Table(advisors={"sage": {}}).place("Ben", advisor="sage")
    (refusal,) = objections(table.position, Set("Ada", advisor="sage"))
    assert refusal.facts == {"advisor": "Sage", "holder": "Ben"}


def test_stated_card_points_are_the_whole_of_a_players_card_points():
    table = Table().play(ROUNDS, final("Ada", card_vp=7))
    assert score_of(table.position.setup, table.board("Ada")) == Score("Ada", 0, 10, 7, (), 7, False)


def test_a_switch_changes_nothing_only_if_the_tracking_and_the_turn_stay():
    moves = (MOVES, Track("moves", "Ada"), Track("moves", "Ben"), ROUNDS)
    assert [changes_nothing(Table().position, move) for move in moves] == [True, True, False, False]
    assert changes_nothing(Table().play(ROUNDS).position, ROUNDS)


def test_the_new_moves_name_their_players_and_pieces_and_can_be_kept_in_a_set():
    stated = Set("Ada", {"vp": 1, "food": 2}, systems=(("hut", "mill"),), advisor="sage")
    assert names_in(Track("moves", "Ben")) == {"turn": "Ben"}
    assert pieces_in(stated) == [("card", "hut"), ("card", "mill"), ("advisor", "sage")]
    assert (
        hash(stated) == hash(replace(stated, holds={"food": 2, "vp": 1})) != hash(replace(stated, holds={}))
    )
