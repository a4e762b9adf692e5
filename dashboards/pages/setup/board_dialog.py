"""The dialog that asks for a board's numbers at set-up, and puts them in the box."""

from collections.abc import Callable

from companion.formats.record import plain
from companion.game.line_up import board_named
from companion.library.catalogue import Catalogue
from companion.rules.setup import one_piece
from companion.wording.names import civilization_name
from dashboards.parts.editor.piece_form import PieceForm
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import hint
from dashboards.ui.screen import Dialog, DialogView, Screen


def board_dialog(
    screen: Screen,
    catalogue: Catalogue,
    name: str,
    saved: Callable[[str], None],
    put_off: Callable[[], None] | None,
) -> Dialog:
    """Without a `name` it is a new board. `saved` gets the name that it was saved under."""
    known = catalogue.pieces()
    taken = [board.name for board in known.civilizations.values()]
    form = PieceForm("civilization", plain(board_named(known, name)[1]), taken=taken)

    def save() -> None:
        board = form.piece(screen.words)
        board_id, old = board_named(catalogue.pieces(), board.name)
        if not name and not old.undescribed:
            screen.tell(screen.words("setup.board_exists", name=old.name))
            return
        catalogue.remember(one_piece(board_id, board))
        saved(board.name)

    def draw(ui: Frame) -> DialogView:
        footer = [
            ui.button("board.later", ui.words("setup.later"), put_off, commits=True) if put_off else None,
            ui.button("board.save", ui.words("control.save"), save, "primary", commits=True),
        ]
        called = civilization_name(ui.words, name)
        title = ui.words("setup.board_title", name=called) if name else ui.words("setup.civilization")
        return DialogView(title, [hint(ui.words("setup.board_hint")), form.draw(ui)], footer, tall=True)

    return draw
