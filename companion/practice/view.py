"""What one seat may see of a practice game."""

from collections import Counter
from functools import cached_property
from random import Random
from typing import Any

from msgspec import Struct

from companion.api.snapshot import Snapshot
from companion.errors import Refused
from companion.formats.record import plain
from companion.practice import dealer
from companion.practice.deal import NO_CARD, Cards, CardsDue, Deal
from companion.practice.moves import PracticeMove
from companion.rules.position import Position


class Sight(Struct, frozen=True):
    """It holds no other hand and no pile, only how many cards each has."""

    position: Position
    seat: int
    hand: Cards
    dues: tuple[CardsDue, ...]
    hand_sizes: tuple[int, ...]
    discarded: int

    def candidates(self) -> list[PracticeMove]:
        return dealer.candidates(self.position, self.seat, self.hand, self.dues[0] if self.dues else None)

    def imagined(self, chance: Random) -> Deal:
        """One way that the hidden cards might lie."""
        seen = [*self.hand, *(card for board in self.position.boards for card in board.built)]
        unseen = list((Counter(dealer.all_cards(self.position.setup)) - Counter(seen)).elements())
        chance.shuffle(unseen)

        def dealt(count: int) -> Cards:
            return tuple(unseen.pop() if unseen else NO_CARD for _ in range(count))

        discards = dealt(self.discarded)
        hands = tuple(
            self.hand if seat == self.seat else dealt(size) for seat, size in enumerate(self.hand_sizes)
        )
        return Deal(self.position, hands, tuple(unseen), discards, self.dues, chance.getrandbits(64))


def sight_of(deal: Deal, seat: int) -> Sight:
    return Sight(
        deal.position, seat, deal.hands[seat], deal.dues, tuple(map(len, deal.hands)), len(deal.discards)
    )


class View:
    """All that a bot is told when it is to move. `chance` is its own seeded `random.Random`."""

    def __init__(self, sight: Sight, chance: Random) -> None:
        self._sight = sight
        self.chance = chance

    @property
    def player(self) -> str:
        """The name of the bot's own seat."""
        return self._sight.position.boards[self._sight.seat].name

    @property
    def hand(self) -> list[str]:
        """The ids of the cards held."""
        return [card for card in self._sight.hand if card != NO_CARD]

    def card(self, card_id: str) -> dict[str, Any]:
        """A card's definition, as a record writes it."""
        definition: dict[str, Any] = plain(self._sight.position.setup.cards[card_id])
        return definition

    @cached_property
    def moves(self) -> list[PracticeMove]:
        """The legal moves. There is always one."""
        return [move for move in self._sight.candidates() if dealer.is_legal(self._sight.position, move)]

    @property
    def now(self) -> Snapshot:
        """The table as everyone sees it."""
        return Snapshot(self._sight.position)

    def after(self, move: PracticeMove) -> Snapshot:
        """What the table would look like after a move."""
        outcome = dealer.as_seen(self._sight.position, move)
        if isinstance(outcome, tuple):
            raise Refused(outcome)
        return Snapshot(outcome.position)


def sight_in(view: View) -> Sight:
    return view._sight
