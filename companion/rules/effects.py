"""Payments, targets and effects: the parts that several kinds of move share."""

from companion.rules.amounts import Amounts
from companion.rules.definitions import Effect
from companion.rules.events import Cause, ManualEffect
from companion.rules.position import Board, PieceRef
from companion.rules.readings import count
from companion.rules.refusals import Objections, Refusal
from companion.rules.transition import Transition


def check_payment(board: Board, price: Amounts, *, forceable: bool = True) -> Objections:
    need = {quantity: amount for quantity, amount in price.items() if board.holds[quantity] < amount}
    if need:
        have = {quantity: board.holds[quantity] for quantity in need}
        yield Refusal("cost.unaffordable", {"player": board.name, "need": need, "have": have}, forceable)


def check_target(board: Board, target: str | None) -> Objections:
    if target is None or target == board.name:
        yield Refusal("target.invalid", {"player": board.name})


def needs_target(effect: Effect | None) -> bool:
    return effect is not None and bool(effect.target)


def check_effect(board: Board, effect: Effect, target: str | None, *, forceable: bool = True) -> Objections:
    if needs_target(effect):
        yield from check_target(board, target)
    yield from check_payment(board, effect.pay, forceable=forceable)


def run_effect(
    step: Transition, seat: int, effect: Effect, target: str | None, cause: Cause, piece: PieceRef
) -> None:
    step.pay(seat, effect.pay, cause, piece)
    times = count(step.setup, step.boards[seat], effect.per, effect.every)
    step.gain(seat, effect.gain * times, cause, piece)
    for other in range(len(step.boards)):
        if other != seat:
            step.gain(other, effect.others, cause, piece)
    if target is not None:
        step.gain(step.before.seat_of(target), effect.target, cause, piece)
    if effect.manual:
        step.events.append(ManualEffect(seat, piece, effect.manual))
