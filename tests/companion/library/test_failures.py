import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion import Research, StorageError
from companion.box.edits import BoxEdit
from companion.formats.record import load_record
from companion.game.entries import Play
from companion.library import backups
from companion.library.database import library_path
from companion.rules.definitions import Card
from companion.rules.setup import one_piece
from tests.command_line import run, run_python
from tests.tabletop import GAMES

RESEARCH = Play((Research("Ada"),))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

# Everything is imported before the limit is set: afterwards Python's own files may be out of reach.
CHILD = """
import os, resource, sys
from pathlib import Path
from companion import *
from companion.library import backups
from companion.library.database import library_path
str(Stale())
example = Game.example()

def limit_files_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

def attempt(job):
    try:
        job()
    except StorageError as error:
        print(error)
        return False
    return True
"""
FILL_THE_DISK = """
library = Library()
game = library.open(library.ids()[0])
limit_files_to(100_000)
saved = 0
while saved < 999 and attempt(lambda: game.play(Adjust("Ada", Amounts(vp=1)))):
    saved += 1
print(saved, game.now.players["Ada"].vp)
"""
SAVE_ON_A_FULL_DISK = """
library, folder = Library(), Path(sys.argv[1])
library.ids()
limit_files_to(2000)
attempt(lambda: backups.copy_library(library_path(), folder / "copy.sqlite3"))
attempt(lambda: example.save(folder / "a.game.json"))
"""
WRITE_WITHOUT_PERMISSION = """
if os.geteuid() == 0:  # root may write anywhere
    os.setuid(65534)
home = library_path().parent
attempt(lambda: Library().add(example))
attempt(lambda: Library(home / "new"))
attempt(lambda: backups.restore(home / "copy.sqlite3", library_path()))
attempt(lambda: example.save(home / "a.game.json"))
"""


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_on_a_full_disk_nothing_counts_and_play_goes_on_once_there_is_room(store, ledger, open_store):
    entry, farm, heard = Play((Research("Ada", note="n" * 50_000),)), one_piece("farm", Card(name="Farm")), []
    ledger.subscribe(lambda: heard.append(ledger.revision))
    store.database.run("PRAGMA max_page_count = 1")  # no larger than it is now
    with pytest.raises(StorageError, match=r"Not saved: the disk .* is full"):
        ledger.submit(entry, submission="tap", box_edits=[BoxEdit(after=farm)])
    with pytest.raises(StorageError, match="is full"):
        store.add(load_record(GAMES / "evening.game.json"))
    other = open_store()
    assert (ledger.moves, other.open(ledger.id).moves, heard) == ((), (), [])
    assert (other.game_ids(), other.catalogue.pieces().cards) == ([ledger.id], {})
    store.database.run("PRAGMA max_page_count = 99999")
    ledger.submit(entry, submission="tap")
    assert len(other.open(ledger.id).moves) == 1


@posix_only
def test_when_the_system_refuses_a_write_exactly_the_accepted_moves_are_kept(store, ledger, open_store, home):
    store.database.close()
    message, counts = run_python("-c", CHILD + FILL_THE_DISK, home=home).out.splitlines()
    saved, shown = map(int, counts.split())
    assert message.startswith("Not saved")
    assert "full" in message
    assert 0 < saved == shown == len(open_store().open(ledger.id).moves)


@posix_only
def test_a_full_disk_leaves_no_half_backup_and_keeps_the_old_record(ledger, home, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    (stick / "a.game.json").write_bytes(b"old")
    backup, export = run_python("-c", CHILD + SAVE_ON_A_FULL_DISK, stick, home=home).out.splitlines()
    assert backup.startswith("Not saved") and "copy.sqlite3" in backup
    assert export.startswith("Not saved") and "a.game.json" in export
    assert files_in(stick) == {"a.game.json": b"old"}


@posix_only
def test_a_read_only_folder_is_named_and_left_as_it_is(store, ledger, home):
    store.database.close()
    with tempfile.TemporaryDirectory() as name:  # unlike tmp_path, within another user's reach
        folder = Path(name)
        shutil.copy(library_path(home), folder)
        backups.copy_library(library_path(home), folder / "copy.sqlite3")
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        before = files_in(folder)
        ran = run_python("-c", CHILD + WRITE_WITHOUT_PERMISSION, home=folder)
        assert [name in line and "can't be written" in line for line in ran.out.splitlines()] == [True] * 4, (
            ran
        )
        assert files_in(folder) == before


def test_a_locked_library_says_so_and_takes_the_move_later(store, ledger, open_store):
    store.database.run("PRAGMA busy_timeout = 0")
    with open_store().database.transaction(), pytest.raises(StorageError, match="locked"):
        ledger.submit(RESEARCH)
    ledger.submit(RESEARCH)
    assert len(ledger.moves) == 1


def _foreign(path):
    path.unlink()
    alter(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        pytest.param(lambda path: path.write_bytes(b"rubble" * 999), "is damaged", id="overwritten"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged", id="cut short"),
        pytest.param(lambda path: path.write_bytes(b""), "is damaged", id="emptied"),
        pytest.param(lambda path: alter(path, "PRAGMA user_version = 99"), "newer version", id="newer"),
        pytest.param(_foreign, "not an Orion Companion library", id="foreign"),
    ],
)
def test_a_library_that_cannot_be_opened_says_why_and_is_left_as_it_is(
    store, ledger, open_store, home, spoil, cause
):
    path = library_path(home)
    backups.rotate(path)
    store.database.close()
    spoil(path)
    before = path.read_bytes(), files_in(home / "backups")
    with pytest.raises(StorageError, match=cause) as caught:
        open_store()
    assert str(path) in str(caught.value)
    assert run("backup", home=home).status == 2
    assert (path.read_bytes(), files_in(home / "backups")) == before


def test_damage_deep_in_the_file_never_pushes_a_good_backup_out(store, ledger, home):
    path = library_path(home)
    backups.rotate(path)
    store.database.close()
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    before = files_in(home / "backups")
    with pytest.raises(StorageError, match="is damaged"):
        backups.rotate(path)
    assert files_in(home / "backups") == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET entry = 'rubble'",
        "UPDATE entries SET entry = replace(entry, '#1', '#2')",
        "UPDATE entries SET entry = replace(entry, '#1', '#4')",
        "DELETE FROM entries",
        "UPDATE games SET opening = '{}'",
    ],
)
def test_a_damaged_game_says_so_and_the_others_still_open(store, ledger, open_store, home, statement):
    ledger.submit(RESEARCH)
    alter(library_path(home), statement)
    other = open_store()
    good = other.add(load_record(GAMES / "evening.game.json"))
    with pytest.raises(StorageError, match="is damaged"):
        other.open(ledger.id)
    assert open_store().open(good.id).position.phase == "over"


def test_an_sqlite_without_returning_is_named_and_not_taken_for_damage(open_store, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"needs 3\.35 or newer"):
        open_store()
