"""Writes abilities so that reading them gives the same again."""

from companion.formats.notation.amounts import write_amounts
from companion.rules.amounts import Amounts
from companion.rules.definitions import (
    COLOURS,
    MODIFIABLE,
    Activation,
    Card,
    Condition,
    Consequence,
    Effect,
    Modifiers,
    Option,
    Scoring,
)


def _joined(separator: str, *parts: str | None) -> str:
    return separator.join(filter(None, parts))


def _amounts(keyword: str, amounts: Amounts) -> str | None:
    return f"{keyword} {write_amounts(amounts)}" if amounts else None


def _condition(condition: Condition | None) -> str | None:
    if condition is None:
        return None
    least, most = condition.at_least, condition.at_most
    if least is None or most is None:
        bounds = f"<= {most}" if least is None else f">= {least}"
    else:
        bounds = f"= {least}" if least == most else f"= {least}..{most}"
    return f"if {condition.counter.replace('_', ' ')} {bounds}"


def _per(counted: str | None, every: int) -> str | None:
    number = None if every == 1 else str(every)
    if counted is None:
        return number and f"every {number}"
    return _joined(" ", "per", number, counted.replace("_", " "))


def _effect(effect: Consequence) -> str:
    options = effect.choice if isinstance(effect, Effect) else ()
    manual = effect.manual.replace('"', '""')
    text = _joined(
        ", ",
        _condition(effect.only_if),
        _amounts("pay", effect.pay) if isinstance(effect, Option) else None,
        _joined(" ", _amounts("gain", effect.gain), _per(effect.per, effect.every)),
        f"draw {effect.draw}" if effect.draw else None,
        f"discard {effect.discard}" if effect.discard else None,
        _amounts("others", effect.others),
        _amounts("target", effect.target),
        manual and f'manual "{manual}"',
        f"({' or '.join(map(_effect, options))})" if options else None,
    )
    return text or "nothing"


def _activation(activation: Activation) -> str:
    cube = "supply" if activation.cube == "supply" else None
    head = _joined(" ", "activate", cube, None if activation.uses == 1 else f"x{activation.uses}")
    return f"{head}: {_effect(activation)}"


def _scoring(line: Scoring) -> str:
    counted = " ".join(("set", *line.per_set)) if line.per_set else line.per
    return _joined(" ", f"end: {line.vp} vp", _per(counted, line.every), _condition(line.only_if))


def _modifiers(modifiers: Modifiers) -> str:
    changes = {name.replace("_", " "): getattr(modifiers, name) for name in MODIFIABLE}
    text = _joined(
        ", ",
        *(f"{name} {change:+}" for name, change in changes.items() if change),
        _amounts("discount", modifiers.discount),
        *(_amounts(f"discount {colour}", modifiers.colour_discounts[colour]) for colour in COLOURS),
        _amounts("trade give", modifiers.trade_give),
        _amounts("trade take", modifiers.trade_take),
        "protected" if modifiers.protected else None,
    )
    return text and f"always: {text}"


def write_abilities(card: Card) -> str:
    return _joined(
        "; ",
        f"build: {_effect(card.on_build)}" if card.on_build else None,
        f"start: {_effect(card.start_of_round)}" if card.start_of_round else None,
        _activation(card.activation) if card.activation else None,
        *(f"{_joined(' ', 'when', each.when, each.colour)}: {_effect(each)}" for each in card.triggers),
        _modifiers(card.modifiers),
        *map(_scoring, card.end_of_game),
        "counted by hand" if card.counted_by_hand else None,
        "?" if card.undescribed else None,
    )
