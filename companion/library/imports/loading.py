"""Loads a file that is to be imported. Only an export of a library may pass the usual limit."""

from pathlib import Path

from companion.formats.json_text import MEGABYTE, opened, read_bytes
from companion.formats.spreadsheets.archives import MEGABYTES, require_bearable
from companion.library import library_file


def load_import(path: Path) -> bytes:
    data = read_bytes(path, MEGABYTES)
    if len(data) <= MEGABYTES * MEGABYTE or not library_file.is_library_file(data):
        return data
    if not path.is_file():  # a pipe can't be read twice
        require_bearable(len(data))
    del data
    with opened(path) as file:
        library_file.check_outline(file, size := path.stat().st_size)
        file.seek(0)
        return file.read(size)
