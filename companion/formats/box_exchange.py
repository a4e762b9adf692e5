"""Any file that a box goes out as or comes in from: a card sheet or a box file."""

import json
from typing import Literal, NamedTuple, get_args

from companion.errors import InvalidRecord
from companion.formats.box_file import MEGABYTES, BoxContents, read_box, write_box
from companion.formats.card_sheet import card_rows, read_cards
from companion.formats.json_text import MEGABYTE
from companion.formats.spreadsheets import Slip, write_csv, write_xlsx

FileType = Literal["xlsx", "csv", "json"]
FILE_TYPES: tuple[FileType, ...] = get_args(FileType)


class Delivery(NamedTuple):
    contents: BoxContents
    fields: frozenset[str] | None = None  # the only ones that it speaks of, if it is a sheet
    remarks: tuple[Slip, ...] = ()


def read_delivery(data: bytes) -> Delivery:
    if len(data) > MEGABYTES * MEGABYTE:
        raise InvalidRecord("too_large", {"limit": MEGABYTES})
    start = "".join(data[:1024].decode(json.detect_encoding(data), "ignore").lstrip("\ufeff").split())
    if start.startswith(("{", "[{", "[]")) or '{"format":' in start:
        return Delivery(read_box(data))
    sheet = read_cards(data)
    return Delivery(BoxContents(cards=sheet.cards), sheet.fields, sheet.remarks)


def write_as(file_type: FileType, contents: BoxContents, *, delimiter: str = ",") -> bytes:
    """A sheet holds only the cards. With none, it is the blank template."""
    if file_type == "json":
        return write_box(contents)
    rows = card_rows(contents.cards)
    return write_xlsx({"Cards": rows}) if file_type == "xlsx" else write_csv(rows, delimiter=delimiter)
