"""Orion Companion's Python API. What `__all__` names is kept stable; the rest is internal."""

from companion.api.game import Game
from companion.api.library import Library
from companion.errors import CompanionError, InvalidRecord, Refused, Stale, StorageError
from companion.rules.amounts import Amounts
from companion.rules.moves import (
    Activate,
    Adjust,
    Attack,
    Build,
    CardPoints,
    EndRound,
    Hire,
    Mulligan,
    Propaganda,
    Redefine,
    Research,
    Resolve,
    Set,
    Track,
    Trade,
    Transform,
)

__all__ = [
    "Activate",
    "Adjust",
    "Amounts",
    "Attack",
    "Build",
    "CardPoints",
    "CompanionError",
    "EndRound",
    "Game",
    "Hire",
    "InvalidRecord",
    "Library",
    "Mulligan",
    "Propaganda",
    "Redefine",
    "Refused",
    "Research",
    "Resolve",
    "Set",
    "Stale",
    "StorageError",
    "Track",
    "Trade",
    "Transform",
]
