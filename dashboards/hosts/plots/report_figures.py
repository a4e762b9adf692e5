"""A report's charts as Bokeh figures, fitted for a page that writes their headings and legends."""

import json
from functools import lru_cache

from bokeh.embed import json_item
from bokeh.models import Plot
from bokeh.models.annotations.geometry import Span

from companion.api.game import game_with
from companion.game.steps import Step
from dashboards import charts
from dashboards.charts.game_data import tallies_of
from dashboards.charts.looks import Chart, Look, untitled
from dashboards.pages.report.chart_list import CHARTS

_TITLE = 28  # pixels


def chart_of(name: str, steps: tuple[Step, ...], look: Look) -> Chart:
    return getattr(charts, CHARTS[name].function)(game_with(steps), language=look.language, theme=look.theme)


def figure_of(name: str, steps: tuple[Step, ...], look: Look) -> tuple[Plot, Span | None]:
    """The figure, and its cursor, whose one tag says what it points at: "move" or "round"."""
    figure = untitled(chart_of(name, steps, look))
    figure.update(height=figure.height - _TITLE, above=[], name=name)
    kind = CHARTS[name].cursor
    if kind is None:
        return figure, None
    cursor = Span(
        name="cursor",
        tags=[kind],
        dimension="height",
        level="annotation" if kind == "move" else "underlay",
        location=tallies_of(steps, look.language).places[-1] if kind == "move" else steps[-1].position.round,
        line_color=look.tone("accent"),
        line_width=2 if kind == "move" else 22,
        line_alpha=0.9 if kind == "move" else 0.16,
    )
    figure.add_layout(cursor)
    return figure, cursor


@lru_cache(maxsize=2 * len(CHARTS))  # after a game, everyone at the table opens the same report, or saves it
def item_of(name: str, steps: tuple[Step, ...], look: Look) -> str:
    """The figure as JSON, for `Bokeh.embed.embed_item`."""
    return json.dumps(json_item(figure_of(name, steps, look)[0]))
