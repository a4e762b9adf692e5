"""The offer to keep score, made where a seat is stuck: a phone has died, or the past is wrong."""

from functools import partial

from companion.game.entries import Entry
from dashboards.pages.table.hosted import HostedTable
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.screen import Dialog, DialogView


def take_over_button(
    ui: Frame, table: Table, key: str, label: str, style: str = "quiet", *, then: Dialog | None = None
) -> Node | None:
    if not isinstance(table, HostedTable) or table.real_role.kind != "seat" or table.trial is not None:
        return None

    def take_over() -> None:
        table.take_over()
        if then is not None:
            table.open(then)

    return ui.button(key, label, take_over, style)


def not_yours_dialog(table: HostedTable, name: str, entry: Entry) -> Dialog:
    """For a seat that would undo or redo what someone else entered."""

    def draw(ui: Frame) -> DialogView:
        title, tap = ui.words(f"keys.{name}"), partial(table.submit_as_keeper, entry)
        go_on = ui.button(f"{name}.as-keeper", title, tap, "primary", commits=True)
        return DialogView(title, h("p", ui.words("seat.not_yours")), go_on)

    return draw


def way_back(ui: Frame, table: HostedTable) -> Node | None:
    seat = table.own_seat
    if seat is None or not table.real_role.keeps_score or table.trial is not None:
        return None
    back = ui.button("seat.back", ui.words("seat.back"), partial(table.sit, seat))
    return h(".banner", h("span", ui.words("seat.keeping")), back, data_key="keeping")
