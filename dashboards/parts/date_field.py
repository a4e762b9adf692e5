"""A date, picked with the device's own calendar."""

from collections.abc import Callable
from datetime import date
from functools import partial

from companion.results.files.dates import YEARS
from dashboards.ui.controls import read_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h


def date_field(
    ui: Frame, key: str, label: str, value: date | None, change: Callable[[date | None], object]
) -> Node:
    """An empty date is none. One that is half typed, or has a short year, stops a save."""

    def read(text: str) -> bool:
        try:
            day = date.fromisoformat(text) if text else None
        except ValueError:
            return False
        if is_plausible := day is None or day.year in YEARS:
            change(day)
        return is_plausible

    problem = partial(ui.words, "control.needs_date", what=label)
    entry = read_field(ui, key, value.isoformat() if value else "", read, problem, type="date")
    return h("label.field", h("span", label), entry)
