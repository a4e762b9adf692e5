"""A quick check of just the numbers that are in doubt."""

from functools import partial

from companion.box.edits import BoxEdit
from companion.errors import Stale
from companion.game.entries import Play
from companion.inference.showing import with_learnt
from companion.rules.amounts import PAYABLE, Quantity
from companion.rules.definitions import Learnt, Piece
from companion.rules.moves import Set
from companion.rules.position import PieceRef
from companion.rules.ranges import range_of
from dashboards.pages.table.dialogs.change_rows import Change
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.controls import stepper
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint


class CheckDialog:
    """Saving states every number that it shows. If they were right, the unseen abilities did nothing."""

    def __init__(self, table: Table) -> None:
        self._table, self._round = table, table.position.round
        none: list[Change] = [{} for _ in table.setup.players]
        self._draft = table.draft(f"check.{self._round}", none, list[Change])

    def _asked(self) -> dict[int, Change]:
        table, entered = self._table, self._draft.values
        if table.position.round != self._round or table.position.by_rounds:
            raise Stale("gone")
        numbers = {
            seat: {
                each: entered[seat].get(each, table.position.boards[seat].holds[each])
                for each in PAYABLE
                if each in table.doubts[seat].numbers or each in entered[seat]
            }
            for seat in table.own_seats
        }
        return {seat: asked for seat, asked in numbers.items() if asked}

    def _row(self, ui: Frame, seat: int, quantity: Quantity, value: int) -> Node:
        least, most = range_of(self._table.setup.rules, quantity)
        change, name = (
            partial(self._draft.values[seat].__setitem__, quantity),
            ui.words(f"quantity.{quantity}"),
        )
        return stepper(
            ui, f"check.{seat}.{quantity}", name, value, change, least=least, most=most, symbol=quantity
        )

    def __call__(self, ui: Frame) -> DialogView:
        words, asked = ui.words, self._asked()
        players = (
            h(
                "fieldset",
                h("legend", player_name(self._table.setup.players[seat])),
                (self._row(ui, seat, *pair) for pair in numbers.items()),
            )
            for seat, numbers in asked.items()
        )
        save = ui.button(
            "check.save",
            words("control.save" if self._draft.is_changed else "join.numbers_right"),
            self._save,
            "primary",
            commits=True,
            shortcut="Enter",
        )
        body = [hint(words("doubt.hint")), h(".columns", players)]
        return DialogView(words("doubt.title"), body, save, wide=len(asked) > 1, draft=self._draft)

    def _seen_to_do_nothing(self, seats: list[int]) -> list[BoxEdit]:
        table, learnt = self._table, dict[PieceRef, Piece]()
        for seat in seats:
            for ref, moment in sorted(table.doubts[seat].silent):
                present = (ref[0], table.present_version(*ref)[0])
                if ref[0] != "civilization":
                    learnt[present] = with_learnt(learnt.get(present) or table.studied(ref), Learnt(moment))
        return [table.box_edit(ref, table.studied(ref), piece) for ref, piece in learnt.items()]

    def _save(self) -> None:
        table, asked = self._table, self._asked()
        boards = table.position.boards
        if not asked:
            return table.close()
        right = [seat for seat in asked if all(boards[seat].holds[q] == n for q, n in asked[seat].items())]
        # The changed ones go last, so that a card can then be blamed for them.
        sets = tuple(
            Set(boards[seat].name, asked[seat]) for seat in sorted(asked, key=lambda seat: seat not in right)
        )
        table.submit(Play(sets), Extras(tuple(self._seen_to_do_nothing(right)), (self._draft,)))
        return None


def check_button(ui: Frame, table: Table) -> Node | None:
    if table.position.phase == "start":  # the cardboard may already show effects that are still to count
        return None
    if not (table.allows.corrections and any(table.doubts[seat].numbers for seat in table.own_seats)):
        return None
    return ui.button("check", ui.words("doubt.title"), lambda: table.open(CheckDialog(table)))
