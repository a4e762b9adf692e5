import pytest

from companion.formats.validation import convert
from companion.rules.amounts import QUANTITIES, RESOURCES
from companion.rules.definitions import COLOURS, COUNTERS, MODIFIABLE, OCCASIONS, Card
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
        ({"on_build": {"draw": 4, "discard": 1}}, "When built: draw 4 cards and then discard 1."),
        ({"on_build": {"discard": 1}}, "When built: discard 1 card."),
        (
            {"activation": {"pay": {"food": 1}, "choice": [{"gain": {"vp": 2}}, {"draw": 1}]}},
            "Activate (A): pay 1 food; choose (1) gain 2 VP or (2) draw 1 card.",
        ),
        (
            {"start_of_round": {"choice": [{"pay": {"food": 1}}, {"pay": {"tools": 1}}]}},
            "Start of round, if you wish: choose (1) pay 1 food or (2) pay 1 tool.",
        ),
        (
            {"on_build": {"draw": 1, "only_if": {"counter": "red", "at_least": 2}}},
            "When built: if you have at least 2 red cards, draw 1 card.",
        ),
        (
            {"on_build": {"draw": 1, "only_if": {"counter": "hand", "at_least": 0, "at_most": 0}}},
            "When built: if you have exactly 0 cards in hand, draw 1 card.",
        ),
        (
            {"end_of_game": [{"vp": 3, "only_if": {"counter": "systems", "at_least": 1, "at_most": 2}}]},
            "End of game: if you have 1 to 2 systems, 3 VP.",
        ),
        (
            {"end_of_game": [{"vp": 3, "per_set": ["blue", "red", "blue"]}]},
            "End of game: 3 VP for each set of 2 blue cards and 1 red card.",
        ),
        (
            {"triggers": [{"when": "build", "colour": "blue", "gain": {"vp": 1}}]},
            "Whenever you build a blue card: gain 1 VP.",
        ),
        (
            {"triggers": [{"when": "attacked", "target": {"ships": -1}}]},
            "Whenever you are attacked: the attacker loses 1 ship.",
        ),
        (
            {"triggers": [{"when": "attack", "target": {"food": -1}}]},
            "Whenever you attack: the attacked player loses 1 food.",
        ),
        (
            {"modifiers": {"colour_discounts": {"red": {"ships": 1}}}},
            "Building a red card costs 1 ship less.",
        ),
        ({"modifiers": {"trade_give": {"food": -1}}}, "When you trade food away, give 1 food less."),
        ({"modifiers": {"trade_take": {"tools": 1}}}, "When you trade for tools, take 1 tool more."),
        ({"modifiers": {"protected": True}}, "You can't be attacked."),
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
        [
            {"on_build": {"only_if": {"counter": counter, bound: number}}}
            for counter in COUNTERS
            for bound in ("at_least", "at_most")
            for number in (1, 2)
        ],
        [{"triggers": [{"when": when}]} for when in OCCASIONS]
        + [{"triggers": [{"when": "build", "colour": colour}]} for colour in COLOURS],
        [
            {"modifiers": {lot: {resource: change}}}
            for lot in ("trade_give", "trade_take")
            for resource in RESOURCES
            for change in (1, -1)
        ],
    ],
    ids=["counters", "modifiers", "quantities", "conditions", "triggers", "trade rates"],
)
def test_each_word_of_the_vocabulary_reads_differently(cards):
    said = {sentence for card in cards for sentence in sentences(**card)}
    assert len(said) == len(cards)
    assert not any(sign in sentence for sentence in said for sign in "{}_")
