"""What exercises and quizzes share: a verdict, a hint, a reset and a solution."""

from collections.abc import Callable

from companion.lessons.pages import Task
from companion.lessons.texts import told
from companion.rules.refusals import Refusal
from companion.wording.refusals import explain
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def verdict_box(style: str, title: str, *said: Content) -> Node:
    mark = icon({"yes": "check", "no": "close"}.get(style, "help"))
    return h(f".judged.{style}", h("strong", mark, " ", title, " "), said, data_id=f"verdict.{style}")


def refusal_box(ui: Frame, refusal: Refusal) -> Node:
    return verdict_box("no", ui.words("learn.refused_title"), explain(ui.words, refusal))


def hint_box(ui: Frame, page: Task) -> Node:
    return verdict_box("tip", ui.words("learn.hint_title"), told(ui.words, page.hint, page))


def why_box(ui: Frame, page: Task, *, shown: bool) -> Node:
    """The lesson of a task that was solved, or whose solution was `shown`."""
    title = ui.words("learn.solution_title" if shown else "learn.solved")
    return verdict_box("tip" if shown else "yes", title, told(ui.words, page.why, page))


def announced(*content: Content) -> Node:
    """Always in the page, since a screen reader only reads out changes to what is there."""
    return h(".said", content, role="status", tabindex=0, data_key="said")


def helps(ui: Frame, **taps: Callable[[], None]) -> list[Node]:
    return [ui.button(f"task.{name}", ui.words(f"learn.{name}"), tap, "quiet") for name, tap in taps.items()]
