"""Judges a move and carries it out. Whatever asks "may I?" asks here."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from companion.rules import actions, corrections, moves, rounds, tracking
from companion.rules.action_table import ACTION_TABLE
from companion.rules.events import Event
from companion.rules.moves import (
    Action,
    Adjust,
    CardPoints,
    Move,
    Mulligan,
    Redefine,
    Resolve,
    Set,
    is_forced,
)
from companion.rules.position import Position
from companion.rules.refusals import Objections, Refusal
from companion.rules.setup import Setup
from companion.rules.transition import Transition
from companion.rules.triggers import fire_triggers


class Outcome(Struct, frozen=True, gc=False):
    position: Position
    events: tuple[Event, ...]


_Check = Callable[[Position, Any, Any], Objections]
_Apply = Callable[[Transition, Any, Any], None]
# The engine asks for a move's exact type, since `isinstance` takes five times as long on a Struct.
_ACTIONS: dict[type[Move], tuple[_Check, _Apply]] = {
    rule.move: (rule.check, rule.apply) for rule in ACTION_TABLE
}
_RULES: dict[type[Move], tuple[_Check, _Apply]] = _ACTIONS | {
    moves.Mulligan: (rounds.check_mulligan, rounds.mulligan),
    moves.Resolve: (rounds.check_resolve, rounds.resolve),
    moves.EndRound: (rounds.check_end_round, rounds.end_round),
    moves.Adjust: (corrections.check_adjust, corrections.adjust),
    moves.Set: (tracking.check_set, tracking.set_board),
    moves.Track: (actions.always_possible, tracking.track),
    moves.Redefine: (actions.always_possible, corrections.redefine),
    moves.CardPoints: (corrections.check_card_points, corrections.card_points),
}


def opening(setup: Setup) -> Outcome:
    """The table once it is set up and round 1 has started."""
    step = rounds.set_up(setup)
    return Outcome(step.result(), tuple(step.events))


def objections(position: Position, move: Move) -> tuple[Refusal, ...]:
    """Every rule that stands in this move's way, those that `force` can't waive first."""
    if position.ended_by and not isinstance(move, Adjust | Set | Redefine | CardPoints):
        return (Refusal("game.over", {}),)
    if position.by_rounds and isinstance(move, Action | Resolve | Mulligan | CardPoints):
        # Alone, since any other objection would rest on numbers that may be out of date.
        case = "card_points_by_rounds" if isinstance(move, CardPoints) else "by_rounds"
        return (Refusal("phase.wrong", {"phase": position.phase}, case=case),)
    seat = position.seats[move.player] if hasattr(move, "player") else None
    found = tuple(_RULES[type(move)][0](position, seat, move))
    if seat is not None and seat != position.turn and type(move) in _ACTIONS:
        found = (actions.out_of_turn(position, seat), *found)
    if not found:
        return ()
    firm = tuple([refusal for refusal in found if not refusal.forceable])
    return firm if is_forced(move) else firm + tuple([refusal for refusal in found if refusal.forceable])


def can_force(refusals: tuple[Refusal, ...]) -> bool:
    return all(refusal.forceable for refusal in refusals)


def play(position: Position, move: Move) -> Outcome | tuple[Refusal, ...]:
    """The next position and what changed, or why there is none."""
    if refusals := objections(position, move):
        return refusals
    seat = position.seats[move.player] if hasattr(move, "player") else None
    step, apply = Transition(position), _RULES[type(move)][1]
    step.mulligans_past = len(step.boards)
    if seat is not None and type(move) in _ACTIONS:
        actions.take_turn(step, seat, move)
        apply(step, seat, move)
        fire_triggers(step, seat, move)
    else:
        apply(step, seat, move)
    return Outcome(step.result(), tuple(step.events))
