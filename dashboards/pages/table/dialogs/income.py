"""When the cardboard's income differs. The fix goes in before the round's start, so mobilisation follows."""

from functools import partial

from companion.formats.record import plain
from companion.game.amendment import Amendment
from companion.game.round_start import corrected_briefing, income_correction, round_opening
from companion.rules.amounts import RESOURCES, Amounts, Resource
from dashboards.pages.table.dialogs.amend import amend_or_preview
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceForm
from dashboards.parts.marks import player_name
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import chips, group, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint
from dashboards.ui.screen import Dialog, DialogView


def _card_dialog(table: Table, kept: int, card_id: str) -> Dialog:
    card = table.game.setup.cards[card_id]
    form = PieceForm("card", plain(card))

    def save() -> None:
        fixed = form.piece(table.words)
        play = table.redefinition(("card", card_id), fixed)
        amend_or_preview(
            table,
            Amendment(kept, 0, play.moves, play.pieces),
            table.catalogue_entry(("card", card_id), fixed),
        )

    return lambda ui: DialogView(
        card.name,
        form.draw(ui),
        ui.button("describe.save", ui.words("control.save"), save, "primary", commits=True),
        tall=True,
    )


class IncomeFix:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seat = table.role.seat or 0
        self._more: dict[str, int] = {}

    def __call__(self, ui: Frame) -> DialogView:
        words, table = ui.words, self._table
        title, opening = words("briefing.differs"), round_opening(table.game.steps)
        if not table.role.keeps_score:
            offer = take_over_button(
                ui, table, "income.take-over", words("seat.take_over"), "primary", then=self
            )
            return DialogView(title, h("p", words("seat.needs_keeper")), offer)
        if opening is None or not opening.number:
            return DialogView(title, hint(words("income.too_late")))
        kept = opening.number - 1
        before = table.game.position_at(kept)
        income = corrected_briefing(table.game.steps, opening)[self._seat].income
        players = {seat: player_name(player) for seat, player in enumerate(before.setup.players)}
        rows = [
            stepper(
                ui,
                f"income.{resource}",
                words(f"quantity.{resource}"),
                income[resource] + self._more.get(resource, 0),
                partial(self._set, resource, income),
                symbol=resource,
            )
            for resource in RESOURCES
        ]
        cards = [
            ui.button(
                f"income.card.{card}",
                piece_face(words, before.setup.cards[card]),
                partial(self._fix_card, kept, card),
                "option",
            )
            for card in dict.fromkeys(before.boards[self._seat].built)
        ]
        save = ui.button(
            "income.save", words("income.save"), partial(self._save, kept), "primary", commits=True
        )
        body = [
            chips(ui, "income.seat", players, self._seat, self._pick),
            group(words("income.this_round"), rows, save),
            group(words("income.by_card"), h(".options.cards", cards)) if cards else None,
        ]
        return DialogView(title, body, tall=True)

    def _pick(self, seat: int) -> None:
        self._seat, self._more = seat, {}

    def _set(self, resource: Resource, income: Amounts, value: int) -> None:
        self._more[resource] = value - income[resource]

    def _fix_card(self, kept: int, card: str) -> None:
        self._table.push(_card_dialog(self._table, kept, card))

    def _save(self, kept: int) -> None:
        table = self._table
        fix = income_correction(table.game.position_at(kept), self._seat, Amounts(**self._more))
        if fix is None:
            table.tell(table.words("income.needs_card"))
        elif fix.change:
            amend_or_preview(table, Amendment(kept, inserted=(fix,)))
        else:
            table.close()
