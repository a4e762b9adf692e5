import json
import re
from datetime import datetime

import pytest
from hypothesis import given, settings

from companion import Game
from companion.analytics.finding_sentences import chat_summary, describe_limit
from companion.analytics.findings import is_final
from companion.analytics.outputs import minutes_played, play_result, report_xlsx, table_csv
from companion.analytics.tallies import TABLES, Tallies
from companion.api.game import ledger_of
from companion.game.summary import summary_of_game
from companion.results.files import write_bgsplay
from companion.rules.amounts import RESOURCES
from companion.wording.words import words_in
from tests.companion.analytics.tracked_games import (
    by_rounds,
    cards,
    finished_game,
    joined_game,
    lost_game,
    patchy_game,
    state,
    uncounted_game,
)
from tests.companion.rules.test_properties import seeded
from tests.companion.rules.wild_games import wild_games
from tests.dashboards.small_game import END, do
from tests.samples import sample


def rows(frame, *columns):
    """With None for NaN."""
    return [tuple(value if value == value else None for value in row) for row in frame[[*columns]].values]


def tallies(record):
    return Tallies(ledger_of(Game(record)).steps)


def said(record):
    return dict(rows(Game(record).frames.findings, "kind", "text"))


def test_a_number_that_a_round_was_not_told_is_a_gap():
    ben = Game(finished_game()).frames.rounds.query("player == 'Ben'")
    assert rows(ben, "vp", "loyalty", "card_vp", "total", "rank") == [
        (0, 8, None, None, None),
        (5, None, None, None, None),
        (None, None, None, None, None),
        (7, 8, 10, 25, 2),
    ]


def test_the_chart_is_vp_plus_loyalty_with_the_card_points_as_a_last_step():
    ben = [(row.place, row.total) for row in tallies(finished_game()).plotted if row.player == "Ben"]
    assert ben == [(0, 10), (1, 8), (2, None), (3, None), (4, 15), (5, 25)]
    leads = Game(finished_game()).frames.lead_changes
    assert rows(leads, "round", "player", "total") == [(1, "Ada", 11), (4, "Ben", 15), (4, "Ada", 30)]


def test_a_game_by_rounds_has_no_rows_or_findings_that_need_moves():
    game = tallies(finished_game())
    assert [game.actions, game.mobilisation, game.pieces, game.corrections, game.times] == [[]] * 5
    assert [row.chance for row in game.chances if row.chance is not None] == [
        pytest.approx(0.5, abs=0.1),
        pytest.approx(0.5, abs=0.1),
        1,
        0,
    ]
    assert said(finished_game()) == {
        "lead": "The card points put Ada first. On VP plus loyalty, Ben had been ahead.",
        "margin": "With 5 VP more, Ben would have won outright.",
    }


def test_stated_points_are_no_corrections():
    points = Game(finished_game()).frames.points.query("player == 'Ada'")
    assert rows(points, "source", "points") == [("card_vp", 20), ("loyalty", 6), ("set", 4)]


def test_resources_that_were_never_stated_and_a_stand_in_board_are_in_no_export():
    game = tallies(finished_game())
    assert '4,"Ada","food","","",""' in table_csv(game, "resources").decode()
    play = play_result(game.steps, "key")
    assert [(seat.total, seat.resources, seat.civilization) for seat in play.seats] == [
        (30, None, None),
        (25, None, None),
    ]
    scores = json.loads(write_bgsplay(play, ended=datetime(2026, 3, 7)))["plays"][0]["playerScores"]
    assert [(each["score"], each["winner"], each["role"]) for each in scores] == [
        ("30", True, ""),
        ("25", False, ""),
    ]


def test_a_near_miss_is_not_claimed_on_resources_that_nobody_stated():
    level_on_loyalty = (state("Ada", vp=3, loyalty=8), state("Ben", vp=0, loyalty=8, food=1))
    record = by_rounds(*level_on_loyalty, do("end_round", ending="cards"), cards("Ada", 0), cards("Ben", 1))
    assert said(record)["margin"] == "With 2 loyalty more, Ben would have won outright."
    record["rules"] = {"loyalty_max": 8}
    assert said(record)["margin"] == "With 3 VP more, Ben would have won outright."


def test_the_summary_of_a_round_still_being_noted_gives_the_last_whole_one():
    record = by_rounds(state("Ada", vp=2, loyalty=9), state("Ben", vp=0, loyalty=8), END, state("Ben", vp=9))
    assert chat_summary(words_in(), tallies(record)).splitlines()[1:] == [
        "Round 2 of 8",
        "",
        "Ada: 11* (2 VP, loyalty 9, cards ?)",
        "Ben: 8* (0 VP, loyalty 8, cards ?)",
        "These are the scores after round 1, the last that is known for everyone.",
        "* VP plus loyalty: the card points aren't known yet.",
        "",
        "• Ada led from round 1 on, wherever every score is known. "
        "That is on VP plus loyalty, without card points.",
    ]


def test_joining_corrects_nothing_but_a_later_set_by_moves_does():
    frames = Game(joined_game(state("Ben", actions=1))).frames
    assert rows(frames.corrections, "move", "verb") == [(11, "set")]
    assert rows(frames.changes.query("cause == 'adjust'"), "move") == [(11,)]
    assert rows(frames.findings.query("kind == 'swing'"), "move") == [(9,)]
    assert sorted(set(frames.chances.dropna().move)) == [9, 10, 11]


def test_a_card_placed_on_joining_has_no_known_cost_and_no_income_from_untracked_rounds():
    farm = Game(joined_game()).frames.pieces.query("kind == 'card'")
    assert rows(farm, "name", "copies", "cost", "returned") == [("Žitná Farm", 1, None, 0)]


def test_what_needs_moves_stops_where_track_was_lost():
    food = Game(lost_game()).frames.resources.query("player == 'Ada' and quantity == 'food'")
    assert rows(food, "held", "income", "waste") == [(3, 0, 0), (None, 1, None), (None, None, None)]
    assert said(lost_game())["swing"] == "Ben attacks Ada: Ben gains 3 points on Ada. (Tracked moves only.)"
    assert describe_limit(words_in(), tallies(lost_game())) == "Only some moves were tracked, in rounds 1–2."


def test_a_move_that_is_not_plotted_has_the_place_of_its_rounds_end():
    second_round = [1 + 1 / 6, 1 + 2 / 6, 2, 2, 2]
    assert tallies(lost_game()).places == pytest.approx([0, 0.5, 1, *second_round, *[3] * 6])


def test_the_wait_for_a_rounds_numbers_is_no_break():
    times = ("19:00", "19:25", "19:45", "23:00")
    record = by_rounds(*(END | {"at": f"2026-03-07T{time}:00+00:00"} for time in times))
    assert minutes_played(tallies(record).steps) == 45


def check_nothing_is_made_up(game):
    ledger = ledger_of(game)
    steps, counted, summary = ledger.steps, Tallies(ledger.steps), summary_of_game(ledger)
    frames = {name: getattr(game.frames, name) for name in (*TABLES, "findings")}
    assert all(table_csv(counted, name) for name in TABLES) and report_xlsx(words_in("cs"), counted)

    def is_told(step, name, *values):
        return (
            not step.position.by_rounds
            or set(values) <= step.position.boards[step.position.seats[name]].stated
        )

    needs = {"total": ("vp", "loyalty", "card_vp"), "resources": RESOURCES}
    for column in ("vp", "loyalty", "card_vp", "total"):
        for move, name, value in rows(frames["trajectory"], "move", "player", column):
            assert (value is not None) == is_told(steps[move], name, *needs.get(column, [column]))
    ends = {step.position.round: step for step in steps}
    for number, name, quantity, held in rows(frames["resources"], "round", "player", "quantity", "held"):
        assert (held is not None) == is_told(ends[number], name, quantity)
    play = play_result(steps, "key")
    for seats in (summary.seats, play.seats):
        for name, seat in zip(ledger.setup.names, seats, strict=True):
            for field in ("vp", "loyalty", "card_vp", "total", "resources"):
                assert getattr(seat, field) is None or is_told(steps[-1], name, *needs.get(field, [field]))
        assert any(seat.winner or seat.rank for seat in seats) == is_final(steps[-1])
    for (move,) in rows(frames["findings"].query("kind == 'swing'"), "move"):
        assert not steps[move].position.by_rounds
    if steps[-1].ranking.incomplete:
        assert not re.search(r"\b(wins?|won|for good|first)\b", chat_summary(words_in(), counted))
        assert summary.decided_by is None and not summary.finished
        if steps[-1].position.ended_by:
            assert frames["ladder"].empty and not frames["chances"].chance.isin([0, 1]).any()


@pytest.mark.parametrize(
    "record",
    [
        *(by_rounds(), patchy_game(), patchy_game(cards("Ada", 20)), finished_game()),
        *(joined_game(), joined_game(END), lost_game(), uncounted_game()),
        *(sample(f"rounds-{name}") for name in ("evening", "tie-needs-resources", "tie-with-resources")),
    ],
)
def test_no_shape_that_the_pages_write_gives_an_unstated_number_or_an_early_winner(record):
    check_nothing_is_made_up(Game(record))


@settings(seeded, max_examples=30)
@given(wild_games)
def test_no_wild_game_gives_an_unstated_number_or_an_early_winner(game):
    for move in (len(game.moves) // 2, -1):
        check_nothing_is_made_up(game.branch(move))
