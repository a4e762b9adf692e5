import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from companion import Adjust, Amounts, StorageError
from companion.formats.record import record_from
from companion.game.entries import Play
from companion.library import backups, schema
from companion.library.database import Database, library_path
from tests.command_line import run, run_python
from tests.tabletop import record_of

POINT = Play((Adjust("Ada", Amounts(vp=1)),))
NEXT_VERSION = len(schema.MIGRATIONS) + 1


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def kept(home, label=""):
    return sorted((home / "backups").glob(f"{label}*"))


@pytest.fixture
def backup(ledger, home, tmp_path):
    """Made by the command while the library is open, with a move still in the write-ahead log."""
    ledger.submit(POINT)
    path = tmp_path / "evening.sqlite3"
    assert run("backup", path, home=home) == (0, f"The library is backed up to {path}\n", "")
    return path


def test_rotation_keeps_the_newest_automatic_backups_and_every_other(ledger, home, monkeypatch):
    monkeypatch.setattr(backups, "AUTOMATIC_KEPT", 3)
    run("backup", home=home)
    states = []
    for _ in range(5):
        ledger.submit(POINT)
        backups.rotate(library_path(home))
        states.append(contents(library_path(home)))
    assert [contents(path) for path in kept(home, "automatic")] == states[-3:]
    assert len(kept(home, "manual")) == 1


def test_idle_days_add_no_backup(ledger, store, open_store, home):
    backups.rotate(library_path(home))
    first = kept(home)
    for _ in range(2):
        store.database.close()
        store = open_store()
        backups.rotate(library_path(home))
    assert kept(home) == first


def test_a_migration_is_preceded_by_a_backup_and_runs_once(ledger, open_store, home, monkeypatch):
    before = contents(library_path(home))
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE novelty (id)",)))
    assert open_store().database.run("SELECT * FROM novelty") == []
    assert open_store().open(ledger.id).record == ledger.record
    assert contents(library_path(home))[0] == NEXT_VERSION
    assert [contents(path) for path in kept(home)] == [before]


def test_a_migration_that_fails_half_way_changes_nothing(ledger, open_store, home, monkeypatch):
    before = contents(library_path(home))
    broken = ("CREATE TABLE novelty (id)", "UPDATE players SET name = id", "DROP TABLE missing")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, broken))
    with pytest.raises(StorageError, match="left as it is"):
        open_store()
    assert [contents(path) for path in (library_path(home), *kept(home))] == [before, before]


def test_without_a_backup_there_is_no_migration(ledger, open_store, home, monkeypatch):
    before = contents(library_path(home))
    (home / "backups").write_text("a file in the folder's place")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE novelty (id)",)))
    with pytest.raises(StorageError, match="backups"):
        open_store()
    assert contents(library_path(home)) == before


def test_a_backup_restored_on_a_new_machine_gives_the_same_library(
    backup, ledger, home, open_store, tmp_path
):
    new = tmp_path / "new" / "home"
    assert run("restore", backup, home=new).status == 0
    assert contents(library_path(new)) == contents(library_path(home)) == contents(backup)
    assert open_store(new).open(ledger.id).record == ledger.record


def test_a_restore_keeps_the_library_that_it_replaces(backup, open_store, tmp_path):
    new = tmp_path / "new"
    other = open_store(new)
    other.add(record_from(record_of("Cleo", "Dan")))
    other.database.close()
    before = contents(library_path(new))
    ran = run("restore", backup, home=new)
    (replaced,) = kept(new, "replaced")
    assert str(replaced) in ran.out
    assert (contents(replaced), contents(library_path(new))) == (before, contents(backup))


def test_a_restore_after_a_crash_keeps_the_last_moves_with_the_old_library(backup, ledger, home, tmp_path):
    ledger.submit(POINT)
    crashed = tmp_path / "crashed"
    shutil.copytree(home, crashed, ignore=shutil.ignore_patterns("*-shm"))
    assert run("restore", backup, home=crashed).status == 0
    assert contents(kept(crashed, "replaced")[0]) == contents(library_path(home))
    assert contents(library_path(crashed)) == contents(backup)


def test_a_restore_mends_a_damaged_library_and_keeps_its_bytes(backup, store, home):
    store.database.close()
    library_path(home).write_bytes(b"rubble" * 999)
    assert run("restore", backup, home=home).status == 0
    assert contents(library_path(home)) == contents(backup)
    assert [path.read_bytes() for path in kept(home, "replaced")] == [b"rubble" * 999]


def test_a_restore_is_refused_while_the_library_is_in_use(backup, ledger, home, open_store):
    ran = run_python("-m", "dashboards", "restore", backup, home=home)
    assert (ran.status, "is in use" in ran.err) == (2, True)
    ledger.submit(POINT)
    assert len(open_store().open(ledger.id).moves) == 2
    assert not [*kept(home), *home.glob(".*")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no library at"), (b"", "not an Orion"), (b"{}" * 99, "damaged")],
    ids=["missing", "empty", "text"],
)
def test_a_bad_backup_restores_nothing(ledger, store, home, tmp_path, data, cause):
    store.database.close()
    before, bad = library_path(home).read_bytes(), tmp_path / "bad"
    if data is not None:
        bad.write_bytes(data)
    ran = run("restore", bad, home=home)
    assert (ran.status, cause in ran.err, str(bad) in ran.err) == (2, True, True)
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_a_backup_replaces_no_file(backup, ledger, home):
    before = backup.read_bytes()
    ledger.submit(POINT)
    ran = run("backup", backup, home=home)
    assert (ran.status, "already exists" in ran.err, backup.read_bytes()) == (2, True, before)


def test_a_backup_to_a_folder_is_one_file_in_it(ledger, home, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    run("backup", stick, home=home)
    assert [contents(path) for path in list(stick.iterdir())] == [contents(library_path(home))]


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_name_that_the_disk_cannot_hold_is_an_error_in_words(ledger, home, tmp_path, command):
    ran = run(command, tmp_path / ("n" * 300), home=home)
    assert (ran.status, "n" * 300 in ran.err) == (2, True)


def test_backing_up_no_library_says_so_and_makes_none(home):
    ran = run("backup", home=home)
    assert (ran.status, "no library" in ran.err, home.exists()) == (2, True, False)


@pytest.mark.parametrize(
    "migration",
    [
        ("ALTER TABLE games ADD COLUMN shelf INTEGER NOT NULL DEFAULT 1 REFERENCES boxes",),
        (
            "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL)",
            "INSERT INTO people SELECT * FROM players",
            "DROP TABLE players",
            "ALTER TABLE people RENAME TO players",
        ),
    ],
)
def test_a_migration_may_change_tables_that_refer_to_each_other(ledger, open_store, monkeypatch, migration):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, migration))
    store = open_store()
    assert store.open(ledger.id).record == ledger.record
    assert store.database.run("PRAGMA foreign_keys") == [(1,)]


def test_a_migration_that_leaves_a_row_pointing_nowhere_changes_nothing(
    ledger, open_store, home, monkeypatch
):
    before = contents(library_path(home))
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM players",)))
    with pytest.raises(StorageError, match="seats → players"):
        open_store()
    assert contents(library_path(home)) == before


def test_a_restored_library_opens_while_another_program_is_about_to_write(backup, tmp_path):
    path = library_path(tmp_path / "new")
    backups.restore(backup, path)
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        finishing = threading.Timer(0.3, other.execute, ["COMMIT"])
        finishing.start()
        try:
            with closing(Database(path)) as database:
                assert database.run("PRAGMA journal_mode") == [("wal",)]
        finally:
            finishing.join()
