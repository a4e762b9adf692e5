"""Uploads, each previewed before it is stored, and downloads."""

import base64
from functools import partial
from typing import Any

from companion.errors import CompanionError, Stale
from companion.formats.box_exchange import FILE_TYPES, Delivery, read_delivery
from companion.formats.box_file import MEGABYTES
from companion.formats.json_text import MEGABYTE
from companion.library.box_import import Arrival, import_into, plan_import, tally
from dashboards.pages.box.notation_help import notation_help, with_code
from dashboards.pages.box.screen import BoxScreen, LastChange
from dashboards.parts.tile import difference, tile, tile_style
from dashboards.ui.controls import group
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon


def _upload_button(ui: Frame, screen: BoxScreen, label: str) -> Node:
    key = ui.listen("files.upload", partial(_receive, screen))
    field = h("input", type="file", data_bytes=MEGABYTES * MEGABYTE + 1, data_id=key)
    return h("label.button.primary.upload", icon("open"), label, field)


def files_dialog(screen: BoxScreen, ui: Frame) -> DialogView:
    words = ui.words

    def link(key: str, path: str, phrase: str) -> Node:
        content = [h("strong", words(f"box.file.{phrase}")), h("small", words(f"box.file.{phrase}_hint"))]
        return h("a.button.option", content, href=path, download="", data_id=key)

    downloads = (
        link(f"download.{each}", screen.downloads.box(screen.catalogue.box, each), each)
        for each in FILE_TYPES
    )
    blanks = (
        h(
            "a.button",
            f"{words('box.template')} (.{each})",
            href=screen.downloads.box(None, each),
            download="",
            data_id=f"template.{each}",
        )
        for each in ("xlsx", "csv")
    )
    body = [
        group(
            words("box.import"),
            hint(words("box.import_hint")),
            _upload_button(ui, screen, words("box.choose_file")),
            h(".options.two", blanks),
        ),
        group(words("box.export"), h(".options", downloads)),
        notation_help(ui),
    ]
    return DialogView(words("box.files"), body)


def _receive(screen: BoxScreen, file: Any) -> None:
    name = str(file["name"])
    try:
        screen.open(partial(_preview, screen, name, read_delivery(base64.b64decode(file["base64"]))))
    except CompanionError as error:
        screen.open(partial(_slips, screen, name, error))


def _slips(screen: BoxScreen, name: str, error: CompanionError, ui: Frame) -> DialogView:
    lines = (h("li", with_code(line)) for line in error.sentence(ui.words).split("\n"))
    body = [
        h("p.warning", ui.words("box.not_imported"), role="alert"),
        h("ul.slips", lines, data_id="import.slips"),
        notation_help(ui),
    ]
    return DialogView(name, body, _upload_button(ui, screen, ui.words("box.choose_again")))


def _change(ui: Frame, arrival: Arrival) -> Content:
    assert arrival.old is not None
    words = ui.words
    sides = (
        h(f".{tile_style(piece)}", h("small", label), tile(words, piece))
        for label, piece in ((words("box.before"), arrival.old), (words("box.after"), arrival.new))
    )
    return h(".change", h(".options.two", sides), hint(difference(words, arrival.old, arrival.new)))


def _preview(screen: BoxScreen, name: str, delivery: Delivery, ui: Frame) -> DialogView:
    words, plan = ui.words, plan_import(screen.catalogue.pieces(), delivery)
    changed = [_change(ui, each) for each in plan if each.outcome == "changed"]
    added = [h(f".{tile_style(each.new)}", tile(words, each.new)) for each in plan if each.outcome == "added"]
    news = changed or added or set(delivery.contents.rewards) - set(screen.catalogue.rewards())
    body: list[Content] = [
        h("p", words("box.would_import", box=screen.box_name, **tally(plan)), data_id="import.tally"),
        [h("p.warning", remark.sentence(words)) for remark in delivery.remarks],
        None if news else hint(words("box.nothing_new" if plan else "box.no_rows")),
        group(words("box.changed"), h(".changes", changed)) if changed else None,
        group(words("box.added"), h(".tiles", added)) if added else None,
    ]
    footer = [
        ui.button("import.cancel", words("control.cancel" if news else "control.close"), screen.close),
        ui.button(
            "import.confirm", words("box.confirm"), partial(_confirm, screen, delivery, plan), "primary"
        )
        if news
        else None,
    ]
    return DialogView(name, body, footer, wide=len(added) + len(changed) > 3)


def _confirm(screen: BoxScreen, delivery: Delivery, shown: list[Arrival]) -> None:
    if [each.old for each in plan_import(screen.catalogue.pieces(), delivery)] != [
        each.old for each in shown
    ]:
        raise Stale("preview_outdated")
    plan, done = import_into(screen.catalogue, delivery)
    screen.last_change = LastChange(screen.words("box.imported", **tally(plan)), done)
    screen.clear_filters()
    screen.close()
