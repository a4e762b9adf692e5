"""The rounds so far, as on a paper score sheet. Tapping one corrects it or fills it in."""

from functools import partial

from companion.game.tracking import NOTED_EACH_ROUND, round_ends
from companion.rules.position import Position
from dashboards.pages.table.rounds.stating import end_of_round
from dashboards.pages.table.rounds.tracks import round_cards
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def _round_dialog(table: Table, number: int, ui: Frame) -> DialogView:
    cards = h(".round-cards", round_cards(ui, table, end_of_round(table, number), "earlier"))
    done = ui.button("earlier.done", ui.words("control.done"), table.close, "primary")
    return DialogView(ui.words("rounds.end_of", round=number), cards, done)


def _numbers(position: Position, seat: int) -> str:
    board = position.boards[seat]
    return " / ".join(
        str(board.holds[quantity]) if quantity in board.stated or not position.by_rounds else "–"
        for quantity in NOTED_EACH_ROUND
    )


def rounds_so_far(ui: Frame, table: Table) -> Node | None:
    """None in a game that has no round to show."""
    words, ends = ui.words, round_ends(table.steps)
    if not table.position.ended_by:
        del ends[table.position.round]
    if not any(step.position.by_rounds for step in ends.values()):
        return None
    may_correct, rows = table.allows.amendments and table.role.kind != "watcher", []
    for number, step in reversed(ends.items()):
        cells: Content = [
            h("b", number),
            [h("span", _numbers(step.position, seat)) for seat in range(len(step.totals))],
        ]
        tap = partial(table.open, partial(_round_dialog, table, number))
        rows.append(
            h(
                "li",
                ui.button(
                    f"so-far.{number}",
                    cells,
                    tap if may_correct and step.position.by_rounds else None,
                    "round-row",
                ),
            )
        )
    return h(
        "section.panel.rounds-so-far",
        h("h2", words("rounds.so_far")),
        hint(words("rounds.so_far_hint" if may_correct else "rounds.so_far_key")),
        h(".round-row", h("b"), map(player_name, table.setup.players)),
        h("ol", rows),
        data_key="rounds-so-far",
    )
