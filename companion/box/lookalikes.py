"""Whether two entries may be one piece of cardboard, when there is no name to go by."""

from collections import defaultdict
from collections.abc import Mapping

from companion.box.guesses import is_blank
from companion.rules.definitions import ABILITY_MOMENTS, Civilization, Moment, Piece


def look_of(piece: Piece) -> tuple[object, ...]:
    """Colour, cost and points. The income may have been learnt since, so `knows_no_more` compares it."""
    return tuple(getattr(piece, field, None) for field in ("colour", "cost", "vp"))


def _is_borne_out(moment: Moment, piece: Piece, other: Piece) -> bool:
    ours, theirs = piece.learnt_of(moment), other.learnt_of(moment)
    if getattr(piece, moment, None) == getattr(other, moment, None):
        if ours is None:  # a guess says less than the same thing entered in full
            return theirs is None or is_blank(piece, moment)
        return theirs is None or len(ours.seen) <= len(theirs.seen)
    if ours is not None and theirs is not None:  # a reading changes as more is seen
        return len(ours.seen) <= len(theirs.seen) and (not ours.seen or ours.seen[-1] in theirs.seen)
    if moment == "income":
        return theirs is not None and is_blank(piece, moment)
    if moment == "transform":
        return is_blank(piece, moment)
    return piece.undescribed and (
        (moment == "end_of_game" and not piece.end_of_game) or is_blank(piece, moment)
    )


def knows_no_more(piece: Piece, other: Piece) -> bool:
    """Whether `other` could be what `piece` becomes as more of it is learnt or entered."""
    if piece.scores_by_hand != other.scores_by_hand and (piece.scores_by_hand or not piece.undescribed):
        return False
    return (
        (piece.undescribed or not other.undescribed)
        and all(_is_borne_out(moment, piece, other) for moment in (*ABILITY_MOMENTS, "income", "transform"))
        and getattr(piece, "min_loyalty", None) in (None, getattr(other, "min_loyalty", None))
    )


def may_be_one(one: Piece, other: Piece) -> bool:
    """One of them is unnamed, they have one face, and nothing that is known of them tells them apart."""
    if (one.name and other.name) or isinstance(one, Civilization) or look_of(one) != look_of(other):
        return False
    return knows_no_more(one, other) or knows_no_more(other, one)


def with_lookalikes(pieces: Mapping[str, Piece]) -> set[str]:
    """The unnamed entries that may be duplicates."""
    by_look = defaultdict(list)
    for piece_id, piece in pieces.items():
        by_look[look_of(piece)].append(piece_id)
    return {
        piece_id
        for piece_id, piece in pieces.items()
        if not piece.name
        and any(each != piece_id and may_be_one(piece, pieces[each]) for each in by_look[look_of(piece)])
    }
