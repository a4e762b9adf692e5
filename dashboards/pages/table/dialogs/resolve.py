"""Start-of-round effects: all in one tap, or one by one in any order."""

from companion.game.entries import Play
from companion.game.round_start import all_resolutions
from companion.rules import choices
from companion.rules.definitions import SECTORS
from companion.rules.moves import Resolve, Source
from companion.rules.position import Position
from companion.rules.readings import meets, piece_at
from companion.rules.referee import objections
from companion.rules.rounds import start_effect
from companion.wording.abilities import effect_clause
from companion.wording.names import piece_name
from dashboards.pages.table.dialogs.actions import aimed_at, move_key, option_label
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.take_over import take_over_button
from dashboards.pages.table.dialogs.what_changed import show_button
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def _effect_row(
    ui: Frame, table: Table, position: Position, seat: int, source: Source, taken: list[Resolve]
) -> Node:
    words, setup, board = ui.words, position.setup, position.boards[seat]
    piece, effect = piece_at(setup, board, source), start_effect(setup, board, source)
    assert effect is not None
    *ways, skip = choices.resolutions(position, seat, source)
    buttons = [
        choice(
            ui,
            table,
            move_key(f"resolve.{seat}", table, source, way.target, way.choice),
            [option_label(ui, effect, way.choice), aimed_at(ui, way.target)]
            if way.choice or way.target
            else words("resolve.one"),
            Play((way,)),
            style="chip",
        )
        for way in ways
        if way not in taken or way.target
    ]
    if piece is not None and (learnt := piece.learnt_of("start_of_round")) and table.allows.corrections:
        label = words("shown.ask" if learnt.varies else "shown.otherwise")
        show = show_button(
            ui, table, f"resolve.show.{seat}.{source}", label, seat, source, "start_of_round", "chip"
        )
        buttons = [show] if learnt.varies else [*buttons, show]
    if not objections(position, skip):
        buttons.append(
            choice(ui, table, f"skip.{seat}.{source}", words("resolve.skip"), Play((skip,)), style="chip")
        )
    name = piece_name(words, piece) if piece else words(f"sector.{SECTORS[board.sector]}")
    guess = piece and piece.learnt_of("start_of_round")
    clause = effect_clause(words, effect, brief=True)
    said = words("shown.varies" if guess.varies else "shown.as_before", effect=clause) if guess else clause
    what = h("small", h("bdi", name), ": ", said)
    unmet = None if meets(setup, board, effect.only_if) else h("small.why", words("resolve.unmet"))
    return h(
        "li.choosing" if ways[0].choice else "li",
        h("span", player_name(setup.players[seat]), what, unmet),
        h(".chips", buttons),
        data_key=f"{seat}.{source}",
    )


def resolve_controls(ui: Frame, table: Table, position: Position, *, one_by_one: bool = False) -> Content:
    words = ui.words
    seats = [
        seat for seat, board in enumerate(position.boards) if board.pending and table.role.moves_for(seat)
    ]
    if not seats:
        waiting = words.all_of(board.name for board in position.boards if board.pending)
        return [
            hint(words("resolve.waiting", names=waiting)),
            take_over_button(ui, table, "pad.take-over", words("seat.move_for_others")),
        ]
    free = {(move.player, move.source) for move in choices.plain_resolutions(position, seats)}
    due = [(seat, source) for seat in seats for source in position.boards[seat].pending]
    # Those with something to decide come first, so that they are seen before "resolve all" is tapped.
    due.sort(key=lambda pair: (position.boards[pair[0]].name, pair[1]) in free)
    together = [] if one_by_one else all_resolutions(position, seats)
    taken = together if len(due) == 1 else []  # a lone effect needs no second button for the same
    rows = h("ul.pending", (_effect_row(ui, table, position, seat, source, taken) for seat, source in due))
    if not together:
        return rows
    effects = (
        choices.effect_of(position, move) for move in together if (move.player, move.source) not in free
    )
    pays = any(effect and effect.pay for effect in effects)
    label = words("resolve.all_paying" if pays else "resolve.all", count=len(together))
    return [
        rows,
        choice(
            ui, table, "pad.resolve-all", label, Play(tuple(together)), style="primary.large", shortcut="e"
        ),
    ]
