"""Abilities that answer an action. Only the referee fires them, once an action, so they can't loop."""

from companion.rules.definitions import Colour
from companion.rules.effects import carry_out
from companion.rules.events import Triggered
from companion.rules.moves import Attack, Build, Move, verb_of
from companion.rules.readings import meets
from companion.rules.transition import Transition


def fire_triggers(step: Transition, seat: int, move: Move) -> None:
    """After the action itself: the actor's triggers, then those of a player who was attacked."""
    defender = move.target if type(move) is Attack else None
    if step.before.boards[seat].triggers:
        colour = step.setup.cards[move.card].colour if type(move) is Build else None
        _fire(step, seat, verb_of(move), colour, defender)
    if defender is not None:
        _fire(step, step.before.seat_of(defender), "attacked", None, step.boards[seat].name)


def _fire(step: Transition, seat: int, occasion: str, colour: Colour | None, other_party: str | None) -> None:
    # The sources from before the action: a card doesn't answer its own building.
    for piece, trigger in step.before.boards[seat].triggers:
        applies = trigger.when == occasion and trigger.colour in (None, colour)
        if applies and meets(step.setup, step.boards[seat], trigger.only_if):
            step.events.append(Triggered(seat, piece, trigger.when))
            carry_out(step, seat, trigger, other_party, "trigger", piece)
