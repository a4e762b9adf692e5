"""The end of the game: first the points counted by hand, then who won and why."""

from companion.inference.doubt import SCORED
from companion.rules.position import Position
from companion.wording.log import describe_ending
from companion.wording.results import headline
from dashboards.pages.table.dialogs.scores import HandCount
from dashboards.pages.table.guesses.check import check_button
from dashboards.pages.table.rounds.numbers import NumbersDialog
from dashboards.pages.table.table import Table
from dashboards.parts.marks import doubt_mark, player_name, total_text
from dashboards.parts.scores import ladder, score_parts
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Content, Node, h, hint


def _count(table: Table, seat: int) -> OnTap | None:
    may, position = table.allows.corrections and table.role.moves_for(seat), table.position
    if may and position.by_rounds:
        return lambda: table.open(NumbersDialog(table, position.round, seat))
    return (lambda: table.open(HandCount(table, seat))) if may else None


def result_view(ui: Frame, table: Table, position: Position, offer: Content = None) -> Node:
    words, ranking, players = ui.words, table.steps[-1].ranking, position.setup.players
    cards = []
    for seat in sorted(
        range(len(players)), key=lambda seat: (not ranking.scores[seat].incomplete, ranking.ranks[seat])
    ):
        score, count = ranking.scores[seat], _count(table, seat)
        label = words(
            "rounds.change" if position.by_rounds else "count.ask" if score.incomplete else "count.change"
        )
        cards.append(
            h(
                f"li.c-{players[seat].colour}"
                + ".winner" * (ranking.ranks[seat] == 1 and not ranking.incomplete),
                h(
                    "h3",
                    None if ranking.incomplete else h("span.rank", f"{ranking.ranks[seat]}."),
                    player_name(players[seat]),
                    h(
                        "b",
                        total_text(score.total, score.incomplete),
                        doubt_mark(
                            words, bool(table.doubts[seat].numbers & SCORED), is_starred=score.incomplete
                        ),
                        data_id=f"result.{seat}.total",
                    ),
                ),
                score_parts(words, score),
                count
                and ui.button(f"count.{seat}", label, count, "primary" if score.incomplete else "quiet"),
            )
        )
    title = headline(words, ranking, over=True)
    if uncounted := [seat for seat, score in enumerate(ranking.scores) if score.incomplete]:
        names = words.all_of(players[seat].name for seat in uncounted)
        title = (
            words("count.first")
            if any(map(table.role.moves_for, uncounted))
            else words("count.waiting", names=names)
        )
    return h(
        "section.panel.result",
        h("h2", title, data_id="result.headline"),
        hint(describe_ending(words, position)),
        check_button(ui, table),
        None if ranking.incomplete else offer,
        h("p.warning", words("result.incomplete")) if ranking.incomplete else ladder(words, ranking),
        h("ol.totals", cards),
        data_key="result",
    )
