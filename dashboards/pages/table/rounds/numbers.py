"""Stating any of one player's numbers for a round, and adding up card points on a tally pad."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from companion.rules.amounts import LARGEST, RESOURCES, Quantity
from companion.rules.moves import Set
from companion.rules.position import Board, Position
from companion.rules.ranges import range_of
from companion.wording.words import Words
from dashboards.pages.table.rounds.stating import end_of_round, state
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.ui.controls import stepper
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.drafts import Draft
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

Number = Literal[Quantity, "card_vp"]
Entered = dict[Number, int]
_ALL: tuple[Number, ...] = ("vp", "loyalty", "card_vp", *RESOURCES)
_TALLY = (*range(1, 13), 15, 20, -1)


def number_name(words: Words, number: Number) -> str:
    return words("score_pad.card_vp" if number == "card_vp" else f"quantity.{number}")


def stated(board: Board, number: Number) -> int | None:
    if number not in board.stated:
        return None
    return board.card_vp if number == "card_vp" else board.holds[number]


def statement(player: str, entered: Mapping[Number, int]) -> Set:
    holds: dict[Quantity, int] = {number: value for number, value in entered.items() if number != "card_vp"}
    return Set(player, holds, card_vp=entered.get("card_vp"))


def number_stepper(
    ui: Frame, key: str, position: Position, seat: int, number: Number, entered: Entered, shown: int | None
) -> Node:
    """It shows `shown` until something is entered."""
    least, most = (None, None) if number == "card_vp" else range_of(position.setup.rules, number)
    board = position.boards[seat]
    return stepper(
        ui,
        key,
        number_name(ui.words, number),
        entered.get(number, shown),
        partial(entered.__setitem__, number),
        least=least,
        most=most,
        symbol="hand" if number == "card_vp" else number,
        cleared=partial(entered.pop, number, None) if shown is None else None,
        start=(board.card_vp or 0) if number == "card_vp" else board.holds[number],
        is_sum=number == "card_vp",
    )


def _tally_dialog(table: Table, player: str, take: Callable[[int], None]) -> Dialog:
    draft: Draft[list[int]] = table.draft(f"tally.{player}", [], list[int])

    def done() -> None:
        take(max(-LARGEST, min(LARGEST, sum(draft.values))))
        draft.mark_saved()
        table.back()

    def draw(ui: Frame) -> DialogView:
        words, parts = ui.words, draft.values
        keys = (ui.button(f"tally.{n}", f"{n:+}", partial(parts.append, n), "chip") for n in _TALLY)
        sum_so_far = (
            f"{' '.join(f'{n:+}' for n in parts).lstrip('+')} = {sum(parts)}"
            if parts
            else words("tally.hint")
        )
        footer = [
            ui.button("tally.back", words("tally.back"), lambda: parts.__delitem__(slice(-1, None))),
            ui.button("tally.done", words("tally.done", points=sum(parts)), done, "primary"),
        ]
        body = [h("p.tally", sum_so_far, role="status", data_id="tally.sum"), h(".numbers", keys)]
        return DialogView(f"{player}: {number_name(words, 'card_vp')}", body, footer, draft=draft)

    return draw


def number_rows(
    ui: Frame,
    table: Table,
    key: str,
    position: Position,
    seat: int,
    numbers: Sequence[Number],
    entered: Entered,
) -> Content:
    """Blank where nothing was stated this round."""
    board, rows = position.boards[seat], []

    def tally() -> None:
        table.push(_tally_dialog(table, board.name, partial(entered.__setitem__, "card_vp")))

    for number in numbers:
        rows.append(
            number_stepper(ui, f"{key}.{number}", position, seat, number, entered, stated(board, number))
        )
        if number == "card_vp":
            rows.append(ui.button(f"{key}.tally", ui.words("tally.open"), tally, "quiet.tally-key"))
    return rows


class NumbersDialog:
    def __init__(self, table: Table, round_number: int, seat: int) -> None:
        self._table, self._round, self._seat = table, round_number, seat
        nothing: Entered = {}
        self._draft = table.draft(f"numbers.{round_number}.{seat}", nothing, Entered)

    def __call__(self, ui: Frame) -> DialogView:
        words, table, position = ui.words, self._table, end_of_round(self._table, self._round)
        rows = number_rows(ui, table, "numbers", position, self._seat, _ALL, self._draft.values)
        save = ui.button(
            "numbers.save", words("control.save"), self._save, "primary", commits=True, shortcut="Enter"
        )
        title = f"{position.boards[self._seat].name}: {words('rounds.round', round=self._round)}"
        return DialogView(title, [hint(words("rounds.numbers_hint")), rows], save, draft=self._draft)

    def _save(self) -> None:
        table, entered = self._table, self._draft.values
        sets = [statement(table.setup.names[self._seat], entered)] if entered else []
        state(table, self._round, sets, Extras(drafts=(self._draft,)), table.back)
