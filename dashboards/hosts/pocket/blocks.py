"""Finds what has changed in the library's files, so that the browser stores only that.

SQLite works on files in memory. The browser keeps them in blocks, and stores a turn's blocks all or none.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

BLOCK_BYTES = 4096  # SQLite's page


class Block(NamedTuple):
    file: str  # within the library's folder
    offset: int
    data: bytes


class Changes(NamedTuple):
    files: list[tuple[str, int, float]]  # every one, with its size and when it was written
    blocks: list[Block]


class _Seen(NamedTuple):
    stamp: tuple[int, int, int]
    data: bytes


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


class BlockWatcher:
    def __init__(self, library: Path) -> None:
        """The files as they are now count as stored."""
        self._library = library
        self._seen = {name: _Seen(_stamp(path), path.read_bytes()) for name, path in self._files().items()}

    def _files(self) -> dict[str, Path]:
        folder = self._library.parent
        return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.sqlite3")}

    def _fold_in_log(self) -> bool:
        """Makes the library's file whole by itself. Returns whether there was anything to add to it."""
        log = self._library.with_name(f"{self._library.name}-wal")
        if not (log.exists() and log.stat().st_size):
            return False
        with closing(sqlite3.connect(self._library, timeout=0)) as connection:
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise RuntimeError("A transaction was left open, so the library can't be stored.")
        return True

    def changes(self) -> Changes | None:
        """Since it was last asked."""
        was_written, before, blocks = self._fold_in_log(), self._seen, []
        self._seen = {}
        for name, path in self._files().items():
            old, stamp = before.get(name), _stamp(path)
            # Two writes within a tick of the clock leave the same stamp.
            if old is not None and old.stamp == stamp and not (was_written and path == self._library):
                self._seen[name] = old
                continue
            data, old_data = path.read_bytes(), old.data if old else b""
            self._seen[name] = _Seen(stamp, data)
            for offset in range(0, len(data), BLOCK_BYTES):
                if (block := data[offset : offset + BLOCK_BYTES]) != old_data[offset : offset + BLOCK_BYTES]:
                    blocks.append(Block(name, offset, block))
        if not blocks and _sizes(before) == _sizes(self._seen):
            return None
        files = [(name, len(seen.data), seen.stamp[2] / 1e9) for name, seen in self._seen.items()]
        return Changes(files, blocks)


def _sizes(files: dict[str, _Seen]) -> dict[str, int]:
    return {name: len(seen.data) for name, seen in files.items()}
