"""How low and how high each quantity can go."""

from companion.rules.amounts import NOTHING, Amounts, Quantity, only
from companion.rules.refusals import Code, Objections, Refusal
from companion.rules.values import Rules

_BEYOND_REACH = 2**62


def after_gain(rules: Rules, held: Amounts, gain: Amounts) -> tuple[Amounts, bool]:
    """What is held after a signed gain, and whether any of it stopped at the end of its range."""
    most, loyalty_max = rules.resource_max, rules.loyalty_max
    food, ships, tools = held.food + gain.food, held.ships + gain.ships, held.tools + gain.tools
    loyalty, vp = held.loyalty + gain.loyalty, held.vp + gain.vp
    hand, actions = held.hand + gain.hand, held.actions + gain.actions
    reached = Amounts(
        0 if food < 0 else most if food > most else food,
        0 if ships < 0 else most if ships > most else ships,
        0 if tools < 0 else most if tools > most else tools,
        loyalty if loyalty_max is None or loyalty < loyalty_max else loyalty_max,
        vp if vp > 0 else 0,
        hand if hand > 0 else 0,
        actions if actions > 0 else 0,
    )
    return reached, reached != Amounts(food, ships, tools, loyalty, vp, hand, actions)


def within_range(rules: Rules, quantity: Quantity, amount: int) -> int:
    return after_gain(rules, NOTHING, only(quantity, amount))[0][quantity]


def check_range(rules: Rules, code: Code, player: str, quantity: Quantity, wanted: int) -> Objections:
    limit = within_range(rules, quantity, wanted)
    if limit != wanted:
        facts = {"player": player, "quantity": quantity, "wanted": wanted, "limit": limit}
        yield Refusal(code, facts, case="above" if wanted > limit else "below")


def range_of(rules: Rules, quantity: Quantity) -> tuple[int | None, int | None]:
    """The lowest and highest that a quantity can be; None where it has no end."""
    lowest, highest = (within_range(rules, quantity, end) for end in (-_BEYOND_REACH, _BEYOND_REACH))
    return None if lowest == -_BEYOND_REACH else lowest, None if highest == _BEYOND_REACH else highest
