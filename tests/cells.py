"""Runs a notebook's cells and uses what they show, in this process and with no browser."""

import ast
import json
import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler

import panel as pn
import param
from bokeh.document import Document
from bokeh.models import Plot

from dashboards.hosts.notebook.cell_page import CellPage
from tests.dashboards.page_driver import PageDriver


def shown_by(source, names):
    """Runs a cell, and gives the value of its last line."""
    *before, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return exec(source, names)
    exec(compile(ast.Module(before, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


@contextmanager
def no_complaints():
    """HoloViews only logs a hook that failed, and `game.watch` a callback."""
    handler, loggers = BufferingHandler(1000), (param.parameterized.get_logger(), logging.getLogger())
    handler.setLevel(logging.WARNING)
    for logger in loggers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
    assert [record.getMessage() for record in handler.buffer] == []


class Cell(PageDriver):
    """Shows anything that Panel can, and says to our pages in it what a browser would."""

    def __init__(self, thing):
        self._layout, self._document = pn.Column(thing), Document()
        self._root = self._layout.get_root(self._document)
        self._open_tab()
        self.pages = self._layout.select(CellPage)
        for page in self.pages:
            page._handle_msg({"is_there": True})
        if self.pages:
            self.look()

    def look(self):
        return self.show(self.pages[0].picture)

    def send(self, key, value=None):
        version = json.loads(self.pages[0].picture)["view_version"]
        self.pages[0]._handle_msg({"key": key, "value": value, "view_version": version})
        self.look()

    @property
    def figures(self):
        return list(self._root.select({"type": Plot}))

    def clear(self):
        self._layout._cleanup(self._root)
