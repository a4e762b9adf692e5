"""Bringing the numbers in line with the cardboard."""

from collections.abc import Sequence
from functools import partial

from companion.game.entries import Play
from companion.rules.amounts import QUANTITIES, Amounts, Quantity
from companion.rules.events import ManualEffect
from companion.rules.moves import Adjust, Move, Set
from companion.rules.ranges import range_of
from companion.wording.names import piece_name
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.controls import stepper
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h, hint

_NEARBY = 15
_Changes = list[dict[Quantity, int]]  # by seat


def track_dialog(table: Table, seat: int, quantity: Quantity) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, position = ui.words, table.position
        board = position.boards[seat]
        value = board.holds[quantity]
        lowest, highest = range_of(position.setup.rules, quantity)
        first = value - _NEARBY // 2 if highest is None else min(value - _NEARBY // 2, highest - _NEARBY + 1)
        first = first if lowest is None else max(first, lowest)
        last = first + _NEARBY - 1 if highest is None else min(highest, first + _NEARBY - 1)

        def set_to(number: int) -> None:
            if number == value:
                table.close()
            else:
                table.submit(Play((Set(board.name, {quantity: number}),)))

        numbers = (
            ui.button(f"track.{n}", n, partial(set_to, n), "chip", pressed=n == value, commits=True)
            for n in range(first, last + 1)
        )
        return DialogView(
            f"{board.name}: {words(f'quantity.{quantity}')}",
            [hint(words("match.track_hint")), h(".numbers", numbers)],
            ui.button("track.match", words("match.title"), lambda: table.open(MatchDialog(table))),
        )

    return draw


class MatchDialog:
    """Every player's numbers at once. They are facts, so two devices that give the same one agree.

    With `manual` effects it shows what has to be done by hand, and the changes are what the effects did.
    """

    def __init__(self, table: Table, manual: Sequence[ManualEffect] = ()) -> None:
        self._table, self._manual = table, manual
        none: _Changes = [{} for _ in table.setup.players]
        self._draft = table.draft(f"{'manual' if manual else 'match'}.{table.position.round}", none, _Changes)

    def __call__(self, ui: Frame) -> DialogView:
        words, table = ui.words, self._table
        setup = table.position.setup
        effects = [
            h(
                "p.warning",
                h("strong", h("bdi", piece_name(words, setup.of(effect.piece[0])[effect.piece[1]])), ": "),
                effect.text,
                data_id="manual",
            )
            for effect in self._manual
            if effect.piece[1] in setup.of(effect.piece[0])
        ]
        seats = [seat for seat in range(len(setup.players)) if table.role.moves_for(seat)]
        body: list[Content] = [
            effects,
            hint(words("match.hint")),
            h(".columns", (self._player(ui, seat) for seat in seats)),
        ]
        label = words("control.save" if self._moves() else "control.done")
        save = ui.button("match.save", label, self._save, "primary", commits=True, shortcut="Enter")
        return DialogView(
            words("match.manual" if effects else "match.title"),
            body,
            save,
            wide=len(seats) > 1,
            draft=self._draft,
        )

    @property
    def _quantities(self) -> list[Quantity]:
        return [each for each in QUANTITIES if each != "actions" or not self._table.position.by_rounds]

    def _player(self, ui: Frame, seat: int) -> Content:
        position, changes = self._table.position, self._draft.values[seat]
        holds = position.boards[seat].holds

        def set_to(quantity: Quantity, value: int) -> None:
            changes[quantity] = value - holds[quantity] if self._manual else value
            if value == holds[quantity]:
                del changes[quantity]

        rows = []
        for quantity in self._quantities:
            least, most = range_of(position.setup.rules, quantity)
            label, now = ui.words(f"quantity.{quantity}"), holds[quantity]
            value = now + changes.get(quantity, 0) if self._manual else changes.get(quantity, now)
            row = stepper(
                ui,
                f"match.{seat}.{quantity}",
                label,
                value,
                partial(set_to, quantity),
                least=least,
                most=most,
                symbol=quantity,
            )
            rows.append(h(".changed" if quantity in changes else "div", row))
        return h("fieldset", h("legend", player_name(position.setup.players[seat])), rows)

    def _moves(self) -> tuple[Move, ...]:
        shown = self._quantities
        changes = [
            {each: entered[each] for each in entered if each in shown} for entered in self._draft.values
        ]
        return tuple(
            Adjust(name, Amounts(**entered)) if self._manual else Set(name, dict(entered))
            for seat, (name, entered) in enumerate(zip(self._table.setup.names, changes, strict=True))
            if entered and self._table.role.moves_for(seat)
        )

    def _save(self) -> None:
        if moves := self._moves():
            self._table.submit(Play(moves), Extras(drafts=(self._draft,)))
        else:
            self._table.close()
