"""The charts of the report and the history, as HoloViews objects. What `__all__` names is kept stable.

Each is named after the frame that it draws, and has that frame's columns among its dimensions. With nothing
to draw, it says why in a sentence.
"""

from dashboards.charts.game import (
    actions,
    attacks,
    chances,
    income,
    ladder,
    loyalty,
    mobilisation,
    pieces,
    points,
    resources,
    rounds,
    times,
    trajectory,
    waste,
)
from dashboards.charts.history import (
    advisors,
    cards,
    civilizations,
    endings,
    head_to_head,
    leads,
    players,
    ratings,
    seat_order,
    style,
    tiebreaks,
)

__all__ = [
    "actions",
    "advisors",
    "attacks",
    "cards",
    "chances",
    "civilizations",
    "endings",
    "head_to_head",
    "income",
    "ladder",
    "leads",
    "loyalty",
    "mobilisation",
    "pieces",
    "players",
    "points",
    "ratings",
    "resources",
    "rounds",
    "seat_order",
    "style",
    "tiebreaks",
    "times",
    "trajectory",
    "waste",
]
