"""Hiring a known advisor, or one that is entered on the spot."""

from collections.abc import Callable
from functools import partial

from companion.box.edits import BoxEdit
from companion.box.versions import fresh_id
from companion.game.entries import Play
from companion.rules.definitions import Advisor
from companion.rules.moves import Hire, Move
from companion.rules.setup import one_piece
from dashboards.pages.table.dialogs.actions import action_title
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.session import Extras
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint, icon


def new_advisor_dialog(table: Table, seat: int, move: Callable[[str], Move], phrase: str) -> Dialog:
    """`move` gives the advisor with that id to the player, and `phrase` is the button's."""
    begun = PieceDraft.of(Advisor("", undescribed=True))
    form = PieceForm("advisor", table.draft(f"new-advisor.{seat}", begun), brief=True)

    def draw(ui: Frame) -> DialogView:
        advisor, label = form.piece(), ui.words(phrase)
        advisor_id = fresh_id(advisor.name)
        play = Play((move(advisor_id),), one_piece(advisor_id, advisor))
        extras = Extras((BoxEdit.of(advisor_id, None, advisor),), (form.draft,))
        lacking = form.lacking(ui.words, is_new=True)
        hire = choice(
            ui, table, "hire.save", label, play, extras, style="primary", shortcut="Enter", lacking=lacking
        )
        return DialogView(ui.words("hire.new"), form.draw(ui), hire, draft=form.draft)

    return draw


def hire_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, player = ui.words, table.setup.names[seat]
        buttons = [
            choice(
                ui,
                table,
                f"advisor.{advisor_id}",
                piece_face(words, advisor),
                Play((Hire(player, advisor_id),), one_piece(advisor_id, advisor)),
                shortcut=str(number),
                say_why=True,
            )
            for number, (advisor_id, advisor) in enumerate(table.on_hand("advisor").items(), 1)
        ]
        new = ui.button(
            "hire.new",
            [icon("plus"), words("hire.new")],
            lambda: table.push(new_advisor_dialog(table, seat, partial(Hire, player), "hire.save")),
            "primary",
            shortcut="n",
        )
        body = h(".options", buttons) if buttons else hint(words("hire.none"))
        return DialogView(action_title(ui, table, seat, "hire"), body, new)

    return draw
