"""Tells from a record's id that bots played in it, or that its cards are the practice box's."""

from companion.rules.setup import Setup

PRACTICE_PREFIX, BOTS_PREFIX = "practice-", "bots-"


def uses_practice_box(setup: Setup) -> bool:
    return (setup.id or "").startswith(PRACTICE_PREFIX)


def has_bots(setup: Setup) -> bool:
    return (setup.id or "").startswith((PRACTICE_PREFIX, BOTS_PREFIX))
