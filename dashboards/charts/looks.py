"""What all HoloViews charts share: the theme, the common options, and text that stays text.

Importing this imports HoloViews, which is slow, so a page does it only once it has charts to draw.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # registers the backend without hv.extension's notebook machinery
from bokeh.document import Document
from bokeh.models import BasicTicker, HoverTool, LinearAxis, Text

from companion.wording.words import Words, words_in

Chart = Any  # HoloViews has no annotations
FONT = "system-ui, sans-serif"
# The shapes of the players' marks, so that colour is never the only cue.
MARKERS = {"blue": "circle", "red": "triangle", "yellow": "diamond", "green": "square"}
_TONES = {
    "dark": {
        "text": "#e8ecf5",
        "muted": "#aab4c8",
        "panel": "#161d31",
        "accent": "#8fc7ff",
        "bad": "#ffa9a3",
    },
    "light": {
        "text": "#141a2b",
        "muted": "#4a5468",
        "panel": "#ffffff",
        "accent": "#1557b0",
        "bad": "#a3231b",
    },
}
_LONGEST_FACE = 24
_TEX_OPENER = re.compile(r"\$(?=\$)|\\(?=[\[(])")
_WORD_JOINER = "\u2060"

hv.Store.set_current_backend("bokeh")


@dataclass(frozen=True)
class Look:
    """A device's language and theme."""

    language: str = "en"
    theme: str = "light"

    @property
    def words(self) -> Words:
        return words_in(self.language)

    def tone(self, name: str) -> str:
        """The stylesheet's colour of that name: text, muted, panel, accent or bad."""
        return _TONES[self.theme][name]


def plain(text: str, longest: int | None = None) -> str:
    """For a title, tick or legend, where Bokeh would read `$$x$$` as TeX. It looks the same."""
    if longest is not None and len(text) > longest:
        text = text[: longest - 1].rstrip() + "…"
    return _TEX_OPENER.sub(lambda opener: opener[0] + _WORD_JOINER, text)


def tick(label: str, longest: int) -> str:
    """A row's label. An unnamed card's face gets its own line, or all of one colour would be cut alike."""
    kind, bracket, face = label.partition(" (")
    if len(label) <= longest or not (bracket and face.endswith(")")):
        return plain(label, longest)
    return f"{plain(kind, longest)}\n{plain(face[:-1], _LONGEST_FACE)}"


def hover(columns: Mapping[str, str]) -> HoverTool:
    """Shows columns, which must be dimensions of the element, under their labels. Values stay text."""
    return HoverTool(tooltips=[(label, f"@{{{column}}}") for column, label in columns.items()])


def styled(chart: Chart, look: Look, *, title: str, x: str, y: str, height: int = 260, **more: Any) -> Chart:
    """As wide as its place, with no toolbar and no gesture that would stop a phone from scrolling.

    A title on the canvas can't wrap, so a page passes the plot to `untitled` and writes a heading.
    """
    hooks = [partial(_themed, look), *more.pop("hooks", ())]
    common = {"responsive": True, "show_grid": True, "show_legend": False, "toolbar": None}
    # HoloViews fills `{label}` and the like into a title.
    literal = plain(title).replace("{", "{{").replace("}", "}}")
    return chart.opts(
        title=literal, xlabel=plain(x), ylabel=plain(y), height=height, hooks=hooks, **common | more
    )


def untitled(chart: Chart) -> tuple[str, Any]:
    """A chart's title, and its Bokeh figure without it."""
    # A document of its own: the current one may be a live page's, on another thread.
    figure = hv.renderer("bokeh").get_plot(chart, doc=Document()).state
    title, figure.title = figure.title.text, None
    return title, figure


def _themed(look: Look, plot: Any, element: Chart) -> None:
    figure, muted = plot.state, look.tone("muted")
    figure.update(background_fill_color=None, border_fill_color=None, outline_line_color=None)
    figure.output_backend = "canvas"  # HoloViews picks WebGL, which is far slower for many small charts
    figure.toolbar.tools = [tool for tool in figure.toolbar.tools if isinstance(tool, HoverTool)]
    figure.toolbar.update(active_drag=None, active_scroll=None)
    if figure.title is not None:
        figure.title.update(text_color=look.tone("text"), text_font=FONT)
    for text in figure.select(Text):
        text.text_font = {"value": FONT}  # a bare string would name a column
    for grid in figure.grid:
        grid.update(grid_line_color=muted, grid_line_alpha=0.15)
    for axis in figure.axis:
        axis.update(axis_line_color=None, major_tick_line_color=None, minor_tick_line_color=None)
        axis.update(axis_label_text_color=muted, axis_label_text_font=FONT, axis_label_text_font_size="12px")
        axis.update(axis_label_text_font_style="normal", major_label_text_font_size="12px")
        axis.update(major_label_text_color=muted, major_label_text_font=FONT)
        if isinstance(axis, LinearAxis) and isinstance(axis.ticker, BasicTicker):
            axis.ticker.desired_num_ticks = 5
    for legend in figure.legend:
        legend.update(label_text_color=muted, label_text_font=FONT)
        legend.update(background_fill_color=None, border_line_color=None)
