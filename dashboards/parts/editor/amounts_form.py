"""Editing a bundle of amounts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.rules.amounts import RESOURCES, Quantity
from dashboards.ui.controls import group, number_row, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon

Data = dict[str, Any]


def setter(data: Data, key: str) -> partial[None]:
    return partial(data.__setitem__, key)


def amounts_form(
    ui: Frame,
    key: str,
    label: str,
    holder: Data,
    field: str,
    allowed: Sequence[Quantity],
    *,
    least: int | None = None,
    note: str | None = None,
) -> Node:
    """A row for each quantity in use, and a button to bring in each other one."""
    amounts = holder.setdefault(field, {})
    rows, additions = [], []
    for quantity in allowed:
        name = ui.words(f"quantity.{quantity}")
        if quantity in amounts:
            rows.append(
                stepper(
                    ui,
                    f"{key}.{quantity}",
                    name,
                    amounts[quantity],
                    setter(amounts, quantity),
                    least=least,
                    symbol=quantity,
                    cleared=partial(setter(amounts, quantity), 0),
                )
            )
        else:
            add = partial(setter(amounts, quantity), 1)
            additions.append(
                ui.button(f"{key}.add.{quantity}", ["+", icon(quantity), name], add, "chip.small")
            )
    return group(label, rows, h(".chips", additions, data_key="add"), note=note)


def resource_rows(ui: Frame, key: str, label: str, holder: Data, field: str, note: str | None = None) -> Node:
    """The quick form: one tap for each resource."""
    amounts = holder.setdefault(field, {})
    rows = (
        number_row(ui, f"{key}.{name}", name, amounts.get(name, 0), setter(amounts, name))
        for name in RESOURCES
    )
    return group(label, rows, note=note)
