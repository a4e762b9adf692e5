"""The Panel component that shows a page in a notebook's cell or in someone's own app."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, Self

import param
from bokeh.document import Document
from bokeh.model import Model
from panel.custom import JSComponent
from panel.io.notebook import push
from panel.viewable import Children, Layoutable

from companion.api.watching import GAME_LOCK, running_loop
from dashboards.hosts.notebook.extension import load_panel
from dashboards.hosts.page_view import PAGE_SCRIPTS, Plots
from dashboards.hosts.stylesheet import stylesheet
from dashboards.ui.painter import Painter
from dashboards.ui.scripts import script

Job = Callable[[], None]
Watch = Callable[[Job], Job]  # takes what to call after a change, and returns the way to stop
_STYLE = (Path(__file__).parent / "style.css").read_text(encoding="utf-8")


class Display:
    """One document that shows the page. A Bokeh figure can be in only one, so each has its own charts."""

    def __init__(self, document: Document, comm: Any) -> None:
        self._document, self._comm = document, comm
        self.plots: Plots | None = None

    def _do(self, job: Job) -> None:
        with GAME_LOCK:
            if self.plots is not None:  # or it was closed meanwhile
                job()
                if self._comm is not None:
                    push(self._document, self._comm)

    def change(self, job: Job) -> None:
        """Runs a job that changes the charts. A server's document may be changed only in its own turn."""
        if self._document.session_context is None:
            self._do(job)
        else:
            self._document.add_next_tick_callback(partial(self._do, job))

    def change_later(self, job: Job) -> None:
        """For a slow one: after the running cell or tap, which may be about to make it needless."""
        loop = running_loop()
        if loop is not None and self._comm is not None:
            loop.call_soon(self._do, job)
        else:
            self.change(job)


class Content(NamedTuple):
    painter: Painter
    watch: Watch
    plots: Callable[[Display], Plots] | None = None
    after_tap: Job = lambda: None


class CellPage(JSComponent):
    """It follows its content while it is shown anywhere, and lets go of it after that."""

    picture = param.String()
    served = param.Boolean(default=False, doc="True only on the dashboard's own pages.")
    unanswered = param.String(doc="What the browser says when Python doesn't answer.")
    charts = Children()

    _esm = script(*PAGE_SCRIPTS, "cell.js")

    def __init__(self, make_content: Callable[[], Content], **layout: Any) -> None:
        load_panel()
        self._make_content = make_content
        self._content = make_content()
        self._displays: dict[str, Display] = {}
        self._stop_watching: Job | None = None
        self._is_answering = False
        usual = {"sizing_mode": None if layout.get("width") else "stretch_width", "margin": 0}
        sheets = [stylesheet(), _STYLE, *layout.pop("stylesheets", ())]
        super().__init__(**self._painted(), stylesheets=sheets, **usual | layout)  # type: ignore[no-untyped-call]

    def clone(self, **params: Any) -> Self:
        """Another page on the same game or lesson, with this one's layout and any `params` in its place."""
        kept = {name: getattr(self, name) for name in Layoutable.param if name not in ("name", "design")}
        kept["stylesheets"] = self.stylesheets[2:]
        if params.get("width"):
            del kept["sizing_mode"]
        return type(self)(self._make_content, **kept | params)

    def _painted(self) -> dict[str, str]:
        with GAME_LOCK:
            painter = self._content.painter
            words = painter.screen.words
            return {
                "picture": painter.paint(),
                "unanswered": f"{words('cell.silent')} {words('cell.install')}",
            }

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        """With a sentence for where no script runs, as in a notebook that isn't trusted."""
        shown = super()._repr_mimebundle_(include, exclude)  # type: ignore[no-untyped-call]
        if shown and shown[1] and "text/html" in shown[0]:
            shown[0]["text/html"] += (
                '<style>div:has([class^="bk-"]) ~ .orion-undrawn { display: none; }</style>'
                f'<p class="orion-undrawn">{escape(self._content.painter.screen.words("cell.undrawn"))}</p>'
            )
        return shown

    def _get_model(self, doc: Document, root: Any = None, parent: Any = None, comm: Any = None) -> Model:
        self._repaint()  # it may have been made long before it is shown
        return super()._get_model(doc, root, parent, comm)

    def _get_children(self, data_model: Any, doc: Document, root: Any, parent: Any, comm: Any) -> Any:
        display = self._displays[root.ref["id"]] = Display(doc, comm)
        if self._content.plots is not None:
            with GAME_LOCK:
                display.plots = self._content.plots(display)
        panes = display.plots.panes if display.plots else ()
        return {"charts": [pane._get_model(doc, root, parent, comm) for pane in panes]}, []

    def _cleanup(self, root: Model | None = None) -> None:
        """Panel calls it when a cell is cleared, a session ends or a layout drops the page."""
        super()._cleanup(root)
        if root is not None and (display := self._displays.pop(root.ref["id"], None)):
            for pane in display.plots.panes if display.plots else ():
                pane._cleanup(root)
            display.plots = None
        if not self._displays and self._stop_watching is not None:
            self._stop_watching()
            self._stop_watching = None

    def _handle_msg(self, data: Any) -> None:
        if "chart_in_view" in data:
            return  # only a phone on the server needs to be spared its updates
        with GAME_LOCK:
            # Watching starts once the browser speaks: a change pushed while it loads can be lost.
            if self._stop_watching is None:
                self._stop_watching = self._content.watch(self._repaint)
            if "is_there" not in data:
                self._is_answering = True  # so that the change that a tap makes is painted once, below
                try:
                    self._content.painter.hear(data)
                    self._content.after_tap()
                finally:
                    self._is_answering = False
                    self._repaint()
            if "key" not in data:
                self._send_msg(None)

    def _repaint(self) -> None:
        if self._is_answering:
            return
        self.param.update(self._painted())
        for display in list(self._displays.values()):
            if display.plots is not None:
                display.change(display.plots.update)
