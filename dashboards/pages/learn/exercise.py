"""An exercise at the table: the goal, the pad, and what the engine makes of each try."""

from collections.abc import Sequence
from itertools import pairwise

from companion.errors import CompanionError, Refused
from companion.game.entries import Play
from companion.game.steps import Step
from companion.lessons.attempt import Attempt, solved
from companion.lessons.pages import LEARNER, Exercise
from companion.lessons.texts import told
from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.wording.log import describe_aimed, describe_events
from companion.wording.words import Words
from dashboards.pages.learn.activity import Solved, Surround
from dashboards.pages.learn.stage import stage
from dashboards.pages.learn.task import announced, helps, hint_box, refusal_box, verdict_box, why_box
from dashboards.pages.table.dialogs.resolve import resolve_controls
from dashboards.pages.table.hand_pad import hand_pad, holdings
from dashboards.pages.table.pad import end_round_button
from dashboards.pages.table.roles import Role
from dashboards.pages.table.session import Allowed, Session, Submission
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h
from dashboards.ui.screen import Screen

_SEAT = Role("seat", LEARNER)


class ExerciseSession(Session):
    """One try. A refusal is kept to show beside the goal, and opens no offer to do it anyway."""

    name, allows = "exercise", Allowed(_SEAT, _SEAT)

    def __init__(self, attempt: Attempt, on_solved: Solved) -> None:
        self.attempt, self._on_solved = attempt, on_solved
        self.refused: Refused | None = None
        self.is_hinted = False
        self.news_from = 0  # the step after which the moves are listed

    @property
    def setup(self) -> Setup:
        return self.attempt.situation.position.setup

    @property
    def steps(self) -> Sequence[Step]:
        return self.attempt.steps

    @property
    def revision(self) -> int:
        return len(self.steps) - 1

    def candidates(self, seat: int) -> Sequence[Move]:
        return list(self.attempt.situation.actions(seat))

    def submit(self, submission: Submission) -> bool:
        attempt, entry, before = self.attempt, submission.entry, self.revision
        if submission.against != before:
            return True  # the second half of a double tap
        if not isinstance(entry, Play):
            raise CompanionError("lesson.not_in_exercise")
        self.refused, self.is_hinted = None, False
        try:
            for move in entry.moves:
                if attempt.verdict is None:
                    attempt.play(move)
        except Refused as refused:
            self.refused = refused
            return True
        self.news_from = before if attempt.verdict is None else 0
        if attempt.verdict:
            self._on_solved()
        return True


class Exercising:
    def __init__(self, page: Exercise, screen: Screen, on_solved: Solved) -> None:
        self._page, self._screen, self._on_solved = page, screen, on_solved
        self._reset()

    def _begin(self, attempt: Attempt, *, shown: bool = False) -> None:
        self._attempt, self._shown = attempt, shown
        self._session = ExerciseSession(attempt, self._on_solved)
        self.table = Table(self._screen, self._session)

    def _reset(self) -> None:
        self._begin(Attempt(self._page, self._screen.preferences.language))

    @property
    def result(self) -> str:
        """Of the try on the table: open, solved, failed, or shown if the solution was."""
        return (
            "shown" if self._shown else {None: "open", True: "solved", False: "failed"}[self._attempt.verdict]
        )

    def _show(self) -> None:
        if not self._page.solution:  # a what-if may have none, and its hint says so
            return self._hint()
        self._begin(solved(self._page, self._screen.preferences.language), shown=True)
        return None

    def _hint(self) -> None:
        self._session.is_hinted = True

    def _news(self, words: Words) -> Node | None:
        """The latest tap's move and the others' replies or, once it is decided, the whole try."""
        lines = []
        for before, step in pairwise(self.table.steps[self._session.news_from :]):
            assert step.move is not None
            changes = [] if step.position.ended_by else describe_events(words, step.position, step.events)
            line = describe_aimed(words, before.position, step.move)
            lines.append(h("li", line, h("small", " · ".join(changes))))
        return h("ol.news", lines, data_id="news") if lines else None

    def _pad(self, ui: Frame) -> Content:
        position = self.table.position
        if position.phase == "start":
            return resolve_controls(ui, self.table, position, one_by_one=True)  # the order is the exercise
        if position.phase == "actions":
            return hand_pad(ui, self.table, LEARNER)
        return end_round_button(ui, self.table, position)

    def _said(self, ui: Frame) -> Content:
        words, verdict = ui.words, self._attempt.verdict
        if verdict:
            return [why_box(ui, self._page, shown=self._shown), self._news(words)]
        if self._session.is_hinted:
            return hint_box(ui, self._page)
        if self._session.refused is not None:
            return refusal_box(ui, self._session.refused.refusals[0])
        if verdict is None:
            return self._news(words)
        reasons = self._attempt.describe_shortfalls(words)
        return [verdict_box("no", words("learn.short.title"), reasons), self._news(words)]

    def _goal(self, words: Words) -> Node:
        page, attempt, left = self._page, self._attempt, None
        if attempt.verdict is None and page.moves is not None:
            left = words("learn.moves_left", count=page.moves - attempt.situation.made)
        elif attempt.verdict is None and self.table.position.phase == "actions":
            left = words("learn.cubes_left", count=self.table.position.boards[LEARNER].holds.actions)
        task = told(words, page.task, page)
        return h("p.goal", h("strong", words("learn.goal"), " ", task), " ", left and h("span.badge", left))

    def draw(self, ui: Frame, around: Surround) -> Node:
        verdict, hints = self._attempt.verdict, {"hint": self._hint} if self._page.hint else {}
        if verdict is None:
            ways: Content = helps(ui, **hints, reset=self._reset, solution=self._show)
        elif verdict:
            ways = [*helps(ui, reset=self._reset), around.onward]
        else:
            again = ui.button("task.reset", ui.words("learn.again"), self._reset, "primary")
            ways = [*helps(ui, **hints, solution=self._show), again]
        pad = [holdings(ui.words, self.table.position, LEARNER), self._pad(ui)] if verdict is None else None
        dock = [self._goal(ui.words), announced(self._said(ui)), pad]
        return stage(
            ui, self.table, self._attempt.situation, around, dock, h(".ways-out", ways, data_key="ways")
        )
