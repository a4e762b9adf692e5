"""The dialog that asks for a board's numbers at set-up, and puts them in the box."""

from collections.abc import Callable
from functools import partial

from companion.game.line_up import board_named
from companion.library.catalogue import Catalogue
from companion.rules.definitions import Piece
from companion.rules.setup import one_piece
from companion.wording.names import civilization_name
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import hint
from dashboards.ui.screen import Screen


def board_dialog(
    screen: Screen,
    catalogue: Catalogue,
    name: str,
    saved: Callable[[str], None],
    put_off: Callable[[], None] | None,
) -> Dialog:
    """Without a `name` it is a new board. `saved` gets the name that it was saved under."""
    known = catalogue.pieces()
    draft = screen.drafts.open(f"board.{catalogue.box}.{name}", PieceDraft.of(board_named(known, name)[1]))
    form = PieceForm("civilization", draft)

    def store(_: Piece, board: Piece) -> None:
        board_id, old = board_named(catalogue.pieces(), board.name)
        if not name and not old.undescribed:
            screen.tell(screen.words("setup.board_exists", name=old.name))
            return
        catalogue.remember(one_piece(board_id, board))
        draft.mark_saved()
        saved(board.name)

    def newest() -> Piece:
        return board_named(catalogue.pieces(), name)[1]

    save = partial(form.save, screen, newest, store)

    def draw(ui: Frame) -> DialogView:
        form.follow(newest())
        footer = [
            ui.button("board.later", ui.words("setup.later"), put_off, commits=True) if put_off else None,
            ui.button("board.save", ui.words("control.save"), save, "primary", commits=True),
        ]
        called = civilization_name(ui.words, name)
        title = ui.words("setup.board_title", name=called) if name else ui.words("setup.civilization")
        return DialogView(
            title, [hint(ui.words("setup.board_hint")), form.draw(ui)], footer, tall=True, draft=draft
        )

    return draw
