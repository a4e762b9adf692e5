"""A practice game on the table page."""

from base64 import b64encode
from functools import partial

from companion.errors import CompanionError
from companion.formats.record import write_record
from companion.library.practice import PracticeRows
from companion.practice.game import PracticeGame
from companion.wording.words import words_in
from dashboards.addresses import practice_path, report_path
from dashboards.pages.practice.advice import review_button
from dashboards.pages.practice.hand import hand_view
from dashboards.pages.practice.pad import practice_pad
from dashboards.pages.practice.start import PracticeStart
from dashboards.pages.practice.table import PracticeTable
from dashboards.pages.table.dialogs.menu import keys_list, log_item
from dashboards.pages.table.page import table_view
from dashboards.parts.bar import home_link
from dashboards.parts.settings import settings
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.painter import Painter
from dashboards.ui.screen import DialogView, Preferences


def _deleting(site: Site, table: PracticeTable, ui: Frame) -> DialogView:
    def delete() -> None:
        PracticeRows(site.store.database).delete(table.game.id)
        table.destination = "/practice"

    footer = [
        ui.button("delete.cancel", ui.words("control.cancel"), table.back),
        ui.button("delete.confirm", ui.words("history.delete"), delete, "primary"),
    ]
    return DialogView(ui.words("menu.delete"), h("p", ui.words("practice.delete_hint")), footer)


def _menu(site: Site, table: PracticeTable, ui: Frame) -> DialogView:
    words, record = ui.words, b64encode(write_record(table.game.record)).decode()
    download = h(
        "a.button",
        words("menu.download"),
        href=f"data:application/json;base64,{record}",
        download=f"orion-practice-{table.game.id}.game.json",
        data_id="menu.download",
    )
    items = [
        log_item(ui, table),
        download,
        ui.button("menu.delete", words("menu.delete"), partial(table.push, partial(_deleting, site, table))),
    ]
    return DialogView(
        words("menu.title"), [h(".options.two", items), settings(ui, table), keys_list(ui, table)]
    )


def _open_report(site: Site, table: PracticeTable) -> None:
    table.destination = report_path(site.store.add(table.game.record).id, "")


def _hosted(site: Site, table: PracticeTable, ui: Frame) -> Node:
    table.address = practice_path(table.game.id)  # trying again is another game
    ending = h(
        ".options.two",
        ui.button("ending.report", ui.words("report.title"), partial(_open_report, site, table)),
        h("a.button", ui.words("practice.another"), href="/practice", data_id="ending.another"),
    )
    is_now = table.past is None
    return table_view(
        table,
        ui,
        lead=home_link(ui),
        hand=hand_view(ui, table),
        pad=practice_pad(ui, table) if is_now else None,
        menu=partial(_menu, site, table),
        report=[review_button(ui, table), ending] if is_now else None,
    )


def practice_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    rows, notice = PracticeRows(site.store.database), None
    if "id" in visitor.arguments:
        try:
            table = PracticeTable(
                PracticeGame.resume(rows, visitor.arguments["id"]), preferences, site.host.tasks()
            )
            return Painter(table, partial(_hosted, site, table))
        except CompanionError as error:
            notice = error.sentence(words_in(preferences.language))
    start = PracticeStart(rows, preferences)
    start.tell(notice)
    return Painter(start, start.draw)
