"""The moves that a player could name. Only the referee says which of them are legal."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from companion.rules.amounts import RESOURCES
from companion.rules.definitions import Effect
from companion.rules.effects import needs_target, option_numbers
from companion.rules.moves import (
    Activate,
    Attack,
    Build,
    EffectMove,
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
from companion.rules.readings import meets, piece_at, working_pieces
from companion.rules.referee import Outcome, objections, play
from companion.rules.rounds import effect_due, start_effect

_EXCHANGES = tuple(permutations(RESOURCES, 2))


def ways_to_run(position: Position, seat: int, effect: Effect | None) -> list[tuple[int | None, str | None]]:
    """Each choice, with each target that it can have."""
    if effect is None or not (effect.choice or needs_target(effect)):
        return [(None, None)]
    opponents: list[str | None] = [*position.opponents_of(seat)]
    return [
        (choice, target)
        for choice in option_numbers(effect)
        for target in (opponents if needs_target(effect, choice) else [None])
    ]


def effect_of(position: Position, move: EffectMove) -> Effect | None:
    """The effect that a move would run, as printed."""
    setup, board = position.setup, position.boards[position.seat_of(move.player)]
    if isinstance(move, Build):
        return setup.cards[move.card].on_build
    if isinstance(move, Resolve):
        return None if move.skip else start_effect(setup, board, move.source)
    piece = piece_at(setup, board, move.source)
    return piece.activation if piece else None


def builds(position: Position, seat: int, card: str) -> list[Build]:
    board = position.boards[seat]
    return [
        Build(board.name, card, system, target, choice)
        for choice, target in ways_to_run(position, seat, position.setup.cards[card].on_build)
        for system in range(1, len(board.systems) + 2)
    ]


def activations(position: Position, seat: int) -> list[Activate]:
    board = position.boards[seat]
    return [
        Activate(board.name, source, target, choice)
        for source, piece in working_pieces(position.setup, board).items()
        if piece.activation is not None
        for choice, target in ways_to_run(position, seat, piece.activation)
    ]


def attacks(position: Position, seat: int) -> list[Attack]:
    return [Attack(position.boards[seat].name, target) for target in position.opponents_of(seat)]


def trades(position: Position, seat: int) -> list[Trade]:
    name = position.boards[seat].name
    return [Trade(name, give, take) for give, take in _EXCHANGES]


def resolutions(position: Position, seat: int, source: Source) -> list[Resolve]:
    """The ways to run one pending effect, and last, skipping it."""
    board = position.boards[seat]
    ways = ways_to_run(position, seat, effect_due(position.setup, board, source))
    return [
        *(Resolve(board.name, source, target, choice=choice) for choice, target in ways),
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


def ready_sources(position: Position, seat: int) -> list[Source]:
    """The pending sources. One whose condition fails waits for the others, since they may yet meet it."""
    setup, board = position.setup, position.boards[seat]
    effects = {source: start_effect(setup, board, source) for source in board.pending}
    met = [source for source, effect in effects.items() if effect and meets(setup, board, effect.only_if)]
    return met or list(board.pending)


def resolve_each(
    position: Position, seats: list[int], pick: Callable[[Position, int, Source], Resolve | None]
) -> tuple[list[Resolve], Position]:
    """Resolves, in order, every effect for which `pick` names a legal move."""
    made: list[Resolve] = []
    for seat in seats:
        while move := next(
            filter(None, map(partial(pick, position, seat), ready_sources(position, seat))), None
        ):
            outcome = play(position, move)
            assert isinstance(outcome, Outcome)
            made.append(move)
            position = outcome.position
    return made, position


def plain_way(position: Position, seat: int, source: Source) -> Resolve | None:
    """The move that resolves an effect which leaves nothing to decide."""
    *ways, skip = resolutions(position, seat, source)
    return ways[0] if len(ways) == 1 and objections(position, skip) else None


def plain_resolutions(position: Position, seats: list[int]) -> list[Resolve]:
    return resolve_each(position, seats, plain_way)[0]
