from pathlib import Path

import pytest
from hypothesis import given

from companion import Game
from companion.analytics.tallies import TABLES
from companion.rules.amounts import QUANTITIES
from tests.companion.analytics.worked_game import MILL, worked_game
from tests.companion.rules.test_properties import seeded
from tests.companion.rules.wild_games import positions_of, wild_games
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import sample


def rows(frame, *columns):
    return list(frame[list(columns or frame.columns)].itertuples(index=False, name=None))


@pytest.fixture(scope="module")
def frames():
    return Game(worked_game()).frames


def test_the_trajectory_has_each_total_after_each_move(frames):
    totals = frames.trajectory.groupby("player").total.agg(list)
    assert totals["Ada"] == [10, 11, 10, 10, 10, 13, 13, 13, 13]
    assert totals["Ben"] == [10, 10, 12, 12, 12, 12, 12, 11, 11]


def test_a_round_is_scored_before_the_next_one_starts(frames):
    assert rows(frames.rounds, "round", "move", "total") == [(1, 2, 10), (1, 2, 12), (2, 8, 13), (2, 8, 11)]


def test_the_lead_changes_when_somebody_new_is_alone_ahead(frames):
    assert rows(frames.lead_changes) == [
        (1, 1, "Ada", "", 11),
        (2, 1, "Ben", "Ada", 12),
        (5, 2, "Ada", "Ben", 13),
    ]


def test_points_are_put_down_to_attacks_each_card_and_loyalty(frames):
    assert rows(frames.points) == [
        ("Ada", "loyalty", "", 9),
        ("Ada", "card", "Mill", 4),
        ("Ben", "loyalty", "", 9),
        ("Ben", "attack", "", 2),
    ]


def test_the_ladder_stops_at_the_rung_that_decided(frames):
    assert rows(frames.ladder) == [("total", "Ada", 13, True), ("total", "Ben", 11, False)]


def test_income_and_its_waste_belong_to_the_round_that_they_start(frames):
    resources = frames.resources
    assert rows(resources.query("income > 0 or waste > 0")) == [
        (2, "Ada", "food", 7, 7, 1),
        (2, "Ben", "loyalty", 9, 0, 3),
    ]
    assert list(resources.query("round == 1").held) == [3, 2, 1, 9, 3, 0, 2, 10]


def test_mobilisation_follows_income(frames):
    assert rows(frames.mobilisation) == [
        (1, "Ada", "low", 1),
        (1, "Ben", "low", 1),
        (2, "Ada", "high", 3),
        (2, "Ben", "low", 1),
    ]


def test_actions_and_attacks_are_counted_for_who_made_them(frames):
    assert len(frames.actions) == 16
    assert frames.actions.query("times == 1").groupby("player").action.agg(list).to_dict() == {
        "Ada": ["build", "research", "activate"],
        "Ben": ["attack", "propaganda"],
    }
    assert rows(frames.attacks) == [(2, 1, "Ben", "Ada")]


def test_a_card_is_charged_its_price_and_its_ability_and_credited_its_income(frames):
    assert rows(frames.pieces.query("kind == 'card'")) == [("Ada", "card", "Mill", 1, 1, 3, 7, 4)]


def test_a_long_wait_is_a_break_and_the_first_move_has_no_known_time(frames):
    assert rows(frames.times, "move", "player", "seconds", "is_break") == [
        (2, "Ben", 30, False),
        (4, "Ben", 20, False),
        (5, "Ada", 60, False),
        (6, "Ada", 1800, True),
    ]


def test_corrections_and_forced_moves_are_listed(frames):
    assert rows(frames.corrections) == [
        (7, 2, "Ben", "correction", "adjust", ""),
        (8, 2, "", "forced", "end_round", ""),
    ]


def test_a_redefined_card_keeps_one_account():
    cards = {"blank": {"name": "Blank", "cost": {"tools": 1}}, "mill": MILL}
    moves = (
        build("Ada", "blank"),
        do("redefine", kind="card", old="blank", new="mill"),
        do("research", "Ben"),
        END,
    )
    pieces = Game(small_game(*moves, cards=cards)).frames.pieces
    assert rows(pieces.query("kind == 'card'")) == [("Ada", "card", "Mill", 1, 1, 1, 7, 1)]


def test_points_from_an_opponents_card_are_not_credited_to_a_card_of_ones_own():
    gift = {"name": "Gift", "on_build": {"others": {"vp": 2}}}
    points = Game(small_game(build("Ada", "gift"), cards={"gift": gift})).frames.points
    assert rows(points.query("source != 'loyalty'")) == [("Ben", "opponents", "", 2)]


@pytest.mark.parametrize("name", TABLES)
def test_a_frame_keeps_its_documented_columns_and_types_in_a_game_with_no_moves(frames, name):
    empty = getattr(Game(small_game()).frames, name)
    assert empty.dtypes.to_dict() == getattr(frames, name).dtypes.to_dict()
    manual = (Path(__file__).parents[3] / "docs/notebooks/frames.md").read_text(encoding="utf-8")
    (line,) = (line for line in manual.splitlines() if line.startswith(f"| `{name}` |"))
    assert [column for column in empty.columns if f"`{column}`" not in line] == []


def sums_and_totals(game):
    frames = game.frames
    last = frames.trajectory.query("move == move.max()")
    sums = frames.points.groupby("player").points.sum(skipna=False)
    return sums.dropna().to_dict(), dict(rows(last.dropna(subset="total"), "player", "total"))


@seeded
@given(wild_games)
def test_points_by_source_sum_to_the_total_in_any_game(game):
    for move in (0, len(game.moves) // 2, -1):
        sums, totals = sums_and_totals(game.branch(move))
        assert sums == totals


@pytest.mark.parametrize(
    "name", ["first-evening", "points-counted-by-hand", *(f"every-effect-{n}" for n in "1234")]
)
def test_points_by_source_sum_to_the_total_in_whole_games(name):
    sums, totals = sums_and_totals(Game(sample(name)))
    assert sums == totals


@seeded
@given(wild_games)
def test_changes_sum_to_what_each_player_holds(game):
    sums = game.frames.changes.groupby(["player", "quantity"]).change.sum()
    for board in positions_of(game)[-1].boards:
        assert [sums.get((board.name, each), 0) for each in QUANTITIES] == [
            board.holds[each] for each in QUANTITIES
        ]
