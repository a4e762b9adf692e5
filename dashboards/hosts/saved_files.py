"""The files that a person can save, whichever host hands them over."""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from babel.numbers import get_decimal_symbol

from companion.analytics.outputs import play_result, report_xlsx, table_csv
from companion.analytics.tallies import TABLES, Tallies
from companion.formats.box_exchange import FILE_TYPES, write_as
from companion.formats.box_file import BoxContents
from companion.formats.record import write_record
from companion.library.boxes import Boxes, box_title
from companion.library.stored_ledger import StoredLedger
from companion.results.files import write_bgsplay
from companion.wording.words import Words
from dashboards.hosts.download_addresses import BLANK_BOX

_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json; charset=utf-8",
}
BYTES = "application/octet-stream"  # a browser adds nothing to its name, and Tornado doesn't gzip it


class SavedFile(NamedTuple):
    name: str
    data: bytes


def media_type_of(name: str) -> str:
    return _MEDIA_TYPES.get(name.rpartition(".")[2], BYTES)


def record_file(game: StoredLedger) -> SavedFile:
    return SavedFile(f"orion-{game.id}.game.json", write_record(game.record))


def box_file(boxes: Boxes, arguments: Mapping[str, str], words: Words) -> SavedFile | None:
    """A box or the blank sheet. It is None if the address names no such box or type of file."""
    file_type = next((each for each in FILE_TYPES if each == arguments.get("as")), None)
    box = arguments.get("box", "")
    if file_type is None or box not in (BLANK_BOX, *map(str, boxes.names())):
        return None
    contents, title = BoxContents(), words("box.template")
    if box != BLANK_BOX:
        catalogue = boxes.open(int(box))
        contents = BoxContents.of_box(catalogue.name, catalogue.pieces(), catalogue.rewards())
        title = box_title(words, contents.name)
    # Where numbers have a decimal comma, Excel splits a CSV file only at semicolons.
    delimiter = ";" if get_decimal_symbol(words.locale) == "," else ","
    name = f"{title}.{'box.json' if file_type == 'json' else file_type}"
    return SavedFile(name, write_as(file_type, contents, delimiter=delimiter))


def report_writers(words: Words, tallies: Tallies, game_id: str) -> dict[str, Callable[[], bytes]]:
    """For each of a report's files that needs no charts."""
    return {
        "report.xlsx": partial(report_xlsx, words, tallies),
        "result.bgsplay": lambda: write_bgsplay(play_result(tallies.steps, game_id), ended=datetime.now()),
        **{f"{name}.csv": partial(table_csv, tallies, name) for name in TABLES},
    }


def report_file_name(game_id: str, file: str) -> str:
    return f"orion-{game_id}-{file}"


def library_file_name(*, is_whole: bool) -> str:
    return f"orion-library-{date.today()}{'' if is_whole else '-incomplete'}.json"
