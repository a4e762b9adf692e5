from itertools import takewhile

import pytest
from hypothesis import given

from companion import Adjust, CardPoints, Game
from companion.analytics.finding_sentences import chat_summary
from companion.analytics.findings import findings_of, is_final
from companion.analytics.tallies import Tallies
from companion.api.game import ledger_of
from companion.wording.words import languages, words_in
from tests.companion.analytics.worked_game import worked_game
from tests.companion.rules.test_properties import seeded
from tests.companion.rules.wild_games import positions_of, wild_games
from tests.dashboards.small_game import adjust, build, do, small_game

FINISH = do("end_round", force=True)


def said(*moves, **rules):
    found = Game(small_game(*moves, **{"rounds": 1} | rules)).frames.findings
    return dict(zip(found.kind, found.text, strict=True))


def test_the_findings_of_a_small_game_name_their_moves():
    found = Game(worked_game()).frames.findings
    assert list(zip(found.move, found.text, strict=True)) == [
        (5, "Ada took the lead for good at move 5, in round 2."),
        (8, "With 3 VP more, Ben would have won outright."),
        (5, "Ada activates Mill: Ada gains 3 points on Ben."),
        (1, "Mill earned Ada 4 points. No card or advisor earned more."),
        (4, "At the maximum, Ben had no room for 3 loyalty more. Nobody missed out on more."),
    ]


def test_a_game_with_no_moves_has_three_findings():
    assert list(said().values()) == [
        "No moves yet. Ada and Ben start level.",
        "With 1 food more, Ada would lead alone.",
        "There was room for every gain.",
    ]


def test_one_more_loyalty_is_claimed_when_it_would_win_the_tiebreak():
    found = said(adjust("Ada", loyalty=-2, vp=2), adjust("Ben", loyalty=-1), FINISH)
    assert found["margin"] == "With 1 loyalty more, Ben would have won outright."


def test_loyalty_beyond_the_cap_is_never_claimed():
    moves = (adjust("Ada", vp=1), FINISH)
    assert said(*moves)["margin"] == "With 2 VP more, Ben would have won outright."
    assert said(*moves, loyalty_max=None)["margin"] == "With 1 loyalty more, Ben would have won outright."


def test_loyalty_is_not_claimed_for_the_player_whose_collapse_ended_the_game():
    found = said(adjust("Ben", loyalty=-11, vp=11), FINISH, rounds=8)
    assert found["margin"] == "With 1 VP more, Ben would have won outright."


def test_a_near_miss_counts_what_cards_would_make_of_it():
    granary = {"name": "Granary", "end_of_game": [{"vp": 9, "per": "food", "every": 4}]}
    found = said(build("Ada", "granary"), adjust("Ben", vp=6), FINISH, cards={"granary": granary})
    assert found["margin"] == "With 1 food more, Ada would have won outright."


def test_a_shared_win_names_no_single_winner():
    assert said(FINISH)["lead"] == "Ada and Ben shared the lead from the set-up on."


def test_nobody_is_said_to_have_won_while_points_are_uncounted():
    found = said(
        build("Ada", "idol"), FINISH, cards={"idol": {"name": "Idol", "vp": 1, "counted_by_hand": True}}
    )
    assert found["lead"] == "Ada has led since move 1, in round 1."
    assert "would lead" in found["margin"]


@seeded
@given(wild_games)
def test_any_game_by_moves_has_three_to_five_findings_that_replaying_it_bears_out(game):
    game = game.branch(len([*takewhile(lambda each: not each.by_rounds, positions_of(game))]) - 1)
    steps = ledger_of(game).steps
    found = {finding.kind: finding for finding in findings_of(Tallies(steps))}
    assert 3 <= len(found) <= 5
    lead, margin = found["lead"], found["margin"]
    uncounted = list(steps)
    while is_final(steps[-1]) and isinstance(uncounted[-1].move, CardPoints):
        uncounted.pop()
    since = [step for step in uncounted if step.number >= lead.move]
    assert {step.ranking.leaders for step in (*since, steps[lead.move], steps[-1])} == {lead.players}
    before = uncounted[-1] if lead.overtaken else steps[lead.move - 1]
    assert lead.move == 0 or lead.players != before.ranking.leaders == (
        lead.overtaken or before.ranking.leaders
    )
    luckier = game.branch()
    luckier.play(Adjust(margin.players[0], margin.amounts))
    assert ledger_of(luckier).steps[-1].ranking.leaders == margin.players


@pytest.mark.parametrize("language", languages())
def test_the_chat_summary_ranks_the_players_and_gives_the_findings(language):
    lines = chat_summary(words_in(language), Tallies(ledger_of(Game(worked_game())).steps)).splitlines()
    assert [line.partition(" (")[0] for line in lines[3:5]] == ["1. Ada: 13", "2. Ben: 11"]
    assert sum(line.startswith("• ") for line in lines) == 5


def test_describing_a_card_is_never_the_biggest_swing():
    cards = {"blank": {"name": "Red 1", "undescribed": True}, "known": {"name": "Dock", "vp": 9}}
    described = do("redefine", kind="card", old="blank", new="known")
    game = Game(small_game(build("Ada", "blank"), do("attack", "Ben", target="Ada"), described, cards=cards))
    assert game.frames.findings.query("kind == 'swing'").move.tolist() == [2]


def counted_at_the_end(**points):
    """Ada leads by 3 from move 3 on, with a card of each player's yet to be counted."""
    moves = (build("Ada", "post"), build("Ben", "post"), adjust("Ada", vp=3), do("end_round"))
    counts = (do("card_points", name, vp=vp) for name, vp in points.items())
    return Game(
        small_game(*moves, *counts, cards={"post": {"name": "Post", "counted_by_hand": True}}, rounds=1)
    )


@pytest.mark.parametrize(
    ("bens", "lead"),
    [
        (9, "The points counted by hand put Ben first. Without them, Ada had been ahead."),
        (6, "Ada took the lead for good at move 3, in round 1."),
    ],
)
def test_counting_points_by_hand_is_no_swing_and_names_no_winner_until_it_is_done(bens, lead):
    frames = counted_at_the_end(Ben=bens, Ada=4).frames
    found = frames.findings.set_index("kind")
    assert (found.text["lead"], found.move["swing"]) == (lead, 3)
    assert frames.chances.dropna().move.unique().tolist() == [0, 1, 6]
