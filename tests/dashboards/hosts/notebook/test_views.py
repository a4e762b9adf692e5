"""The views and the table as Panel objects. tests/browser has them in JupyterLab and under `panel serve`."""

import gc

import panel as pn
import pytest

from companion import Game, Library, Research
from companion.api.game import ledger_of
from companion.api.library import store_of
from dashboards import GameView, HistoryView, ReportView, table
from tests.cells import Cell, no_complaints
from tests.dashboards.small_game import small_game
from tests.past_games import real_evening
from tests.samples import pieces_of, sample


@pytest.fixture(autouse=True)
def _no_complaints():
    with no_complaints():
        yield


@pytest.fixture
def game():
    return Game.example().branch(4)


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


def play_on(game):
    game.play(Research(game.now.turn))


def listeners(game):
    return len(ledger_of(game)._listeners)


def test_a_slider_and_a_view_drive_each_other_and_bound_things_follow(game):
    view = GameView(game=game, move=1)
    slider, cell = pn.widgets.IntSlider.from_param(view.param.move), Cell(view)
    doubled = view.param.move.rx() * 2
    slider.value = 3
    assert "Move 3 of 4" in cell.look().text("replay.move") and doubled.rx.value == 6
    cell.type("replay.slider", 2)
    assert (slider.value, slider.end, doubled.rx.value) == (2, 4, 4)


def test_a_widget_that_was_given_as_the_move_still_drives_it_after_a_tap(game):
    slider = pn.widgets.IntSlider(end=4, value=1)
    view = GameView(game=game, move=slider)
    Cell(view).tap("replay.next")
    assert view.move == 2
    slider.value = 3
    assert view.move == 3


def test_a_view_keeps_up_with_the_game_only_from_its_latest_move(game):
    latest, earlier = GameView(game=game), GameView(game=game, move=2)
    cell = Cell(latest)
    play_on(game)
    assert (latest.move, earlier.move, earlier.param.move.bounds) == (5, 2, (0, 5))
    (figure,) = cell.figures
    assert figure.renderers[0].data_source.data["move"][-1] == 5
    game.undo()
    assert (latest.move, latest.param.move.bounds) == (4, (0, 4))


def test_setting_the_game_shows_another_and_lets_go_of_the_first(game):
    view = GameView(game=game)
    cell = Cell(view)
    view.param.update(game=Game.example(), move=40, language="cs")
    assert "Tah 40" in cell.look().text("replay.move") and listeners(game) == 0
    view.game = game
    assert view.move == 4


def test_a_view_lets_go_of_its_game_when_it_is_closed_or_dropped(game):
    closed, dropped = GameView(game=game), GameView(game=game)
    assert listeners(game) == 2
    closed.close()
    del dropped
    gc.collect()
    assert listeners(game) == 0


@pytest.mark.parametrize(
    ("wrong", "said"),
    [({"game": "friday"}, "must be a Game"), ({"move": 5}, "at most 4"), ({"language": "de"}, "cs")],
)
def test_a_wrong_parameter_is_named(game, wrong, said):
    with pytest.raises(ValueError, match=said):
        GameView(**{"game": game} | wrong)


def test_a_finding_of_the_report_sets_its_move():
    view = ReportView(game=Game(sample("rounds-evening")))
    cell = Cell(view)
    assert len(cell.figures) >= 3
    jump = next(key for key in cell.nodes if key.startswith("jump."))
    view.move = 0
    cell.look().tap(jump)
    assert view.move == int(jump.split(".")[1]) > 0


def test_the_historys_filters_and_topic_are_parameters_both_ways(library):
    for record in (real_evening(), sample("first-evening"), real_evening(9)):
        library.add(Game(record))
    view = HistoryView(library)
    cell = Cell(view)
    assert len(view.frames.games) == 2 and len(cell.figures) == 1
    view.param.update(player="Cyril", include=["unfinished"])
    assert view.frames.games.equals(library.frames.filter(player="Cyril", include="unfinished").games)
    cell.look().tap("view.ratings")
    assert view.topic == "ratings"
    view.topic = "games"
    assert "Cyril" in cell.look().text("history.view") and cell.figures == []
    with pytest.raises(ValueError, match="Cyril"):
        view.player = "Cyrl"


def test_the_history_reads_its_library_again_when_asked(library):
    view = HistoryView(library)
    cell = Cell(view)
    library.add(Game(real_evening()))
    view.param.trigger("library")
    assert len(view.frames.games) == 1 and "Běla" in cell.look().text("history.view")


def test_the_table_and_its_game_follow_each_other():
    game, heard = Game.example().branch(0), []
    game.watch(heard.append)
    cell = Cell(table(game))
    cell.tap("pad.research")
    assert game.moves == (Research("Běla"),) and heard == [game]
    play_on(game)
    assert "Ada's turn" in cell.look().text()


def test_a_cloned_table_is_on_the_same_game_and_lets_go_when_its_cell_is_cleared(game):
    clone = table(game).clone(width=500)
    cell = Cell(clone)
    cell.tap("pad.research")
    assert (len(game.moves), clone.width, listeners(game)) == (5, 500, 1)
    cell.clear()
    assert listeners(game) == 0


def test_the_table_offers_a_librarys_box(library, game):
    store_of(library).catalogue.remember(pieces_of(small_game(cards={"mill": {"name": "Tide Mill"}})))
    stored = library.open(library.add(Game(small_game())))
    for shown, has_it in (
        (table(stored), True),
        (table(stored.branch(), library=library), True),
        (table(stored.branch()), False),
    ):
        cell = Cell(shown)
        cell.tap("pad.build")
        assert ("Tide Mill" in cell.text()) == has_it
    with pytest.raises(ValueError, match="needs library"):
        table(game, box="Ours")
