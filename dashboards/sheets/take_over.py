"""The offer to keep score, made where a seat is stuck: a phone has died, or the past is wrong."""

from functools import partial

from dashboards.seating.hosted import HostedTable
from dashboards.seating.table import Table
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Node, h
from dashboards.surface.screen import Sheet, SheetView


def take_over_button(ui: Frame, table: Table, key: str, label: str, style: str = "quiet") -> Node | None:
    if not isinstance(table, HostedTable) or table.real_role.kind != "seat" or table.trial is not None:
        return None
    return ui.button(key, label, table.take_over, style)


def not_yours_sheet(table: Table, title: str) -> Sheet:
    def draw(ui: Frame) -> SheetView:
        offer = take_over_button(ui, table, "undo.take-over", ui.words("seat.take_over"), "primary")
        return SheetView(ui.words(title), h("p", ui.words("seat.not_yours")), offer)

    return draw


def way_back(ui: Frame, table: HostedTable) -> Node | None:
    seat = table.own_seat
    if seat is None or table.real_role.seat is not None or table.trial is not None:
        return None
    back = ui.button("seat.back", ui.words("seat.back"), partial(table.sit, seat))
    return h(".banner", h("span", ui.words("seat.keeping")), back, data_key="keeping")
