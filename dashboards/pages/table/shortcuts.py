"""The key for each action."""

from companion.rules.action_table import VERBS

_OTHER_THAN_FIRST_LETTER = {"attack": "k", "trade": "d"}
_TAKEN = set("efilmnuy")  # by the table's other buttons


def _shortcuts() -> dict[str, str]:
    """An action has the first of its letters that is free."""
    keys: dict[str, str] = {}
    for verb in VERBS:
        taken = _TAKEN | {*keys.values(), *_OTHER_THAN_FIRST_LETTER.values()}
        keys[verb] = _OTHER_THAN_FIRST_LETTER.get(verb) or next(
            (letter for letter in verb if letter not in taken), ""
        )
    return keys


SHORTCUTS = _shortcuts()
