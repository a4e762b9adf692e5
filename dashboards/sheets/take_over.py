"""The offer to keep score, made where a seat is stuck: a phone has died, or the past is wrong."""

from dashboards.seating.hosted import KEEPER, HostedTable
from dashboards.seating.table import Table
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Node


def take_over_button(ui: Frame, table: Table, key: str, label: str) -> Node | None:
    if not isinstance(table, HostedTable) or table.real_role.kind != "seat" or table.trial is not None:
        return None

    def take_over() -> None:
        past = table.past
        table.sit(KEEPER)
        table.look_at(past)

    return ui.button(key, label, take_over, "quiet")
