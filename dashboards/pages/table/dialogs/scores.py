"""What a total is made of, and the points that a player counts by hand."""

from companion.box.versions import is_placed
from companion.game.entries import Play
from companion.inference.doubt import SCORED
from companion.rules.moves import CardPoints
from companion.wording.names import piece_name
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.piece import piece_face
from dashboards.parts.scores import score_parts
from dashboards.ui.controls import group, stepper
from dashboards.ui.dialogs import Dialog, DialogView, clash_dialog
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint


def score_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        score = table.steps[-1].ranking.scores[seat]
        note = hint(ui.words("result.incomplete")) if score.incomplete else None
        doubt = hint(ui.words("doubt.total")) if table.doubts[seat].numbers & SCORED else None
        return DialogView(f"{score.name}: {score.total}", [score_parts(ui.words, score), note, doubt])

    return draw


class HandCount:
    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._draft = table.draft(f"count.{seat}", [self._counted], list[int | None])

    @property
    def _counted(self) -> int | None:
        return self._table.position.boards[self._seat].card_points

    def __call__(self, ui: Frame) -> DialogView:
        words, position, draft = ui.words, self._table.position, self._draft
        if not draft.is_changed:  # it follows a count made on another device
            draft.base, draft.values = [self._counted], [self._counted]
        (points,) = draft.values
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
            if piece.scores_by_hand
        ]
        is_unsaid = any(piece.learnt_of("end_of_game") for piece, _ in (*places, *others))
        counted = [
            h("div", h("dt", h("bdi", piece_name(words, line.name))), h("dd", line.points))
            for line in self._table.steps[-1].ranking.scores[self._seat].pieces
        ]
        body = [
            group(words("count.flagged"), h("ul.options", flagged, data_id="count.flagged"))
            if flagged
            else None
            if is_unsaid
            else hint(words("count.none_flagged")),
            h("p", words("count.unsaid")) if is_unsaid else None,
            hint(words("count.placed"))
            if any(is_placed(card) and setup.cards[card].counted_by_hand for card in board.built)
            else None,
            group(words("count.already"), h("dl.parts", counted, data_id="count.already"))
            if counted
            else None,
        ]
        # With nothing entered, the button says what it will state.
        label = words("count.nothing" if points is None else "control.save")
        footer = [
            stepper(
                ui,
                "count.points",
                words("result.by_hand"),
                points,
                self._set,
                symbol="vp",
                cleared=lambda: self._set(None),
            ),
            ui.button("count.save", label, self._save, "primary", commits=True, shortcut="Enter"),
        ]
        return DialogView(words("count.title", player=board.name), body, footer, draft=draft)

    def _set(self, points: int | None) -> None:
        self._draft.values = [points]

    def _save(self) -> None:
        table, draft, theirs = self._table, self._draft, self._counted
        (base,), mine = draft.base, draft.values[0] or 0
        if theirs is None or theirs in (base, mine):
            move = CardPoints(table.setup.names[self._seat], mine)
            table.submit(Play((move,)), Extras(drafts=(draft,)), against=table.session.revision)
            return

        def choose(use_mine: bool) -> None:
            draft.base, draft.values = [theirs], [mine if use_mine else theirs]
            table.back()
            self._save()

        table.push(
            clash_dialog(
                lambda ui: ui.words.amount("vp", theirs), lambda ui: ui.words.amount("vp", mine), choose
            )
        )
