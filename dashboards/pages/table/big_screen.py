"""The game for a TV or tablet across the room: large type, and nothing that changes the game."""

from companion.game.tracking import trajectory
from companion.inference.doubt import SCORED
from companion.rules.amounts import QUANTITIES
from companion.rules.position import Position
from companion.rules.scoring import Ranking
from companion.wording.results import headline
from companion.wording.words import Words
from dashboards.pages.table.briefing import ending_warning
from dashboards.pages.table.hosted import HostedScreen
from dashboards.pages.table.log import latest_line
from dashboards.pages.table.page import shut_out_view
from dashboards.pages.table.rounds.ending import is_tie
from dashboards.pages.table.rounds.pad import still_missing
from dashboards.pages.table.rounds.tracks import noted_numbers
from dashboards.pages.table.table import Table
from dashboards.parts.bar import settings_button
from dashboards.parts.marks import doubt_mark, player_name, total_text
from dashboards.parts.scores import chart_panel, ladder
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def _player(ui: Frame, table: Table, seat: int, turn: int | None) -> Node:
    position, ranking = table.position, table.steps[-1].ranking
    player, holds, score = position.setup.players[seat], position.boards[seat].holds, ranking.scores[seat]
    words, total = ui.words, total_text(score.total, score.incomplete)
    doubtful = table.doubts[seat].numbers
    numbers: Content = (
        h(
            "span",
            icon(quantity, words(f"quantity.{quantity}")),
            holds[quantity],
            doubt_mark(words, quantity in doubtful),
        )
        for quantity in QUANTITIES
    )
    if position.by_rounds:
        numbers = noted_numbers(ui, table, position.round, seat)
        # The chart's last point, so that the two agree.
        charted = [point.totals[seat] for point in trajectory(table.steps).points[1:]]
        known = [each for each in charted if each is not None]
        total = total_text(known[-1], score.incomplete) if known else "–"
    return h(
        f"li.c-{player.colour}" + ".turn" * (seat == turn),
        h(
            "h2",
            player_name(player),
            icon("first", words("board.first_player")) if seat == position.first else None,
        ),
        h(
            "b",
            total,
            doubt_mark(words, bool(doubtful & SCORED), is_starred=score.incomplete),
            data_id=f"screen.{seat}.total",
        ),
        h("p", numbers, data_id=f"screen.{seat}.numbers"),
    )


def _headline(words: Words, position: Position, ranking: Ranking) -> str:
    if position.turn is not None:
        return words("table.turn", player=position.boards[position.turn].name)
    if position.phase == "untracked":
        return still_missing(words, position)
    if position.phase != "over":
        return words(f"phase.{position.phase}")
    if position.by_rounds and is_tie(ranking):
        return words("rounds.level")
    return words("count.first") if ranking.incomplete else headline(words, ranking, over=True)


def big_screen_view(screen: HostedScreen, ui: Frame) -> Node:
    if not screen.may_look:
        return shut_out_view(screen, ui)
    words, game = ui.words, screen.stored
    position, ranking, status = game.position, game.steps[-1].ranking, game.label.status
    goes_on, decided = status == "kept", position.phase == "over" and not ranking.incomplete
    title = _headline(words, position, ranking) if goes_on else words(f"table.halted.{status}")
    news = [latest_line(ui, screen.table), ending_warning(words, position)] if goes_on else None
    players = (
        _player(ui, screen.table, seat, position.turn if goes_on else None)
        for seat in range(len(position.boards))
    )
    return h(
        "main.big-screen",
        h(
            "header",
            h("h1", title, data_id="turn"),
            h("p", words("table.round", round=position.round, rounds=position.setup.rules.rounds)),
            settings_button(ui, screen),
        ),
        h("ul.players", players),
        h(".aside", chart_panel(words, game.steps), ladder(words, ranking) if decided else news),
    )
