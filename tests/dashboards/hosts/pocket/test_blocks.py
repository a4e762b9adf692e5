from contextlib import closing

import pytest

from companion.formats.record import record_from
from companion.game.entries import Play
from companion.library.backups import rotate
from companion.library.database import library_path
from companion.library.store import Store
from companion.rules.moves import Research
from dashboards.hosts.pocket.blocks import BlockWatcher
from tests.dashboards.small_game import small_game


@pytest.fixture
def watched(tmp_path):
    watcher, store = BlockWatcher(library_path(tmp_path / "memory")), Store(tmp_path / "memory")
    with closing(store.database):
        yield watcher, store


def store_changes(changes, folder):
    for name, size, _ in changes.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
        with (folder / name).open("r+b") as file:
            file.truncate(size)
            for block in (block for block in changes.blocks if block.file == name):
                file.seek(block.offset)
                file.write(block.data)


def test_the_blocks_alone_make_the_library_again_after_every_move(watched, tmp_path):
    watcher, store = watched
    game = store.add(record_from(small_game(cubes=9)))
    store_changes(whole := watcher.changes(), tmp_path / "stored")
    for number in range(1, 7):
        game.submit(Play((Research(game.setup.names[game.position.turn]),)))
        store_changes(changes := watcher.changes(), tmp_path / "stored")
        assert len(changes.blocks) < len(whole.blocks) / 3
        assert watcher.changes() is None
        (copy := tmp_path / f"copy-{number}").mkdir()
        library_path(copy).write_bytes(library_path(tmp_path / "stored").read_bytes())
        with closing((again := Store(copy)).database):
            assert len(again.open(game.id).moves) == number


def test_a_backup_is_stored_too_until_it_is_removed(watched):
    watcher, store = watched
    watcher.changes()
    rotate(store.database.path)
    (backup,) = {block.file for block in watcher.changes().blocks}
    (store.database.path.parent / backup).unlink()
    assert [name for name, _, _ in watcher.changes().files] == ["library.sqlite3"]
