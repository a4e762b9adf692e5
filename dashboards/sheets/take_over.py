"""The offer to keep score, made where a seat is stuck: a phone has died, or the past is wrong."""

from functools import partial

from companion.game.entries import Entry
from dashboards.seating.hosted import HostedTable
from dashboards.seating.table import Table
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Node, h
from dashboards.surface.screen import Sheet, SheetView


def take_over_button(
    ui: Frame, table: Table, key: str, label: str, style: str = "quiet", *, then: Sheet | None = None
) -> Node | None:
    if not isinstance(table, HostedTable) or table.real_role.kind != "seat" or table.trial is not None:
        return None

    def take_over() -> None:
        table.take_over()
        if then is not None:
            table.open(then)

    return ui.button(key, label, take_over, style)


def not_yours_sheet(table: HostedTable, name: str, entry: Entry) -> Sheet:
    """For a seat that would undo or redo what someone else entered."""

    def draw(ui: Frame) -> SheetView:
        title, tap = ui.words(f"keys.{name}"), partial(table.submit_as_keeper, entry)
        go_on = ui.button(f"{name}.as-keeper", title, tap, "primary", commits=True)
        return SheetView(title, h("p", ui.words("seat.not_yours")), go_on)

    return draw


def way_back(ui: Frame, table: HostedTable) -> Node | None:
    seat = table.own_seat
    if seat is None or not table.real_role.keeps_score or table.trial is not None:
        return None
    back = ui.button("seat.back", ui.words("seat.back"), partial(table.sit, seat))
    return h(".banner", h("span", ui.words("seat.keeping")), back, data_key="keeping")
