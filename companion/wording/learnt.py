"""How each thing that is known of a piece came to be known."""

from collections import Counter
from typing import NamedTuple

from companion.rules.amounts import Amounts
from companion.rules.definitions import (
    ABILITY_MOMENTS,
    SECTORS,
    Card,
    Civilization,
    Effect,
    Learnt,
    Moment,
    Piece,
    Sighting,
)
from companion.wording.abilities import effect_clause, field_sentences
from companion.wording.words import Words


class Evidence(NamedTuple):
    moment: Moment
    title: str
    seen: list[str]  # each distinct result, the commonest first
    conclusion: str  # empty where the guess is just what was seen


def _signed(words: Words, key: str, amounts: Amounts | None) -> list[str]:
    return [f"{words(key)}: {words.signed(amounts)}."] if amounts else []


def _says(words: Words, piece: Piece, moment: Moment) -> list[str]:
    if isinstance(piece, Card) and moment in ("income", "transform"):
        return _signed(words, f"piece.{moment}", getattr(piece, moment))
    if isinstance(piece, Civilization) and moment == "mobilisation":
        gains = zip(SECTORS, piece.mobilisation, strict=True)
        return [line for name, sector in gains for line in _signed(words, f"sector.{name}", sector.gain)]
    return field_sentences(words, piece, moment)


def _reading(words: Words, piece: Piece, moment: Moment) -> str:
    """Without the field's name, which is the title above it."""
    value = getattr(piece, moment)
    if isinstance(value, Effect):
        return f"{effect_clause(words, value)}."
    if isinstance(value, Amounts) and value:
        return f"{words.signed(value)}."
    return " ".join(_says(words, piece, moment))


def _result(words: Words, sighting: Sighting) -> str:
    return effect_clause(words, Effect(gain=sighting.gain, others=sighting.others, target=sighting.target))


def _evidence(words: Words, piece: Piece, learnt: Learnt) -> Evidence:
    moment, results = learnt.moment, Counter(_result(words, each) for each in learnt.seen)
    seen = [words("box.learnt.seen", result=result, count=count) for result, count in results.most_common()]
    reading = _reading(words, piece, moment)
    if learnt.varies:
        conclusion = words("box.learnt.varies")
    elif len(results) == 1 and getattr(getattr(piece, moment), "per", None) is None:
        conclusion = ""
    else:
        conclusion = words("box.learnt.inferred", reading=reading) if reading else words("box.learnt.nothing")
    title = words(f"editor.{moment}" if moment in ABILITY_MOMENTS else f"piece.{moment}")
    return Evidence(moment, title, seen, conclusion)


def evidence_of(words: Words, piece: Piece) -> list[Evidence]:
    return [_evidence(words, piece, each) for each in piece.learnt if each.moment != "end_of_game"]


def entered_sentences(words: Words, piece: Piece) -> list[str]:
    """What someone entered in full, of the fields that could have been learnt."""
    moments: tuple[Moment, ...] = (*ABILITY_MOMENTS, "income", "transform", "mobilisation")
    return [line for each in moments if piece.learnt_of(each) is None for line in _says(words, piece, each)]
