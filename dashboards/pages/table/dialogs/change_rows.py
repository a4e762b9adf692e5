"""Tapping what changed on the tracks."""

from collections.abc import Callable
from functools import partial

from companion.rules.amounts import LARGEST, QUANTITIES, Quantity
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon

Change = dict[Quantity, int]
_STEPS = (-2, -1, 1, 2, 3, 4)


def change_rows(ui: Frame, key: str, change: Change, put: Callable[[Quantity, int], object]) -> Node:
    """One tap for a usual change. The outer buttons count on, and a second tap on any other clears it."""

    def cell(quantity: Quantity, step: int) -> Node:
        now = change.get(quantity, 0)
        if step in (_STEPS[0], _STEPS[-1]):
            is_on, sign = now * step >= step * step, 1 if step > 0 else -1
            label = f"{now if is_on else step:+}…"
            wanted = max(-LARGEST, min(LARGEST, now + sign)) if is_on else step
        else:
            is_on, label = now == step, f"{step:+}"
            wanted = 0 if is_on else step
        return ui.button(
            f"{key}.{quantity}.{step}", label, partial(put, quantity, wanted), "chip", pressed=is_on
        )

    rows = (
        h(
            ".number-row",
            h("span.name", icon(quantity), name),
            (cell(quantity, step) for step in _STEPS),
            role="group",
            aria_label=name,
        )
        for quantity in QUANTITIES
        for name in [ui.words(f"quantity.{quantity}")]
    )
    return h(".changes", rows)
