"""Hiring a known advisor, or one that is entered on the spot."""

from companion.box.versions import fresh_id
from companion.game.entries import Play
from companion.rules.moves import Hire
from companion.rules.setup import one_piece
from dashboards.elements.piece import piece_face
from dashboards.forms.piece_form import PieceForm
from dashboards.seating.table import Table
from dashboards.sheets.actions import action_title
from dashboards.sheets.attempts import choice
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import h, hint, icon
from dashboards.surface.screen import Sheet, SheetView


def _new_advisor_sheet(table: Table, seat: int) -> Sheet:
    taken = [advisor.name for advisor in table.on_hand("advisor").values()]
    form = PieceForm("advisor", {"name": "", "undescribed": True}, brief=True, taken=taken)

    def draw(ui: Frame) -> SheetView:
        advisor = form.piece(ui.words)
        advisor_id = fresh_id(advisor.name)
        pieces = one_piece(advisor_id, advisor)
        play = Play((Hire(table.game.setup.names[seat], advisor_id),), pieces)
        hire = choice(
            ui, table, "hire.save", ui.words("hire.save"), play, pieces, style="primary", shortcut="Enter"
        )
        return SheetView(ui.words("hire.new"), form.draw(ui), hire)

    return draw


def hire_sheet(table: Table, seat: int) -> Sheet:
    def draw(ui: Frame) -> SheetView:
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
            lambda: table.push(_new_advisor_sheet(table, seat)),
            "primary",
            shortcut="n",
        )
        body = h(".options", buttons) if buttons else hint(words("hire.none"))
        return SheetView(action_title(ui, table, seat, "hire"), body, new)

    return draw
