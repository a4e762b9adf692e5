import pytest

from companion import (
    Activate,
    Adjust,
    Amounts,
    Attack,
    Build,
    EndRound,
    Hire,
    Propaganda,
    Research,
    Resolve,
    Trade,
    Transform,
)
from companion.rules import referee
from companion.rules.events import Changed, Covered, GameEnded, ManualEffect, Mobilised, RoundStarted
from tests.tabletop import Table

SETTLERS, FARM = ("civilization", "settlers"), ("card", "farm")


def test_income_reports_what_arrived_and_what_the_cap_wasted():
    table = Table(cards={"farm": {"income": {"food": 4, "tools": 1}}}).built("Ada", "farm farm").end_round()
    income = [event for event in table.events(Changed) if event.cause == "income"]
    assert income == [Changed(0, "income", Amounts(food=6, tools=2), waste=Amounts(food=2))]


def test_a_gain_that_is_all_waste_is_still_reported():
    assert Table().play(Propaganda("Ada")).events(Changed)[-1] == Changed(
        0, "propaganda", Amounts(), Amounts(loyalty=3)
    )


def test_a_loss_that_stops_at_zero_is_not_waste():
    table = Table(board={"activation": {"others": {"food": -5}}}).play(Activate("Ada", "civilization"))
    assert table.events(Changed)[-1] == Changed(
        1, "activate", Amounts(food=-3), piece=("civilization", "settlers")
    )


def test_an_attack_reports_the_cube_the_price_the_points_and_the_damage():
    assert Table().play(Attack("Ada", "Ben")).events(Changed) == [
        Changed(0, "cube", Amounts(actions=-1)),
        Changed(0, "attack", Amounts(ships=-2)),
        Changed(0, "attack", Amounts(vp=2)),
        Changed(1, "attack", Amounts(loyalty=-1)),
    ]


def test_a_point_from_a_card_names_the_card():
    table = Table(cards={"statue": {"on_build": {"gain": {"vp": 2}}}}).play(Build("Ada", "statue", 1))
    assert table.events(Changed)[-1] == Changed(0, "on_build", Amounts(vp=2), piece=("card", "statue"))


@pytest.mark.parametrize(
    ("card", "lost"),
    [
        ({"activation": {}}, True),
        ({"start_of_round": {}}, True),
        ({"modifiers": {"attack_vp": 1}}, True),
        ({"income": {"food": 1}, "end_of_game": [{"vp": 1}], "on_build": {}}, False),
    ],
)
def test_covering_a_card_says_whether_an_ability_stops(card, lost):
    table = Table(cards={"old": card}).built("Ada", "old").play(Build("Ada", "hut", 1))
    assert table.events(Covered) == [Covered(0, "old", lost)]


def test_a_manual_effect_is_announced_and_changes_nothing():
    table = Table(board={"activation": {"manual": "Swap hands"}})
    assert table.change(Activate("Ada", "civilization")) == {}
    assert table.events(ManualEffect) == [ManualEffect(0, ("civilization", "settlers"), "Swap hands")]


def test_a_new_round_reports_discards_its_first_player_and_each_sector():
    table = Table().holding("Ben", tools=7, hand=7).end_round()
    assert table.events(Changed)[0] == Changed(1, "hand_limit", Amounts(hand=-2))
    assert table.events(RoundStarted) == [RoundStarted(2, first=1)]
    assert table.events(Mobilised) == [Mobilised(0, sector=0, cubes=3), Mobilised(1, sector=2, cubes=5)]


def test_the_end_reports_unused_cubes_and_its_reason():
    table = Table(rules={"rounds": 1}).holding("Ada", actions=0).play(EndRound(force=True))
    assert table.events(Changed | GameEnded) == [
        Changed(1, "unused_cubes", Amounts(actions=-3)),
        GameEnded(("last_round",)),
    ]


@pytest.mark.parametrize(
    ("move", "cause", "piece", "changes"),
    [
        (Build("Ada", "farm", 1), "build", FARM, [Amounts(hand=-1)]),
        (Transform("Ada", "farm"), "transform", FARM, [Amounts(hand=-1), Amounts(food=3)]),
        (Transform("Ada", gain=Amounts(vp=1)), "transform", None, [Amounts(hand=-1), Amounts(vp=1)]),
        (Research("Ada"), "research", None, [Amounts(hand=2)]),
        (Trade("Ada", "food", "tools"), "trade", None, [Amounts(food=-3), Amounts(tools=1)]),
        (Hire("Ada", "sage"), "hire", ("advisor", "sage"), [Amounts(tools=-1)]),
        (Adjust("Ada", Amounts(vp=1)), "adjust", None, [Amounts(vp=1)]),
    ],
)
def test_a_change_names_the_move_and_the_piece_that_caused_it(move, cause, piece, changes):
    table = Table(cards={"farm": {"transform": {"food": 3}}}, advisors={"sage": {"cost": {"tools": 1}}})
    reported = [event for event in table.play(move).events(Changed) if event.cause != "cube"]
    assert reported == [Changed(0, cause, change, piece=piece) for change in changes]


@pytest.mark.parametrize(
    ("ability", "move", "cause"),
    [
        ("activation", Activate("Ada", "civilization", "Ben", choice=1), "activate"),
        ("start_of_round", Resolve("Ada", "civilization", "Ben", choice=1), "start_of_round"),
    ],
)
def test_an_effect_reports_its_parts_in_order_and_its_option_last(ability, move, cause):
    effect = {"pay": {"food": 1}, "gain": {"vp": 1}, "draw": 2, "discard": 1}
    effect |= {"others": {"tools": 1}, "target": {"ships": 1}, "choice": [{"target": {"vp": 2}}, {}]}
    assert Table(board={ability: effect}).play(move).events(Changed)[-7:] == [
        Changed(seat, cause, change, piece=SETTLERS)
        for seat, change in [
            (0, Amounts(food=-1)),
            (0, Amounts(vp=1)),
            (0, Amounts(hand=2)),
            (0, Amounts(hand=-1)),
            (1, Amounts(tools=1)),
            (1, Amounts(ships=1)),
            (1, Amounts(vp=2)),
        ]
    ]


def test_the_opening_reports_the_start_the_cubes_and_the_sectors_gain_and_choice():
    sectors = [{"gain": {"vp": 1}, "choice": [{"food": 1}, {"hand": 1}]}, {}, {}]
    table = Table(board={"mobilisation": sectors}, rules={"loyalty_max": 8})
    start = Amounts(food=3, ships=2, tools=2, loyalty=8, hand=5)
    assert referee.opening(table.position.setup).events == (
        Changed(0, "setup", start),
        Changed(1, "setup", start),
        RoundStarted(1, first=0),
        Mobilised(0, sector=0, cubes=3, choice=(Amounts(food=1), Amounts(hand=1))),
        Changed(0, "cube", Amounts(actions=3)),
        Changed(0, "mobilisation", Amounts(vp=1)),
        Mobilised(1, sector=0, cubes=3),
        Changed(1, "cube", Amounts(actions=3)),
    )
    assert table.play(Resolve("Ada", "mobilisation", choice=1)).events(Changed) == [
        Changed(0, "mobilisation", Amounts(food=1), piece=SETTLERS)
    ]


def test_an_action_forced_without_a_cube_reports_none_spent():
    table = Table().without_cubes().play(Research("Ben", force=True))
    assert table.events(Changed)[0] == Changed(1, "cube", Amounts())
