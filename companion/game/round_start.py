"""What the table has to do between two rounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.game.steps import Step
from companion.rules import choices, referee
from companion.rules.amounts import Amounts, total_of
from companion.rules.events import Cause, Changed, Event, Mobilised, RoundStarted
from companion.rules.moves import Action, Adjust, Redefine, Resolve, Set, Source
from companion.rules.position import Board, Position
from companion.rules.readings import income_of, piece_at, sector_reached
from companion.rules.transition import Transition

INCOME_NOTE = "income"  # tells a correction of the income from any other


@dataclass(frozen=True)
class SeatBriefing:
    discards: int
    income: Amounts  # as printed, before the cap
    waste: Amounts
    sector: int
    cubes: int
    sector_gain: Amounts
    sector_choice: tuple[Amounts, ...] = ()


def round_opening(steps: Sequence[Step]) -> Step | None:
    """The step that started this round, as long as nobody has acted since and it is tracked by moves."""
    for step in reversed(steps):
        if isinstance(step.move, Action) or step.position.ended_by or step.position.by_rounds:
            return None
        if any(isinstance(event, RoundStarted) for event in step.events):
            return step
    return None


def briefing(events: Sequence[Event]) -> list[SeatBriefing]:
    """In seat order, from the events of a round's start."""

    def changes(seat: int, cause: Cause) -> list[Changed]:
        return [e for e in events if isinstance(e, Changed) and (e.seat, e.cause) == (seat, cause)]

    return [
        SeatBriefing(
            discards=-sum(cut.change.hand for cut in changes(event.seat, "hand_limit")),
            income=total_of(gain.change + gain.waste for gain in changes(event.seat, "income")),
            waste=total_of(gain.waste for gain in changes(event.seat, "income")),
            sector=event.sector,
            cubes=event.cubes,
            sector_gain=total_of(gain.change for gain in changes(event.seat, "mobilisation")),
            sector_choice=event.choice,
        )
        for event in events
        if isinstance(event, Mobilised)
    ]


def corrected_briefing(steps: Sequence[Step], opening: Step) -> list[SeatBriefing]:
    """With what `income_correction` put in just before the round's start counted as income."""
    seats = briefing(opening.events)
    for step in reversed(steps[: opening.number]):
        if not isinstance(step.move, Adjust | Set | Redefine):
            break
        if isinstance(step.move, Adjust | Set) and step.move.note == INCOME_NOTE:
            seat = step.position.seat_of(step.move.player)
            more = total_of(event.change for event in step.events if isinstance(event, Changed))
            seats[seat] = replace(seats[seat], income=seats[seat].income + more)
    return seats


def next_sector(position: Position, board: Board) -> int:
    """The mobilisation sector that this board would reach if the next round started now."""
    step, seat = Transition(position), position.seat_of(board.name)
    step.gain(seat, income_of(position.setup, board), "income")
    return sector_reached(step.boards[seat].holds)


def income_correction(before_end: Position, seat: int, more: Amounts) -> Adjust | None:
    """The correction before a round's end that makes the next income come out `more` higher.

    None if no correction can: the player would have to hold less than nothing until then.
    """
    step = Transition(before_end)
    step.gain(seat, more, "adjust")
    board = before_end.boards[seat]
    change = step.boards[seat].holds - board.holds
    reachable = all(change[resource] == amount for resource, amount in more.items() if amount < 0)
    return Adjust(board.name, change, note=INCOME_NOTE) if reachable else None


def all_resolutions(position: Position, seats: list[int]) -> list[Resolve]:
    """What one tap resolves: the free effects, then the others, paid for if possible and else skipped.

    An effect with a choice of options or targets, or one that varies, is left for its player.
    """
    free, position = choices.resolve_each(position, seats, partial(_unless_it_varies, choices.plain_way))
    return free + choices.resolve_each(position, seats, partial(_unless_it_varies, _only_way))[0]


def _unless_it_varies(
    way: Callable[[Position, int, Source], Resolve | None], position: Position, seat: int, source: Source
) -> Resolve | None:
    piece = piece_at(position.setup, position.boards[seat], source)
    learnt = piece and piece.learnt_of("start_of_round")
    return None if learnt and learnt.varies else way(position, seat, source)


def _only_way(position: Position, seat: int, source: Source) -> Resolve | None:
    possible = [
        way for way in choices.resolutions(position, seat, source) if not referee.objections(position, way)
    ]
    running = [way for way in possible if not way.skip]
    # Paying is taken for granted, but not for an option that merely is the only affordable one.
    if len(possible) == 1 or (len(running) == 1 and running[0].choice is None):
        return possible[0]
    return None
