"""Editing a piece of which some fields were learnt, so that a guess and its mark stay together."""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import fields, replace

from companion.rules.definitions import EFFECT_MOMENTS, MOST_SIGHTINGS, Abilities, Learnt, Moment, Piece

P = TypeVar("P", bound=Abilities)


@cache
def _defaults(kind: type[Abilities]) -> dict[str, Any]:
    return {field.name: field.default for field in fields(kind)}


def _values(piece: Abilities, moment: Moment) -> dict[str, Any]:
    """The fields that a `Learnt` of this moment speaks of."""
    names = (moment, "counted_by_hand") if moment == "end_of_game" else (moment,)
    return {name: getattr(piece, name) for name in names}


def is_blank(piece: Abilities, moment: Moment) -> bool:
    defaults = _defaults(type(piece))
    return moment not in defaults or all(
        value == defaults[name] for name, value in _values(piece, moment).items()
    )


def has_guesses(piece: Abilities) -> bool:
    """That nobody has said whether it scores at the end is no guess."""
    return any(each.moment != "end_of_game" for each in piece.learnt)


def as_entered(piece: P, moments: Collection[str]) -> P:
    """With these fields no longer marked as guesses."""
    return replace(piece, learnt=tuple(each for each in piece.learnt if each.moment not in moments))


def entered_over(before: Abilities, after: P) -> P:
    """`after`, in which a guess that someone has typed over is a guess no more."""
    moments = (each.moment for each in after.learnt)
    return as_entered(after, [each for each in moments if _values(before, each) != _values(after, each)])


def learnt_with_edit(piece: Abilities, before: Abilities, after: Abilities) -> tuple[Learnt, ...]:
    """Each moment is a field of its own, and what was seen elsewhere meanwhile stays seen."""
    if piece.learnt == before.learnt:
        return after.learnt
    merged = {each.moment: each for each in piece.learnt}
    for moment in dict.fromkeys(each.moment for each in (*before.learnt, *after.learnt)):
        now, old, new = (each.learnt_of(moment) for each in (piece, before, after))
        value, was, wanted = (_values(each, moment) for each in (piece, before, after))
        if new == old or (now is None and was == wanted != value):  # the latter: entered in full since
            continue
        if new is None:
            merged.pop(moment, None)
        elif now is None or now == old:
            merged[moment] = new
        else:
            seen = tuple(dict.fromkeys((*now.seen, *new.seen)))[-MOST_SIGHTINGS:]
            disagree = moment in EFFECT_MOMENTS and was != wanted and value not in (was, wanted)
            merged[moment] = Learnt(moment, seen, now.varies or new.varies or disagree)
    return tuple(merged.values())


def forgotten(piece: P, *moments: Moment) -> P:
    """As if these had never been learnt."""
    defaults = _defaults(type(piece))
    blanks = {name: defaults[name] for moment in moments for name in _values(piece, moment)}
    return as_entered(replace(piece, **blanks), moments)


def without_guesses(piece: P) -> P:
    return forgotten(piece, *(each.moment for each in piece.learnt))


def _joined(moment: Moment, one: Piece, other: Piece) -> tuple[Piece, Learnt]:
    """Whose reading to keep, and what both have seen."""
    ours, theirs = one.learnt_of(moment), other.learnt_of(moment)
    if ours is None or theirs is None:
        return (one, ours) if ours else (other, theirs or Learnt(moment))
    new = tuple(each for each in theirs.seen if each not in ours.seen)
    if moment not in EFFECT_MOMENTS or not new:
        return (other, theirs) if is_blank(one, moment) and not is_blank(other, moment) else (one, ours)
    if all(each in theirs.seen for each in ours.seen):
        return other, theirs
    # Neither reading was made to fit the other's sightings, so if they differ the table is asked.
    varies = ours.varies or theirs.varies or _values(one, moment) != _values(other, moment)
    seen = (*ours.seen, *new)[-MOST_SIGHTINGS:]
    return other if is_blank(one, moment) else one, Learnt(moment, seen, varies)


def with_guesses_of(piece: Piece, one: Piece, other: Piece) -> Piece:
    """Fills what `piece` lacks from what two entries learnt. What was entered in full beats a guess."""
    for moment in dict.fromkeys(each.moment for each in (*one.learnt, *other.learnt)):
        if not is_blank(piece, moment) or (moment == "end_of_game" and not piece.undescribed):
            continue
        if other.learnt_of(moment) is None and not is_blank(other, moment):
            piece = replace(piece, **_values(other, moment))
        else:
            source, learnt = _joined(moment, one, other)
            piece = replace(piece, **_values(source, moment), learnt=(*piece.learnt, learnt))
    return replace(piece, undescribed=piece.undescribed or has_guesses(piece))
