import pytest

from companion.formats.shapes import convert
from companion.rules.amounts import QUANTITIES
from companion.rules.definitions import COUNTERS, MODIFIABLE, Card
from companion.wording.abilities import ability_sentences
from companion.wording.words import words_in


def sentences(**card):
    return ability_sentences(words_in(), convert({"name": "Farm", **card}, Card))


@pytest.mark.parametrize(
    ("card", "sentence"),
    [
        ({"min_loyalty": 0}, "Needs loyalty 0 or more."),
        (
            {"on_build": {"gain": {"food": 2, "ships": 1, "loyalty": -1}}},
            "When built: gain 2 food and 1 ship; lose 1 loyalty.",
        ),
        ({"on_build": {}}, "When built: nothing happens."),
        ({"on_build": {"manual": "swap {hands}"}}, "When built: by hand: swap {hands}."),
        (
            {"start_of_round": {"gain": {"hand": 1}, "per": "red", "every": 2}},
            "Start of round: gain 1 card for every 2 red cards.",
        ),
        (
            {"start_of_round": {"pay": {"tools": 1}, "gain": {"vp": 2}}},
            "Start of round, if you wish: pay 1 tool; gain 2 VP.",
        ),
        (
            {"activation": {"others": {"food": 1, "vp": -1}}},
            "Activate (A): each opponent gains 1 food; each opponent loses 1 VP.",
        ),
        (
            {"activation": {"target": {"ships": -2}, "uses": 2}},
            "Activate (A), 2 times a round: an opponent of your choice loses 2 ships.",
        ),
        (
            {"activation": {"target": {"actions": 1}, "cube": "supply"}},
            "Activate (Z, no action cube): an opponent of your choice gains 1 action cube.",
        ),
        (
            {"activation": {"gain": {"vp": 1}, "cube": "supply", "uses": 3}},
            "Activate (Z, no action cube), 3 times a round: gain 1 VP.",
        ),
        ({"end_of_game": [{"vp": -2}]}, "End of game: -2 VP."),
        ({"end_of_game": [{"vp": 2, "per": "full_systems"}]}, "End of game: 2 VP for each full system."),
        ({"modifiers": {"attack_ships": -1}}, "Ships paid to attack: -1."),
        ({"modifiers": {"discount": {"food": 1}}}, "Building costs 1 food less."),
        ({"modifiers": {"discount": {"tools": -1}}}, "Building costs 1 tool more."),
        ({"counted_by_hand": True}, "Scores at the end, counted by hand."),
        ({"text": "<b>As printed</b>"}, "<b>As printed</b>"),
    ],
)
def test_an_ability_is_said_in_one_sentence(card, sentence):
    assert sentences(**card) == [sentence]


def test_a_card_with_no_ability_has_no_sentence():
    assert sentences(cost={"food": 1}, vp=2) == []


@pytest.mark.parametrize(
    "cards",
    [
        [
            {"end_of_game": [{"vp": 1, "per": counter, "every": every}]}
            for counter in COUNTERS
            for every in (1, 3)
        ],
        [{"modifiers": {name: change}} for name in MODIFIABLE for change in (1, -1)],
        [
            {"on_build": {who: {quantity: amount}}}
            for who in ("gain", "others", "target")
            for quantity in QUANTITIES
            for amount in (1, 2, -1)
        ],
    ],
    ids=["counters", "modifiers", "quantities"],
)
def test_each_word_of_the_vocabulary_reads_differently(cards):
    said = {sentence for card in cards for sentence in sentences(**card)}
    assert len(said) == len(cards)
    assert not any(sign in sentence for sentence in said for sign in "{}_")
