"""The simplest effects that fit all that a card was seen to do."""

from collections.abc import Iterator, Sequence
from itertools import product

from companion.rules.amounts import NOTHING, QUANTITIES, Amounts
from companion.rules.definitions import COUNTERS, Counter, Effect, Sighting
from companion.rules.ranges import after_gain
from companion.rules.values import Rules

_EVERY = (1, 2, 3)


def _largest(bundles: Sequence[Amounts]) -> Amounts:
    """A track that stops at its end shows less than the card gave, never more."""
    return Amounts(*(max((each[quantity] for each in bundles), key=abs) for quantity in QUANTITIES))


def _times(seen: Sighting, pay: Amounts, per: Counter | None, every: int) -> int:
    if per is None:
        return 1
    return max(0, dict(seen.counts).get(per, 0) - dict[str, int](pay.items()).get(per, 0)) // every


def _fits_opponents(given: Amounts, shown: Amounts, seen: Sighting) -> bool:
    return all(
        given[each] == shown[each] or (each in seen.stopped and given[each] * shown[each] >= 0)
        for each in QUANTITIES
    )


def fits(rules: Rules, effect: Effect, seen: Sighting) -> bool:
    gain = effect.gain * _times(seen, effect.pay, effect.per, effect.every)
    return (
        seen.holds.covers(effect.pay)
        and after_gain(rules, seen.holds - effect.pay, gain)[0] == after_gain(rules, seen.holds, seen.gain)[0]
        and _fits_opponents(effect.others, seen.others, seen)
        and _fits_opponents(effect.target, seen.target, seen)
    )


def _rate(seen: Sequence[Sighting], pay: Amounts, per: Counter | None, every: int) -> Amounts:
    rates = [
        # Rounded away from zero, since a track may have stopped short.
        Amounts(**{each: -(-n // times) if n > 0 else n // times for each, n in (one.gain + pay).items()})
        for one in seen
        if (times := _times(one, pay, per, every))
    ]
    return _largest(rates or [NOTHING])


def _candidates(seen: Sequence[Sighting], *, may_pay: bool) -> Iterator[Effect]:
    own = _largest([each.gain for each in seen])
    others, target = _largest([each.others for each in seen]), _largest([each.target for each in seen])
    # A loss that comes with something in return is read as a price, which makes the effect optional.
    price = (own.negated() + Amounts(actions=own.actions)).above_zero()
    is_bargain = may_pay and price and (own.above_zero() or others or target)
    counters: list[tuple[int, Counter | None]] = [(1, None), *product(_EVERY, COUNTERS)]
    for every, per in counters:
        for pay in (price, NOTHING) if is_bargain else (NOTHING,):
            gain = _rate(seen, pay, per, every)
            if gain or per is None:
                yield Effect(pay=pay, gain=gain, others=others, target=target, per=per, every=every)


def readings(rules: Rules, seen: Sequence[Sighting], *, may_pay: bool) -> list[Effect]:
    """The one that is always the same, if it fits. Otherwise those that count something, simplest first."""
    found: dict[tuple[Counter | None, int], Effect] = {}
    for effect in _candidates(seen, may_pay=may_pay):
        if all(fits(rules, effect, each) for each in seen):
            if effect.per is None:
                return [effect]
            found.setdefault((effect.per, effect.every), effect)
    return sorted(found.values(), key=lambda each: (each.every, sum(abs(n) for _, n in each.gain.items())))


def as_seen(rules: Rules, seen: Sighting, *, may_pay: bool) -> Effect:
    """One result, taken as it was."""
    return readings(rules, [seen], may_pay=may_pay)[0]
