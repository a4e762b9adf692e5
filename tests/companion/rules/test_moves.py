"""What a move names, and which moves a player is offered."""

from typing import get_args

import pytest

from companion import (
    Activate,
    Attack,
    Build,
    EndRound,
    Hire,
    Mulligan,
    Propaganda,
    Redefine,
    Research,
    Resolve,
    Trade,
    Transform,
)
from companion.rules import choices
from companion.rules.action_table import ACTION_TABLE, VERBS
from companion.rules.moves import AnyAction, names_in, pieces_in, player_of, renamed, verb_of
from tests.tabletop import Table

BOARD = "civilization"
FOOD_OR_RAID = {"choice": [{"gain": {"food": 2}}, {"target": {"ships": -1}}]}


@pytest.mark.parametrize(
    ("move", "names", "pieces"),
    [
        (Build("Ada", "hut", 1, "Ben"), {"player": "Ada", "target": "Ben"}, [("card", "hut")]),
        (Transform("Ada", "hut"), {"player": "Ada"}, [("card", "hut")]),
        (Transform("Ada"), {"player": "Ada"}, []),
        (Hire("Ben", "sage"), {"player": "Ben"}, [("advisor", "sage")]),
        (Attack("Ada"), {"player": "Ada"}, []),
        (Redefine("card", "hut", "villa"), {}, [("card", "hut"), ("card", "villa")]),
    ],
)
def test_a_move_names_its_players_and_pieces(move, names, pieces):
    assert (player_of(move), names_in(move), pieces_in(move)) == (names.get("player"), names, pieces)


def test_renaming_reaches_the_player_and_the_target():
    assert renamed(Attack("Ada", "Ben"), {"Ada": "Ben", "Ben": "Eva"}) == Attack("Ben", "Eva")


@pytest.mark.parametrize(
    ("move", "points"),
    [
        (Build("Ben", "statue", 1), 1),
        (Resolve("Ben", BOARD), 2),
        (Activate("Ben", BOARD), 3),
        (Resolve("Ben", BOARD, skip=True), None),
        (Activate("Ben", "advisor"), None),
        (Activate("Ada", BOARD), None),
    ],
)
def test_a_move_runs_the_effect_that_is_printed_for_it(move, points):
    board = {"start_of_round": {"gain": {"vp": 2}}, "activation": {"gain": {"vp": 3}}}
    table = Table(cards={"statue": {"on_build": {"gain": {"vp": 1}}}}, boards={"plain": board})
    effect = choices.effect_of(table.position, move)
    assert (effect and effect.gain.vp) == points


def test_the_legal_moves_are_every_action_that_the_player_on_turn_can_take():
    table = Table(3, board={"activation": {}}, advisors={"sage": {}}).built("Ada", "hut")
    table.play(Research("Cleo", force=True)).holding("Ada", tools=0)
    assert choices.legal(table.position) == [
        Build("Ada", "hut", 1),
        Build("Ada", "hut", 2),
        Transform("Ada", "hut"),
        Hire("Ada", "sage"),
        Activate("Ada", BOARD),
        Attack("Ada", "Ben"),
        Attack("Ada", "Cleo"),
        Trade("Ada", "food", "ships"),
        Trade("Ada", "food", "tools"),
        Trade("Ada", "ships", "food"),
        Trade("Ada", "ships", "tools"),
        Research("Ada"),
        Propaganda("Ada"),
    ]


def test_every_action_has_its_verb_and_one_row_in_the_table():
    assert tuple(map(verb_of, get_args(AnyAction))) == VERBS
    assert sorted(verb_of(rule.move) for rule in ACTION_TABLE) == sorted(VERBS)


def test_two_copies_of_a_card_give_the_candidates_of_one():
    position = Table().position
    once = choices.action_candidates(position, 0, ["hut"], ())
    assert choices.action_candidates(position, 0, iter(["hut", "hut"]), ()) == once
    assert Build("Ada", "hut", 1) in once and Transform("Ada", "hut") in once


def test_with_no_cubes_left_the_only_legal_move_ends_the_round():
    assert choices.legal(Table().play(Research("Ada")).without_cubes().position) == [EndRound()]


def test_a_mulligan_is_offered_for_any_part_of_the_starting_hand():
    offered = choices.candidates(Table(rules={"starting_hand": 2}).position)
    assert [move for move in offered if isinstance(move, Mulligan)] == [
        Mulligan(name, count) for name in ("Ada", "Ben") for count in (0, 1, 2)
    ]


def test_a_build_is_offered_in_each_way_for_each_open_system_and_the_next():
    table = Table(3, cards={"port": {"on_build": FOOD_OR_RAID}}).built("Ben", "hut")
    assert choices.builds(table.position, 1, "port") == [
        Build("Ben", "port", system, target, choice)
        for choice, target in [(1, None), (2, "Ada"), (2, "Cleo")]
        for system in (1, 2)
    ]


def test_a_start_effect_is_offered_in_each_way_and_last_as_a_skip():
    assert choices.resolutions(Table(board={"start_of_round": FOOD_OR_RAID}).position, 0, BOARD) == [
        Resolve("Ada", BOARD, choice=1),
        Resolve("Ada", BOARD, "Ben", choice=2),
        Resolve("Ada", BOARD, skip=True),
    ]
