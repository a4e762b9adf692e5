"""The preview of an import, and what came of it."""

from collections.abc import Sequence
from functools import partial

from companion.errors import CompanionError
from companion.library.imports.report import ImportedGame, ImportReport
from companion.library.imports.undo import LastImport
from companion.results.files import AmbiguousDate, Choices
from companion.results.files.choices import Question
from dashboards.pages.history.import_choices import date_order_choice, names_dialog, reading_dialog
from dashboards.pages.history.rows import seat_facts
from dashboards.pages.history.screen import History
from dashboards.pages.history.upload import MOST_BYTES, PIECE_BYTES, Upload, Uploads
from dashboards.parts.export import remarks_list
from dashboards.parts.progress import progress_bar
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon

_MOST_QUESTIONS = 10  # the next ones come as these are answered
_MOST_NAMES = 12
_FATES_IN_ORDER = ("corrected", "kept", "added", "deleted", "known")


def upload_button(ui: Frame, uploads: Uploads) -> Node:
    key = ui.listen("history.import", uploads.receive)
    field = h(
        "input", type="file", multiple="", data_bytes=MOST_BYTES + 1, data_piece=PIECE_BYTES, data_id=key
    )
    return h("label.button", icon("open"), ui.words("history.import"), field, data_key="import")


def undo_button(ui: Frame, history: History, key: str) -> Node | None:
    last = history.answer.last_import if history.answer else None
    if last is None or history.waiting:
        return None
    return ui.button(
        key, ui.words("preview.undo"), partial(history.open, partial(_undo_dialog, history, last))
    )


def _undo_dialog(history: History, last: LastImport, ui: Frame) -> DialogView:
    def tell(kept: int | CompanionError) -> None:
        words = history.words
        if isinstance(kept, CompanionError):
            history.tell(kept.sentence(words))
        else:
            history.tell(
                words("preview.undone") + f" {words('importing.undo_kept', count=kept)}" * bool(kept)
            )

    def undo() -> None:
        history.close()
        history.uploads.undo(last, tell)

    body = [remarks_list(ui, last.files), h("p", ui.words("preview.undo_hint"))]
    button = ui.button("undo.confirm", ui.words("preview.undo"), undo, "primary", commits=True)
    return DialogView(ui.words("preview.undo"), body, button)


def upload_panel(ui: Frame, history: History) -> Node | None:
    words, uploads = ui.words, history.uploads
    if not (uploads.files or uploads.failure or uploads.activity):
        return None
    close = ui.button("upload.close", icon("close"), uploads.dismiss, "plain", label=words("control.close"))
    title = words("preview.done" if uploads.is_stored else "preview.title")
    return h(
        "section.panel.upload",
        h("header", h("h2", title), close) if uploads.activity != "undoing" else None,
        h("p.warning", uploads.failure.sentence(words), role="alert") if uploads.failure else None,
        [
            _file(ui, history, index, file, file.report)
            for index, file in enumerate(uploads.files)
            if file.report
        ],
        h("footer", _footer(ui, history), data_key="footer"),
        aria_busy=str(uploads.activity is not None).lower(),
        data_id="upload",
    )


def _footer(ui: Frame, history: History) -> Content:
    words, uploads = ui.words, history.uploads
    reports = [file.report for file in uploads.files if file.report]
    if uploads.activity is not None:
        return progress_bar(words(f"history.{uploads.activity}"), *uploads.progress)
    if uploads.is_stored:
        undo = (
            undo_button(ui, history, "upload.undo") if any(each.changes_library for each in reports) else None
        )
        return [undo, ui.button("upload.done", words("control.done"), uploads.dismiss, "primary")]
    cancel = ui.button("upload.cancel", words("preview.cancel"), uploads.dismiss)
    if all(report.nothing_usable for report in reports):
        return cancel
    return [
        cancel,
        ui.button("upload.confirm", words("preview.confirm"), uploads.confirm, "primary", commits=True),
    ]


def _file(ui: Frame, history: History, index: int, file: Upload, report: ImportReport) -> Node:
    words, uploads, key = ui.words, history.uploads, f"file.{index}"
    is_open, remarks = not uploads.is_stored, list(report.remarks(words))
    remove = None
    if is_open and len(uploads.files) > 1:
        label = words("preview.remove", name=file.name)
        remove = ui.button(
            f"{key}.remove", icon("close"), partial(uploads.remove, file), "plain", label=label
        )
    body: list[Content]
    if isinstance(report.problem, AmbiguousDate) and is_open:
        asked = words("history.which_order", value=report.problem.value)
        body = [date_order_choice(ui, "dates" if index == 0 else f"{key}.dates", asked, None, uploads, file)]
    elif report.problem is not None:
        body = [h("p.warning", remarks[0]), remarks_list(ui, remarks[1:])]
    else:
        waiting = sorted(report.questions, key=lambda each: not each.is_assumed)[:_MOST_QUESTIONS]
        questions = [each for each in report.questions if each in waiting] if is_open else []
        body = [
            h("p", h("strong", report.headline(words, preview=is_open)), role="status")
            if not report.nothing_usable
            else None,
            [_question(ui, key, uploads, file, question) for question in questions],
            _games(ui, history, key, report.games),
            _new_names(ui, report),
            remarks_list(ui, remarks),
        ]
    return h(
        "article",
        h("header", h("h3", h("bdi", file.name)), remove),
        body,
        _adjustments(ui, history, key, file, report) if is_open else None,
        data_id=key,
    )


def _question(ui: Frame, key: str, uploads: Uploads, file: Upload, question: Question) -> Node:
    options = (
        ui.button(
            f"{key}.answer.{question.key}.{answer}",
            option.sentence(ui.words),
            partial(uploads.choose, file, Choices(answers={question.key: answer})),
            "chip",
            pressed=answer == question.answer,
        )
        for answer, option in question.options.items()
    )
    return h("fieldset.asked", h("legend", question.about.sentence(ui.words)), h(".chips", options))


def _games(ui: Frame, history: History, key: str, games: Sequence[ImportedGame]) -> Content:
    words, shown = ui.words, history.games_previewed
    rows = [
        h(
            f"li.past-game.{game.fate}",
            h(
                "span.when",
                h("strong", words.date(game.date) if game.date else words("history.undated")),
                h("small", words(f"preview.fate.{game.fate}")),
            ),
            h(
                "span.facts",
                (seat_facts(words, seat.name, seat.total, winner=seat.winner) for seat in game.seats),
            ),
            h("small", note) if (note := game.note(words)) else None,
        )
        for game in sorted(games, key=lambda game: _FATES_IN_ORDER.index(game.fate))[:shown]
    ]
    more = ui.button(f"{key}.more", words("control.show_more"), history.preview_more, "quiet")
    return [h("ul.previewed", rows) if rows else None, more if len(games) > shown else None]


def _new_names(ui: Frame, report: ImportReport) -> Content:
    new = report.new_players
    others = [f"{name} → {person.name}" for name, person in report.people.items() if name != person.name]
    return [
        h("p", ui.words(phrase, names=", ".join(names[:_MOST_NAMES]) + ", …" * (len(names) > _MOST_NAMES)))
        for phrase, names in (("importing.new_players", new), ("importing.read_as", others))
        if names
    ]


def _adjustments(ui: Frame, history: History, key: str, file: Upload, report: ImportReport) -> Content:
    if report.found is None:
        return None
    dialogs = {"names": names_dialog} if report.people else {}
    if report.found.sheet or report.found.code_page or report.problem or file.choices.encoding:
        dialogs["reading"] = reading_dialog
    buttons = (
        ui.button(
            f"{key}.{name}",
            ui.words(f"preview.{name}"),
            partial(history.open, partial(dialog, history, file)),
        )
        for name, dialog in dialogs.items()
    )
    return h(".adjustments", buttons) if dialogs else None
