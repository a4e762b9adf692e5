import copy
import json
from functools import reduce
from operator import getitem

import pytest

from companion import Game, InvalidRecord, Refused
from companion.formats.record import load_record, read_record
from tests.tabletop import record, record_of

RESEARCH = {"do": "research", "player": "Ada"}
SAGE = {"sage": {}}


def error_for(data):
    with pytest.raises(InvalidRecord) as caught:
        read_record(data if isinstance(data, bytes) else json.dumps(data).encode())
    return caught.value


def card(**definition):
    return record(cards={"farm": definition})


def second_move(do, **keys):
    player = {} if do == "redefine" else {"player": "Ben"}
    return record(
        cards={"farm": {}},
        moves=[{"do": "transform", "player": "Ada", "card": "hut"}, {"do": do, **player, **keys}],
    )


def with_ben(**keys):
    data = record()
    data["players"][1] |= keys
    return data


@pytest.mark.parametrize(
    ("data", "start"),
    [
        ([], "Expected an object"),
        (record(format=2, novelty=1), "This file was made by a newer version"),
        (record(format="1"), 'format: Expected a whole number, but found "1".'),
        (record(format=0), "format: 0 is outside the limit"),
        (record(moves={}), "moves: Expected a list"),
        (record(title=3), "title: Expected text in quotes, but found 3."),
        (record(played_at="7/3/2026"), 'played_at: "7/3/2026" is not an ISO 8601 time'),
        (record(1), "players: The list has 1, and needs at least 2."),
        (record() | {"players": record()["players"] * 3}, "players: The list has 6, and may have at most 4."),
        (with_ben(name=" "), "players.2.name: A name has 1 to 40 characters."),
        (with_ben(name="n" * 41), "players.2.name: A name has 1 to 40 characters."),
        (with_ben(colour="blue"), 'players.2.colour: Two players have the colour "blue".'),
        (with_ben(colour="grey"), 'players.2.colour: "grey" is not one of'),
        (with_ben(civilization="x"), 'players.2.civilization: There is no civilization "x".'),
        (record(first_player="Zoe"), 'first_player: There is no player "Zoe".'),
        (
            card(activation={"choice": [{}]}),
            "cards.farm.activation.choice: The list has 1, and needs at least 2.",
        ),
        (
            card(activation={"choice": [{}] * 5}),
            "cards.farm.activation.choice: The list has 5, and may have at most 4.",
        ),
        (
            card(activation={"choice": [{}, {"choice": [{}, {}]}]}),
            'cards.farm.activation.choice.2: Unknown key "choice".',
        ),
        (
            card(activation={"choice": [{}, {"pay": {"food": -1}}]}),
            "cards.farm.activation.choice.2.pay.food: A price can't be negative.",
        ),
        (
            card(on_build={"choice": [{}, {"pay": {"food": 1}}]}),
            "cards.farm.on_build.choice.2.pay: An effect on building can't have a price.",
        ),
        (card(on_build={"discard": -1}), "cards.farm.on_build.discard: -1 is outside the limit"),
        (card(on_build={"only_if": {"counter": "red"}}), "cards.farm.on_build.only_if: A condition needs"),
        (
            card(on_build={"only_if": {"counter": "red", "at_least": 2, "at_most": 1}}),
            "cards.farm.on_build.only_if.at_most: This is below `at_least`",
        ),
        (card(triggers=[{}]), 'cards.farm.triggers.1: The key "when" is missing.'),
        (card(triggers=[{"when": "atack"}]), 'cards.farm.triggers.1.when: "atack" is not one of'),
        (card(triggers=[{"when": "trade", "pay": {}}]), 'cards.farm.triggers.1: Unknown key "pay".'),
        (
            card(triggers=[{"when": "trade", "colour": "red"}]),
            "cards.farm.triggers.1.colour: Only a trigger on `build`",
        ),
        (
            card(triggers=[{"when": "trade", "target": {"vp": 1}}]),
            "cards.farm.triggers.1.target: Only a trigger on `attack`",
        ),
        (
            card(end_of_game=[{"vp": 1, "per": "red", "per_set": ["red"]}]),
            "cards.farm.end_of_game.1.per_set: A scoring line has",
        ),
        (
            card(end_of_game=[{"vp": 1, "per_set": ["red", "pink"]}]),
            'cards.farm.end_of_game.1.per_set.2: "pink" is not one of',
        ),
        (
            card(modifiers={"colour_discounts": {"gray": {}}}),
            'cards.farm.modifiers.colour_discounts: Unknown key "gray". Did you mean "grey"?',
        ),
        (
            card(modifiers={"colour_discounts": {"red": {"vp": 1}}}),
            "cards.farm.modifiers.colour_discounts.red.vp: Only food, ships and tools",
        ),
        (
            card(modifiers={"trade_take": {"vp": 1}}),
            "cards.farm.modifiers.trade_take.vp: Only food, ships and tools",
        ),
        (card(modifiers={"protected": 1}), "cards.farm.modifiers.protected: Expected true or false"),
        (
            record(board={"mobilisation": [{"choice": [{}]}, {}, {}]}),
            "civilizations.settlers.mobilisation.1.choice: The list has 1",
        ),
        (record(offer=[]), "offer: The list has 0, and needs at least 1."),
        (record(offer=list("abcdef")), "offer: The list has 6, and may have at most 5."),
        (record(offer=["sage"]), 'offer.1: There is no advisor "sage".'),
        (record(advisors=SAGE, offer=["sage", "sage"]), 'offer.2: "sage" is in the offer twice.'),
        (record(rules={"rounds": 0}), "rules.rounds: 0 is outside the limit, which is 1 to 999."),
        (
            record(rules={"supply_activation_ends_turn": 1}),
            "rules.supply_activation_ends_turn: Expected true or false",
        ),
        (card(vp=1000), "cards.farm.vp: 1000 is outside the limit, which is -999 to 999."),
        (card(vp=-1000), "cards.farm.vp: -1000 is outside the limit"),
        (card(vp=1.5), "cards.farm.vp: Expected a whole number, but found 1.5."),
        (card(vp=True), "cards.farm.vp: Expected a whole number, but found true."),
        (card(vp=float("nan")), "cards.farm.vp: Expected a whole number, but found NaN."),
        (card(end_of_game=[{"vp": 1, "every": 0}]), "cards.farm.end_of_game.1.every: 0 is outside the limit"),
        (card(cost={"food": -1}), "cards.farm.cost.food: A price can't be negative."),
        (card(cost={"actions": 1}), "cards.farm.cost.actions: A price can't be paid in action cubes."),
        (card(activation={"pay": {"vp": -1}}), "cards.farm.activation.pay.vp: A price can't be negative."),
        (
            record(advisors={"sage": {"cost": {"food": -1}}}),
            "advisors.sage.cost.food: A price can't be negative.",
        ),
        (card(income={"vp": 1}), "cards.farm.income.vp: Only food, ships and tools"),
        (
            card(modifiers={"discount": {"hand": 1}}),
            "cards.farm.modifiers.discount.hand: Only food, ships and tools",
        ),
        (
            record(board={"start": {"loyalty": 1}}),
            "civilizations.settlers.start.loyalty: Only food, ships and tools",
        ),
        (
            record(board={"mobilisation": [{}]}),
            "civilizations.settlers.mobilisation: The list has 1, and needs at least 3.",
        ),
        (
            card(on_build={"pay": {"food": 1}}),
            "cards.farm.on_build.pay: An effect on building can't have a price.",
        ),
    ],
)
def test_a_fault_in_the_set_up_names_its_place_and_cause(data, start):
    error = error_for(data)
    assert str(error).startswith(start)
    assert (error.rule, error.move) == ("record.invalid", None)


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (record(moves=[RESEARCH, "research"]), "move 2: Expected an object"),
        (record(moves=[RESEARCH, {"player": "Ben"}]), 'move 2: The key "do" is missing.'),
        (second_move("pass"), 'move 2, do: "pass" is not one of'),
        (second_move("build", card="hut"), 'move 2: The key "system" is missing.'),
        (second_move("build", card="x", system=1), 'move 2: There is no card "x".'),
        (second_move("hire", advisor="x"), 'move 2: There is no advisor "x".'),
        (second_move("research", player="Zoe"), 'move 2, player: There is no player "Zoe".'),
        (second_move("attack", target="Zoe"), 'move 2, target: There is no player "Zoe".'),
        (
            second_move("research", at="2026-03-07T19:30:00"),
            'move 2, at: "2026-03-07T19:30:00" is not an ISO 8601 time with',
        ),
        (second_move("transform"), "move 2: A transform has either"),
        (second_move("transform", card="hut", gain={}), "move 2: A transform has either"),
        (second_move("activate", source="board"), 'move 2, source: "board" is not one of'),
        (second_move("trade", give="vp", take="food"), 'move 2, give: "vp" is not one of'),
        (second_move("mulligan", count=-1), "move 2, count: -1 is outside the limit"),
        (second_move("adjust", change={}, force=True), 'move 2: Unknown key "force".'),
        (
            second_move("redefine", kind="card", old="farm", new="hut"),
            'move 2, new: "hut" is already in use.',
        ),
        (
            second_move("redefine", kind="card", old="farm", new="farm"),
            'move 2, new: "farm" is already in use.',
        ),
        (
            second_move("redefine", kind="civilization", old="settlers", new="plain"),
            'move 2, new: "plain" is already in use.',
        ),
    ],
)
def test_a_fault_in_a_move_names_its_number_and_cause(data, start):
    error = error_for(data)
    assert str(error).startswith(start)
    assert error.move == 2


@pytest.mark.parametrize("key", ["format", "civilizations", "players", "moves"])
def test_a_required_key_is_named_when_it_is_missing(key):
    data = record()
    del data[key]
    assert str(error_for(data)) == f'The key "{key}" is missing.'


@pytest.mark.parametrize(
    ("data", "wrong", "right"),
    [
        (card(incom={"food": 1}), "incom", "income"),
        (card(color="red"), "color", "colour"),
        (card(colour="gray"), "gray", "grey"),
        (card(cost={"ship": 1}), "ship", "ships"),
        (record(Rules={}), "Rules", "rules"),
        (second_move("reserch"), "reserch", "research"),
        (second_move("transform", card="farms"), "farms", "farm"),
        (second_move("attack", target="Adda"), "Adda", "Ada"),
    ],
)
def test_a_misspelling_is_named_with_the_nearest_known_word(data, wrong, right):
    message = str(error_for(data))
    assert f'"{wrong}"' in message
    assert message.endswith(f'Did you mean "{right}"?')


@pytest.mark.parametrize(
    "names", [("Ann", " Ann "), ("Ann", "ann"), ("Zoë", "Zoe\u0308"), ("Strauß", "STRAUSS")]
)
def test_two_spellings_of_one_name_are_refused(names):
    assert "are the same name" in str(error_for(record_of(*names)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b'{\n  "format": 1 "moves"', "line 2, column 15"),
        (b'{"format": 1, "format": 1}', '"format" is given twice'),
        ('{\n"title": "Zoë"}'.encode("cp1252"), "Line 2 is neither UTF-8 nor UTF-16"),
        (b'{"title": "\\ud83d"}', "half of an escaped character"),
        (b"[" * 200_000, "nested too deeply"),
        (json.dumps(card(vp=777)).encode().replace(b"777", b"9" * 9000), "outside the limit"),
        (b" " * (5 * 1024 * 1024 + 1), "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_usable_json_says_why(data, cause):
    assert cause in str(error_for(data))


def test_a_record_holds_ten_thousand_moves_and_no_more():
    assert len(read_record(json.dumps(record(moves=[RESEARCH] * 10_000)).encode()).moves) == 10_000
    assert "10000 moves" in str(error_for(record(moves=[RESEARCH] * 10_001)))


@pytest.mark.parametrize(("name", "cause"), [("missing.game.json", "no such file"), (".", "can't be read")])
def test_a_path_that_is_no_file_says_why(tmp_path, name, cause):
    with pytest.raises(InvalidRecord, match=cause):
        load_record(tmp_path / name)


def _places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*path, key)
        yield from _places(value[key], (*path, key))


@pytest.mark.parametrize(
    "odd", [None, True, -1, 0, 10**30, 0.5, "", "Ben", [], [[]], {}, {"do": []}], ids=repr
)
def test_an_odd_value_anywhere_gives_a_game_or_a_sentence(odd):
    effect = {"pay": {"food": 1}, "gain": {"vp": 1}, "per": "cards", "every": 1, "target": {"vp": 1}}
    whole = record(
        rules={"rounds": 1, "system_size": 5, "loyalty_max": 10, "resource_max": 9},
        cards={
            "farm": {"activation": effect | {"uses": 1}, "end_of_game": [{"vp": 1}], "income": {"food": 1}}
        },
        board={"mobilisation": [{"actions": 3}, {}, {}]},
        advisors=SAGE,
        offer=["sage"],
        first_player="Ada",
        played_at="2026-03-07",
        moves=[
            {"do": "build", "player": "Ada", "card": "farm", "system": 1, "at": "2026-03-07T19:30:00Z"},
            {"do": "hire", "player": "Ben", "advisor": "sage"},
            {"do": "activate", "player": "Ada", "source": 1, "target": "Ben"},
            {"do": "redefine", "kind": "card", "old": "farm", "new": "hut"},
            {"do": "end_round", "force": True},
        ],
    )
    assert Game(whole).now.phase == "over"
    for *parents, key in _places(whole):
        data = copy.deepcopy(whole)
        reduce(getitem, parents, data)[key] = odd
        try:
            said = Game(data).standings().headline
        except (InvalidRecord, Refused) as error:
            said = str(error)
        assert "This can't be read" not in said
