"""The table is always right: moves that bring the game in line with the cardboard."""

from msgspec.structs import replace

from companion.rules.modifiers import with_modifiers
from companion.rules.moves import Adjust, CardPoints, Redefine
from companion.rules.position import Position
from companion.rules.ranges import check_range
from companion.rules.refusals import Objections, Refusal
from companion.rules.rounds import start_effect
from companion.rules.transition import Transition


def check_adjust(position: Position, seat: int, move: Adjust) -> Objections:
    for quantity, amount in move.change.items():
        wanted = position.boards[seat].holds[quantity] + amount
        yield from check_range(position.setup.rules, "adjust.out_of_range", move.player, quantity, wanted)


def adjust(step: Transition, seat: int, move: Adjust) -> None:
    step.gain(seat, move.change, "adjust")


def redefine(step: Transition, seat: None, move: Redefine) -> None:
    def swapped(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(move.new if piece == move.old else piece for piece in ids)

    if move.kind == "advisor":
        step.offer = swapped(step.before.offer)
    for each, board in enumerate(step.boards):
        if move.kind == "card":
            board = replace(board, systems=tuple(swapped(system) for system in board.systems))
        elif getattr(board, move.kind) == move.old:
            board = replace(board, **{move.kind: move.new})
        still_due = (source for source in board.pending if start_effect(step.setup, board, source))
        step.boards[each] = with_modifiers(step.setup, replace(board, pending=tuple(still_due)))


def check_card_points(position: Position, seat: int, move: CardPoints) -> Objections:
    if position.phase != "over":
        yield Refusal("phase.wrong", {"phase": position.phase}, case="card_points")


def card_points(step: Transition, seat: int, move: CardPoints) -> None:
    step.boards[seat] = replace(step.boards[seat], card_points=move.vp)
