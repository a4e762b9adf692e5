import msgspec
import pytest

from companion import Amounts
from companion.rules.amounts import QUANTITIES, RESOURCES, Malformed
from companion.rules.definitions import (
    COLOURS,
    Advisor,
    Card,
    Civilization,
    ColourDiscounts,
    Condition,
    Effect,
    Learnt,
    Modifiers,
    Option,
    Scoring,
    Sector,
    Trigger,
)
from companion.rules.setup import Pieces, name_key, one_piece

FOOD, POINT = Amounts(food=1), Amounts(vp=1)
HUT, SAGE, SETTLERS = Card("Hut"), Advisor("Sage"), Civilization("Settlers", FOOD)
SENSELESS = {
    "cost.food: negative cost": lambda: Card("Hut", cost=Amounts(food=-1)),
    "cost.actions: cost in actions": lambda: Advisor("Sage", cost=Amounts(actions=1)),
    "pay.vp: negative cost": lambda: Effect(pay=Amounts(vp=-1)),
    "income.vp: resources only": lambda: Card("Hut", income=POINT),
    "start.vp: resources only": lambda: Civilization("Settlers", POINT),
    "discount.vp: resources only": lambda: Modifiers(discount=POINT),
    "trade_give.vp: resources only": lambda: Modifiers(trade_give=POINT),
    "trade_take.vp: resources only": lambda: Modifiers(trade_take=POINT),
    "grey.vp: resources only": lambda: ColourDiscounts(grey=POINT),
    ": no bound": lambda: Condition("food"),
    "at_most: crossed bounds": lambda: Condition("food", at_least=3, at_most=2),
    "colour: colour needs build": lambda: Trigger("trade", "red"),
    "target: target needs attack": lambda: Trigger("trade", target=FOOD),
    "per_set: per or set": lambda: Scoring(1, per="cards", per_set=("red",)),
    "on_build.pay: on build pays": lambda: Card("Hut", on_build=Effect(pay=FOOD)),
    "on_build.choice.1.pay: on build pays": lambda: Card(
        "Hut", on_build=Effect(choice=(Option(), Option(pay=FOOD)))
    ),
}


@pytest.mark.parametrize("message", SENSELESS)
def test_a_senseless_definition_is_refused_with_its_place_and_problem(message):
    with pytest.raises(Malformed) as refused:
        SENSELESS[message]()
    fault, (place, problem) = refused.value, message.split(": ")
    assert str(fault) == message
    assert (".".join(map(str, fault.path)), fault.problem) == (place, problem.replace(" ", "_"))


@pytest.mark.parametrize("number", [0, 2])
def test_a_condition_may_ask_for_an_exact_number(number):
    assert Condition("food", at_least=number, at_most=number).at_most == number


def test_a_choice_has_two_to_four_options():
    def is_accepted(kind, count):
        try:
            return bool(msgspec.convert({"choice": [{}] * count}, kind))
        except msgspec.ValidationError:
            return False

    for kind in (Effect, Sector):
        assert [count for count in range(1, 7) if is_accepted(kind, count)] == [2, 3, 4]


def test_the_resources_quantities_and_colours_are_those_of_the_box():
    assert RESOURCES == ("food", "ships", "tools")
    assert QUANTITIES[3:] == ("loyalty", "vp", "hand", "actions")
    assert set(COLOURS) == {"blue", "red", "yellow", "green", "grey"}


def test_a_sector_gives_its_printed_cubes_and_never_fewer_than_none():
    board = Civilization("Settlers", FOOD, (Sector(-1), Sector(0), Sector(7)))
    assert [board.cubes(sector) for sector in range(3)] == [0, 0, 7]


@pytest.mark.parametrize(
    ("piece", "kind"), [(HUT, "cards"), (SAGE, "advisors"), (SETTLERS, "civilizations")], ids=str
)
def test_a_new_piece_joins_the_known_ones_of_its_own_kind(piece, kind):
    known = {"cards": {"old": HUT}, "advisors": {"old": SAGE}, "civilizations": {"old": SETTLERS}}
    joined = Pieces(**known).including(one_piece("new", piece))
    assert joined == Pieces(**known | {kind: {"old": piece, "new": piece}})


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ada", " ADA ", True),
        ("Běla", "Be\u030cla", True),
        ("Strauß", "STRAUSS", True),
        ("\N{MATHEMATICAL BOLD CAPITAL A}da", "ada", True),
        ("\u0390", "\u03aa\u0301", True),  # a Greek letter whose cases fold to different sequences
        ("Běla", "Bela", False),
    ],
)
def test_case_spacing_and_encoding_do_not_make_another_name_but_an_accent_does(one, other, same):
    assert (name_key(one) == name_key(other)) is same


@pytest.mark.parametrize(
    ("moments", "problem"),
    [(("activation", "activation"), "learnt_twice"), (("activation", "on_build"), "learnt_elsewhere")],
)
def test_a_guess_is_about_a_field_that_the_piece_has_and_has_no_other_guess_about(moments, problem):
    with pytest.raises(Malformed) as refused:
        Advisor("Sage", learnt=tuple(map(Learnt, moments)))
    assert (refused.value.problem, refused.value.path) == (problem, ("learnt", 1, "moment"))


def test_a_piece_finds_its_guess_about_a_field():
    start, activation = Learnt("start_of_round"), Learnt("activation")
    assert Advisor("Sage", learnt=(start, activation)).learnt_of("activation") is activation
