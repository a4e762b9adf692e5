"""What all HoloViews charts share: the theme, the common options, and text that stays text.

Importing this imports HoloViews, which is slow, so a page does it only once it has charts to draw.
"""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # registers the backend without hv.extension's notebook machinery
from bokeh.document import Document
from bokeh.models import BasicTicker, HoverTool, LinearAxis, Text
from holoviews.core.data import disable_pipeline

from companion.wording.words import Words, words_in
from dashboards.ui.screen import Preferences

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
_LONGEST_LINE = 44
_TEX_OPENER = re.compile(r"\$(?=\$)|\\(?=[\[(])")
_WORD_JOINER = "\u2060"

hv.Store.set_current_backend("bokeh")


@dataclass(frozen=True)
class Look:
    """A language and a theme. Raises ValueError for one that we don't have."""

    language: str = "en"
    theme: str = "light"

    def __post_init__(self) -> None:
        Preferences.asked_for(self.language, self.theme)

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
    formats = {"round": "{0}"}  # its marks stand a little to either side of the whole number
    return HoverTool(
        tooltips=[(label, f"@{{{name}}}{formats.get(name, '')}") for name, label in columns.items()]
    )


def styled(
    layers: Sequence[Chart], look: Look, *, title: str, x: str, y: str, height: int = 260, **more: Any
) -> Chart:
    """The layers as one chart, as wide as its place. No gesture is on that would stop a page from scrolling.

    The last layer, which must be an element, gets the options too: `*` makes a new overlay, which has
    only what its layers have.
    """
    options = {
        # HoloViews fills `{label}` and the like into a title.
        "title": plain(title).replace("{", "{{").replace("}", "}}"),
        "xlabel": plain(x),
        "ylabel": plain(y),
        "height": height,
        "bgcolor": look.tone("panel"),
        "fontsize": {"labels": "12px", "ticks": "12px", "title": "15px"},
        "show_grid": True,
        "gridstyle": {"grid_line_color": look.tone("muted"), "grid_line_alpha": 0.15},
        "active_tools": [],
        "autohide_toolbar": True,
        "hooks": [_fill_width, partial(_themed, look), *more.pop("hooks", ())],
        **more,
    }
    layers[-1].opts(**options)
    for marks in hv.Overlay(layers).traverse(specs=[hv.Points, hv.Scatter]):
        marks.opts(legend_position="right")
    return hv.Overlay(layers).opts(**options, legend_position="right")


def excuse(sentence: str, columns: Sequence[str], look: Look, title: str) -> Chart:
    """A chart that has the columns as its dimensions, no data, and a sentence in its middle."""
    text = hv.Labels([(0, 0, plain(textwrap.fill(sentence, _LONGEST_LINE)))], vdims="sentence")
    text.opts(text_color=look.tone("muted"), text_font_size="13px")
    layers = [hv.Points([], list(columns[:2]), list(columns[2:])), text]
    hidden = {"xaxis": None, "yaxis": None, "show_grid": False, "axiswise": True}
    return styled(layers, look, title=title, x="", y="", height=170, xlim=(-1, 1), ylim=(-1, 1), **hidden)


def untitled(chart: Chart) -> Any:
    """A chart's Bokeh figure for a page: with only hover, and no title, since a canvas can't wrap one."""
    # A document of its own: the current one may be a live page's, on another thread.
    bare = chart.opts(toolbar=None, legend_position="top", legend_cols=2)
    for element in bare.traverse(specs=[hv.Element, hv.NdOverlay, hv.Overlay]):
        element.opts(default_tools=[])
    with disable_pipeline():  # or HoloViews keeps a recipe for every slice that it takes of the data
        figure = hv.renderer("bokeh").get_plot(bare, doc=Document()).state
    figure.update(background_fill_color=None, border_fill_color=None, title=None)
    return figure


def _fill_width(plot: Any, element: Chart) -> None:
    """Unless a width was asked for. With `responsive`, HoloViews would warn of `.opts(width=…)`."""
    figure = plot.state
    if asked := plot.lookup_options(element, "plot").kwargs.get("width"):
        figure.update(sizing_mode="fixed", width=asked)
    elif (figure.sizing_mode, figure.width, figure.frame_width) == ("fixed", type(plot).width, None):
        figure.update(sizing_mode="stretch_width", width=None)


def _themed(look: Look, plot: Any, element: Chart) -> None:
    figure, muted = plot.state, look.tone("muted")
    figure.update(border_fill_color=look.tone("panel"), outline_line_color=None)
    figure.output_backend = "canvas"  # HoloViews picks WebGL, which is far slower for many small charts
    if figure.title is not None:
        figure.title.update(text_color=look.tone("text"), text_font=FONT)
    for drawn in figure.renderers:
        if isinstance(text := getattr(drawn, "glyph", None), Text):
            text.text_font = {"value": FONT}  # a bare string would name a column
    for axis in figure.axis:
        axis.update(axis_line_color=None, major_tick_line_color=None, minor_tick_line_color=None)
        axis.update(
            axis_label_text_color=muted, axis_label_text_font=FONT, axis_label_text_font_style="normal"
        )
        axis.update(major_label_text_color=muted, major_label_text_font=FONT)
        if isinstance(axis, LinearAxis) and isinstance(axis.ticker, BasicTicker):
            axis.ticker.desired_num_ticks = 5
    for legend in figure.legend:
        legend.update(title=None, label_text_color=muted, label_text_font=FONT, spacing=6)
        legend.update(background_fill_color=None, border_line_color=None)
