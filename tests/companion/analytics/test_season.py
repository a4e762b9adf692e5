import pandas as pd
import pytest

from companion import Game, Library
from tests.companion.practice.reviewed_games import with_cubes
from tests.dashboards.small_game import END, adjust, do, small_game

RESEARCH = (do("research", "Ada"), do("research", "Ben"))


def two_rounds(leader, winner, day):
    """One leads after the first round, and one wins. Ada transforms once, and Ben never."""
    first = (do("transform", "Ada", card="farm"), do("research", "Ben"), adjust(leader, vp=5), END)
    moves = (*first, *reversed(RESEARCH), adjust(winner, vp=20), END)
    cards = {"farm": {"name": "Farm", "colour": "blue", "transform": {"food": 1}}}
    record = with_cubes(small_game(*moves, rounds=2, cards=cards), 1)
    return Game(record | {"played_at": f"2026-01-{day:02}T20:00:00+01:00"})


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


def test_a_games_frames_come_for_all_games_keyed_by_game_and_follow_the_filters(library):
    games = {library.add(game): game for game in (two_rounds("Ada", "Ben", 1), two_rounds("Ben", "Ben", 9))}
    across = library.frames.trajectory
    for key, game in games.items():
        own = across[across.game == key].drop(columns="game").reset_index(drop=True)
        pd.testing.assert_frame_equal(own, game.frames.trajectory)
    assert set(library.frames.filter(player="Ada").filter(since="2026-01-05").points.game) == {list(games)[1]}
    assert list(library.frames.filter(player_count=4).attacks) == ["game", *game.frames.attacks]


def test_someone_who_fades_is_named_only_after_enough_games(library):
    def verdicts(days):
        for day in days:
            library.add(two_rounds("Ada", "Ben", day))
            library.add(two_rounds("Ben", "Ben", day))
        frames = library.frames
        style = frames.style.query("action == 'transform'")
        return [dict(zip(frame.player, frame.verdict, strict=True)) for frame in (frames.leads, style)]

    assert verdicts([1]) == [{"Ada": "too_few", "Ben": "too_few"}] * 2
    assert verdicts(range(2, 13)) == [{"Ada": "below", "Ben": "above"}, {"Ada": "above", "Ben": "below"}]
