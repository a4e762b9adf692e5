"""The game for a TV or tablet across the room: large type, and nothing to tap."""

from companion.rules.amounts import QUANTITIES
from companion.rules.position import Position
from companion.rules.scoring import Ranking
from companion.wording.log import describe_move
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.pages.table.briefing import ending_warning
from dashboards.pages.table.hosted import HostedTable
from dashboards.pages.table.page import shut_out_view
from dashboards.parts.marks import player_name, total_text
from dashboards.parts.scores import chart_panel, ladder
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon


def _player(words: Words, position: Position, ranking: Ranking, seat: int) -> Node:
    player, holds, score = position.setup.players[seat], position.boards[seat].holds, ranking.scores[seat]
    numbers = (
        h("span", icon(quantity, words(f"quantity.{quantity}")), holds[quantity]) for quantity in QUANTITIES
    )
    return h(
        f"li.c-{player.colour}" + ".turn" * (seat == position.turn),
        h(
            "h2",
            player_name(player),
            icon("first", words("board.first_player")) if seat == position.first else None,
        ),
        h("b", total_text(score.total, score.incomplete), data_id=f"screen.{seat}.total"),
        h("p", numbers),
    )


def _headline(words: Words, position: Position, ranking: Ranking) -> str:
    if position.turn is not None:
        return words("table.turn", player=position.boards[position.turn].name)
    if position.phase != "over":
        return words(f"phase.{position.phase}")
    return words("count.first") if ranking.incomplete else headline(words, ranking, over=True)


def big_screen_view(table: HostedTable, ui: Frame) -> Node:
    if not table.may_look:
        return shut_out_view(table, ui)
    words, position, step = ui.words, table.position, table.steps[-1]
    ranking = step.ranking
    latest = None
    if step.move is not None:
        latest = h("p.latest", describe_move(words, table.game.position_at(step.number - 1), step.move))
    decided = position.phase == "over" and not ranking.incomplete
    return h(
        "main.big-screen",
        h(
            "header",
            h("h1", _headline(words, position, ranking), data_id="turn"),
            h("p", words("table.round", round=position.round, rounds=position.setup.rules.rounds)),
        ),
        h("ul.players", (_player(words, position, ranking, seat) for seat in range(len(position.boards)))),
        h(
            ".aside",
            chart_panel(words, position.setup, ranking),
            ladder(words, ranking) if decided else ending_warning(words, position) or latest,
        ),
    )
