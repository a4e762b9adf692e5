"""Knows a sheet again after it has been added to, with what was chosen for it."""

import secrets

import msgspec
from msgspec import Struct, field

from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.results.files.choices import NO_CHOICES, Choices, SheetMark

OTHER_FILES = "apps"  # the id under which the choices for all that isn't a sheet are kept


class KnownSheet(Struct, frozen=True):
    id: str = field(name="sheet")
    name: str = ""  # of its file
    mark: SheetMark = SheetMark("", ())
    choices: Choices = NO_CHOICES

    def shares_rows(self, mark: SheetMark) -> bool:
        """Whether half or more of its rows are still there."""
        rows = set(self.mark.rows)
        return bool(rows) and 2 * len(rows.intersection(mark.rows)) >= len(rows)


class KnownSheets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[KnownSheet]:
        rows = self._database.run("SELECT sheet FROM sheets ORDER BY rowid")
        with storage_errors(self._database.path):
            return [msgspec.json.decode(sheet, type=KnownSheet) for (sheet,) in rows]

    def find(self, name: str, mark: SheetMark | None) -> KnownSheet:
        """A new one if none fits. Without a mark, the file is no sheet."""
        known = self.all()
        if mark is None:
            return next((each for each in known if each.id == OTHER_FILES), KnownSheet(OTHER_FILES))

        def fit(sheet: KnownSheet) -> tuple[bool, bool]:
            return sheet.shares_rows(mark), bool(name) and (sheet.name, sheet.mark.header) == (
                name,
                mark.header,
            )

        best = max(reversed(known), key=fit, default=None)
        return best if best and any(fit(best)) else KnownSheet(secrets.token_hex(6))

    def keep(self, sheet: KnownSheet) -> None:
        self._database.put("sheets", {"id": sheet.id, "sheet": msgspec.json.encode(sheet).decode()})
