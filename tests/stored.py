"""Looks into a library's file, and damages it."""

import json
import sqlite3
from contextlib import closing

from companion.library.exporting import export_library


def contents_of(store):
    """All that an export holds, and every player."""
    export = json.loads(export_library(store).data)
    for game in export["games"]:
        del game["digest"]  # only a game that is unchanged has one
    for result in export["results"]:
        result["play"]["other_keys"].sort()
    return export, sorted(name for (name,) in store.database.run("SELECT name FROM players"))


def zero_page(path, *, holding=None, table=None):
    """The first page that has those bytes, or that table's root. The library must be closed."""
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        root = connection.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
    data = bytearray(path.read_bytes())
    start = (root[0] if table else data.index(holding) // size) * size
    data[start : start + size] = bytes(size)
    path.write_bytes(data)
