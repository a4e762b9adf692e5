"""A game as a Panel component: its boards and its score at any move, or its whole report."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import panel as pn
import param
from param.parameterized import Event, _syncing

from companion.api.game import Game, ledger_of, steps_of
from companion.api.library import catalogue_of
from companion.api.watching import GAME_LOCK, running_loop
from companion.practice.reviewing.whole_game import box_of, reviews_of
from dashboards.hosts.background import BackgroundTasks
from dashboards.hosts.notebook.cell_page import Content, Job
from dashboards.hosts.notebook.plots import ReplayPlots
from dashboards.hosts.notebook.view import View
from dashboards.pages.report.chart_list import CHARTS
from dashboards.pages.report.page import replay_view, report_view
from dashboards.pages.report.reviewing import Reviewing
from dashboards.pages.report.screen import Report
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks


class _GameParameter(param.ClassSelector):  # type: ignore[type-arg]
    def _validate(self, val: Any) -> None:
        if self.name is not None and not isinstance(val, Game):
            raise ValueError(f"game must be a Game, such as Game.example(), not {type(val).__name__}")

    def _post_setter(self, obj: Any, val: Game) -> None:
        """At once, since `update(game=…, move=…)` checks the move before any watcher has run."""
        if hasattr(obj, "_report"):
            obj.param.move.bounds = (0, max(obj.param.move.bounds[1], len(val.moves)))


def _tell(view: "weakref.ref[GameView]", game: Game) -> None:
    if (alive := view()) is not None:
        with _syncing(alive, ["game"]):
            alive.param.trigger("game")


def _repaint(view: "weakref.ref[GameView]") -> None:
    if (alive := view()) is not None:
        alive._repaint()


class GameView(View):
    """A game's boards and the chart of its score, at any move. It follows the game as that changes.

    Parameters: `game` (Game), `move` (int), `language` (str) and `theme` (str).
    """

    game: Game = _GameParameter(  # type: ignore[assignment]
        class_=Game,
        allow_refs=True,
        doc="Game: the one that is shown. Each of its changes triggers this parameter.",
    )
    move: int = param.Integer(  # type: ignore[assignment]
        bounds=(0, None),
        allow_refs=True,
        doc="int: how many moves have been made on the boards. At the latest, it keeps up with the game.",
    )
    _charts: ClassVar[tuple[str, ...]] = ("score_by_move",)

    def __init__(self, game: Game, **params: Any) -> None:
        move = params.pop("move", None)
        super().__init__(game=game, **params)
        self._followed: Game | None = None
        self._stop: Callable[[], object] | None = None
        self._has_session = True
        with GAME_LOCK:
            self._report = Report(ledger_of(self.game), Preferences(self.language, self.theme), self._charts)
            self.param.move.bounds = (0, 1)
            self.param.watch(self._changed, ["game", "move", "language", "theme"], onlychanged=False)
            self.param.trigger("language")
        if move is not None:
            self.move = len(self.game.moves) + 1 + move if isinstance(move, int) and move < 0 else move
        if pn.state.curdoc is not None and pn.state.curdoc.session_context is not None:
            pn.state.curdoc.on_session_destroyed(lambda _: self._session_ended())

    def close(self) -> None:
        """Stops following the game. A view does so itself once it is dropped, or its session ends."""
        if self._stop is not None:
            self._stop()
        self._stop = None

    def _follow(self) -> None:
        self.close()
        self._followed = self.game
        # The game refers to the view weakly, so that it doesn't keep one that a cell has dropped.
        stop = self.game.watch(partial(_tell, weakref.ref(self)))
        self._stop = weakref.finalize(self, stop)

    def _changed(self, *events: Event) -> None:
        named, report = {event.name for event in events}, self._report
        with GAME_LOCK:
            is_new = self.game is not self._followed
            keeps_up = "move" not in named and (is_new or self.move == report.tallies.steps[-1].number)
            if is_new:
                self._follow()
            report.preferences.theme = self.theme
            if named - {"move"}:
                report.show(steps_of(self.game), self.language)
            last = report.tallies.steps[-1].number
            move = last if keeps_up else min(self.move, last)
            report.look_at(move)
            self._limit_move(max(last, self.move))
            self._take(move=move)
            self._limit_move(last)
            self._repaint()

    def _limit_move(self, last: int) -> None:
        if self.param.move.bounds != (bounds := (0, max(1, last))):  # a slider needs two ends
            self.param.move.bounds = bounds

    def _draw(self, ui: Frame) -> Node:
        return replay_view(self._report, ui)

    def _content(self) -> Content:
        report = self._report
        return Content(
            Painter(report, self._draw),
            self._attach,
            partial(ReplayPlots, report, lambda move: self._take(move=move)),
            lambda: self._take(move=report.table.steps[-1].number),
        )

    def _attach(self, repaint: Job) -> Callable[[], None]:
        if not self._has_session and self._stop is None:  # it outlived its session, and another shows it
            self._follow()
            _tell(weakref.ref(self), self.game)
        return super()._attach(repaint)

    def _detach(self, repaint: Job) -> None:
        super()._detach(repaint)
        if not self._has_session and not self._pages:
            self.close()

    def _session_ended(self) -> None:
        self._has_session = False
        if not self._pages:
            self.close()


class ReportView(GameView):
    """A game's whole report: the result, the findings, the review, the replay and every chart.

    Parameters: `game` (Game), `move` (int), `language` (str) and `theme` (str).
    """

    _charts = tuple(CHARTS)

    def _reviewing(self) -> Reviewing:
        steps, tasks = self._report.tallies.steps, BackgroundTasks() if running_loop() else Tasks()
        box = box_of(steps[-1].position.setup, catalogue_of(self.game))
        reviewing = Reviewing(steps, tasks, partial(reviews_of, steps, box))
        reviewing.watch(partial(_repaint, weakref.ref(self)))
        return reviewing

    def _draw(self, ui: Frame) -> Node:
        if self._report.reviewing is None:  # the game has changed
            self._report.reviewing = self._reviewing()
        return report_view(self._report, ui, bar=h("header.bar", h("h1", ui.words("report.title"))))
