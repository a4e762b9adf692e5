"""An edit is the fields that someone changed. So it can be put onto a version that they never saw."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.box.guesses import learnt_with_edit
from companion.rules.amounts import Amounts, Value
from companion.rules.definitions import KINDS, Abilities, Piece
from companion.rules.position import PieceRef
from companion.rules.setup import NO_PIECES, Pieces, one_piece

S = TypeVar("S", bound=Struct)


def changed_fields(before: Struct, after: Struct) -> list[str]:
    return [field for field in after.__struct_fields__ if getattr(before, field) != getattr(after, field)]


def with_edit(piece: S, before: S, after: S) -> S:
    """`piece`, with each field that changed from `before` to `after`. Each of a cost's numbers is a field."""
    changes = {}
    for field in changed_fields(before, after):
        now, old, new = (getattr(each, field) for each in (piece, before, after))
        by_quantity = all(isinstance(each, Amounts) for each in (now, old, new))
        changes[field] = with_edit(now, old, new) if by_quantity else new
    if isinstance(piece, Abilities) and isinstance(before, Abilities) and isinstance(after, Abilities):
        changes["learnt"] = learnt_with_edit(piece, before, after)
    return replace(piece, **changes)


class BoxEdit(Value, frozen=True):
    """What is only in `after` is added, what is only in `before` is taken out, and the rest is edited."""

    before: Pieces = NO_PIECES
    after: Pieces = NO_PIECES
    rewards_before: tuple[Amounts, ...] = ()
    rewards_after: tuple[Amounts, ...] = ()

    @classmethod
    def of(cls, piece_id: str, before: Piece | None, after: Piece | None) -> "BoxEdit":
        old, new = (NO_PIECES if each is None else one_piece(piece_id, each) for each in (before, after))
        return cls(old, new)

    @property
    def reverse(self) -> "BoxEdit":
        return BoxEdit(self.after, self.before, self.rewards_after, self.rewards_before)

    def applied_to(self, box: Pieces, *, yielding: bool = False) -> dict[PieceRef, Piece | None]:
        """What each piece that it names becomes. If `yielding`, whatever was changed since `before` stays."""
        results: dict[PieceRef, Piece | None] = {}
        for kind in KINDS:
            for piece_id in {**self.before.of(kind), **self.after.of(kind)}:
                now, old, new = (pieces.of(kind).get(piece_id) for pieces in (box, self.before, self.after))
                if old is None or new is None:
                    results[kind, piece_id] = now if yielding and now != old else new
                elif now is not None:  # a piece that the box doesn't hold stays out of it
                    edited = with_edit(new, old, now) if yielding else with_edit(now, old, new)
                    results[kind, piece_id] = edited
        return results


NO_EDIT = BoxEdit()
