"""A date, picked with the device's own calendar."""

from collections.abc import Callable
from datetime import date

from companion.results.files.dates import YEARS
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h


def date_field(
    ui: Frame, key: str, label: str, value: date | None, change: Callable[[date | None], object]
) -> Node:
    """An empty or half-typed date is none."""

    def typed(text: object) -> None:
        try:
            day = date.fromisoformat(str(text))
        except ValueError:
            change(None)
        else:
            change(day if day.year in YEARS else None)

    shown = value.isoformat() if value else ""
    return h(
        "label.field", h("span", label), h("input", type="date", value=shown, data_id=ui.listen(key, typed))
    )
