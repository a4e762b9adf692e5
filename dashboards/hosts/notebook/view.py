"""What the public views share: a screen that their parameters drive, and the pages that show it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable, Viewer
from param.parameterized import _syncing

from companion.wording.words import DEFAULT_LANGUAGE, languages
from dashboards.hosts.notebook.cell_page import CellPage, Content, Job
from dashboards.hosts.notebook.extension import load_panel
from dashboards.ui.screen import THEMES


class View(Viewer):
    language: str = param.Selector(  # type: ignore[assignment]
        default=DEFAULT_LANGUAGE, objects=list(languages()), allow_refs=True, doc="str: such as en or cs."
    )
    theme: str = param.Selector(  # type: ignore[assignment]
        default="light", objects=list(THEMES), allow_refs=True, doc="str: light or dark."
    )

    def __init__(self, **params: Any) -> None:
        load_panel()
        self._pages: list[Job] = []  # how to repaint each page that is shown
        super().__init__(**params)  # type: ignore[no-untyped-call]

    def __panel__(self) -> Viewable:
        return CellPage(self._content)

    def _content(self) -> Content:
        raise NotImplementedError

    def _attach(self, repaint: Job) -> Callable[[], None]:
        self._pages.append(repaint)
        return partial(self._detach, repaint)

    def _detach(self, repaint: Job) -> None:
        self._pages.remove(repaint)

    def _repaint(self) -> None:
        for repaint in list(self._pages):
            repaint()

    def _take(self, **values: Any) -> None:
        """Sets parameters as the page changed them. Plain assignment would cut their links to widgets."""
        changed = {name: value for name, value in values.items() if getattr(self, name) != value}
        with _syncing(self, list(changed)):
            self.param.update(changed)
