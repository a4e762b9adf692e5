"""Each page's path, its builder and who may open it."""

from importlib import import_module
from typing import Literal, NamedTuple

from companion.errors import StorageError
from dashboards.addresses import RESCUE_PATH
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences, Screen

# The host's own machine opens everything. Others need the course's link, or one of a game's.
Access = Literal["host", "learn", "watch", "play"]


class Route(NamedTuple):
    module: str  # in `dashboards.pages`
    builder: str
    access: Access

    def build(self, site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
        """Imports the page only now, so that those that an evening never needs don't slow the start."""
        builder = getattr(import_module(f"dashboards.pages.{self.module}"), self.builder)
        try:
            page: Painter = builder(site, visitor, preferences)
        except StorageError as error:
            page = _failure_page(error, preferences)
        if visitor.is_host and self.module != "rescue.page":
            page.screen.rescue_address = RESCUE_PATH
        return page


def _failure_page(error: StorageError, preferences: Preferences) -> Painter:
    def draw(ui: Frame) -> Node:
        raise error

    return Painter(Screen(preferences), draw)


ROUTES = {
    "/": Route("home.page", "home_page", "host"),
    "/new": Route("setup.page", "setup_page", "host"),
    "/example": Route("table.example", "example_page", "host"),
    "/game": Route("table.game_page", "game_page", "watch"),
    "/pad": Route("score_pad.page", "score_pad_page", "host"),
    "/box": Route("box.page", "box_page", "host"),
    "/report": Route("report.page", "report_page", "watch"),
    "/history": Route("history.page", "history_page", "host"),
    "/practice": Route("practice.page", "practice_page", "host"),
    RESCUE_PATH: Route("rescue.page", "rescue_page", "host"),
    "/learn": Route("learn.served", "learn_page", "learn"),
}
