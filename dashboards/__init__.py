"""Everything that people see. What `__all__` names is kept stable; the rest is internal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from panel.viewable import Viewable

    from companion import Game

__all__ = ["lesson", "table"]


def table(game: "Game", language: str = "en") -> "Viewable":
    """The dashboard's table for a notebook cell. Taps change `game`, and changes to `game` show."""
    from dashboards.hosts.notebook.table import embedded_table  # `score` must start without Panel

    return embedded_table(game, language)


def lesson(number: int, language: str = "en") -> "Viewable":
    """A lesson of the course for a notebook cell. It draws with no internet and needs no set-up."""
    from dashboards.hosts.notebook.lesson import embedded_lesson

    return embedded_lesson(number, language)
