"""Reading the pieces in front of a player, and saying what one really does."""

from collections.abc import Callable
from functools import partial

from companion.box.edits import with_edit
from companion.box.versions import catalogue_id
from companion.errors import Stale
from companion.game.amendment import Amendment
from companion.game.descriptions import from_now_on, from_the_start
from companion.game.line_up import board_named
from companion.game.steps import Step
from companion.rules.definitions import Civilization, Piece, is_stand_in
from companion.rules.moves import CardPoints
from companion.rules.position import PieceRef
from companion.rules.values import CIVILIZATION_NAMES
from companion.wording.names import civilization_name, piece_name
from dashboards.pages.table.dialogs.amend import amend_or_preview, preview, recount_line
from dashboards.pages.table.dialogs.split import split_dialog
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint


class DescribeDialog:
    """`asking` opens it with that ability first. With `after`, Save applies from that move on."""

    def __init__(
        self, table: Table, ref: PieceRef, *, asking: str | None = None, after: Step | None = None
    ) -> None:
        self._table, self._kind, self._id, self._after = table, ref[0], ref[1], after
        draft = table.draft(f"{ref[0]}.{catalogue_id(ref[1])}", PieceDraft.of(self._newest(), asking))
        self._form = PieceForm(self._kind, draft, ability_first=asking is not None)

    @property
    def _ref(self) -> PieceRef:
        return self._kind, self._table.present_version(self._kind, self._id)[0]

    def _newest(self) -> Piece:
        return self._table.present_version(self._kind, self._id)[1]

    def __call__(self, ui: Frame) -> DialogView:
        words, table, piece = ui.words, self._table, self._newest()
        self._form.follow(piece)

        def button(key: str, label: str, store: Callable[[Piece, Piece], None], style: str = "") -> Node:
            return ui.button(
                key, label, partial(self._form.save, table.screen, self._newest, store), style, commits=True
            )

        footer, note = [button("describe.save", words("control.save"), self._from_now_on, "primary")], None
        is_in_play = self._id in table.setup.of(self._kind) and not _is_blank_board(piece)
        if is_in_play and table.allows.amendments and table.role.keeps_score and self._after is None:
            footer.insert(
                0, button("describe.from-start", words("describe.from_start"), self._from_the_start)
            )
            note = hint(words("describe.hint"))
        body = [self._form.draw(ui), note]
        return DialogView(piece_name(words, piece), body, footer, tall=True, draft=self._form.draft)

    def _extras(self, old: Piece, new: Piece) -> Extras:
        return Extras((self._table.box_edit(self._ref, old, new),), (self._form.draft,))

    def _amendment(self, new: Piece) -> Amendment:
        assert self._table.session.ledger is not None
        return from_the_start(self._table.session.ledger, self._ref, new)

    def _from_the_start(self, old: Piece, new: Piece) -> None:
        preview(self._table, self._amendment(new), self._extras(old, new))

    def _from_now_on(self, old: Piece, new: Piece) -> None:
        table, extras = self._table, self._extras(old, new)
        if new == old:
            extras.mark_saved()
            table.back()
        elif _is_blank_board(old) and table.allows.amendments:
            amend_or_preview(table, self._amendment(new), extras)
        elif self._after is not None:
            amend_or_preview(table, self._from_then_on(self._after, old, new), extras)
        else:
            play = from_now_on(table.position, self._ref, old, new)
            table.submit(play, extras, against=table.session.revision, then=table.back)
            recounts = [
                recount_line(table.screen.words, move) for move in play.moves if isinstance(move, CardPoints)
            ]
            table.screen.tell(" ".join(recounts) or None)

    def _from_then_on(self, step: Step, old: Piece, new: Piece) -> Amendment:
        table, game = self._table, self._table.session.ledger
        if game is None or not game.continues(step):
            raise Stale("change_outdated")
        then = table.setup.of(self._kind)[self._id]
        play = from_now_on(
            table.position_at(step.number), (self._kind, self._id), then, with_edit(then, old, new)
        )
        return Amendment(step.number, 0, play.moves, play.pieces)


def _is_blank_board(piece: Piece) -> bool:
    return isinstance(piece, Civilization) and piece.undescribed


def _naming_dialog(table: Table, ref: PieceRef) -> Dialog:
    """A stand-in board is first told which one it is. Its numbers are asked for if the box lacks them."""

    def pick(name: str) -> None:
        game, (board_id, old) = table.session.ledger, table.present_version(*ref)
        if (
            game is None
            or not table.allows.amendments
            or not (isinstance(old, Civilization) and is_stand_in(old))
        ):
            raise Stale("gone")
        board = board_named(table.in_box, name)[1]

        def go_on() -> None:
            table.close()
            if board.undescribed:
                describe(table, ref)

        amend_or_preview(table, from_the_start(game, ("civilization", board_id), board), then=go_on)

    def draw(ui: Frame) -> DialogView:
        names = dict.fromkeys(
            [*CIVILIZATION_NAMES, *(board.name for board in table.in_box.civilizations.values())]
        )
        options = (
            ui.button(
                f"civilization.{index}",
                h("bdi", civilization_name(ui.words, name)),
                partial(pick, name),
                "option",
                commits=True,
            )
            for index, name in enumerate(names)
        )
        return DialogView(ui.words("setup.civilization"), h(".options.two", options))

    return draw


def describe(table: Table, ref: PieceRef, *, asking: str | None = None, after: Step | None = None) -> None:
    piece = table.present_version(*ref)[1]
    if isinstance(piece, Civilization) and is_stand_in(piece):
        table.push(_naming_dialog(table, ref))
    else:
        table.push(DescribeDialog(table, ref, asking=asking, after=after))


def describe_button(
    ui: Frame, table: Table, key: str, ref: PieceRef, piece: Piece, *, urgent: bool = True
) -> Node | None:
    if not (table.allows.corrections and table.role.may_describe(table.position, ref)):
        return None
    label = ui.words("describe.describe" if piece.undescribed else "describe.edit")
    return ui.button(
        key, label, partial(describe, table, ref), "primary" if piece.undescribed and urgent else "quiet"
    )


def _split(table: Table, seat: int, system: int, depth: int) -> None:
    table.push(split_dialog(table, seat, system, depth))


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
            split = None
            if system is not None and button and not piece.name and table.role.moves_for(seat):
                tap = partial(_split, table, seat, system, len(refs) - 1 - index)
                split = ui.button(f"split.{index}", words("split.open"), tap, "quiet")
            rows.append(
                h(
                    "li.option.row",
                    h("span", piece_face(words, piece), covered),
                    h("span.beside", button, split),
                )
            )
        return DialogView(title, h("ul.options", rows))

    return draw
