"""The moves that a player could name. Only the referee says which of them are legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from companion.rules.action_table import ACTION_TABLE
from companion.rules.actions import activations as activations
from companion.rules.actions import attacks as attacks
from companion.rules.actions import builds_of
from companion.rules.actions import trades as trades
from companion.rules.definitions import Effect
from companion.rules.effects import ways_to_run as ways_to_run
from companion.rules.moves import AnyAction, Build, EffectMove, EndRound, Move, Mulligan, Resolve, Source
from companion.rules.position import Position
from companion.rules.readings import meets, piece_at
from companion.rules.referee import Outcome, objections, play
from companion.rules.rounds import effect_due, start_effect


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
    return builds_of(position, seat, [card])


def action_candidates(
    position: Position, seat: int, cards: Iterable[str], advisors: Iterable[str]
) -> list[AnyAction]:
    """Every action that the seat could name with these cards and advisors, legal or not, once each."""
    pieces = {"cards": dict.fromkeys(cards), "advisors": dict.fromkeys(advisors)}
    found: list[AnyAction] = []
    for rule in ACTION_TABLE:
        if rule.candidates is None:
            found.append(rule.move(position.boards[seat].name))
        elif rule.needs is None:
            found += rule.candidates(position, seat)
        else:
            found += rule.candidates(position, seat, pieces[rule.needs])
    return found


def resolutions(position: Position, seat: int, source: Source) -> list[Resolve]:
    """The ways to run one pending effect, and last, skipping it."""
    board = position.boards[seat]
    ways = ways_to_run(position, seat, effect_due(position.setup, board, source))
    return [
        *(Resolve(board.name, source, target, choice=choice) for choice, target in ways),
        Resolve(board.name, source, skip=True),
    ]


def candidates(position: Position) -> Iterator[Move]:
    """Every unforced move over the known pieces, aside from corrections and what only the table can say."""
    for seat, board in enumerate(position.boards):
        yield from (Mulligan(board.name, count) for count in range(position.setup.rules.starting_hand + 1))
        for source in board.pending:
            yield from resolutions(position, seat, source)
        yield from action_candidates(position, seat, position.setup.cards, position.setup.advisors)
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
