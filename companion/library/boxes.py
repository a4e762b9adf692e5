"""The boxes that a library keeps: the printed one, another edition, home-made cards."""

from difflib import get_close_matches

from companion.errors import CompanionError
from companion.formats.consistency import check_name
from companion.formats.validation import quoted
from companion.library.catalogue import Catalogue
from companion.library.database import Database
from companion.rules.setup import name_key
from companion.wording.words import Words, languages, words_in


def box_title(words: Words, name: str) -> str:
    """The first box has no name until it is given one, so that each language can supply its own."""
    return name or words("box.unnamed")


def _spellings(name: str) -> list[str]:
    return [box_title(words_in(language), name) for language in languages()]


class Boxes:
    """A deleted box is only put away, so that its games go on and it can be brought back."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self, *, deleted: bool = False) -> dict[int, str]:
        """By id, the oldest first."""
        return dict(self._database.run("SELECT id, name FROM boxes WHERE deleted = ? ORDER BY id", deleted))

    def open(self, box: int | None = None) -> Catalogue:
        """That box if it is still kept, and else the default: the oldest."""
        names = self.names()
        return Catalogue(self._database, box if box is not None and box in names else min(names))

    def last_played(self) -> Catalogue:
        rows = self._database.run("SELECT box FROM games ORDER BY touched DESC LIMIT 1")
        return self.open(rows[0][0] if rows else None)

    def named(self, wanted: str) -> Catalogue:
        names = self.names()
        for box, name in names.items():
            if name_key(wanted) in map(name_key, _spellings(name)):
                return self.open(box)
        titles = [box_title(words_in(), name) for name in names.values()]
        nearest = get_close_matches(wanted, titles, n=len(titles), cutoff=0)
        raise CompanionError(
            "box.unknown", {"name": quoted(wanted), "known": ", ".join(map(quoted, nearest))}
        )

    def _require_free(self, name: str, box: int | None = None) -> None:
        check_name(
            name, (each for other, its in self.names().items() if other != box for each in _spellings(its))
        )

    def create(self, name: str) -> Catalogue:
        with self._database.transaction():
            self._require_free(name)
            ((box,),) = self._database.run("INSERT INTO boxes (name) VALUES (?) RETURNING id", name.strip())
        return self.open(box)

    def rename(self, box: int, name: str) -> None:
        with self._database.transaction():
            self._require_free(name, box)
            self._database.run("UPDATE boxes SET name = ? WHERE id = ?", name.strip(), box)

    def delete(self, box: int) -> None:
        with self._database.transaction():
            if list(self.names()) == [box]:
                raise CompanionError("box.last")
            self._database.run("UPDATE boxes SET deleted = 1 WHERE id = ?", box)

    def restore(self, box: int) -> None:
        with self._database.transaction():
            for spelling in _spellings((self.names() | self.names(deleted=True))[box]):
                self._require_free(spelling, box)
            self._database.run("UPDATE boxes SET deleted = 0 WHERE id = ?", box)
