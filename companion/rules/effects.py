"""Payments, targets, choices and effects: the parts that several kinds of move share."""

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.definitions import Condition, Consequence, Effect, Option
from companion.rules.events import Cause, ConditionUnmet, ManualEffect
from companion.rules.moves import EffectMove
from companion.rules.position import Board, PieceRef, Position
from companion.rules.readings import count, meets
from companion.rules.refusals import Objections, Refusal
from companion.rules.setup import Setup
from companion.rules.transition import Transition


def check_payment(board: Board, price: Amounts, *, forceable: bool = True) -> Objections:
    holds = board.holds
    if holds.covers(price):
        return ()
    need = {quantity: amount for quantity, amount in price.items() if holds[quantity] < amount}
    have = {quantity: holds[quantity] for quantity in need}
    return [Refusal("cost.unaffordable", {"player": board.name, "need": need, "have": have}, forceable)]


def check_target(board: Board, target: str | None) -> Objections:
    return [Refusal("target.invalid", {"player": board.name})] if target in (None, board.name) else ()


def check_condition(setup: Setup, board: Board, condition: Condition | None) -> Objections:
    if condition is not None and not meets(setup, board, condition):
        have = count(setup, board, condition.counter, 1)
        bound = "at_least" if have < (condition.at_least or 0) else "at_most"
        facts = {
            "player": board.name,
            "counter": condition.counter,
            "limit": getattr(condition, bound),
            "have": have,
        }
        yield Refusal("condition.unmet", facts, True, bound)


def option_numbers(effect: Effect | None) -> list[int | None]:
    """What a move's `choice` can be."""
    return [*range(1, len(effect.choice) + 1)] if effect is not None and effect.choice else [None]


def option_chosen(effect: Effect | None, choice: int | None) -> Option | None:
    if choice is None or effect is None or not 1 <= choice <= len(effect.choice):
        return None
    return effect.choice[choice - 1]


def parts_of(effect: Effect, choice: int | None) -> tuple[Option, ...]:
    """The effect's own part, then the option chosen."""
    option = option_chosen(effect, choice)
    return (effect,) if option is None else (effect, option)


def price_of(effect: Effect, choice: int | None) -> Amounts:
    option = option_chosen(effect, choice) if effect.choice else None
    return effect.pay if option is None else effect.pay + option.pay


def is_optional(effect: Effect) -> bool:
    """Whether every way to run it costs something."""
    return all(price_of(effect, choice) for choice in option_numbers(effect))


def needs_target(effect: Effect | None, choice: int | None = None) -> bool:
    if effect is None or effect.target != NOTHING:
        return effect is not None
    return bool(effect.choice) and parts_of(effect, choice)[-1].target != NOTHING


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


def as_it_stands(setup: Setup, board: Board, effect: Effect) -> Effect:
    """The effect with every part emptied whose condition fails."""
    if effect.only_if is not None and not meets(setup, board, effect.only_if):
        return Effect()
    if not effect.choice:
        return effect
    options = (option if meets(setup, board, option.only_if) else Option() for option in effect.choice)
    return replace(effect, choice=tuple(options))


def check_effect(board: Board, effect: Effect, move: EffectMove, *, forceable: bool = True) -> Objections:
    if effect.choice and option_chosen(effect, move.choice) is None:
        yield Refusal("choice.invalid", {"player": board.name, "options": len(effect.choice)})
    if needs_target(effect, move.choice):
        yield from check_target(board, move.target)
    if (price := price_of(effect, move.choice)) != NOTHING:
        yield from check_payment(board, price, forceable=forceable)


def run_effect(
    step: Transition, seat: int, effect: Effect, move: EffectMove, cause: Cause, piece: PieceRef
) -> None:
    """Whatever its conditions say: they were checked, or waived, before."""
    step.pay(seat, price_of(effect, move.choice), cause, piece)
    carry_out(step, seat, effect, move.target, cause, piece)
    if effect.choice and (option := option_chosen(effect, move.choice)) is not None:
        carry_out(step, seat, option, move.target, cause, piece)


def run_if_met(
    step: Transition, seat: int, effect: Effect, move: EffectMove, cause: Cause, piece: PieceRef
) -> None:
    setup, board = step.setup, step.boards[seat]
    standing = as_it_stands(setup, board, effect)
    if standing is not effect and not all(
        meets(setup, board, part.only_if) for part in parts_of(effect, move.choice)
    ):
        step.events.append(ConditionUnmet(seat, piece))
    run_effect(step, seat, standing, move, cause, piece)


def carry_out(
    step: Transition, seat: int, part: Consequence, target: str | None, cause: Cause, piece: PieceRef
) -> None:
    gain = part.gain
    if part.per is not None:
        gain *= count(step.setup, step.boards[seat], part.per, part.every)
    step.gain(seat, gain, cause, piece)
    if part.draw or part.discard:
        step.gain(seat, Amounts(hand=part.draw), cause, piece)
        step.pay(seat, Amounts(hand=part.discard), cause, piece)
    if part.others != NOTHING:
        for other in range(len(step.boards)):
            if other != seat:
                step.gain(other, part.others, cause, piece)
    if target is not None:
        step.gain(step.before.seat_of(target), part.target, cause, piece)
    if part.manual:
        step.events.append(ManualEffect(seat, piece, part.manual))
