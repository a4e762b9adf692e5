"""The course's contents, and the lesson around an open page."""

from functools import partial

from companion.lessons.course import UNNUMBERED
from companion.lessons.pages import Lesson
from companion.lessons.texts import paragraphs, told
from companion.wording.words import Words
from dashboards.pages.learn.activity import Surround
from dashboards.pages.learn.learner import Learner
from dashboards.parts.bar import logo, page_bar
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon


def _name(words: Words, number: int, lesson: Lesson) -> str:
    title = told(words, lesson.title)
    return title if lesson.puzzles or number == UNNUMBERED else f"{number}. {title}"


def _lesson_row(ui: Frame, learner: Learner, number: int) -> Node:
    words, lesson = ui.words, learner.course[number]
    done, tasks = len(learner.solved.intersection(lesson.tasks)), len(lesson.tasks)
    content = [
        h("strong", _name(words, number, lesson), icon("check") if done == tasks else None),
        h("small", told(words, lesson.summary)),
        h(
            "span.progress",
            h("progress", value=done, max=tasks),
            words("learn.progress", done=done, tasks=tasks),
        ),
    ]
    tap = partial(learner.turn_to, learner.resume_at(number))
    return h("li", ui.button(f"lesson.{number}", content, tap, "option"))


def _forget_dialog(learner: Learner, ui: Frame) -> DialogView:
    forget = ui.button("forget.confirm", ui.words("learn.forget"), learner.forget, "primary")
    return DialogView(ui.words("learn.forget"), h("p", ui.words("learn.forget_hint")), forget)


def _contents(ui: Frame, learner: Learner, lead: Content, more: Content) -> Content:
    words = ui.words
    unfinished = (number for number, each in learner.course.items() if not learner.solved >= set(each.tasks))
    is_ours = UNNUMBERED not in learner.course
    start = h(
        "p.judged.yes", words("learn.finished" if is_ours else "learn.solved"), data_id="learn.finished"
    )
    if (number := next(unfinished, None)) is not None:
        label = words("learn.resume" if learner.solved else "learn.start")
        start = ui.button(
            "learn.start", label, partial(learner.turn_to, learner.resume_at(number)), "primary"
        )
    forget = partial(learner.open, partial(_forget_dialog, learner))
    return [
        page_bar(ui, learner, words("learn.title"), lead),
        h(
            "main.page",
            h("p", words("learn.welcome")) if is_ours else None,
            start,
            h("ul.games", (_lesson_row(ui, learner, number) for number in learner.course)),
            more,
            hint(f"{words('practice.label')} {words('learn.translated')}") if is_ours else None,
            ui.button("learn.forget", words("learn.forget"), forget, "quiet") if learner.solved else None,
        ),
    ]


def _pages_dialog(learner: Learner, number: int, ui: Frame) -> DialogView:
    words, lesson = ui.words, learner.course[number]
    rows = (
        ui.button(
            f"page.{page.id}",
            [f"{place}. {told(words, page.title, page)}", _tick(words, learner, page.id)],
            partial(learner.turn_to, page.id),
            "option.row",
        )
        for place, page in enumerate(lesson.pages, 1)
    )
    return DialogView(_name(words, number, lesson), h(".options", rows))


def _tick(words: Words, learner: Learner, page_id: str) -> Node | None:
    return icon("check", words("learn.solved")) if page_id in learner.solved else None


def _surround(ui: Frame, learner: Learner, page_id: str) -> Surround:
    words, (number, page) = ui.words, learner.pages[page_id]
    lesson = learner.course[number]
    ids = [each.id for each in lesson.pages]
    place = ids.index(page_id)
    # Both ends of a lesson lead to the contents.
    before, after = (ids[other] if 0 <= other < len(ids) else None for other in (place - 1, place + 1))

    def turn(name: str, symbol: str, to: str | None) -> Node:
        tap = partial(learner.turn_to, to)
        return ui.button(f"learn.{name}", icon(symbol), tap, "plain", label=words(f"learn.{name}"))

    listing = partial(learner.open, partial(_pages_dialog, learner, number))
    notes = (
        h("p.note", h("span.badge", words(f"rules.origin.{note.origin}")), " ", told(words, note.text, page))
        for note in page.notes
    )
    text = h(
        "section.panel.prose",
        h(
            "header",
            h("h2", told(words, page.title, page), " ", _tick(words, learner, page_id), data_id="page.title"),
            turn("previous", "previous", before),
            ui.button("learn.pages", f"{place + 1}/{len(ids)}", listing, "quiet"),
            turn("skip", "next", after),
        ),
        (h("p", paragraph) for paragraph in paragraphs(words, page)),
        notes,
        data_key="reading",
    )
    label = words("learn.next" if after else "learn.end_of_lesson")
    onward = ui.button("learn.next", label, partial(learner.turn_to, after), "primary", commits=True)
    bar = page_bar(ui, learner, _name(words, number, lesson), turn("contents", "back", None))
    return Surround(bar, text, onward)


def course_page(learner: Learner, ui: Frame, *, lead: Content = None, more: Content = None) -> Node:
    """`lead` and `more` are what the contents have beside their title and under their list."""
    if learner.activity is None or learner.page_id is None:
        body = _contents(ui, learner, lead or logo(), more)
    else:
        body = learner.activity.draw(ui, _surround(ui, learner, learner.page_id))
    return h("div", body, data_reveal=learner.page_id or "", data_key="course")


def lone_page(learner: Learner, ui: Frame) -> Node:
    """The open page's table without its lesson, for a notebook that has the text in a cell of its own."""
    assert learner.activity is not None
    return learner.activity.draw(ui, Surround())
