"""Everything that people see. What `__all__` names is kept stable; the rest is internal.

Panel and HoloViews are imported on first use, so that `orion-companion score` starts without them.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from panel.viewable import Viewable

    from companion import Game, Library
    from companion.api.snapshot import Snapshot
    from companion.rules.moves import Move
    from dashboards import charts
    from dashboards.hosts.notebook.exercise_view import ExerciseView
    from dashboards.hosts.notebook.game_view import GameView, ReportView
    from dashboards.hosts.notebook.history_view import HistoryView

__all__ = ["GameView", "HistoryView", "ReportView", "charts", "exercise", "lesson", "table"]
_VIEWS = {"GameView": "game_view", "ReportView": "game_view", "HistoryView": "history_view"}


def __getattr__(name: str) -> Any:
    if name == "charts":
        return import_module("dashboards.charts")
    if name in _VIEWS:
        return getattr(import_module(f"dashboards.hosts.notebook.{_VIEWS[name]}"), name)
    raise AttributeError(f"module 'dashboards' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def table(
    game: "Game",
    language: str = "en",
    *,
    theme: str = "light",
    library: "Library | None" = None,
    box: str | None = None,
) -> "Viewable":
    """The dashboard's table as a Panel object. Taps change `game`, and changes to `game` show.

    A game from a library is played with its own box. Any other is offered the cards of a `library`'s
    `box` (without a name, its oldest), and leaves that box as it is.
    """
    from dashboards.hosts.notebook.table import embedded_table
    from dashboards.ui.screen import Preferences

    return embedded_table(game, Preferences.asked_for(language, theme), library, box)


def lesson(
    number: int | str | PathLike[str],
    language: str = "en",
    *,
    theme: str = "light",
    page: str | None = None,
    what_if: Mapping[str, Mapping[str, int]] | None = None,
) -> "Viewable":
    """A lesson as a Panel object: one of the course by its number, or a lesson's file by its path.

    With a `page`'s id it is that page's table alone. `what_if`, such as `{"Ben": {"ships": 3}}`, sets that
    page's exercise with other numbers. A file with slips raises `CompanionError`, which names them.
    """
    from dashboards.hosts.notebook.lesson import embedded_lesson
    from dashboards.ui.screen import Preferences

    return embedded_lesson(number, Preferences.asked_for(language, theme), page, what_if)


def exercise(
    table: "Game | Snapshot | Sequence[Mapping[str, Any]] | Mapping[str, Any]",
    *,
    task: str | Mapping[str, str],
    goal: Mapping[str, Any],
    solution: "Sequence[Move]",
    hint: str | Mapping[str, str] = "",
    why: str | Mapping[str, str] = "",
    moves: int | None = None,
    hands: Mapping[str, Sequence[str]] | None = None,
    language: str = "en",
    theme: str = "light",
) -> "ExerciseView":
    """A task that the engine judges, as a Panel `Viewer` whose `result` is a parameter.

    `table` is a game or one of its positions, with any `hands` by player; or a list of seats, or a whole
    table, as in a lesson's file. The other arguments are that file's keys. Raises `InvalidRecord` for a
    slip, also for a solution that doesn't reach the goal.
    """
    from companion.errors import InvalidRecord
    from companion.lessons.written_exercise import written_exercise
    from dashboards.hosts.notebook.exercise_view import ExerciseView

    try:
        page = written_exercise(
            table, hands, task=task, goal=goal, solution=solution, hint=hint, why=why, moves=moves
        )
    except InvalidRecord as slip:  # or a notebook shows two screens of our checks above its one sentence
        raise slip.with_traceback(None) from None
    return ExerciseView(page, language=language, theme=theme)
