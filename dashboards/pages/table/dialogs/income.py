"""When the cardboard's income differs. The fix goes in before the round's start, so mobilisation follows."""

from dataclasses import dataclass, field
from functools import partial

from companion.errors import Stale
from companion.game.amendment import Amendment
from companion.game.round_start import corrected_briefing, income_correction, round_opening
from companion.game.steps import Step
from companion.rules.amounts import RESOURCES, Amounts, Resource
from dashboards.pages.table.dialogs.amend import amend_or_preview
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.parts.piece import piece_face
from dashboards.ui.controls import chips, group, stepper
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint


@dataclass
class IncomeDraft:
    seat: int
    more: dict[Resource, int] = field(default_factory=dict)  # than the companion gave


class IncomeDialog:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._draft = table.draft(f"income.{table.position.round}", IncomeDraft(table.role.seat or 0))
        self._round = table.position.round

    def __call__(self, ui: Frame) -> DialogView:
        words, table, seat = ui.words, self._table, self._draft.values.seat
        title, opening = words("briefing.differs"), round_opening(table.steps)
        if not table.role.keeps_score:
            offer = take_over_button(
                ui, table, "income.take-over", words("seat.take_over"), "primary", then=self
            )
            return DialogView(title, h("p", words("seat.needs_keeper")), offer)
        if opening is None or not opening.number or opening.position.round != self._round:
            return DialogView(title, hint(words("income.too_late")))
        kept = opening.number - 1
        before = table.position_at(kept)
        income = corrected_briefing(table.steps, opening)[seat].income
        players = dict(enumerate(map(player_name, before.setup.players)))
        rows = [
            stepper(
                ui,
                f"income.{resource}",
                words(f"quantity.{resource}"),
                income[resource] + self._draft.values.more.get(resource, 0),
                partial(self._set, resource, income),
                symbol=resource,
            )
            for resource in RESOURCES
        ]
        cards = [
            ui.button(
                f"income.card.{card}",
                piece_face(words, table.present_version("card", card)[1]),
                partial(describe, table, ("card", card), after=table.steps[kept]),
                "option",
            )
            for card in dict.fromkeys(before.boards[seat].built)
        ]
        save = ui.button(
            "income.save", words("income.save"), partial(self._save, opening), "primary", commits=True
        )
        body = [
            chips(ui, "income.seat", players, seat, self._pick),
            group(words("income.this_round"), rows, save),
            group(words("income.by_card"), h(".options.cards", cards)) if cards else None,
        ]
        return DialogView(title, body, tall=True, draft=self._draft)

    def _pick(self, seat: int) -> None:
        self._draft.base, self._draft.values = IncomeDraft(seat), IncomeDraft(seat)

    def _set(self, resource: Resource, income: Amounts, value: int) -> None:
        self._draft.values.more[resource] = value - income[resource]

    def _save(self, opening: Step) -> None:
        table, entered, kept = self._table, self._draft.values, opening.number - 1
        if round_opening(table.steps) is not opening:  # the income on screen is no longer the game's
            raise Stale("gone")
        fix = income_correction(table.position_at(kept), entered.seat, Amounts(**entered.more))
        if fix is None:
            table.screen.tell(table.screen.words("income.needs_card"))
        elif fix.change:
            amend_or_preview(table, Amendment(kept, inserted=(fix,)), Extras(drafts=(self._draft,)))
        else:
            table.close()
