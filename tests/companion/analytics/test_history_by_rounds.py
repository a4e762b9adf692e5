from contextlib import closing

import pytest

from companion.analytics.history import HistoryFrames
from companion.formats.record import record_from
from companion.library.exporting import export_library
from companion.library.past import read_past
from companion.library.store import Store
from tests.companion.analytics.tracked_games import (
    finished_game,
    joined_game,
    lost_game,
    patchy_game,
    uncounted_game,
)
from tests.dashboards.small_game import END, build, do, small_game
from tests.past_games import import_file


@pytest.fixture
def store(tmp_path):
    by_moves = small_game(build("Ada", "post"), do("attack", "Ben", target="Ada"), END, rounds=1)
    store = Store(tmp_path / "first")
    for record in (by_moves, finished_game(), joined_game(END), lost_game(), patchy_game(), uncounted_game()):
        store.add(record_from(record))
    with closing(store.database):
        yield store


def counts(frame, column):
    return dict(zip(frame[column], frame.n, strict=True))


def test_a_statistic_counts_only_the_games_that_can_answer_it(store):
    games = read_past(store.database).games
    frames = HistoryFrames(games)
    assert sorted(frames.games.tracking) == ["mixed", "mixed", "moves", "rounds"]
    assert counts(frames.players, "player") == {"Ada": 4, "Ben": 4}
    assert counts(frames.style, "player") == {"Ada": 1, "Ben": 1}
    assert counts(frames.civilizations, "civilization") == {"Settlers": 6}
    assert counts(frames.cards, "card") == {"Outpost": 1, "Žitná Farm": 1}
    assert counts(frames.advisors, "advisor") == {"Sage": 1}
    views = ("players", "style", "civilizations", "cards")
    assert [sum(game.can_answer(view) for game in games if not game.aside) for view in views] == [4, 1, 3, 2]


def test_a_game_with_anyone_incomplete_wins_and_rates_nobody_even_when_asked_for(store):
    frames = HistoryFrames(read_past(store.database).games).where(include="unfinished")
    assert list(frames.games.query("kind == 'unfinished'").winners) == [(), ()]
    assert (frames.ratings.number.max(), frames.tiebreaks.n.max()) == (4, 4)


def test_an_exported_library_comes_back_with_the_same_gaps(store, tmp_path):
    other = Store(tmp_path / "second")
    with closing(other.database):
        assert import_file(other, export_library(store).data).added == 6
        assert read_past(other.database).games == read_past(store.database).games
        assert all(
            other.open(game.id).moves == store.open(game.id).moves for game in read_past(store.database).games
        )
