"""Reads abilities: `activate: pay 1 tool, gain 2 vp; end: 1 vp per 2 red`."""

from typing import Any

from companion.formats.notation import vocabulary
from companion.formats.notation.amounts import scan_amounts
from companion.formats.notation.scanner import Mistyped, Scanner, making_sense
from companion.rules.definitions import (
    FEWEST_OPTIONS,
    LARGEST_SET,
    MODIFIABLE,
    MOST_OPTIONS,
    Activation,
    ColourDiscounts,
    Condition,
    Effect,
    Modifiers,
    Option,
    Scoring,
    Trigger,
)

Fields = dict[str, Any]
ABILITY_FIELDS = (
    "on_build",
    "start_of_round",
    "activation",
    "triggers",
    "modifiers",
    "end_of_game",
    "counted_by_hand",
    "undescribed",
)


def read_abilities(text: str) -> Fields:
    """Those of a card's `ABILITY_FIELDS` that the text gives."""
    scanner = Scanner(text)
    fields: Fields = {}
    if scanner.word(vocabulary.NONE_WORDS) and scanner.done:
        return fields
    scanner.place = 0
    with making_sense():
        while not scanner.done:
            if not scanner.sign(";"):
                _clause(scanner, fields)
                scanner.sign(".")
                if not scanner.sees(";"):
                    scanner.need_end("end")
    return fields


def _once(fields: Fields, key: str, value: object) -> None:
    if key in fields:
        raise Mistyped("notation.twice", part=key.replace("_", " "))
    fields[key] = value


def _colon(scanner: Scanner) -> None:
    if not scanner.sign(":"):
        raise scanner.expected("colon")


def _clause(scanner: Scanner, fields: Fields) -> None:
    head = "undescribed" if scanner.sign("?") else scanner.need_word(vocabulary.HEADS, "head")
    if head in ("undescribed", "counted_by_hand"):
        fields[head] = True
    elif head == "when":
        fields["triggers"] = (*fields.get("triggers", ()), _trigger(scanner))
    elif head == "activation":
        _once(fields, head, Activation(**_slot(scanner), **_effect(scanner)))
    else:
        _colon(scanner)
        if head == "always":
            _once(fields, "modifiers", _modifiers(scanner))
        elif head == "end_of_game":
            fields[head] = (*fields.get(head, ()), _scoring(scanner))
        else:
            _once(fields, head, Effect(**_effect(scanner)))


def _slot(scanner: Scanner) -> Fields:
    slot: Fields = {"cube": scanner.word(vocabulary.CUBE_WORDS) or "action"}
    if scanner.sign("*") or scanner.word(vocabulary.TIMES_WORDS):
        slot["uses"] = scanner.need_number()
    _colon(scanner)
    return slot


def _trigger(scanner: Scanner) -> Trigger:
    occasion: Fields = {
        "when": scanner.need_word(vocabulary.OCCASION_WORDS, "occasion"),
        "colour": scanner.word(vocabulary.COLOUR_WORDS),
    }
    _colon(scanner)
    parts = _effect(scanner)
    if "pay" in parts or "choice" in parts:
        raise Mistyped("notation.plain_trigger")
    return Trigger(**occasion, **parts)


def _or(scanner: Scanner) -> bool:
    return scanner.sign("|") or scanner.word(vocabulary.OR_WORDS) is not None


def _effect(scanner: Scanner) -> Fields:
    parts = _parts(scanner, may_choose=True)
    if not _or(scanner):
        return parts
    # Without brackets, nothing says whether these belong to the first option or to all.
    if parts.keys() & {"pay", "only_if", "choice"}:
        raise Mistyped("notation.needs_brackets")
    return {"choice": _options(scanner, Option(**parts))}


def _options(scanner: Scanner, *options: Option) -> tuple[Option, ...]:
    options += (Option(**_parts(scanner)),)
    while len(options) <= MOST_OPTIONS and _or(scanner):
        options += (Option(**_parts(scanner)),)
    if not FEWEST_OPTIONS <= len(options) <= MOST_OPTIONS:
        raise Mistyped("notation.options", least=FEWEST_OPTIONS, most=MOST_OPTIONS)
    return options


def _at_end_of_parts(scanner: Scanner) -> bool:
    start = scanner.place
    ended = scanner.done or scanner.sees(";", ")", ".") or _or(scanner)
    scanner.place = start
    return ended


def _parts(scanner: Scanner, *, may_choose: bool = False) -> Fields:
    parts: Fields = {}
    if scanner.word(vocabulary.NONE_WORDS):
        return parts
    while True:
        after_arrow = scanner.sign("->")
        if scanner.next.kind == "number" or scanner.sees("+", "-"):
            # After "pay 1 food," a bare amount could be more of the price.
            if not after_arrow and parts.keys() - {"only_if"}:
                raise Mistyped("notation.bare_amount")
            _once(parts, "gain", scan_amounts(scanner))
        elif (
            word := "choose" if scanner.sees("(") else scanner.need_word(vocabulary.PARTS, "part")
        ) != "choose":
            _part(scanner, word, parts)
        elif may_choose and scanner.sign("("):
            _once(parts, "choice", _options(scanner))
            if not scanner.sign(")"):
                raise scanner.expected("bracket")
        else:
            raise Mistyped("notation.needs_brackets" if may_choose else "notation.nested_choice")
        if not scanner.sign(","):
            scanner.word(vocabulary.AND_WORDS)
        if _at_end_of_parts(scanner):
            return parts


def _part(scanner: Scanner, word: str, parts: Fields) -> None:
    match word:
        case "lose":
            _once(parts, "gain", scan_amounts(scanner) * -1)
        case "per":
            _once(parts, "every", scanner.number(1) or 1)
            parts["per"] = _counter(scanner)
        case "every":
            _once(parts, word, scanner.need_number(1))
        case "draw" | "discard":
            _once(parts, word, scanner.need_number(0))
            scanner.word(vocabulary.CARD_WORDS)
        case "if":
            _once(parts, "only_if", _condition(scanner))
        case "manual":
            if (text := scanner.text()) is None:
                raise scanner.expected("text")
            _once(parts, word, text)
        case _:
            _once(parts, word, scan_amounts(scanner))


def _counter(scanner: Scanner) -> Any:
    counter = scanner.need_word(vocabulary.COUNTER_WORDS, "counter")
    if counter in vocabulary.COLOUR_WORDS:
        scanner.word(vocabulary.CARD_WORDS)
    return counter


def _condition(scanner: Scanner) -> Condition:
    if bound := scanner.word(vocabulary.BOUND_WORDS):
        bounds = {bound: scanner.need_number(0)}
        return Condition(_counter(scanner), **bounds)
    counter = _counter(scanner)
    if scanner.sign(">="):
        return Condition(counter, at_least=scanner.need_number(0))
    if scanner.sign("<="):
        return Condition(counter, at_most=scanner.need_number(0))
    if not scanner.sign("="):
        raise scanner.expected("comparison")
    least = scanner.need_number(0)
    return Condition(counter, least, scanner.need_number(0) if scanner.sign("..") else least)


def _scoring(scanner: Scanner) -> Scoring:
    line: Fields = {"vp": scanner.need_number()}
    start = scanner.place
    if scanner.word(vocabulary.QUANTITY_WORDS) not in ("vp", None):
        scanner.place = start
        raise scanner.expected("scoring")
    allowed = {key: each for key, each in vocabulary.PARTS.items() if each[0] in ("per", "every", "if")}
    while not _at_end_of_parts(scanner):
        scanner.sign(",")
        word, start = scanner.need_word(allowed, "scoring"), scanner.place
        every = scanner.number(1) or 1
        if word == "per" and scanner.word(vocabulary.SET_WORDS):
            _once(line, "every", every)
            line["per_set"] = _set(scanner)
        else:
            scanner.place = start
            _part(scanner, word, line)
    return Scoring(**line)


def _set(scanner: Scanner) -> tuple[str, ...]:
    colours = [scanner.need_word(vocabulary.COLOUR_WORDS, "colour")]
    while True:
        end = scanner.place
        if not scanner.sign("+", ","):
            scanner.word(vocabulary.AND_WORDS)
        if (colour := scanner.word(vocabulary.COLOUR_WORDS)) is None:
            scanner.place = end
            break
        colours.append(colour)
    if len(colours) > LARGEST_SET:
        raise Mistyped("error.record.too_many", found=len(colours), most=LARGEST_SET)
    return tuple(colours)


def _modifiers(scanner: Scanner) -> Modifiers:
    bonuses: Fields = {}
    by_colour: Fields = {}
    while not _at_end_of_parts(scanner):
        name = scanner.need_word(vocabulary.BONUSES, "bonus")
        if name == "protected":
            bonuses[name] = True
        elif name in MODIFIABLE:
            _once(bonuses, name, scanner.need_number())
        elif name == "discount" and (colour := scanner.word(vocabulary.COLOUR_WORDS)):
            _once(by_colour, colour, scan_amounts(scanner))
        else:
            _once(bonuses, name, scan_amounts(scanner))
        scanner.sign(",")
    return Modifiers(**bonuses, colour_discounts=ColourDiscounts(**by_colour))
