"""The people who play. Games refer to them by id, so a new name keeps the history."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from companion.errors import CompanionError
from companion.formats.consistency import check_name
from companion.library.database import Database
from companion.results.plays import SeatResult
from companion.rules.setup import LONGEST_NAME, name_key

_SEATS = {"seats": "game", "result_seats": "result"}  # each table, and its column that names the game
_OTHER_NAMES = ("player_sources", "former_names")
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
            player = self.known_by(sources)
            if player is None or player in besides:
                player = self._named(name.strip(), besides, sourceless=bool(sources) and player is None)
            self.add_sources(player, sources)
        return player

    def add_sources(self, player: int, sources: Sequence[str]) -> None:
        for source in sources:
            self._database.run("INSERT OR IGNORE INTO player_sources VALUES (?, ?)", source, player)

    def called(self, name: str, *, or_formerly: bool = True) -> int | None:
        """Files go on using a name after a rename or a merge."""
        key, run = name_key(name), self._database.run
        rows = run("SELECT id FROM players WHERE name_key = ?", key)
        if not rows and or_formerly:
            rows = run("SELECT player FROM former_names WHERE name_key = ?", key)
        return int(rows[0][0]) if rows else None

    def former_names(self) -> dict[str, str]:
        """Each with the present one."""
        return dict(
            self._database.run(
                "SELECT former_names.name_key, name FROM former_names JOIN players ON player = id ORDER BY 1"
            )
        )

    def seated(self, seats: Sequence[SeatResult]) -> list[int | None]:
        """A different player for each seat, and None for an anonymous one."""
        players: list[int | None] = [None] * len(seats)
        sources = [seat.ids for seat in seats]
        # Those already known go first, so that a namesake doesn't take their place.
        for index in sorted(range(len(seats)), key=lambda index: self.known_by(sources[index]) is None):
            if not seats[index].anonymous:
                players[index] = self.id_for(seats[index].name, sources[index], players)
        return players

    def known_by(self, sources: Sequence[str]) -> int | None:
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
            self._keep_as_former(self.name_of(player), player)
            self.forget_unseated(called=name)
            others = self._database.run("SELECT name FROM players WHERE id != ?", player)
            check_name(name, (other for (other,) in others))
            self._database.run(
                "UPDATE players SET name = ?, name_key = ? WHERE id = ?", name.strip(), name_key(name), player
            )

    def met_by(self, player: int) -> set[int]:
        """Everyone who has sat with this player in a game that is not deleted."""
        return {
            other
            for table, game in _SEATS.items()
            for (other,) in self._database.run(
                f"SELECT player FROM {table} WHERE {game} IN (SELECT {game} FROM {table} "
                f"JOIN {game}s ON id = {game} WHERE player = ? AND status != 'deleted')",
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
            self._leave_shared_games(player, into)
            self._keep_as_former(names["name"], into)
            for table in (*_SEATS, *_OTHER_NAMES):
                self._database.run(f"UPDATE {table} SET player = ? WHERE player = ?", into, player)
            self._database.run("DELETE FROM players WHERE id = ?", player)

    def _leave_shared_games(self, player: int, other: int) -> None:
        """They are deleted, but may be restored, and then nobody can have two seats."""
        run = self._database.run
        shared = "WHERE player = ? AND {0} IN (SELECT {0} FROM {1} WHERE player = ?)"
        for result, seat in run(
            f"UPDATE result_seats SET player = NULL {shared.format('result', 'result_seats')} "
            "RETURNING result, seat",
            player,
            other,
        ):
            path = f"$.seats[{seat}].anonymous"
            run("UPDATE results SET play = json_set(play, ?, json('true')) WHERE id = ?", path, result)
        if run(f"SELECT 1 FROM seats {shared.format('game', 'seats')}", player, other):
            namesake = self._named(self.name_of(player), self.names(made_up=True), sourceless=False)
            run(f"UPDATE seats SET player = ? {shared.format('game', 'seats')}", namesake, player, other)

    def _keep_as_former(self, name: str, player: int) -> None:
        self._database.put("former_names", {"name_key": name_key(name), "player": player})

    def forget_unseated(self, called: str | None = None) -> None:
        """Those who have no game, so that no list shows them. With a name, only that one."""
        unseated = (
            "SELECT id FROM players WHERE name_key = coalesce(?, name_key) "
            "AND id NOT IN (SELECT player FROM seats) "
            "AND id NOT IN (SELECT player FROM result_seats WHERE player IS NOT NULL)"
        )
        key = None if called is None else name_key(called)
        for table in _OTHER_NAMES:
            self._database.run(f"DELETE FROM {table} WHERE player IN ({unseated})", key)
        self._database.run(f"DELETE FROM players WHERE id IN ({unseated})", key)
