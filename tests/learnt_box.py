"""A made-up box after an evening on which nobody typed a name."""

from msgspec.structs import replace

from companion.rules.amounts import Amounts
from companion.rules.definitions import (
    Activation,
    Advisor,
    Card,
    Effect,
    Learnt,
    Modifiers,
    Scoring,
    Sighting,
)
from companion.rules.setup import Pieces

UNSAID = Learnt("end_of_game")
FACE = Card("", "blue", Amounts(tools=2), income=Amounts(food=1), vp=2, undescribed=True)


def food(count):
    return Sighting(Amounts(food=count), holds=Amounts(ships=1), counts=(("blue", count),))


def shown(*counts, varies=False, **effect):
    """`FACE`, seen to give this much food on each activation."""
    activation = Activation(**({"gain": Amounts(food=counts[-1])} | effect))
    learnt = (Learnt("activation", tuple(map(food, counts)), varies), UNSAID)
    return replace(FACE, activation=activation, counted_by_hand=True, learnt=learnt)


PER_BLUE = shown(1, 2, 2, gain=Amounts(food=1), per="blue")
BOX = Pieces(
    cards={
        "aaaaa1": replace(PER_BLUE, transform=Amounts(food=3)),
        "aaaaa2": shown(5, 3, varies=True),
        "aaaaa3": replace(FACE, end_of_game=(Scoring(1, "red"),), undescribed=False),
        "aaaaa4": Card(
            "",
            "red",
            Amounts(food=3, ships=1),
            income=Amounts(ships=1),
            transform=Amounts(ships=2),
            modifiers=Modifiers(attack_vp=1),
            undescribed=True,
            learnt=(
                Learnt("income"),
                Learnt("modifiers"),
                Learnt("on_build", (Sighting(),)),
                Learnt("transform", (Sighting(Amounts(ships=2)),)),
            ),
        ),
        "aaaaa5": Card("", vp=1),
        "farm": Card("Farm", "green", start_of_round=Effect(gain=Amounts(food=1))),
    },
    advisors={"bbbbb1": Advisor("", Amounts(food=2), undescribed=True, learnt=(Learnt("modifiers"),))},
)
