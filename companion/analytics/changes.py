"""The engine's events, each placed in its round and put down to its piece."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.game.steps import Step
from companion.game.tracking import joining_moves
from companion.rules.amounts import Amounts
from companion.rules.events import Cause, Changed, RoundStarted, Triggered
from companion.rules.moves import Redefine, player_of
from companion.rules.position import PieceRef

Aliases = dict[PieceRef, PieceRef]


class Change(NamedTuple):
    move: int
    round: int
    seat: int
    cause: Cause
    change: Amounts
    waste: Amounts
    piece: PieceRef | None  # by its last definition
    foreign: bool  # the piece is an opponent's


def aliases_by_step(steps: Sequence[Step]) -> list[Aliases]:
    """For each step, what its pieces came to be called: a redefined piece is still the same piece."""
    found: list[Aliases] = []
    aliases: Aliases = {}
    for step in reversed(steps):
        found.append(aliases)
        if isinstance(move := step.move, Redefine):
            new: PieceRef = (move.kind, move.new)
            aliases = aliases | {(move.kind, move.old): aliases.get(new, new)}
    return found[::-1]


def changes_in(steps: Sequence[Step]) -> Iterator[Change]:
    round_number, joining = 0, joining_moves(steps)
    for step, aliases in zip(steps, aliases_by_step(steps), strict=True):
        mover = step.move and player_of(step.move)
        owner = step.position.seat_of(mover) if mover else None
        for event in step.events:
            match event:
                case RoundStarted():
                    round_number = event.round
                case Triggered():
                    owner = event.seat
                case Changed(seat=seat, piece=piece):
                    yield Change(
                        step.number,
                        round_number or step.position.round,
                        seat,
                        "track" if step.number in joining else event.cause,
                        event.change,
                        event.waste,
                        piece and aliases.get(piece, piece),
                        foreign=piece is not None and seat != owner,
                    )
