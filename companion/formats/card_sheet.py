"""Cards as the rows of a spreadsheet."""

import json
import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from companion.errors import InvalidRecord
from companion.formats.box_file import MEGABYTES, require_few_enough, without_defaults
from companion.formats.json_text import MEGABYTE, parse_json
from companion.formats.notation.amounts import read_amounts, write_amounts
from companion.formats.notation.reading import ABILITY_FIELDS, Fields, read_abilities
from companion.formats.notation.scanner import Mistyped, Scanner, making_sense, within
from companion.formats.notation.vocabulary import COLOUR_OR_LETTER, NONE_WORDS, QUANTITY_WORDS
from companion.formats.notation.writing import write_abilities
from companion.formats.spreadsheets import (
    Cell,
    CellValue,
    HeadedRows,
    Line,
    SheetSlips,
    Slip,
    folded,
    read_table,
)
from companion.formats.validation import convert, quoted
from companion.rules.amounts import LARGEST
from companion.rules.definitions import Card, Learnt

COLUMNS = {
    "name": ("card", "card name", "title", "structure", "název", "název karty", "jméno", "karta", "zařízení"),
    "colour": ("color", "barva"),
    "cost": ("price", "costs", "build cost", "cena", "náklady"),
    "income": ("příjem", "výnos"),
    "transform": (
        "transform reward",
        "exploit",
        "exploit reward",
        "transformace",
        "transformovat",
        "odměna za transformaci",
    ),
    "vp": ("points", "victory points", "printed points", "VB", "body", "vítězné body", "vytištěné body"),
    "min_loyalty": (
        *(f"{least} {what}" for least in ("min", "minimum", "lowest") for what in ("loyalty", "morale")),
        *(f"{least} loajalita" for least in ("min", "minimální", "nejnižší")),
        "loyalty",
        "morale",
        "loajalita",
    ),
    "copies": (
        "count",
        "quantity",
        "qty",
        "počet",
        "počet kusů",
        "počet kopií",
        "kopie",
        "kusy",
        "kusů",
        "ks",
    ),
    "ability": ("abilities", "effect", "schopnost", "schopnosti", "efekt"),
    "text": ("note", "notes", "poznámka", "poznámky"),
    "learnt": ("learned", "odpozorováno"),
}
_DASHES = ("-", "–", "—", "−", "n/a")  # typed for "this card has none"
_TOTALS = ("total", "totals", "sum", "grandtotal", "celkem", "soucet", "suma")
_SUMMABLE = {"name", "vp", "min_loyalty", "copies"}
_EXPONENT = re.compile(r"[+-]?\d(\.\d{1,15})?E\+\d\d", re.IGNORECASE)  # a column formatted as scientific


class CardSheet(NamedTuple):
    cards: tuple[Card, ...]
    fields: frozenset[str]  # those that the sheet has a column for
    remarks: tuple[Slip, ...]  # about what was left unread


def _number(least: int, unit: str | None, cell: Cell) -> int | None:
    if cell.whole_number is not None:
        return within(cell.whole_number, least)
    if _EXPONENT.fullmatch(cell.text) and float(cell.text).is_integer():
        return within(int(float(cell.text)), least)
    scanner = Scanner(cell.text)
    if scanner.word(NONE_WORDS) and scanner.done:
        return None
    scanner.place = 0
    number = None if isinstance(cell.value, date) else scanner.number(least)
    if number is None or scanner.word(QUANTITY_WORDS) != unit or not scanner.done:
        raise Mistyped("notation.expected.number", found=quoted(cell.text))
    return number


def _colour(cell: Cell) -> str | None:
    scanner = Scanner(cell.text)
    colour = None if scanner.word(NONE_WORDS) else scanner.need_word(COLOUR_OR_LETTER, "colour")
    scanner.need_end("colour")
    return colour


def _learnt(cell: Cell) -> tuple[Learnt, ...]:
    """The cell holds the JSON of a box file's `learnt`."""
    return convert({"name": "", "learnt": parse_json(cell.text.encode(), MEGABYTES)}, Card).learnt


_READERS: dict[str, Callable[[Cell], object]] = {
    "colour": _colour,
    "learnt": _learnt,
    **dict.fromkeys(
        ("cost", "income", "transform"),
        lambda cell: read_amounts("0" if cell.whole_number == 0 else cell.text),
    ),
    "vp": partial(_number, -LARGEST, "vp"),
    "min_loyalty": partial(_number, -LARGEST, "loyalty"),
    "copies": partial(_number, 0, None),
}


def _fields_in(key: str, cell: Cell) -> Fields:
    if key in ("name", "text"):
        return {key: cell.text}
    if cell.text.casefold() in _DASHES:
        return {}
    if key == "ability":
        return read_abilities(cell.text)
    return {} if (value := _READERS[key](cell)) is None else {key: value}


def _card(line: Line, slips: list[Slip]) -> Card:
    fields: Fields = {"name": ""}
    if not line["name"].text and line["colour"].text.casefold() in ("", *_DASHES):  # a stray cell, or a sum
        slips.append(line["name"].slip("notation.no_name"))
    for key, cell in line.cells.items():
        try:
            with making_sense():
                Card(**(fields | (found := _fields_in(key, cell))))
            fields |= found
        except Mistyped as mistake:
            slips.append(mistake.in_cell(cell))
        except InvalidRecord as fault:
            slips.append(cell.slip("notation.bad_learnt", cause=fault))
    return Card(**fields)


def _is_no_card(line: Line) -> bool:
    """A row of totals, or the fence around a table that was copied from a chat."""
    name = line["name"].text
    return line.cells.keys() <= _SUMMABLE and (folded(name) in _TOTALS or name == "```")


def _remarks(table: HeadedRows) -> tuple[Slip, ...]:
    rows = (line["name"].slip("notation.row_skipped") for line in table.lines if _is_no_card(line))
    columns = (Slip(slip.row, slip.column, slip.text, "notation.column_skipped") for slip in table.unknown)
    return (
        *columns,
        *rows,
        *table.unsaved,
        *(Slip(None, None, name, "notation.sheet_skipped") for name in table.other_sheets),
    )


def read_cards(data: bytes) -> CardSheet:
    """Raises every slip at once. A column that is nothing like ours is the user's own, and is skipped."""
    table = read_table(data, COLUMNS, required=("name",))
    require_few_enough(len(table.lines))
    if sum(len(cell.text) for line in table.lines for cell in line.cells.values()) > MEGABYTES * MEGABYTE:
        raise InvalidRecord("too_large", {"limit": MEGABYTES})  # a workbook is packed
    slips = [*(slip for slip in table.unknown if slip.nearest), *table.repeated, *table.missing]
    if (
        "learnt" in table.letters and "ability" not in table.letters
    ):  # it would mark guesses that aren't there
        slips.append(Slip(table.header_row, None, "ability", "spreadsheet.missing_column"))
    if table.missing:
        raise SheetSlips(slips)
    cards = tuple(_card(line, slips) for line in table.lines if not _is_no_card(line))
    if slips:
        raise SheetSlips(slips)
    fields = {*table.letters, *(ABILITY_FIELDS if "ability" in table.letters else ())} - {"ability"}
    return CardSheet(cards, frozenset(fields), _remarks(table))


def card_rows(cards: Sequence[Card]) -> list[list[CellValue]]:
    """With the header first. The last column, `learnt`, is there only if something was."""
    rows: list[list[CellValue]] = [[*COLUMNS]]
    rows += (
        [
            card.name,
            card.colour or (None if card.name else "none"),  # a row with neither would be a slip
            write_amounts(card.cost) if card.cost else None,
            write_amounts(card.income) if card.income else None,
            None if card.transform is None else write_amounts(card.transform),
            card.vp or None,
            card.min_loyalty,
            card.copies,
            write_abilities(card) or None,
            card.text or None,
            json.dumps(without_defaults(card.learnt)) if card.learnt else None,
        ]
        for card in cards
    )
    return rows if any(card.learnt for card in cards) else [row[:-1] for row in rows]
