"""Sharing out what was learnt between two cards that were taken for one."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import asdict, replace

from companion.box.faces import face_of, known_by_face
from companion.box.guesses import forgotten, is_blank
from companion.inference.readings import as_seen, readings
from companion.inference.showing import with_learnt
from companion.rules.definitions import EFFECT_MOMENTS, Card, Effect, Learnt, Moment, Piece, Sighting
from companion.rules.values import Rules


class Part(NamedTuple):
    """A learnt ability, or one of its results if it had several."""

    moment: Moment
    result: Sighting | None = None


def _result(seen: Sighting) -> Sighting:
    return Sighting(seen.gain, seen.others, seen.target)


def parts_of(card: Piece) -> list[Part]:
    parts = []
    for each in card.learnt:
        results = list(dict.fromkeys(map(_result, each.seen))) if each.moment in EFFECT_MOMENTS else []
        if len(results) > 1:
            parts += [Part(each.moment, result) for result in results]
        elif each.moment not in ("end_of_game", "income") and not is_blank(card, each.moment):
            parts.append(Part(each.moment))
    return parts


def _read_again(rules: Rules, onto: Piece, card: Card, moment: Moment, seen: tuple[Sighting, ...]) -> Piece:
    if not seen:
        return forgotten(onto, moment)
    may_pay = moment != "on_build"
    fitting = readings(rules, seen, may_pay=may_pay)
    effect = fitting[0] if fitting else as_seen(rules, seen[-1], may_pay=may_pay)
    value = replace(getattr(card, moment) or Effect(), **asdict(effect))
    is_nothing = fitting and effect == Effect()
    return with_learnt(onto, Learnt(moment, seen, not fitting), **{moment: None if is_nothing else value})


def split(rules: Rules, card: Card, moved: Collection[Part]) -> tuple[Piece, Piece]:
    """The card without those parts, and a twin that has only them."""
    kept: Piece = card
    twin: Piece = known_by_face(face_of(card))
    for learnt in card.learnt:
        moment = learnt.moment
        theirs = tuple(each for each in learnt.seen if Part(moment, _result(each)) in moved)
        if Part(moment) in moved:
            kept, twin = forgotten(kept, moment), with_learnt(twin, learnt, **{moment: getattr(card, moment)})
        elif theirs:
            kept = _read_again(
                rules, kept, card, moment, tuple(each for each in learnt.seen if each not in theirs)
            )
            twin = _read_again(rules, twin, card, moment, theirs)
    return kept, twin
