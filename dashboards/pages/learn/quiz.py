"""Which of these moves is legal, and why not the others?"""

from functools import partial

from companion.lessons.pages import Quiz
from companion.lessons.scenes import staged
from companion.rules.referee import objections
from companion.wording.log import describe_aimed
from companion.wording.refusals import explain
from dashboards.pages.learn.activity import Solved, Surround, still
from dashboards.pages.learn.stage import stage
from dashboards.pages.learn.task import announced, helps, hint_box, refusal_box, why_box
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon
from dashboards.ui.screen import Screen


class Quizzing:
    def __init__(self, page: Quiz, screen: Screen, solved: Solved) -> None:
        self._page, self._solved = page, solved
        self._situation = staged(page, language=screen.preferences.language)
        self.table = still(screen, self._situation)
        self._refusals = [objections(self.table.position, move) for move in page.options]
        self._reset()

    def _reset(self) -> None:
        self._picked: list[int] = []
        self._hinted = self._shown = False

    def _pick(self, number: int) -> None:
        self._picked.append(number)
        self._hinted = False
        if not self._refusals[number]:
            self._solved()

    def _hint(self) -> None:
        self._hinted = True

    def _show(self) -> None:
        self._shown = True

    def _answer(self, ui: Frame, number: int) -> Node:
        words, refusals = ui.words, self._refusals[number]
        line = describe_aimed(words, self.table.position, self._page.options[number])
        if not refusals:
            return h("li.yes", icon("check", words("learn.legal")), h("span", line))
        why_not = h("small", explain(words, refusals[0]))
        return h("li.no", icon("close", words("learn.refused")), h("span", line, why_not))

    def _option(self, ui: Frame, number: int) -> Node:
        why_not = explain(ui.words, self._refusals[number][0]) if number in self._picked else None
        line = describe_aimed(ui.words, self.table.position, self._page.options[number])
        return ui.button(f"option.{number}", line, partial(self._pick, number), "option", why_not=why_not)

    def draw(self, ui: Frame, around: Surround) -> Node:
        words, page, numbers = ui.words, self._page, range(len(self._page.options))
        refusals = self._refusals[self._picked[-1]] if self._picked else None
        if self._shown or refusals == ():
            answers = h("ul.tries", (self._answer(ui, number) for number in numbers), data_id="answers")
            said = announced(why_box(ui, page, shown=self._shown), answers)
            ways = h(".ways-out", helps(ui, reset=self._reset), around.onward)
            return stage(ui, self.table, self._situation, around, said, ways)
        wrong = refusal_box(ui, refusals[0]) if refusals else None
        return stage(
            ui,
            self.table,
            self._situation,
            around,
            h("p.goal", h("strong", words("learn.which"))),
            announced(hint_box(ui, page) if self._hinted else wrong),
            h(".options.two", (self._option(ui, number) for number in numbers)),
            h(".ways-out", helps(ui, hint=self._hint, reset=self._reset, solution=self._show)),
        )
