"""Which of the library's players a name in a file is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.formats.consistency import check_name
from companion.library.imports.undo import ImportLog
from companion.library.players import Players
from companion.results.plays import SeatResult
from companion.rules.setup import name_key


class Person(NamedTuple):
    name: str  # in the library
    is_new: bool


class People:
    """An id from another app decides first, then the person's own match, a present name and a former one."""

    def __init__(self, players: Players, log: ImportLog, matches: Mapping[str, str]) -> None:
        for name in matches.values():
            check_name(name, ())
        self._players, self._log = players, log
        self._matches = {name_key(name): theirs for name, theirs in matches.items()}
        self._here_before = players.names(made_up=True).keys()
        self.met: dict[str, Person] = {}  # by the name in the file
        self.new: dict[int, str] = {}  # namesakes too, who share one name in the file

    def is_matched(self, seat: SeatResult) -> bool:
        return name_key(seat.name) in self._matches

    def _by_name(self, name: str) -> tuple[int | None, str]:
        """The player, and what a new one would be called. Matched to itself, a name is no former one."""
        theirs = self._matches.get(name_key(name))
        is_own = theirs is not None and name_key(theirs) == name_key(name)
        return self._players.called(theirs or name, or_formerly=not is_own), theirs or name

    def known(self, seat: SeatResult) -> int | None:
        if seat.anonymous:
            return None
        return self._players.known_by(seat.ids) or self._by_name(seat.name)[0]

    def seated(self, seats: Sequence[SeatResult], sure: Sequence[int | None] = ()) -> list[int | None]:
        """A different player for each seat, new if need be, and None for a guest."""
        players = [*sure] or [None] * len(seats)
        # Those known by an id go first, so that a namesake doesn't take their place.
        for index in sorted(range(len(seats)), key=lambda at: not self._players.known_by(seats[at].ids)):
            if (seat := seats[index]).anonymous:
                continue
            new_ids = [each for each in seat.ids if not self._players.known_by([each])]
            players[index] = player = players[index] or self._seat(seat, players)
            self._players.add_sources(player, new_ids)
            for each in new_ids:
                self._log.added("source", each)
            self._meet(seat.name, player)
        return players

    def _meet(self, name: str, player: int) -> None:
        is_first_seat = player not in self._here_before and player not in self.new
        if is_first_seat:
            self.new[player] = self._players.name_of(player)
        if name not in self.met or (is_first_seat and not self.met[name].is_new):
            self.met[name] = Person(self._players.name_of(player), player in self.new)

    def _seat(self, seat: SeatResult, taken: Sequence[int | None]) -> int:
        player, name = self._by_name(seat.name)
        if player is not None:
            name = seat.name if player in taken else self._players.name_of(player)
        by_name_alone = self.is_matched(seat) and not self._players.known_by(seat.ids)
        return self._players.id_for(name, () if by_name_alone else seat.ids, taken)

    def named(self, seats: Sequence[SeatResult], players: Sequence[int | None]) -> tuple[SeatResult, ...]:
        """With the library's names."""
        return tuple(
            replace(seat, name=self._players.name_of(player)) if player else seat
            for seat, player in zip(seats, players, strict=True)
        )
