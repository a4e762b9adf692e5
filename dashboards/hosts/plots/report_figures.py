"""A report's charts as Bokeh figures, fitted for a page that writes their headings and legends."""

from bokeh.models import Plot
from bokeh.models.annotations.geometry import Span

from companion.analytics.frames import frame_of
from companion.analytics.rows import PlottedRow
from companion.analytics.tallies import TABLES, Tallies
from companion.game.steps import Step
from dashboards.charts import report
from dashboards.charts.looks import Chart, Look, untitled
from dashboards.pages.report.chart_list import CHARTS


def chart_of(name: str, steps: tuple[Step, ...], look: Look) -> Chart:
    setup, tallies = steps[-1].position.setup, Tallies(steps, look.words.language)
    kinds = TABLES | {"plotted": PlottedRow}
    data: list[object] = [frame_of(getattr(tallies, frame), kinds[frame]) for frame in CHARTS[name].frames]
    if name == "loyalty":
        data.append(setup.rules.collapse_at)
    return getattr(report, name)(*data, {player.name: player.colour for player in setup.players}, look)


def figure_of(name: str, steps: tuple[Step, ...], look: Look) -> tuple[Plot, Span | None]:
    """The figure, and its cursor, which is named for what it points at: "move" or "round"."""
    _, figure = untitled(chart_of(name, steps, look))
    figure.update(above=[], sizing_mode="stretch_width", name=name)
    kind = CHARTS[name].cursor
    if kind is None:
        return figure, None
    cursor = Span(
        name=kind,
        dimension="height",
        level="annotation" if kind == "move" else "underlay",
        location=Tallies(steps).places[-1] if kind == "move" else steps[-1].position.round,
        line_color=look.tone("accent"),
        line_width=2 if kind == "move" else 22,
        line_alpha=0.9 if kind == "move" else 0.16,
    )
    figure.add_layout(cursor)
    return figure, cursor
