"""The moves of a practice game: the record's, and two that only the dealer hears."""

from companion.rules.amounts import Value
from companion.rules.moves import AnyAction, EndRound, Resolve


class Swap(Value, frozen=True, tag="swap", tag_field="do"):
    """The mulligan, naming the cards. With none, the hand is kept."""

    player: str
    cards: tuple[str, ...] = ()


class Discard(Value, frozen=True, tag="discard", tag_field="do"):
    """One of the cards that a price, an effect or the hand limit takes."""

    player: str
    card: str


PracticeMove = AnyAction | Resolve | EndRound | Swap | Discard
