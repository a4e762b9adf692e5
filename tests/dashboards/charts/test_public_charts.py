"""The charts are ordinary HoloViews objects."""

import inspect
import re

import holoviews as hv
import pytest
from bokeh.models import HoverTool

from companion import Game, InvalidRecord, Library
from dashboards import charts
from dashboards.charts.looks import Look
from tests.cells import no_complaints
from tests.companion.analytics.worked_game import awkward_game
from tests.past_games import real_evening
from tests.samples import sample

OF_A_GAME = [name for name in charts.__all__ if "game" in inspect.signature(getattr(charts, name)).parameters]
OF_A_HISTORY = [name for name in charts.__all__ if name not in OF_A_GAME]
EXAMPLE = Game.example()


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("history")) as library:
        for record in (real_evening(), sample("first-evening"), sample("every-effect-1")):
            library.add(Game(record))
        library.add(EXAMPLE)
        return library.frames


def dimensions(chart):
    return {each.name for part in chart.traverse() for each in part.dimensions()}


def drawn(chart):
    with no_complaints():
        return hv.render(chart)


def sentence_of(chart):
    (labels,) = chart.traverse(specs=[hv.Labels])
    return " ".join(labels["sentence"][0].split())


@pytest.mark.parametrize("name", charts.__all__)
def test_a_chart_has_the_dimensions_that_it_promises_and_hover_on_a_light_ground(name, history):
    function = getattr(charts, name)
    source = history if name in OF_A_HISTORY else Game(awkward_game()) if name == "waste" else EXAMPLE
    chart = function(source)
    promised = re.findall(r"(?:^|, )(?!and )(\w+)", re.search(r"Dimensions: (.*)", function.__doc__)[1])
    assert len(promised) >= 3 and set(promised) <= dimensions(chart)
    figure = drawn(chart)
    assert list(figure.select(HoverTool)) and figure.background_fill_color == Look().tone("panel")


def test_the_trajectory_is_the_frame_of_that_name():
    marks = charts.trajectory(EXAMPLE).traverse(specs=[hv.Points])[-1]
    columns = ["move", "player", "total"]
    assert marks.dframe(columns).to_numpy().tolist() == EXAMPLE.frames.trajectory[columns].to_numpy().tolist()


@pytest.mark.parametrize("name", ["trajectory", "resources", "points", "ladder", "actions", "ratings"])
def test_select_leaves_one_player_in_every_layer(name, history):
    chart = getattr(charts, name)(history if name == "ratings" else EXAMPLE).select(player=["Ada"])
    parts = [part for part in chart.traverse() if part.get_dimension("player") in part.kdims + part.vdims]
    assert {player for part in parts if len(part) for player in part.dimension_values("player")} == {"Ada"}
    assert drawn(chart).renderers


def test_charts_compose_take_options_and_are_saved(tmp_path):
    marked = (charts.trajectory(EXAMPLE).select(move=(0, 20)) * hv.HLine(12)).opts(width=500, title="Early")
    figure = drawn(marked)
    assert (figure.width, figure.title.text, figure.yaxis.axis_label) == (500, "Early", "Points")
    assert figure.x_range.end < 25
    with no_complaints():
        hv.save(marked + charts.ladder(EXAMPLE, language="cs"), tmp_path / "two.html")
    assert all(text in (tmp_path / "two.html").read_text("utf-8") for text in ("Early", "Co rozhodlo"))


@pytest.mark.parametrize("record", [sample("evening", 0), sample("rounds-and-moves-1")], ids=["new", "mixed"])
def test_a_game_with_little_to_show_has_every_chart(record):
    for name in OF_A_GAME:
        assert getattr(charts, name)(Game(record)).traverse(len, [hv.Element]) != [], name


def test_a_chart_with_nothing_to_draw_says_why(history):
    assert sentence_of(charts.attacks(EXAMPLE.branch(0))) == "Nobody attacked."
    by_rounds = charts.attacks(Game(sample("rounds-evening")))
    assert "Nobody" not in sentence_of(by_rounds) and "rounds" in sentence_of(by_rounds)
    assert drawn(by_rounds).title.text
    for name in OF_A_HISTORY:
        assert sentence_of(getattr(charts, name)(history.filter(until="1999-01-01"))).startswith(
            "There are no"
        )


def test_an_empty_history_names_the_games_that_it_hides(tmp_path):
    with Library(tmp_path) as library:
        library.add(EXAMPLE)
        assert '"example" (1)' in sentence_of(charts.players(library.frames))


def test_a_wrong_argument_is_named(history):
    with pytest.raises(TypeError, match="expected a Game"):
        charts.trajectory(EXAMPLE.frames)
    with pytest.raises(TypeError, match=r"Library\(\)\.frames"):
        charts.ratings(EXAMPLE)
    with pytest.raises(ValueError, match="cs, en"):
        charts.points(EXAMPLE, language="de")
    with pytest.raises(InvalidRecord, match='Did you mean "Ada"'):
        charts.ratings(history, ["Adda"])
