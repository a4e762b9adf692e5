"""What to do with the cardboard when a round starts, and warnings that the game is ending."""

from companion.game.round_start import SeatBriefing, corrected_briefing, round_opening
from companion.rules.amounts import Amounts
from companion.rules.definitions import SECTORS
from companion.rules.outlook import omens
from companion.rules.position import Position
from companion.rules.setup import Player
from companion.wording.words import Words
from dashboards.pages.table.dialogs.income import IncomeDialog
from dashboards.pages.table.guesses.round_start import briefing_buttons
from dashboards.pages.table.table import Table
from dashboards.parts.marks import amount_marks, player_name
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def _instructions(words: Words, player: Player, seat: SeatBriefing) -> Content:
    """The cubes beside the name, and under it the rest in the order that it is done."""

    def fact(phrase: str, amounts: Amounts, *, signed: bool) -> Node | None:
        return h("span", words(phrase), " ", amount_marks(words, amounts, signed=signed)) if amounts else None

    options = words.any_of(map(words.signed, seat.sector_choice))
    facts = [
        h("strong", words("briefing.discard", count=seat.discards)) if seat.discards else None,
        fact("piece.income", seat.income, signed=True),
        fact("briefing.waste", seat.waste, signed=False),
        fact(f"sector.{SECTORS[seat.sector]}", seat.sector_gain, signed=True),
        h("span", words("briefing.choice", options=options)) if options else None,
    ]
    return [
        player_name(player),
        h("b", icon("actions"), " ", words.amount("actions", seat.cubes)),
        h("span.facts", facts),
    ]


def briefing_view(ui: Frame, table: Table, position: Position) -> Node | None:
    opening = round_opening(table.steps)
    if opening is None or position.by_rounds:
        return None
    words, players = ui.words, position.setup.players
    fix = None
    if opening.number and table.allows.amendments and table.role.kind != "watcher":
        fix = ui.button(
            "briefing.fix", words("briefing.differs"), lambda: table.open(IncomeDialog(table)), "quiet"
        )
    return h(
        "section.panel.briefing",
        h(
            "h2",
            words("briefing.title" if table.allows.corrections else "briefing.dealt", round=position.round),
        ),
        h("p", icon("first"), " ", words("briefing.first", player=players[position.first].name)),
        h(
            "ul",
            (
                h(
                    "li",
                    _instructions(words, player, seat),
                    data_id=f"briefing.{number}",
                )
                for number, (player, seat) in enumerate(
                    zip(players, corrected_briefing(table.steps, opening), strict=True)
                )
            ),
        ),
        h(".ways-out", briefing_buttons(ui, table), fix),
        data_key="briefing",
    )


def ending_warning(words: Words, position: Position) -> Node | None:
    found = omens(position)
    if not found:
        return None
    if found[0].reason == "last_round":  # nothing else matters then
        return h("p.warning", h("strong", words("omen.last_round")), data_id="omen")
    reasons = " ".join(words(f"omen.{omen.reason}", player=omen.player, number=omen.number) for omen in found)
    lead = words("omen.will_end" if found[0].certain else "omen.may_end")
    return h("p.warning", h("strong", lead), " ", reasons, data_id="omen")
