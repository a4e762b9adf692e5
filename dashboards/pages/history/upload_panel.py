"""How an upload is getting on, what it has to ask, and what came of it."""

from functools import partial

from companion.errors import CompanionError, failure_sentence
from companion.results.files import AmbiguousDate
from dashboards.pages.history.upload import MOST_BYTES, PIECE_BYTES, Upload
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_MOST_REMARKS = 200


def progress_bar(label: str, done: int, total: int) -> Node:
    bar = h("progress", value=done if total else None, max=total or None, aria_label=label)
    return h(".working", h("span", label), bar, role="status", data_key=f"working.{bool(total)}")


def upload_button(ui: Frame, upload: Upload) -> Node:
    key = ui.listen("history.import", upload.receive)
    field = h("input", type="file", data_bytes=MOST_BYTES + 1, data_piece=PIECE_BYTES, data_id=key)
    return h("label.button", icon("open"), ui.words("history.import"), field, data_key="import")


def upload_panel(ui: Frame, upload: Upload) -> Node | None:
    words, outcome = ui.words, upload.outcome
    body: list[Content]
    if upload.progress is not None:
        done, total = upload.progress
        label = words("history.importing" if upload.importing else "history.uploading")
        body = [progress_bar(label + f" {done} / {total}" * (upload.importing and total > 0), done, total)]
    elif outcome is None:
        return None
    elif isinstance(outcome, AmbiguousDate):
        choices = (
            ui.button(f"dates.{order}", words(f"history.{order}"), partial(upload.start, order), "option")
            for order in ("dmy", "mdy")
        )
        body = [h("p", words("history.which_order", value=outcome.value)), h(".options.two", choices)]
    elif isinstance(outcome, CompanionError):
        body = [h("p.warning", line) for line in failure_sentence(words, outcome).splitlines()]
    else:
        remarks = list(outcome.remarks(words))
        hidden = len(remarks) - _MOST_REMARKS
        body = [
            h("p", outcome.headline(words)),
            h("ul.remarks", (h("li", each) for each in remarks[:_MOST_REMARKS]), tabindex=0)
            if remarks
            else None,
            hint(words("spreadsheet.more_slips", count=hidden)) if hidden > 0 else None,
        ]
    close = None
    if not upload.importing:
        close = ui.button(
            "upload.close", icon("close"), upload.dismiss, "plain", label=words("control.close")
        )
    heading = h("header", h("h2", h("bdi", upload.name)), close)
    return h("section.panel.upload", heading, body, aria_live="polite", data_id="upload")
