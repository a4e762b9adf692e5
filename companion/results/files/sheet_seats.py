"""Reads the rows of one game in a sheet of results."""

import re
from collections.abc import Sequence

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import Cell, Line, Slip, folded
from companion.results.files.fields import name_of, text_of
from companion.results.plays import Points, SeatResult, decided, placed
from companion.rules.setup import LONGEST_NAME, name_key

PARTS = ("vp", "loyalty", "card_vp")
LARGEST_PART = 999
_UNKNOWN = frozenset({"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "none", "nan"})
_YES = frozenset(
    {"1", "y", "yes", "true", "x", "w", "win", "won", "winner", "a", "ano", "pravda", "vitez", "vyhra"}
)
_NO = frozenset({"0", "n", "no", "false", "l", "loss", "lost", "ne", "nepravda", "prohra"})
_ACCOUNTING = re.compile(r"\(([\d.,]+)\)|([\d.,]+) ?[-−]")  # number formats show -3 as (3) or 3-
_TICKS = tuple("*✓✔✅☑★🏆")


def is_blank(cell: Cell) -> bool:
    return cell.text.casefold() in _UNKNOWN


def read_seats(lines: Sequence[Line]) -> tuple[tuple[SeatResult, ...], list[Slip]]:
    slips: list[Slip] = []
    names = [name_key(name_of(line["player"].text)) for line in lines]
    winners = _winners(lines, names, slips)
    seats = []
    for index, line in enumerate(lines):
        player = line["player"]
        if not names[index] or name_key(text_of(player.text)) != names[index]:
            slips.append(player.slip("error.record.name_length", most=LONGEST_NAME))
        elif names[index] in names[:index]:
            slips.append(player.slip("plays.reason.same_player"))
        seat = SeatResult(
            name_of(player.text),
            total=_total(line["total"], slips),
            vp=_part(line["vp"], slips),
            loyalty=_part(line["loyalty"], slips),
            card_vp=_part(line["card_vp"], slips),
            resources=_part(line["resources"], slips),
            winner=index in (winners or ()),
            civilization=None if is_blank(line["civilization"]) else text_of(line["civilization"].text),
        )
        if None not in (seat.total, seat.sum_of_parts) and seat.total != seat.sum_of_parts:
            slips.append(line["total"].slip("plays.reason.sum", sum=seat.sum_of_parts))
        seats.append(seat)
    return decided(seats) if winners is None else placed(seats), slips


def _number(cell: Cell) -> Points | None:
    negative = _ACCOUNTING.fullmatch(cell.text)
    return parse_score(f"-{negative[1] or negative[2]}" if negative else cell.text)


def _total(cell: Cell, slips: list[Slip]) -> Points | None:
    total = _number(cell)
    if total is None and not is_blank(cell):
        slips.append(cell.slip("plays.reason.number"))
    return total


def _part(cell: Cell, slips: list[Slip]) -> int | None:
    number = _number(cell)
    if isinstance(number, int) and abs(number) <= LARGEST_PART:
        return number
    if not is_blank(cell):
        slips.append(cell.slip("plays.reason.whole_number", most=LARGEST_PART))
    return None


def _winners(lines: Sequence[Line], names: list[str], slips: list[Slip]) -> set[int] | None:
    """The seats that are marked or named, or `None` if the column says nothing of this game."""
    if all(is_blank(line["winner"]) for line in lines):
        return None
    winners = set()
    for index, line in enumerate(lines):
        cell = line["winner"]
        answer = folded(cell.text) if cell.whole_number is None else str(cell.whole_number)
        named = name_key(text_of(cell.text))
        if is_blank(cell):
            continue
        if named in names:
            winners.add(names.index(named))
        elif answer in _YES or cell.text.startswith(_TICKS):
            winners.add(index)
        elif answer not in _NO:
            slips.append(cell.slip("plays.reason.winner"))
    return winners
