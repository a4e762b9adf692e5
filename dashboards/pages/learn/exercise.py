"""An exercise at the table: the goal, the pad, and what the engine makes of each try."""

from itertools import pairwise

from companion.errors import CompanionError, Refused
from companion.game.entries import Entry, Play
from companion.lessons.attempt import Attempt, solved
from companion.lessons.goals import Shortfall
from companion.lessons.pages import LEARNER, Exercise
from companion.lessons.texts import told
from companion.rules.setup import NO_PIECES, Pieces
from companion.wording.log import describe_aimed, describe_ending, describe_events
from companion.wording.results import describe_rung, headline
from companion.wording.words import Words
from dashboards.pages.learn.activity import Solved, Surround, ledger_showing
from dashboards.pages.learn.stage import stage
from dashboards.pages.learn.task import announced, helps, hint_box, refusal_box, verdict_box, why_box
from dashboards.pages.table.dialogs.resolve import resolve_controls
from dashboards.pages.table.hand_pad import hand_pad, holdings
from dashboards.pages.table.pad import end_round_button
from dashboards.pages.table.roles import Role
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h
from dashboards.ui.screen import Preferences


class Exercising(Table):
    corrects = False

    def __init__(self, page: Exercise, preferences: Preferences, on_solved: Solved) -> None:
        self._page, self._on_solved = page, on_solved
        self._attempt = Attempt(page, preferences.language)
        super().__init__(ledger_showing(self._attempt.steps), Role("seat", LEARNER), preferences)
        self._changes = 0
        self._is_fresh = True  # the tap was made on what the table is now
        self._begin(self._attempt)

    @property
    def view_version(self) -> str:
        return str(self._changes)

    def tapped(self, view_version: str, key: str) -> None:
        self._is_fresh = view_version == self.view_version

    def _begin(self, attempt: Attempt, *, shown: bool = False) -> None:
        self._attempt, self._shown = attempt, shown
        self.game = ledger_showing(attempt.steps)
        self._refused: Refused | None = None
        self._hinted = False
        self._news_from = 0  # the step after which the moves are listed
        self._changes += 1

    def submit(self, entry: Entry, remember: Pieces = NO_PIECES) -> None:
        """A refusal goes beside the goal, not to the dialog that offers to do it anyway."""
        if not self._is_fresh:
            return
        if not isinstance(entry, Play):
            raise CompanionError("lesson.not_in_exercise")
        self.close()
        self._refused, self._hinted, before = None, False, len(self.steps) - 1
        try:
            for move in entry.moves:
                if self._attempt.verdict is None:
                    self._attempt.play(move)
        except Refused as refused:
            self._refused = refused
            return
        self._news_from = before if self._attempt.verdict is None else 0
        self._changes += 1
        if self._attempt.verdict:
            self._on_solved()

    def _reset(self) -> None:
        self._begin(Attempt(self._page, self.words.language))

    def _show(self) -> None:
        self._begin(solved(self._page, self.words.language), shown=True)

    def _hint(self) -> None:
        self._hinted = True

    def _shortfall(self, words: Words, shortfall: Shortfall) -> str:
        ranking, facts = self.steps[-1].ranking, dict(shortfall.facts)
        if shortfall.code == "ended":
            return describe_ending(words, self.position)
        if shortfall.code == "not_won":
            return f"{headline(words, ranking, over=True)}. {describe_rung(words, ranking.ladder[-1])}"
        if "measure" in facts:
            facts["measure"] = words(f"learn.measure.{facts['measure']}")
        return words(f"learn.short.{shortfall.code}", **facts)

    def _news(self, words: Words) -> Node | None:
        """The latest tap's move and the others' replies or, once it is decided, the whole try."""
        lines = []
        for before, step in pairwise(self.steps[self._news_from :]):
            assert step.move is not None
            changes = [] if step.position.ended_by else describe_events(words, step.position, step.events)
            line = describe_aimed(words, before.position, step.move)
            lines.append(h("li", line, h("small", " · ".join(changes))))
        return h("ol.news", lines, data_id="news") if lines else None

    def _pad(self, ui: Frame) -> Content:
        position = self.position
        if position.phase == "start":
            return resolve_controls(ui, self, position, one_by_one=True)  # the order is the exercise
        if position.phase == "actions":
            return hand_pad(ui, self, LEARNER, list(self._attempt.situation.actions(LEARNER)))
        return end_round_button(ui, self, position)

    def _said(self, ui: Frame) -> Content:
        words, verdict = ui.words, self._attempt.verdict
        if verdict:
            return [why_box(ui, self._page, shown=self._shown), self._news(words)]
        if self._hinted:
            return hint_box(ui, self._page)
        if self._refused is not None:
            return refusal_box(ui, self._refused.refusals[0])
        if verdict is None:
            return self._news(words)
        reasons = " ".join(self._shortfall(words, each) for each in self._attempt.shortfalls)
        return [verdict_box("no", words("learn.short.title"), reasons), self._news(words)]

    def _goal(self, words: Words) -> Node:
        page, attempt, left = self._page, self._attempt, None
        if attempt.verdict is None and page.moves is not None:
            left = words("learn.moves_left", count=page.moves - attempt.situation.made)
        elif attempt.verdict is None and self.position.phase == "actions":
            left = words("learn.cubes_left", count=self.position.boards[LEARNER].holds.actions)
        task = told(words, page.task)
        return h("p.goal", h("strong", words("learn.goal"), " ", task), " ", left and h("span.badge", left))

    def draw(self, ui: Frame, around: Surround) -> Node:
        verdict = self._attempt.verdict
        if verdict is None:
            ways = helps(ui, hint=self._hint, reset=self._reset, solution=self._show)
        elif verdict:
            ways = [*helps(ui, reset=self._reset), around.onward]
        else:
            again = ui.button("task.reset", ui.words("learn.again"), self._reset, "primary")
            ways = [*helps(ui, hint=self._hint, solution=self._show), again]
        pad = [holdings(ui.words, self.position, LEARNER), self._pad(ui)] if verdict is None else None
        dock = [self._goal(ui.words), announced(self._said(ui)), pad]
        return stage(ui, self, self._attempt.situation, around, dock, h(".ways-out", ways, data_key="ways"))
