import pytest

from companion.formats.box_file import without_defaults
from companion.formats.notation.amounts import read_amounts
from companion.formats.notation.card_line import read_card_line
from companion.formats.notation.reading import ABILITY_FIELDS, read_abilities
from companion.formats.notation.scanner import Mistyped
from companion.formats.notation.writing import write_abilities
from companion.formats.validation import convert
from companion.rules.amounts import QUANTITIES, Amounts
from companion.rules.definitions import COUNTERS, Card
from companion.wording.words import languages, words_in
from tests.example_deck import example_cards

ODD = [
    {"on_build": {}, "start_of_round": {"choice": [{}, {}, {"every": 3}, {"per": "hand"}]}},
    {"activation": {"uses": -1, "manual": 'Say "no"; (then) or\n“this”'}},
    {"activation": {"uses": 0, "pay": {"food": 1}, "per": "red", "draw": 1, "discard": 2}},
    {"end_of_game": [{"vp": 0, "every": 2}, {"vp": -1, "per_set": ["red", "red"], "every": 2}]},
    *(
        {"end_of_game": [{"vp": 1, "only_if": {"counter": c, "at_least": 0, "at_most": n % 3}}]}
        for n, c in enumerate(COUNTERS)
    ),
]


def test_every_ability_is_read_back_as_it_was_written():
    for card in (*example_cards(1500), *(convert({"name": "Odd"} | odd, Card) for odd in ODD)):
        abilities = {field: getattr(card, field) for field in ABILITY_FIELDS}
        assert Card("", **read_abilities(write_abilities(card))) == Card("", **abilities)


@pytest.mark.parametrize(
    "text",
    [
        "3 food + 1 ship",
        "3f 1s",
        "3F1S",
        "+3 Food, +1 fleet",
        "3 potraviny a 1 kosmická loď",
        "3x potraviny; 1× lod",
        "food 3, ships 1",
        "Food: 3 Fleet: 1",
        "ship + 3 food",
        "3 food and ship",
        "2\u00a0food & 1 food + 1 ship",
    ],
)
def test_amounts_are_read_as_people_type_them(text):
    assert read_amounts(text) == Amounts(food=3, ships=1)


@pytest.mark.parametrize("language", languages())
def test_amounts_are_read_as_the_dashboard_words_them(language):
    for count in (1, 2, 5, -1):
        amounts = Amounts(**dict.fromkeys(QUANTITIES, count))
        assert read_amounts(words_in(language).amounts(amounts)) == amounts


@pytest.mark.parametrize(
    "text",
    [
        "3",
        "3p",
        "1l",
        "1.5 food",
        "1,5 food",
        "3 food 2",
        "2 food or 1 ship",
        "1000 food",
        "999f 1f",
        "3f/1s",
    ],
)
def test_an_unclear_amount_is_refused_rather_than_guessed(text):
    with pytest.raises(Mistyped):
        read_amounts(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Activate: pay 1t -> 2vp", {"activation": {"pay": {"tools": 1}, "gain": {"vp": 2}}}),
        (
            "aktivace Z: zaplať 1 nástroj a získej 2 VB",
            {"activation": {"cube": "supply", "pay": {"tools": 1}, "gain": {"vp": 2}}},
        ),
        ("start: 2f or draw 1 card", {"start_of_round": {"choice": [{"gain": {"food": 2}}, {"draw": 1}]}}),
        ("na konci hry: 1 VB za 2 modré karty.", {"end_of_game": [{"vp": 1, "per": "blue", "every": 2}]}),
        (
            "end: 3 if at most 0 red\n?",
            {"end_of_game": [{"vp": 3, "only_if": {"counter": "red", "at_most": 0}}], "undescribed": True},
        ),
        ("when exploit: lose 1 morale", {"triggers": [{"when": "transform", "gain": {"loyalty": -1}}]}),
    ],
)
def test_abilities_can_be_typed_loosely_and_in_czech(text, meaning):
    assert without_defaults(Card("X", **read_abilities(text))) == {"name": "X"} | meaning


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("activte: 1 vp", 'Did you mean "activate"?'),
        ("start: 2 fod", 'Did you mean "food"?'),
        ("start 1 vp", "Expected a colon"),
        ("start: 1 vp; start: 2 vp", "given twice"),
        ("start: pay 1 food, 2 vp", "unclear"),
        ("start: pay 1 food, gain 1 vp or 1 ship", "brackets"),
        ("start: (1 vp)", "2 to 4 options"),
        ("start: (1 vp or 1 food", "closing bracket"),
        ("start: if ships > 2, 1 vp", "`>=`"),
        ("when trade: pay 1 food", "can't have a price"),
        ("when trade: target -1 food", "another party"),
        ("always: discount 1 vp", "Only food, ships and tools"),
        ("end: 2 food", 'found "food"'),
    ],
)
def test_a_mistyped_ability_says_what_is_wrong(text, said):
    with pytest.raises(Mistyped) as raised:
        read_abilities(text)
    assert said in str(raised.value)


def test_one_line_can_give_everything_on_a_card():
    card = Card(**read_card_line('"Farm, Old",gn 2t,,3,x2,min5,tr2s;end:1vp'))
    assert without_defaults(card) == {
        "name": "Farm, Old",
        "colour": "green",
        "cost": {"tools": 2},
        "vp": 3,
        "copies": 2,
        "min_loyalty": 5,
        "transform": {"ships": 2},
        "end_of_game": [{"vp": 1}],
    }
