"""Start-of-round effects: all in one tap, or one by one in any order."""

from companion.entries import Play
from companion.round_start import all_resolutions
from companion.rules import choices
from companion.rules.moves import Source
from companion.rules.position import Position
from companion.rules.readings import working_pieces
from companion.rules.referee import objections
from companion.wording.abilities import effect_clause
from dashboards.components.marks import player_name
from dashboards.seating.table import Table
from dashboards.sheets.actions import aimed_at, move_key
from dashboards.sheets.attempts import choice
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Content, Node, h, hint


def _effect_row(ui: Frame, table: Table, position: Position, seat: int, source: Source) -> Node:
    words = ui.words
    piece = working_pieces(position.setup, position.boards[seat])[source]
    assert piece.start_of_round is not None
    *ways, skip = choices.resolutions(position, seat, source)
    buttons = [
        choice(
            ui,
            table,
            move_key(f"resolve.{seat}", table, source, way.target),
            aimed_at(ui, way.target) or words("resolve.one"),
            Play((way,)),
            style="chip",
        )
        for way in ways
    ]
    if not objections(position, skip):
        buttons.append(
            choice(ui, table, f"skip.{seat}.{source}", words("resolve.skip"), Play((skip,)), style="chip")
        )
    what = h("small", h("bdi", piece.name), ": ", effect_clause(words, piece.start_of_round))
    return h(
        "li",
        h("span", player_name(position.setup.players[seat]), what),
        h(".chips", buttons),
        data_key=f"{seat}.{source}",
    )


def resolve_controls(ui: Frame, table: Table, position: Position) -> Content:
    words = ui.words
    seats = [
        seat for seat, board in enumerate(position.boards) if board.pending and table.role.moves_for(seat)
    ]
    if not seats:
        waiting = words.all_of(board.name for board in position.boards if board.pending)
        return hint(words("resolve.waiting", names=waiting))
    free = {(move.player, move.source) for move in choices.plain_resolutions(position, seats)}
    due = [(seat, source) for seat in seats for source in position.boards[seat].pending]
    # Those with something to decide come first, so that they are seen before "resolve all" is tapped.
    due.sort(key=lambda pair: (position.boards[pair[0]].name, pair[1]) in free)
    rows = h("ul.pending", (_effect_row(ui, table, position, seat, source) for seat, source in due))
    together = all_resolutions(position, seats)
    if not together:
        return rows
    pays = any(not move.skip and (move.player, move.source) not in free for move in together)
    label = words("resolve.all_paying" if pays else "resolve.all", count=len(together))
    return [
        rows,
        choice(
            ui, table, "pad.resolve-all", label, Play(tuple(together)), style="primary.large", shortcut="e"
        ),
    ]
