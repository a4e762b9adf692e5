"""The moves that a player could name. Only the referee says which of them are legal."""

from collections.abc import Iterator
from itertools import permutations

from companion.rules.amounts import RESOURCES
from companion.rules.definitions import Effect
from companion.rules.effects import needs_target
from companion.rules.moves import (
    Activate,
    Attack,
    Build,
    EndRound,
    Hire,
    Move,
    Mulligan,
    Propaganda,
    Research,
    Resolve,
    Source,
    Trade,
    Transform,
)
from companion.rules.position import Position
from companion.rules.readings import working_pieces
from companion.rules.referee import Outcome, objections, play
from companion.rules.rounds import start_effect


def _targets(position: Position, seat: int, effect: Effect | None) -> list[str | None]:
    return [*position.opponents_of(seat)] if needs_target(effect) else [None]


def builds(position: Position, seat: int, card: str) -> list[Build]:
    board = position.boards[seat]
    return [
        Build(board.name, card, system, target)
        for target in _targets(position, seat, position.setup.cards[card].on_build)
        for system in range(1, len(board.systems) + 2)
    ]


def activations(position: Position, seat: int) -> list[Activate]:
    board = position.boards[seat]
    return [
        Activate(board.name, source, target)
        for source, piece in working_pieces(position.setup, board).items()
        if piece.activation is not None
        for target in _targets(position, seat, piece.activation)
    ]


def attacks(position: Position, seat: int) -> list[Attack]:
    return [Attack(position.boards[seat].name, target) for target in position.opponents_of(seat)]


def trades(position: Position, seat: int) -> list[Trade]:
    return [Trade(position.boards[seat].name, give, take) for give, take in permutations(RESOURCES, 2)]


def resolutions(position: Position, seat: int, source: Source) -> list[Resolve]:
    """The ways to run one pending effect, and last, skipping it."""
    board = position.boards[seat]
    targets = _targets(position, seat, start_effect(position.setup, board, source))
    return [
        *(Resolve(board.name, source, target) for target in targets),
        Resolve(board.name, source, skip=True),
    ]


def candidates(position: Position) -> Iterator[Move]:
    """Every unforced move over the known pieces, corrections aside."""
    for seat, board in enumerate(position.boards):
        yield from (Mulligan(board.name, count) for count in range(position.setup.rules.starting_hand + 1))
        for source in board.pending:
            yield from resolutions(position, seat, source)
        for card in position.setup.cards:
            yield from builds(position, seat, card)
            yield Transform(board.name, card)
        yield Research(board.name)
        yield from activations(position, seat)
        yield from attacks(position, seat)
        yield from trades(position, seat)
        yield Propaganda(board.name)
        yield from (Hire(board.name, advisor) for advisor in position.setup.advisors)
    yield EndRound()


def legal(position: Position) -> list[Move]:
    return [move for move in candidates(position) if not objections(position, move)]


def plain_resolutions(position: Position, seats: list[int]) -> list[Resolve]:
    """Resolve, in order, every pending effect of these seats that leaves nothing to decide."""
    made: list[Resolve] = []
    for seat in seats:
        for source in position.boards[seat].pending:
            *ways, skip = resolutions(position, seat, source)
            if len(ways) == 1 and objections(position, skip):
                outcome = play(position, ways[0])
                assert isinstance(outcome, Outcome)
                made.append(ways[0])
                position = outcome.position
    return made
