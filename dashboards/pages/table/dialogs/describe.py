"""Reading the pieces in front of a player, and saying what one really does."""

from functools import partial

from companion.box.versions import versions_of
from companion.formats.record import plain
from companion.game.amendment import Amendment
from companion.rules.definitions import Civilization, Piece
from companion.rules.position import PieceRef
from companion.rules.setup import NO_PIECES, one_piece
from companion.wording.names import piece_name
from dashboards.pages.table.dialogs.amend import amend_or_preview, preview
from dashboards.pages.table.dialogs.scores import HandCount
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint
from dashboards.ui.screen import Dialog, DialogView


class _Describe:
    def __init__(self, table: Table, ref: PieceRef, asking: str | None) -> None:
        self._table, self._kind, self._id = table, ref[0], ref[1]
        self._old = table.present_version(*ref)[1]
        self._is_blank_board = isinstance(self._old, Civilization) and self._old.undescribed
        self._form = PieceForm(self._kind, plain(self._old), asking=asking)

    @property
    def _ref(self) -> PieceRef:
        return self._kind, self._table.present_version(self._kind, self._id)[0]

    def __call__(self, ui: Frame) -> DialogView:
        words, table = ui.words, self._table
        footer = [ui.button("describe.save", words("control.save"), self._save, "primary", commits=True)]
        if self._in_game and not self._is_blank_board and table.role.keeps_score and table.trial is None:
            footer.insert(0, ui.button("describe.from-start", words("describe.from_start"), self._from_start))
        note = hint(words("describe.hint")) if self._in_game and not self._is_blank_board else None
        return DialogView(piece_name(words, self._old), [self._form.draw(ui), note], footer, tall=True)

    @property
    def _in_game(self) -> bool:
        return self._id in self._table.ledger.setup.of(self._kind)

    def _amendment(self, piece: Piece) -> Amendment:
        pieces = NO_PIECES
        for version in versions_of(self._table.ledger.moves, *self._ref):
            pieces = pieces.including(one_piece(version, piece))
        return Amendment(0, pieces=pieces)

    def _from_start(self) -> None:
        piece = self._form.piece(self._table.words)
        preview(self._table, self._amendment(piece), self._table.catalogue_entry(self._ref, piece))

    def _save(self) -> None:
        table, ref, below = self._table, self._ref, self._table.dialogs[:-1]
        piece = self._form.piece(table.words)
        remember = table.catalogue_entry(ref, piece)
        if self._is_blank_board and table.trial is None:
            amend_or_preview(table, self._amendment(piece), remember)
            return
        if piece != self._old and self._in_game:
            table.submit(table.redefinition(ref, piece), remember)
        elif piece != self._old and table.catalogue is not None and table.remembers:
            table.catalogue.remember(remember)
        table.dialogs = below
        if self._old.counted_by_hand and not piece.counted_by_hand:
            self._ask_for_recount()

    def _ask_for_recount(self) -> None:
        """The engine now scores the piece, so points already counted for it by hand would double."""
        table = self._table
        for seat, board in enumerate(table.position.boards):
            if board.card_points and self._ref in board.pieces and table.role.moves_for(seat):
                table.push(HandCount(table, seat))


def describe(table: Table, ref: PieceRef, *, asking: str | None = None) -> None:
    table.push(_Describe(table, ref, asking))


def describe_button(
    ui: Frame, table: Table, key: str, ref: PieceRef, piece: Piece, *, urgent: bool = True
) -> Node | None:
    in_game = ref[1] in table.ledger.setup.of(ref[0])
    if not (table.corrects and table.role.may_describe(table.position, ref) and (in_game or table.remembers)):
        return None
    label = ui.words("describe.describe" if piece.undescribed else "describe.edit")
    return ui.button(
        key, label, partial(describe, table, ref), "primary" if piece.undescribed and urgent else "quiet"
    )


def pieces_dialog(table: Table, seat: int, system: int | None = None) -> Dialog:
    """One system from the top down, or else everything that the player has, the undescribed first."""

    def draw(ui: Frame) -> DialogView:
        words, position = ui.words, table.position
        setup, board = position.setup, position.boards[seat]
        refs: list[PieceRef] = list(dict.fromkeys(reversed(board.pieces)))
        refs.sort(key=lambda ref: not setup.of(ref[0])[ref[1]].undescribed)
        title = board.name
        if system is not None:
            refs = [
                ("card", card) for cards in board.systems[system - 1 : system] for card in reversed(cards)
            ]
            title += ": " + words("source.system", number=system)
        rows = []
        for index, (kind, piece_id) in enumerate(refs):
            piece = setup.of(kind)[piece_id]
            covered = h("small", words("piece.covered")) if system is not None and index else None
            button = describe_button(ui, table, f"piece.{index}", (kind, piece_id), piece)
            rows.append(h("li.option.row", h("span", piece_face(words, piece), covered), button))
        return DialogView(title, h("ul.options", rows))

    return draw
