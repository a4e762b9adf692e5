"""Which charts a report has. It imports no HoloViews, so the page can be laid out before they are drawn."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.analytics.tallies import Tallies


class Listed(NamedTuple):
    frames: tuple[str, ...]  # what its function in `report` takes
    cursor: Literal["move", "round"] | None = None
    has_data: Callable[[Tallies], bool] = lambda tallies: True
    legend: bool = True  # False where an axis names the players


CHARTS = {
    "score_by_move": Listed(("trajectory", "lead_changes"), "move"),
    "chances": Listed(("chances",), "move"),
    "loyalty": Listed(("trajectory",), "move"),
    "sources": Listed(("points",)),
    "best_pieces": Listed(("pieces",), None, lambda tallies: any(row.points > 0 for row in tallies.pieces)),
    "score_by_round": Listed(("rounds",), "round"),
    "stock": Listed(("resources",), "round"),
    "income": Listed(("resources",), "round", lambda tallies: any(row.income for row in tallies.resources)),
    "waste": Listed(
        ("resources",), "round", lambda tallies: any(row.waste for row in tallies.resources), False
    ),
    "mobilisation": Listed(("mobilisation",), "round", legend=False),
    "actions": Listed(("actions",), None, lambda tallies: any(row.times for row in tallies.actions), False),
    "attacks": Listed(("attacks",), None, lambda tallies: bool(tallies.attacks), False),
    "time": Listed(("times",), None, lambda tallies: any(not row.is_break for row in tallies.times), False),
}


def charts_of(tallies: Tallies) -> list[str]:
    return [name for name, listed in CHARTS.items() if listed.has_data(tallies)]
