"""What importing a file would do to a box, and doing it."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.guesses import entered_over
from companion.box.inventory import has_ability, play_alike
from companion.box.lookalikes import knows_no_more, look_of, may_be_one
from companion.box.versions import fresh_id
from companion.formats.box_exchange import Delivery
from companion.library.catalogue import Catalogue
from companion.rules.definitions import KINDS, PIECE_TYPES, Kind, Piece
from companion.rules.setup import Pieces, name_key

ArrivalKind = Literal["added", "changed", "unchanged"]
ARRIVAL_KINDS: tuple[ArrivalKind, ...] = ("added", "changed", "unchanged")


class Arrival(NamedTuple):
    kind: Kind
    piece_id: str
    old: Piece | None
    new: Piece

    @property
    def outcome(self) -> ArrivalKind:
        return "added" if self.old is None else "unchanged" if self.old == self.new else "changed"


def tally(plan: Sequence[Arrival]) -> dict[str, int]:
    return {outcome: sum(arrival.outcome == outcome for arrival in plan) for outcome in ARRIVAL_KINDS}


def _updated(old: Piece, new: Piece, fields: frozenset[str] | None) -> Piece:
    """A sheet without some column says nothing of it, so that value stays."""
    if fields is None:
        return new
    updated = replace(old, **{field: getattr(new, field) for field in fields})
    return updated if "learnt" in fields else entered_over(old, updated)


def _likeness(piece: Piece, fields: Sequence[str]) -> tuple[object, ...]:
    return name_key(piece.name), *(getattr(piece, field, None) for field in fields)


def _arrivals(
    kind: Kind, known: Mapping[str, Piece], incoming: Sequence[Piece], fields: frozenset[str] | None
) -> list[Arrival]:
    """Pieces go by name, or else by face. They pair off one to one, the most alike first."""
    unclaimed, paired = dict(known), dict[int, Arrival]()
    everything = sorted(fields or PIECE_TYPES[kind].__struct_fields__)
    for alike_in in (everything, ("colour", "cost"), ("colour",), ()):
        waiting: dict[tuple[object, ...], deque[str]] = defaultdict(deque)
        for piece_id, old in unclaimed.items():
            waiting[_likeness(old, alike_in)].append(piece_id)
        for index, new in enumerate(incoming):
            may_pair = index not in paired and (new.name or alike_in is everything)
            if may_pair and (matches := waiting[_likeness(new, alike_in)]):
                old = unclaimed.pop(match := matches.popleft())
                paired[index] = Arrival(kind, match, old, _updated(old, new, fields))
    unpaired = {index: new for index, new in enumerate(incoming) if index not in paired}
    for index, match in _lookalikes(unclaimed, unpaired, fields):
        paired[index] = Arrival(kind, match, known[match], _fuller(known[match], incoming[index], fields))
    taken = set(known)
    return [
        paired.get(index) or Arrival(kind, _claim_id(new.name, taken), None, new)
        for index, new in enumerate(incoming)
    ]


def _lookalikes(
    known: Mapping[str, Piece], incoming: Mapping[int, Piece], fields: frozenset[str] | None
) -> Iterator[tuple[int, str]]:
    """Pairs pieces with one face, where a name is missing. Those with different abilities stay apart."""
    waiting: dict[tuple[object, ...], dict[str, Piece]] = defaultdict(dict)
    for piece_id, old in known.items():
        waiting[look_of(old)][piece_id] = old
    # Those that say most go first, since a bare face would fit any entry.
    unpaired = dict(sorted(incoming.items(), key=lambda pair: not has_ability(pair[1])))
    for must_play_alike in (True, False):
        for index, new in list(unpaired.items()):
            for piece_id, old in (same_look := waiting[look_of(new)]).items():
                if old.name and new.name:
                    continue
                said = _updated(old, new, fields)
                if play_alike(old, said) if must_play_alike else may_be_one(old, said):
                    del same_look[piece_id], unpaired[index]
                    yield index, piece_id
                    break


def _fuller(old: Piece, new: Piece, fields: frozenset[str] | None) -> Piece:
    """An older export mustn't take away the name, or what has been learnt since."""
    said = _updated(old, new, fields)
    labels = {field: getattr(said, field) for field in ("text", "copies") if hasattr(said, field)}
    return replace(said if knows_no_more(old, said) else old, name=new.name or old.name, **labels)


def _claim_id(name: str, taken: set[str]) -> str:
    """An id's random part is short, and all names without Latin letters share the rest."""
    while (piece_id := fresh_id(name)) in taken:
        pass
    taken.add(piece_id)
    return piece_id


def plan_import(known: Pieces, delivery: Delivery) -> list[Arrival]:
    """An import never takes anything out of the box."""
    return [
        arrival
        for kind in KINDS
        for arrival in _arrivals(kind, known.of(kind), delivery.contents.of(kind), delivery.fields)
    ]


def import_into(catalogue: Catalogue, delivery: Delivery) -> tuple[list[Arrival], BoxEdit]:
    """Plans and stores in one transaction. Returns the plan, and what it changed."""
    with catalogue.database.transaction():
        plan = plan_import(catalogue.pieces(), delivery)
        pieces = catalogue.edit(
            {(each.kind, each.piece_id): each.new for each in plan if each.new != each.old}
        )
        rewards = catalogue.apply([BoxEdit(rewards_after=tuple(delivery.contents.rewards))])
    return plan, replace(pieces, rewards_after=rewards.rewards_after)
