"""Hiring a known advisor, or one that is entered on the spot."""

from companion.box.versions import fresh_id
from companion.game.entries import Play
from companion.rules.moves import Hire
from companion.rules.setup import one_piece
from dashboards.pages.table.dialogs.actions import action_title
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceForm
from dashboards.parts.piece import piece_face
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint, icon
from dashboards.ui.screen import Dialog, DialogView


def _new_advisor_dialog(table: Table, seat: int) -> Dialog:
    taken = [advisor.name for advisor in table.on_hand("advisor").values()]
    form = PieceForm("advisor", {"name": "", "undescribed": True}, brief=True, taken=taken)

    def draw(ui: Frame) -> DialogView:
        advisor = form.piece(ui.words)
        advisor_id = fresh_id(advisor.name)
        pieces = one_piece(advisor_id, advisor)
        play = Play((Hire(table.game.setup.names[seat], advisor_id),), pieces)
        hire = choice(
            ui, table, "hire.save", ui.words("hire.save"), play, pieces, style="primary", shortcut="Enter"
        )
        return DialogView(ui.words("hire.new"), form.draw(ui), hire)

    return draw


def hire_dialog(table: Table, seat: int) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, player = ui.words, table.game.setup.names[seat]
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
            lambda: table.push(_new_advisor_dialog(table, seat)),
            "primary",
            shortcut="n",
        )
        body = h(".options", buttons) if buttons else hint(words("hire.none"))
        return DialogView(action_title(ui, table, seat, "hire"), body, new)

    return draw
