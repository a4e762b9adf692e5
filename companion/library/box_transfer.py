"""The boxes, for an export of the whole library and back."""

from companion.library.catalogue import Catalogue
from companion.library.database import Database
from companion.library.library_file import BoxEntry
from companion.rules.definitions import KINDS
from companion.rules.setup import name_key


def box_entries(database: Database) -> dict[int, BoxEntry]:
    entries = {}
    for box, name, deleted in database.run("SELECT id, name, deleted FROM boxes ORDER BY id"):
        catalogue = Catalogue(database, box)
        entries[box] = BoxEntry(name, bool(deleted), catalogue.pieces(), catalogue.rewards())
    return entries


def add_box(
    database: Database, entry: BoxEntry, taken: list[int | None], *, takes_first: bool
) -> tuple[int, int]:
    """Joins the box of the same name, where what is here already stays. Gives it, and what it gained."""
    with database.transaction():
        catalogue = Catalogue(database, _box_for(database, entry, taken, takes_first))
        known, rewards = catalogue.pieces(), set(catalogue.rewards())
        new = {
            (kind, piece_id): piece
            for kind in KINDS
            for piece_id, piece in entry.pieces.of(kind).items()
            if piece_id not in known.of(kind)
        }
        catalogue.edit(new)
        new_rewards = [reward for reward in dict.fromkeys(entry.rewards) if reward not in rewards]
        for reward in new_rewards:
            catalogue.remember_reward(reward)
    return catalogue.box, len(new) + len(new_rewards)


def _box_for(database: Database, entry: BoxEntry, taken: list[int | None], takes_first: bool) -> int:
    if takes_first and not any(taken):
        # A new library's first box is there before anyone names or fills it.
        unused = database.run(
            "UPDATE boxes SET name = ?, deleted = ? WHERE name = '' AND (SELECT count(*) FROM boxes) = 1 "
            "AND NOT EXISTS (SELECT 1 FROM rewards) RETURNING id",
            entry.name,
            entry.deleted,
        )
        if unused:
            return int(unused[0][0])
    # Deleted boxes may share a name with each other and with a kept one.
    for box, name in database.run("SELECT id, name FROM boxes ORDER BY deleted != ?, id", entry.deleted):
        if name_key(name) == name_key(entry.name) and box not in taken:
            return int(box)
    insert = "INSERT INTO boxes (name, deleted) VALUES (?, ?) RETURNING id"
    return int(database.run(insert, entry.name, entry.deleted)[0][0])


def keep_a_box(database: Database) -> None:
    """A library needs one, also if all that could be read of an export's are deleted."""
    database.run(
        "INSERT INTO boxes (name) SELECT '' WHERE NOT EXISTS (SELECT 1 FROM boxes WHERE NOT deleted)"
    )
