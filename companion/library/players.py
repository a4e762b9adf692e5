"""The people who play. Games refer to them by id, so a new name keeps the history."""

from companion.formats.consistency import check_name
from companion.library.database import Database
from companion.rules.setup import name_key


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> dict[int, str]:
        """By id, whoever played last first."""
        return dict(
            self._database.run(
                "SELECT players.id, name FROM players JOIN seats ON player = players.id "
                "JOIN games ON games.id = game GROUP BY players.id ORDER BY max(touched) DESC, players.id"
            )
        )

    def id_for(self, name: str) -> int:
        """The player of that name, however it is spelt, or a new one."""
        known: list[tuple[int, str]] = self._database.run("SELECT id, name FROM players")
        for player, spelling in known:
            if name_key(spelling) == name_key(name):
                return player
        return int(
            self._database.run("INSERT INTO players (name) VALUES (?) RETURNING id", name.strip())[0][0]
        )

    def rename(self, player: int, name: str) -> None:
        with self._database.transaction():
            others = self._database.run("SELECT name FROM players WHERE id != ?", player)
            check_name(name, (other for (other,) in others))
            self._database.run("UPDATE players SET name = ? WHERE id = ?", name.strip(), player)
