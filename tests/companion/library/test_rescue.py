"""Ordinary accidents: a damaged page, a wrong clock, a killed backup, a removed file."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from companion import Adjust, Amounts, Library
from companion.formats.record import record_from
from companion.game.entries import Play
from companion.library import backups
from companion.library.database import library_path
from companion.library.good_backups import good_backups
from companion.library.store import Store
from tests.command_line import run
from tests.past_games import SHEET, import_file, real_evening
from tests.samples import pieces_of
from tests.stored import zero_page

POINT = Play((Adjust("Ada", Amounts(vp=1)),))


@pytest.fixture
def filled(home):
    """Closed, with five games and two results. Gives the games' ids."""
    with closing((store := Store(home)).database):
        import_file(store, SHEET)
        records = (real_evening(60) | {"id": str(n), "title": f"Evening {n}"} for n in range(5))
        games = [store.add(record_from(each), pieces_of(each)) for each in records]
        games[0].submit(POINT)
        return [game.id for game in games]


def exported(home, tmp_path):
    ran = run("export", tmp_path / "export.json", home=home)
    assert run("import", tmp_path / "export.json", home=tmp_path / "other").status == 0
    return ran, json.loads(run("games", "--json", home=tmp_path / "other").out)


def test_an_export_has_all_but_the_game_on_a_zeroed_page_and_names_that(filled, home, tmp_path):
    zero_page(library_path(home), holding=b'"title":"Evening 2"')
    before = library_path(home).read_bytes()
    ran, games = exported(home, tmp_path)
    lost = set(filled) - {game["id"] for game in games}
    assert (ran.status, filled[2] in lost, len(games) >= 5, len(games) + len(lost)) == (2, True, True, 7)
    assert all(f"Game {each} (Ada, Běla, Cyril) is damaged" in ran.err for each in lost)
    assert library_path(home).read_bytes() == before


@pytest.mark.parametrize(
    ("table", "games", "said"),
    [
        ("players", 7, "names can't be read"),
        ("seats", 7, "names can't be read"),
        ("result_seats", 7, "names can't be read"),
        ("boxes", 7, "Part of a box"),
        ("pieces", 7, "Part of a box"),
        ("entries", 7, "only its moves up to the damage"),
        ("results", 5, "(Ada, Ben) is damaged"),
        ("games", 2, "(Ada, Běla, Cyril) is damaged"),
        ("summaries", 7, ""),
        ("games_listed", 7, ""),
    ],
)
def test_whichever_table_is_damaged_the_rest_is_exported(filled, home, tmp_path, table, games, said):
    zero_page(library_path(home), table=table)
    ran, listed = exported(home, tmp_path)
    assert (len(listed), said in ran.err, ran.status) == (games, True, 2 if said else 0)
    assert table != "players" or listed[0]["players"][0]["name"] == "Ada"


def test_a_backup_from_the_future_pushes_no_good_one_out(ledger, home, monkeypatch):
    monkeypatch.setattr(backups, "AUTOMATIC_KEPT", 3)
    library, folder = library_path(home), home / "backups"
    backups.rotate(library)
    (first,) = folder.iterdir()
    first.rename(folder / "automatic-29990101-000000-000000.sqlite3")
    ledger.submit(POINT)
    for _ in range(25):
        backups.rotate(library)
    future, latest = sorted(folder.iterdir())
    os.utime(future, (2**32, 2**32))
    assert [backup.path for backup in good_backups(library)] == [latest, future]
    for _ in range(3):
        ledger.submit(POINT)
        backups.rotate(library)
    assert {future, latest}.isdisjoint(folder.iterdir())


def test_what_a_killed_backup_left_is_removed_and_a_running_ones_is_not(ledger, home):
    (folder := home / "backups").mkdir()
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    stale = [f".a.sqlite3.{ended.pid}-0123abcd.part", ".a.sqlite3.0123abcd.part-journal"]
    spared = [f".a.sqlite3.{os.getpid()}-0123abcd.part", ".mine.part"]
    for name in (*stale, *spared):
        (folder / name).write_text("half")
    backups.rotate(library_path(home))
    assert sorted(path.name for path in folder.glob(".*")) == spared


def test_a_missing_library_is_noticed_until_its_backup_is_back(filled, home, monkeypatch):
    monkeypatch.setattr(backups, "AUTOMATIC_KEPT", 2)
    backups.rotate(library_path(home))
    library_path(home).unlink()
    assert "The library was missing" in run("games", home=home).err
    with pytest.warns(UserWarning, match="was missing"):
        Library(home).close()
    with closing((store := Store(home)).database):
        for name in "abc":
            store.boxes.create(name)
            backups.rotate(library_path(home))
    (kept,) = (home / "backups").glob("missing-library-*")
    assert str(kept) in run("cards", "list", home=home).err
    run("restore", kept, home=home)
    ran = run("games", "--json", home=home)
    assert (len(json.loads(ran.out)), ran.err) == (7, "")


def test_a_damaged_or_empty_backup_is_not_offered(home, tmp_path):
    with closing((store := Store(home)).database):
        for data in ("", SHEET, SHEET + b"2026-03-21,Ada,2\n2026-03-21,Ben,1"):
            if data:
                import_file(store, data)
            backups.rotate(library_path(home))
    zero_page(max((home / "backups").iterdir()), table="results")
    assert [backup.games for backup in good_backups(library_path(home))] == [2]
