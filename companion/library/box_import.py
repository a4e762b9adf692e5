"""What importing a file would do to a box, and doing it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.formats.box_exchange import Delivery
from companion.known_pieces import fresh_id
from companion.library.catalogue import Catalogue, Edits
from companion.rules.definitions import KINDS, Kind, Piece
from companion.rules.setup import Pieces, name_key

Outcome = Literal["added", "changed", "unchanged"]
OUTCOMES: tuple[Outcome, ...] = ("added", "changed", "unchanged")


class Arrival(NamedTuple):
    kind: Kind
    piece_id: str
    old: Piece | None
    new: Piece

    @property
    def outcome(self) -> Outcome:
        return "added" if self.old is None else "unchanged" if self.old == self.new else "changed"

    @property
    def changed_fields(self) -> list[str]:
        fields = self.new.__struct_fields__
        return [field for field in fields if getattr(self.old, field, None) != getattr(self.new, field)]


def tally(plan: Sequence[Arrival]) -> dict[str, int]:
    return {outcome: sum(arrival.outcome == outcome for arrival in plan) for outcome in OUTCOMES}


def _updated(old: Piece, new: Piece, fields: frozenset[str] | None) -> Piece:
    """A sheet without some column says nothing of it, so that value stays."""
    return new if fields is None else replace(old, **{field: getattr(new, field) for field in fields})


def _arrivals(
    kind: Kind, known: Mapping[str, Piece], incoming: Sequence[Piece], fields: frozenset[str] | None
) -> list[Arrival]:
    """Pieces go by name. Namesakes pair off one to one, the most alike first."""
    unclaimed: dict[str, dict[str, Piece]] = defaultdict(dict)
    for piece_id, piece in known.items():
        unclaimed[name_key(piece.name)][piece_id] = piece
    likenesses: tuple[Callable[[Piece, Piece], bool], ...] = (
        lambda old, new: _updated(old, new, fields) == old,
        lambda old, new: all(
            getattr(old, key, None) == getattr(new, key, None) for key in ("colour", "cost")
        ),
        lambda old, new: getattr(old, "colour", None) == getattr(new, "colour", None),
        lambda old, new: True,
    )
    paired: dict[int, Arrival] = {}
    for alike in likenesses:
        for index, new in enumerate(incoming):
            namesakes = {} if index in paired else unclaimed[name_key(new.name)]
            if (match := next((key for key, old in namesakes.items() if alike(old, new)), None)) is not None:
                old = namesakes.pop(match)
                paired[index] = Arrival(kind, match, old, _updated(old, new, fields))
    return [
        paired.get(index) or Arrival(kind, fresh_id(new.name), None, new)
        for index, new in enumerate(incoming)
    ]


def plan_import(known: Pieces, delivery: Delivery) -> list[Arrival]:
    """An import never takes anything out of the box."""
    return [
        arrival
        for kind in KINDS
        for arrival in _arrivals(kind, known.of(kind), delivery.contents.of(kind), delivery.fields)
    ]


def import_into(catalogue: Catalogue, delivery: Delivery) -> tuple[list[Arrival], Edits]:
    """Plans and stores in one transaction. Returns what was done, and the edits that take it back."""
    with catalogue.database.transaction():
        plan = plan_import(catalogue.pieces(), delivery)
        undo = catalogue.edit({(each.kind, each.piece_id): each.new for each in plan if each.new != each.old})
        for reward in delivery.contents.rewards:
            catalogue.remember_reward(reward)
    return plan, undo
