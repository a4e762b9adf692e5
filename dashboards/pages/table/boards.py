"""The players' boards at a table, and what tapping them opens."""

from companion.game.tracking import is_joining
from dashboards.pages.table.dialogs.corrections import track_dialog
from dashboards.pages.table.dialogs.describe import pieces_dialog
from dashboards.pages.table.dialogs.scores import score_dialog
from dashboards.pages.table.rounds.join import joining_cards
from dashboards.pages.table.rounds.tracks import round_cards
from dashboards.pages.table.table import Table
from dashboards.parts.board import BoardTaps, board_view
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node


def _taps(table: Table, seat: int, *, may_correct: bool) -> BoardTaps:
    return BoardTaps(
        (table, may_correct),
        (lambda quantity: table.open(track_dialog(table, seat, quantity))) if may_correct else None,
        lambda system: table.open(pieces_dialog(table, seat, system)),
        lambda: table.open(score_dialog(table, seat)),
        table.doubts[seat].numbers,
    )


def boards(ui: Frame, table: Table) -> list[Node]:
    position, allows = table.position, table.allows
    if position.by_rounds:
        return (joining_cards if is_joining(table.steps) else round_cards)(ui, table, position)
    own_seat = position.turn if allows.game_role.seat is None else allows.game_role.seat
    return [
        board_view(
            ui,
            _taps(table, seat, may_correct=allows.corrections and allows.role.moves_for(seat)),
            position,
            seat,
            score,
            mine=seat == own_seat,
        )
        for seat, score in enumerate(table.steps[-1].ranking.scores)
    ]
