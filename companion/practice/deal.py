"""The cards that the referee never sees: the deck, the hands and the discards."""

from random import Random

from msgspec import Struct

from companion.rules.events import Event
from companion.rules.position import Position

Cards = tuple[str, ...]
# The referee counts a draw even when every card is built or held. This stands in until it is discarded.
NO_CARD = ""


class CardsDue(Struct, frozen=True):
    """Cards to draw or, if negative, to discard. With 0, the player's chance to swap."""

    seat: int
    cards: int


class Deal(Struct, frozen=True):
    position: Position
    hands: tuple[Cards, ...]
    deck: Cards  # drawn from the front
    discards: Cards
    dues: tuple[CardsDue, ...]  # in order. The first always waits for its player's choice.
    shuffle_seed: int
    events: tuple[Event, ...] = ()  # the referee's, for the latest move

    @property
    def mover(self) -> int | None:
        """Who decides next. The first player ends the round."""
        position = self.position
        if position.phase == "over":
            return None
        if self.dues:
            return self.dues[0].seat
        if position.turn is not None:
            return position.turn
        seats = len(position.boards)
        clockwise = ((position.first + step) % seats for step in range(seats))
        return next((seat for seat in clockwise if position.boards[seat].pending), position.first)


def without(cards: Cards, card: str) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


class Piles:
    """The working copy of a deal's cards."""

    __slots__ = ("deck", "discards", "hands", "shuffle_seed")

    def __init__(self, deal: Deal) -> None:
        self.hands, self.deck, self.discards = list(deal.hands), deal.deck, deal.discards
        self.shuffle_seed = deal.shuffle_seed

    def take(self, seat: int, card: str) -> None:
        self.hands[seat] = without(self.hands[seat], card)

    def discard(self, seat: int, card: str) -> None:
        self.take(seat, card)
        if card != NO_CARD:
            self.discards += (card,)

    def draw(self, seat: int, count: int) -> None:
        if count > len(self.deck) and self.discards:
            chance = Random(self.shuffle_seed)
            self.deck += tuple(chance.sample(self.discards, len(self.discards)))
            self.discards, self.shuffle_seed = (), chance.getrandbits(64)
        drawn, self.deck = self.deck[:count], self.deck[count:]
        self.hands[seat] += drawn + (NO_CARD,) * (count - len(drawn))

    def settled(self, position: Position, dues: list[CardsDue], events: tuple[Event, ...]) -> Deal:
        """Deals with the dues in order, up to the first that leaves its player a choice."""
        while dues and dues[0].cards:
            seat, cards = dues[0].seat, dues[0].cards
            hand = self.hands[seat]
            if cards > 0:
                self.draw(seat, cards)
                del dues[0]
            elif NO_CARD in hand or len(hand) <= -cards:
                self.discard(seat, NO_CARD if NO_CARD in hand else hand[0])
                dues[:1] = one_fewer(dues[0])
            else:
                break
        return Deal(
            position, tuple(self.hands), self.deck, self.discards, tuple(dues), self.shuffle_seed, events
        )


def one_fewer(discarding: CardsDue) -> list[CardsDue]:
    return [CardsDue(discarding.seat, discarding.cards + 1)] if discarding.cards < -1 else []
