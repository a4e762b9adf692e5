"""What a total is made of, and the points that a player counts by hand."""

from companion.game.entries import Play
from companion.rules.moves import CardPoints
from dashboards.pages.table.table import Table
from dashboards.parts.piece import piece_face
from dashboards.parts.scores import score_parts
from dashboards.ui.controls import group, stepper
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint
from dashboards.ui.screen import Dialog, DialogView


def score_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        score = table.steps[-1].ranking.scores[seat]
        note = hint(ui.words("result.incomplete")) if score.incomplete else None
        return DialogView(f"{score.name}: {score.total}", [score_parts(ui.words, score), note])

    return draw


class HandCount:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._points = table.position.boards[seat].card_points or 0

    def __call__(self, ui: Frame) -> DialogView:
        words, position = ui.words, self._table.position
        setup, board = position.setup, position.boards[self._seat]
        places = [
            (
                setup.cards[card],
                words("count.on_top" if depth == len(system) else "count.covered", system=number),
            )
            for number, system in enumerate(board.systems, 1)
            for depth, card in enumerate(system, 1)
        ]
        others = [
            (setup.of(kind)[piece], words(f"source.{kind}")) for kind, piece in board.pieces if kind != "card"
        ]
        flagged = [
            h("li.option", piece_face(words, piece), h("small", place))
            for piece, place in (*places, *others)
            if piece.counted_by_hand
        ]
        counted = [
            h("div", h("dt", h("bdi", line.name)), h("dd", line.points))
            for line in self._table.steps[-1].ranking.scores[self._seat].pieces
        ]
        body = [
            group(words("count.flagged"), h("ul.options", flagged, data_id="count.flagged"))
            if flagged
            else hint(words("count.none_flagged")),
            group(words("count.already"), h("dl.parts", counted, data_id="count.already"))
            if counted
            else None,
        ]
        footer = [
            stepper(ui, "count.points", words("result.by_hand"), self._points, self._set, symbol="vp"),
            ui.button(
                "count.save", words("control.save"), self._save, "primary", commits=True, shortcut="Enter"
            ),
        ]
        return DialogView(words("count.title", player=board.name), body, footer)

    def _set(self, points: int) -> None:
        self._points = points

    def _save(self) -> None:
        self._table.submit(Play((CardPoints(self._table.game.setup.names[self._seat], self._points),)))
