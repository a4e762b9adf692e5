"""Writes the whole library as one file."""

import io
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.errors import StorageError
from companion.formats.record import Record, record_data
from companion.library.box_transfer import box_entries
from companion.library.failures import storage_errors
from companion.library.library_file import FORMAT, GameEntry, ResultEntry
from companion.library.store import Store
from companion.library.stored_ledger import StoredLedger, record_renamed
from companion.library.summaries import Progress, unwatched


class Export(NamedTuple):
    data: bytes
    games: int
    unreadable: list[str]  # the ids of damaged games, which are left out


def export_library(store: Store, progress: Progress = unwatched) -> Export:
    with store.database.transaction(reading=True):  # or each statement would see a later library
        return _export(store, progress)


def _export(store: Store, progress: Progress) -> Export:
    database, encode = store.database, msgspec.json.encode
    stored, known_as = store.results.all(), store.results.keys()
    results = []
    for each in stored:
        other_keys = tuple(key for key in known_as[each.id] if key != each.play.key)
        results.append(
            encode(ResultEntry(each.status, each.touched, replace(each.play, other_keys=other_keys)))
        )
    boxes = box_entries(database)
    head = {
        "orion_library": FORMAT,
        "players": store.players.sources(),
        "boxes": list(boxes.values()),
    }
    file = io.BytesIO()
    file.write(encode(head)[:-1] + b',\n"results":[\n' + b",\n".join(results) + b'\n],\n"games":[')
    ids = [game_id for (game_id,) in database.run("SELECT id FROM games ORDER BY touched, id")]
    unreadable, separator = [], b"\n"
    for done, game_id in enumerate(ids):
        progress(done, len(ids))
        try:
            file.write(separator + encode(_entry(store, game_id, list(boxes))))
            separator = b",\n"
        except StorageError as error:
            if error.problem != "damaged":
                raise
            unreadable.append(game_id)
    file.write(b"\n]}\n")
    return Export(file.getvalue(), len(results) + len(ids) - len(unreadable), unreadable)


def _entry(store: Store, game_id: str, boxes: list[int]) -> GameEntry:
    database = store.database
    ((opening, revision, digest, status, kind, touched, box),) = database.run(
        "SELECT opening, revision, digest, status, kind, touched, box FROM games WHERE id = ?", game_id
    )
    if revision:
        record, digest = StoredLedger(database, game_id).record, None
    else:  # unchanged since it was added, so it needs no replay
        names = database.run(
            "SELECT name FROM seats JOIN players ON id = player WHERE game = ? ORDER BY seat", game_id
        )
        with storage_errors(database.path):
            record = record_renamed(msgspec.json.decode(opening, type=Record), [name for (name,) in names])
    written = msgspec.Raw(msgspec.json.encode(record_data(record)))
    return GameEntry(game_id, status, kind, touched, written, digest, boxes.index(box))
