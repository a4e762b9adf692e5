"""What the whole table can see at one moment."""

from typing import Literal

from msgspec import Struct

from companion.rules.amounts import Amounts
from companion.rules.definitions import NO_MODIFIERS, Kind, Modifiers, Trigger
from companion.rules.moves import Source
from companion.rules.setup import Setup

Phase = Literal["start", "actions", "end", "untracked", "over"]
Ending = Literal["last_round", "loyalty", "cards"]
PieceRef = tuple[Kind, str]


class Board(Struct, frozen=True, gc=False):
    """One player's part of the table."""

    name: str
    civilization: str
    holds: Amounts
    systems: tuple[tuple[str, ...], ...] = ()  # card ids, bottom first
    advisor: str | None = None
    pending: tuple[Source, ...] = ()  # start-of-round effects still to resolve
    activated: tuple[Source, ...] = ()  # once for each use this round
    attacked: tuple[str, ...] = ()  # once for each attack that counts towards the limit
    card_points: int | None = None  # None until the player has counted
    card_vp: int | None = None  # by rounds, the whole card points as last stated
    stated: frozenset[str] = frozenset()  # by rounds, the quantities and "card_vp" stated this round
    sector: int = 0  # reached at this round's start
    # What the sources add up to. `with_modifiers` works them out whenever a source changes.
    modifiers: Modifiers = NO_MODIFIERS
    triggers: tuple[tuple[PieceRef, Trigger], ...] = ()

    @property
    def built(self) -> list[str]:
        return [card for system in self.systems for card in system]

    def source(self, source: Source) -> PieceRef | None:
        if isinstance(source, int):
            return ("card", self.systems[source - 1][-1]) if 1 <= source <= len(self.systems) else None
        if source == "advisor":
            return None if self.advisor is None else ("advisor", self.advisor)
        return ("civilization", self.civilization) if source == "civilization" else None

    @property
    def sources(self) -> dict[Source, PieceRef]:
        """The pieces whose abilities work."""
        found: dict[Source, PieceRef] = {
            number: ("card", system[-1]) for number, system in enumerate(self.systems, 1)
        }
        if self.advisor is not None:
            found["advisor"] = ("advisor", self.advisor)
        found["civilization"] = ("civilization", self.civilization)
        return found

    @property
    def pieces(self) -> list[PieceRef]:
        """Every piece in front of the player, covered cards too."""
        cards: list[PieceRef] = [("card", card) for card in self.built]
        return cards + [ref for ref in self.sources.values() if ref[0] != "card"]


class Position(Struct, frozen=True, gc=False):
    setup: Setup
    seats: dict[str, int]  # by name, in order
    boards: tuple[Board, ...]
    round: int
    first: int
    cursor: int
    offer: tuple[str, ...]  # the listed offer, or the advisors hired so far when none is listed
    mulligans_past: int  # how many seats, from the first player on, can no longer take one
    ended_by: tuple[Ending, ...] = ()
    # Every move asks for these two, so `Transition.result` works them out once.
    phase: Phase = "start"
    turn: int | None = None
    by_rounds: bool = False  # how the game is tracked, or was when it ended

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.boards)

    def seat_of(self, name: str) -> int:
        return self.seats[name]

    def opponents_of(self, seat: int) -> list[str]:
        return [name for name, other in self.seats.items() if other != seat]
