"""The Panel component that shows a painter's pictures on the dashboard's server, and passes taps back."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import panel as pn
import param
from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.viewable import Children, Viewable

from dashboards.hosts.stylesheet import stylesheet
from dashboards.ui.painter import Painter
from dashboards.ui.scripts import script

PAGE_SCRIPTS = ("connection.js", "fields.js", "keys.js", "back.js", "device.js", "page.js")


class Plots(Protocol):
    """A page's charts. Pane n goes in the node with `data_chart=n`."""

    @property
    def panes(self) -> Sequence[Viewable]: ...

    def update(self) -> None:
        """Called after each painting, or if the node has `data_lazy`, a moment later and only in view."""


class PageView(JSComponent):
    picture = param.String()
    served = param.Boolean(
        default=True, doc="The page's script also runs in a notebook, where this is False."
    )
    charts = Children()

    _esm = script(*PAGE_SCRIPTS)

    def __init__(self, painter: Painter, plots: Plots | None, document: Document) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            picture=painter.paint(),
            charts=[] if plots is None else list(plots.panes),
            stylesheets=[stylesheet()],
            sizing_mode="stretch_width",
            margin=0,
        )
        self._painter = painter
        self._plots = plots
        self._plots_on_request = False
        self._document = document
        self._stop_watching: Callable[[], None] | None = None
        self._repaint_due = False
        document.on_session_destroyed(lambda _: self._leave())

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        """Skips Panel's count of busy callbacks, which no page shows and every tap pays for."""
        with set_curdoc(doc):
            self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        if "chart_in_view" in data:
            self._plots_on_request = True
            if data["chart_in_view"] and self._plots is not None:
                with pn.io.hold():
                    self._plots.update()
            return
        screen = self._painter.screen
        # Watching starts once the browser speaks: a change pushed while it loads can be lost.
        if self._stop_watching is None:
            self._stop_watching = screen.watch(self._changed)
        is_tap = "key" in data
        self._repaint_due |= is_tap  # so that the change that a tap makes is painted once, below
        needs_picture = self._painter.hear(data)
        self._repaint_due |= needs_picture
        self._repaint(whole=not is_tap)
        if not is_tap:
            self._send_msg(None)  # the answer to a ping

    def _changed(self) -> None:
        if self._repaint_due:
            return
        self._repaint_due = True
        with set_curdoc(self._document):
            pn.state.execute(self._repaint, schedule=True)

    def _repaint(self, *, whole: bool = False) -> None:
        if not self._repaint_due:
            return
        self._repaint_due = False
        with pn.io.hold():
            # A message is cheaper: setting a parameter walks every model of the charts.
            self._send_msg(self._painter.paint(whole=whole))
            if self._plots is not None and not self._plots_on_request:
                self._plots.update()

    def _leave(self) -> None:
        if self._stop_watching is not None:
            self._stop_watching()
            self._stop_watching = None
