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


def add_box(database: Database, entry: BoxEntry, taken: list[int | None]) -> tuple[int, int]:
    """Joins the box of the same name, where what is here already stays. Gives it, and what it gained."""
    with database.transaction():
        catalogue = Catalogue(database, _box_for(database, entry, taken))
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


def _box_for(database: Database, entry: BoxEntry, taken: list[int | None]) -> int:
    # Deleted boxes may share a name with each other and with a kept one.
    boxes = database.run("SELECT id, name FROM boxes ORDER BY deleted != ?, id", entry.deleted)
    for box, name in boxes:
        if name_key(name) == name_key(entry.name) and box not in taken:
            return int(box)
    # A new library's first box is there before anyone names or fills it.
    unused = database.run(
        "UPDATE boxes SET name = ? WHERE name = '' AND ? AND NOT EXISTS (SELECT 1 FROM pieces) "
        "AND NOT EXISTS (SELECT 1 FROM rewards) AND NOT EXISTS (SELECT 1 FROM games) RETURNING id",
        entry.name,
        not (entry.deleted or any(taken)),
    )
    insert = "INSERT INTO boxes (name, deleted) VALUES (?, ?) RETURNING id"
    return int((unused or database.run(insert, entry.name, entry.deleted))[0][0])
