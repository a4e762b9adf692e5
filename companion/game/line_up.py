"""A game being set up: who sits where, with which board, before it becomes a record."""

import random
import uuid
from dataclasses import dataclass, field

from companion.box.versions import fresh_id
from companion.formats.consistency import checked_setup
from companion.formats.record import Record
from companion.game.entries import now
from companion.game.tracking import first_at_the_start, skipping_to
from companion.rules.amounts import NOTHING
from companion.rules.definitions import STAND_IN_BOARD, Civilization, is_stand_in
from companion.rules.moves import JOINING, Track
from companion.rules.setup import FEWEST_PLAYERS, Pieces, Player, PlayerColour, Setup, name_key
from companion.rules.values import CIVILIZATION_NAMES, Rules

SEAT_COLOURS: tuple[PlayerColour, ...] = ("blue", "red", "green", "yellow")


@dataclass(eq=False)
class Seat:
    colour: PlayerColour
    name: str = ""
    civilization: str = ""  # by name, since its numbers may not be known yet; empty until one is picked


def board_named(catalogue: Pieces, name: str) -> tuple[str, Civilization]:
    """The catalogue's board of that name, or else a blank one with a fresh id."""
    for board_id, board in catalogue.civilizations.items():
        if name_key(board.name) == name_key(name):
            return board_id, board
    return fresh_id(name), Civilization(name, NOTHING, undescribed=True)


def _name_of(board: Civilization) -> str:
    return "" if is_stand_in(board) else board.name


@dataclass
class LineUp:
    seats: list[Seat] = field(
        default_factory=lambda: [Seat(colour) for colour in SEAT_COLOURS[:FEWEST_PLAYERS]]
    )
    first: int = 0

    def copy(self, setup: Setup) -> None:
        """The same people in the same seats, colours and civilizations."""
        self.seats = [
            Seat(player.colour, player.name, _name_of(setup.civilizations[player.civilization]))
            for player in setup.players
        ]
        self.first = 0

    def add_seat(self) -> None:
        free = [colour for colour in SEAT_COLOURS if all(seat.colour != colour for seat in self.seats)]
        self.seats += [Seat(colour) for colour in free[:1]]

    def remove_seat(self, seat: Seat) -> None:
        first = self.seats[self.first]
        self.seats.remove(seat)
        self.first = 0 if first is seat else self.seats.index(first)

    def pick_colour(self, seat: Seat, colour: PlayerColour) -> None:
        """Whoever had that colour takes this seat's old one."""
        for other in self.seats:
            if other.colour == colour:
                other.colour = seat.colour
        seat.colour = colour

    def draw_civilizations(self) -> None:
        for seat, name in zip(self.seats, random.sample(CIVILIZATION_NAMES, len(self.seats)), strict=True):
            seat.civilization = name

    def draw_first(self) -> None:
        self.first = random.randrange(len(self.seats))

    def record(
        self, rules: Rules, catalogue: Pieces, *, by_rounds: bool = False, join_in: int | None = None
    ) -> Record:
        """`join_in` is the round of a game in progress, and `first` is then who is first in that one.

        Raises `InvalidRecord` if the names won't do.
        """
        names = dict.fromkeys(seat.civilization for seat in self.seats)
        named = {name: board_named(catalogue, name) for name in names if name}
        # Each has a stand-in of their own, so that it can be named later.
        boards = [named.get(seat.civilization) or (fresh_id("board"), STAND_IN_BOARD) for seat in self.seats]
        first = self.seats[first_at_the_start(self.first, join_in or 1, len(self.seats))]
        setup = Setup(
            id=str(uuid.uuid4()),
            played_at=now(),
            rules=rules,
            civilizations=dict(boards),
            players=tuple(
                Player(seat.name.strip(), seat.colour, board_id)
                for seat, (board_id, _) in zip(self.seats, boards, strict=True)
            ),
            first_player=first.name.strip(),
        )
        if join_in is not None:
            return Record(checked_setup(setup), (Track("rounds", note=JOINING), *skipping_to(join_in)))
        return Record(checked_setup(setup), (Track("rounds"),) if by_rounds else ())
