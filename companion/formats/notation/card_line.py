"""A whole card on one line: `Ring Farm, b 2t, 1f, 2, x3; start: 1 vp`."""

import re

from companion.formats.json_text import whole_characters
from companion.formats.notation.amounts import read_amounts
from companion.formats.notation.reading import Fields, read_abilities
from companion.formats.notation.scanner import Mistyped, Scanner, making_sense
from companion.formats.notation.vocabulary import COLOUR_OR_LETTER, QUANTITY_WORDS, spelt
from companion.rules.amounts import LARGEST
from companion.rules.definitions import Card

_LINE = re.compile(
    r'\s*(?:"(?P<quoted>[^"]*)"\s*|(?P<name>[^,;]*))(?:,(?P<numbers>[^;]*))?(?:;(?P<rest>.*))?', re.S
)
_COLOUR_THEN_COST = re.compile(r"\s*([^\W\d_]*)(.*)", re.S)
_EXTRA = re.compile(r"\s*([^\W\d_]+)(.*)", re.S)
_EXTRAS = spelt(copies="x", min_loyalty="min", transform="tr")
_POINTS = {spelling: each for spelling, each in QUANTITY_WORDS.items() if each[0] == "vp"}


def _number(text: str, least: int, *, points: bool = False) -> int:
    scanner = Scanner(text)
    number = scanner.need_number(least)
    if points:
        scanner.word(_POINTS)
    scanner.need_end("comma")
    return number


def _colour_and_cost(text: str) -> Fields:
    colour, cost = _COLOUR_THEN_COST.findall(text)[0]
    return {
        "colour": Scanner(colour).need_word(COLOUR_OR_LETTER, "colour") if colour else None,
        "cost": read_amounts(cost),
    }


def _extra(text: str) -> Fields:
    """Nothing, unless the text starts with the name of one."""
    found = _EXTRA.fullmatch(text)
    if found is None or (key := Scanner(found[1]).word(_EXTRAS)) is None:
        return {}
    return {key: read_amounts(found[2]) if key == "transform" else _number(found[2], 0)}


def read_card_line(text: str) -> Fields:
    """The card's fields that the line gives. Its name, colour, cost, income and points are always given."""
    found = _LINE.fullmatch(whole_characters(text))
    if found is None:
        raise Mistyped("notation.no_name")
    fields: Fields = {"name": (found["quoted"] or found["name"] or "").strip()}
    placed = []
    for part in (found["numbers"] or "").split(","):
        fields |= (extra := _extra(part))
        if not extra:
            placed.append(part.strip())
    first, income, points, *surplus = placed + [""] * 3
    for part in filter(None, surplus):
        raise Scanner(part).expected("extra", _EXTRAS)
    fields |= _colour_and_cost(first) | {"income": read_amounts(income)}
    if not (fields["name"] or fields["colour"]):
        raise Mistyped("notation.no_name")
    fields["vp"] = _number(points or "0", -LARGEST, points=True)
    fields |= read_abilities(found["rest"] or "")
    with making_sense():
        Card(**fields)
    return fields
