"""Which charts a report has. It imports no HoloViews, so the page can be laid out before they are drawn."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.analytics.tallies import Tallies
from companion.rules.amounts import RESOURCES


class Listed(NamedTuple):
    function: str  # in `dashboards.charts`
    cursor: Literal["move", "round"] | None = None
    has_data: Callable[[Tallies], bool] = lambda tallies: True
    legend: bool = True  # False where an axis names the players
    needs_moves: bool = True


def _is_noted(tallies: Tallies, column: str) -> bool:
    """Whether there is more to draw than the set-up of a game tracked by rounds."""
    known = (row.move for row in tallies.plotted if getattr(row, column) is not None)
    return tallies.tracking == "moves" or any(known)


def _has_stock(tallies: Tallies) -> bool:
    known = Counter(
        row[:2] for row in tallies.resources if row.quantity in RESOURCES and row.held is not None
    )
    return len(RESOURCES) in known.values()


CHARTS = {
    "score_by_move": Listed(
        "trajectory", "move", lambda tallies: _is_noted(tallies, "total"), needs_moves=False
    ),
    "chances": Listed("chances", "move", lambda tallies: _is_noted(tallies, "chance"), needs_moves=False),
    "loyalty": Listed("loyalty", "move", lambda tallies: _is_noted(tallies, "loyalty"), needs_moves=False),
    "sources": Listed(
        "points",
        None,
        lambda tallies: all(row.points is not None for row in tallies.points),
        needs_moves=False,
    ),
    "best_pieces": Listed("pieces", None, lambda tallies: any(row.points > 0 for row in tallies.pieces)),
    # With rounds on its axis, the first chart already is this one.
    "score_by_round": Listed(
        "rounds", "round", lambda tallies: tallies.tracking == "moves", needs_moves=False
    ),
    "stock": Listed("resources", "round", _has_stock, needs_moves=False),
    "income": Listed("income", "round", lambda tallies: any(row.income for row in tallies.resources)),
    "waste": Listed("waste", "round", lambda tallies: any(row.waste for row in tallies.resources), False),
    "mobilisation": Listed("mobilisation", "round", lambda tallies: bool(tallies.mobilisation), False),
    "actions": Listed("actions", None, lambda tallies: any(row.times for row in tallies.actions), False),
    "attacks": Listed("attacks", None, lambda tallies: bool(tallies.attacks), False),
    "time": Listed("times", None, lambda tallies: any(not row.is_break for row in tallies.times), False),
}
REPLAY_CHARTS = ("score_by_move", "chances")


def can_draw(name: str, tallies: Tallies) -> bool:
    listed = CHARTS[name]
    return not (listed.needs_moves and tallies.tracking == "rounds") and listed.has_data(tallies)
