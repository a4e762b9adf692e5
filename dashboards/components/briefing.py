"""What to do with the cardboard when a round starts, and warnings that the game is ending."""

from functools import partial

from companion.round_start import SeatBriefing, briefing, round_opening
from companion.rules.definitions import SECTORS
from companion.rules.outlook import omens
from companion.rules.position import Position
from companion.wording.words import Words
from dashboards.components.marks import player_name
from dashboards.seating.table import Table
from dashboards.sheets.income import IncomeFix
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Node, h, icon


def _instructions(words: Words, seat: SeatBriefing) -> str:
    parts = []
    if seat.discards:
        parts.append(words("briefing.discard", count=seat.discards))
    if seat.income:
        parts.append(words("briefing.income", amounts=words.signed(seat.income)))
    if seat.waste:
        parts.append(words("briefing.waste", amounts=words.amounts(seat.waste)))
    sector = words(f"sector.{SECTORS[seat.sector]}")
    taken = [
        words.amount("actions", seat.cubes),
        *([words.signed(seat.sector_gain)] if seat.sector_gain else []),
    ]
    parts.append(f"{sector}: {', '.join(taken)}.")
    if seat.sector_choice:
        parts.append(words("briefing.choice", options=words.any_of(map(words.signed, seat.sector_choice))))
    return " ".join(parts)


def briefing_view(ui: Frame, table: Table, position: Position, *, controls: bool = True) -> Node | None:
    opening = round_opening(table.steps)
    if opening is None:
        return None
    words, players = ui.words, position.setup.players
    fix = None
    if controls and opening.number and table.role.kind != "watcher" and table.trial is None:
        fix = ui.button(
            "briefing.fix", words("briefing.differs"), partial(table.open, IncomeFix(table)), "quiet"
        )
    return h(
        "section.panel.briefing",
        h("h2", words("briefing.title", round=position.round)),
        h("p", icon("first"), " ", words("briefing.first", player=players[position.first].name)),
        h(
            "ul",
            (
                h(
                    "li",
                    player_name(player),
                    h("span", _instructions(words, seat)),
                    data_id=f"briefing.{number}",
                )
                for number, (player, seat) in enumerate(zip(players, briefing(opening.events), strict=True))
            ),
        ),
        fix,
        data_key="briefing",
    )


def ending_warning(words: Words, position: Position) -> Node | None:
    found = omens(position)
    if not found:
        return None
    reasons = " ".join(words(f"omen.{omen.reason}", player=omen.player, number=omen.number) for omen in found)
    lead = words("omen.will_end" if found[0].certain else "omen.may_end")
    return h("p.warning", h("strong", lead), " ", reasons, data_id="omen")
