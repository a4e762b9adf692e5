"""Writes the whole library as one file."""

import io
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.errors import StorageError
from companion.formats.record import Record, record_data
from companion.formats.spreadsheets import Slip
from companion.library.box_transfer import box_entries
from companion.library.database import MISSING_LIBRARY
from companion.library.failures import storage_errors
from companion.library.known_sheets import KnownSheets
from companion.library.library_file import FORMAT, GameEntry, PracticeEntry, ResultEntry
from companion.library.store import Store
from companion.library.stored_ledger import StoredLedger, record_renamed
from companion.library.summaries import Progress, unwatched


class Export(NamedTuple):
    data: bytes
    games: int
    losses: list[Slip]  # what is damaged, and left out


def loss(what: str, **facts: object) -> Slip:
    return Slip(None, None, "", f"rescue.lost.{what}", facts)


def lost_game(store: Store, game_id: str, what: str = "game") -> Slip:
    return loss(what, id=game_id, names=", ".join(_names_in(store, game_id)) or "?")


def _names_in(store: Store, game_id: str) -> list[str]:
    seated = "SELECT name FROM seats JOIN players ON id = player WHERE game = ? ORDER BY seat"
    return [name for (name,) in store.database.run(seated, game_id)]


def export_library(store: Store, progress: Progress = unwatched) -> Export:
    with store.database.transaction(reading=True):  # or each statement would see a later library
        return _export(store, progress)


def _export(store: Store, progress: Progress) -> Export:
    database, encode = store.database, msgspec.json.encode
    stored, known_as = store.results.all(), store.results.keys()
    results = []
    for each in stored:
        other_keys = tuple(key for key in known_as.get(each.id, ()) if key != each.play.key)
        results.append(
            encode(ResultEntry(each.status, each.touched, replace(each.play, other_keys=other_keys)))
        )
    boxes = box_entries(database)
    head = {
        "orion_library": FORMAT,
        "players": store.players.sources(),
        "boxes": list(boxes.values()),
        "former_names": store.players.former_names(),
        "choices": dict(database.run("SELECT name, choice FROM choices WHERE name != ?", MISSING_LIBRARY)),
    }
    sheets = [encode(sheet) for sheet in KnownSheets(database).all()]
    with storage_errors(database.path):
        practice = [
            encode(
                PracticeEntry(
                    game_id, touched, *(msgspec.json.decode(text, type=msgspec.Raw) for text in texts)
                )
            )
            for game_id, touched, *texts in database.run(
                "SELECT id, touched, opening, moves FROM practice ORDER BY touched, id"
            )
        ]
    file = io.BytesIO()
    file.write(encode(head)[:-1])
    for key, lines in ((b"sheets", sheets), (b"practice", practice), (b"results", results)):
        file.write(b',\n"%s":[\n%s\n]' % (key, b",\n".join(lines)))
    file.write(b',\n"games":[')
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
            unreadable.append(lost_game(store, game_id))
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
        with storage_errors(database.path):
            record = record_renamed(msgspec.json.decode(opening, type=Record), _names_in(store, game_id))
    written = msgspec.Raw(msgspec.json.encode(record_data(record)))
    return GameEntry(game_id, status, kind, touched, written, digest, boxes.index(box))
