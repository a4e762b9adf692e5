"""The people who play. Games refer to them by id, so a new name keeps the history."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from companion.errors import CompanionError
from companion.formats.consistency import check_name
from companion.library.database import Database
from companion.results.plays import SeatResult
from companion.rules.setup import LONGEST_NAME, name_key

_SEATS = {"seats": "game", "result_seats": "result"}  # each table, and its column that names the game
_NAMESAKES_IN_ORDER = 20


class Players:
    """No two have the same name. A source is the id by which another app knows someone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self, *, made_up: bool = False) -> dict[int, str]:
        """By id, whoever played last first, and then those who only have results.

        Names that occur only in bot games and examples are left out, unless `made_up` asks for them too.
        """
        return dict(
            self._database.run(
                "SELECT id, name FROM players JOIN ("
                "SELECT player, touched FROM seats JOIN games ON games.id = game WHERE ? OR kind = 'played' "
                "UNION ALL SELECT player, 0 FROM result_seats"
                ") ON player = id GROUP BY id ORDER BY max(touched) DESC, id",
                made_up,
            )
        )

    def name_of(self, player: int) -> str:
        if not (rows := self._database.run("SELECT name FROM players WHERE id = ?", player)):
            raise CompanionError("history.no_such_player")
        return str(rows[0][0])

    def sources(self) -> dict[str, list[str]]:
        """By name, for those who have any."""
        found: dict[str, list[str]] = {}
        for name, source in self._database.run(
            "SELECT name, source FROM players JOIN player_sources ON player = id ORDER BY name, source"
        ):
            found.setdefault(name, []).append(source)
        return found

    def id_for(self, name: str, sources: Sequence[str] = (), besides: Collection[int | None] = ()) -> int:
        """The player with one of those sources, or else of that name however it is spelt, or a new one.

        A namesake who has another source, or is among `besides`, is someone else: "Ada (2)".
        """
        with self._database.transaction():
            player = self._known_by(sources)
            if player is None or player in besides:
                player = self._named(name.strip(), besides, sourceless=bool(sources) and player is None)
            for source in sources:
                self._database.run("INSERT OR IGNORE INTO player_sources VALUES (?, ?)", source, player)
        return player

    def seated(self, seats: Sequence[SeatResult]) -> list[int | None]:
        """A different player for each seat, and None for an anonymous one."""
        players: list[int | None] = [None] * len(seats)
        sources = [[seat.source_id] if seat.source_id else [] for seat in seats]
        # Those already known go first, so that a namesake doesn't take their place.
        for index in sorted(range(len(seats)), key=lambda index: self._known_by(sources[index]) is None):
            if not seats[index].anonymous:
                players[index] = self.id_for(seats[index].name, sources[index], players)
        return players

    def _known_by(self, sources: Sequence[str]) -> int | None:
        for source in sources:
            if rows := self._database.run("SELECT player FROM player_sources WHERE source = ?", source):
                return int(rows[0][0])
        return None

    def _namesake_numbers(self) -> Iterator[int]:
        """Past a few it leaps ahead, or each of a file's thousand Adas would try all before her."""
        yield from range(2, _NAMESAKES_IN_ORDER + 1)
        yield from count(self._database.run("SELECT max(id) + 1 FROM players")[0][0])

    def _named(self, name: str, besides: Collection[int | None], *, sourceless: bool) -> int:
        spelling, numbers = name, self._namesake_numbers()
        while rows := self._database.run(
            "SELECT id, EXISTS (SELECT 1 FROM player_sources WHERE player = id) "
            "FROM players WHERE name_key = ?",
            name_key(spelling),
        ):
            player, has_source = rows[0]
            if player not in besides and not (sourceless and has_source):
                return int(player)
            suffix = f" ({next(numbers)})"
            spelling = name[: LONGEST_NAME - len(suffix)] + suffix
        added = self._database.run(
            "INSERT INTO players (name, name_key) VALUES (?, ?) RETURNING id", spelling, name_key(spelling)
        )
        return int(added[0][0])

    def rename(self, player: int, name: str) -> None:
        with self._database.transaction():
            self.name_of(player)
            others = self._database.run("SELECT name FROM players WHERE id != ?", player)
            check_name(name, (other for (other,) in others))
            self._database.run(
                "UPDATE players SET name = ?, name_key = ? WHERE id = ?", name.strip(), name_key(name), player
            )

    def met_by(self, player: int) -> set[int]:
        """Everyone who has sat in a game with this player."""
        return {
            other
            for table, game in _SEATS.items()
            for (other,) in self._database.run(
                f"SELECT player FROM {table} WHERE {game} IN (SELECT {game} FROM {table} WHERE player = ?)",
                player,
            )
        } - {player}

    def merge(self, player: int, into: int) -> None:
        """Gives all of one player's games to another. Two who sat in one game are two people."""
        with self._database.transaction():
            names = {"name": self.name_of(player), "other": self.name_of(into)}
            if player == into:
                return
            if into in self.met_by(player):
                raise CompanionError("history.sat_together", names)
            for table in (*_SEATS, "player_sources"):
                self._database.run(f"UPDATE {table} SET player = ? WHERE player = ?", into, player)
            self._database.run("DELETE FROM players WHERE id = ?", player)
