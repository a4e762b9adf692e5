import pytest

from companion import Activate, Amounts, Attack, Build, Hire, Propaganda, Research, Trade, Transform
from companion.rules import choices
from companion.rules.layout import laid_out
from tests.tabletop import Table

EARNS = {"activation": {"gain": {"vp": 1}}}
ADVISORS = {name: {} for name in ("sage", "spy", "chef", "pilot", "smith", "judge")}


class TestTurns:
    def test_an_action_spends_a_cube_and_passes_the_turn_to_the_left(self):
        table = Table(3).play(Research("Ada"))
        assert (table.ada.actions, table.turn) == (2, "Ben")

    def test_a_player_with_no_cube_is_passed_over(self):
        assert Table(3).holding("Ben", actions=0).play(Research("Ada")).turn == "Cleo"

    def test_the_last_player_with_cubes_goes_on_alone(self):
        assert Table().holding("Ben", actions=0).play(Research("Ada")).turn == "Ada"

    @pytest.mark.parametrize(("cursor", "turn"), [(0, "Ada"), (1, "Cleo"), (2, "Cleo"), (3, "Ada")])
    def test_the_turn_is_the_first_with_a_cube_clockwise_from_the_cursor(self, cursor, turn):
        position = Table(4).holding("Ben", actions=0).holding("Dan", actions=0).position
        assert position.setup.names[laid_out(position, position.boards, cursor=cursor).turn] == turn

    def test_the_actions_end_when_nobody_has_a_cube(self):
        table = Table().play(*[Research("Ada"), Research("Ben")] * 3)
        assert (table.phase, table.turn) == ("end", None)

    def test_the_cube_is_spent_before_the_action_takes_effect(self):
        table = Table().holding("Ada", actions=0).play(Transform("Ada", gain=Amounts(actions=1), force=True))
        assert table.ada.actions == 1


class TestBuild:
    def test_it_pays_the_cost_and_the_card_itself(self):
        table = Table(cards={"dock": {"cost": {"food": 3, "loyalty": 2, "hand": 1}}})
        assert table.change(Build("Ada", "dock", 1)) == {"food": -3, "loyalty": -2, "hand": -2}

    @pytest.mark.parametrize(("system", "systems"), [(1, (("hut", "dock"),)), (2, (("hut",), ("dock",)))])
    def test_the_card_goes_on_top_of_a_system_or_opens_the_next(self, system, systems):
        table = Table(cards={"dock": {}}).built("Ada", "hut").play(Build("Ada", "dock", system))
        assert table.board("Ada").systems == systems

    def test_it_covers_the_top_card_of_the_chosen_system_only(self):
        table = Table(cards={"dock": {}, "lab": {"modifiers": {"research_draw": 1}}})
        table.built("Ada", "hut hut lab", "hut", "hut").play(Build("Ada", "dock", 1))
        assert table.board("Ada").systems == (("hut", "hut", "lab", "dock"), ("hut",), ("hut",))
        assert table.change(Research("Ada", force=True)) == {"hand": 2}

    @pytest.mark.parametrize("system", [1, 2])
    @pytest.mark.parametrize(
        "ability", [{"modifiers": {"research_draw": 1}}, {"triggers": [{"when": "research", "draw": 1}]}]
    )
    def test_the_new_cards_ability_works_from_the_next_action(self, ability, system):
        table = Table(cards={"lab": ability}).built("Ada", "hut").play(Build("Ada", "lab", system))
        assert table.change(Research("Ada", force=True)) == {"hand": 3}

    @pytest.mark.parametrize("system", [0, -1])
    def test_systems_are_numbered_from_one(self, system):
        assert Table().built("Ada", "hut").refusals(Build("Ada", "hut", system)) == ["build.no_such_system"]

    @pytest.mark.parametrize(("loyalty", "refusals"), [(0, []), (-1, ["loyalty.too_low"])])
    def test_exactly_the_minimum_loyalty_is_enough(self, loyalty, refusals):
        table = Table(cards={"dock": {"min_loyalty": 0}}).holding("Ada", loyalty=loyalty)
        assert table.refusals(Build("Ada", "dock", 1)) == refusals

    def test_paying_no_loyalty_is_possible_on_negative_loyalty(self):
        table = Table(cards={"dock": {"cost": {"loyalty": 0}}}).holding("Ada", loyalty=-3)
        assert table.refusals(Build("Ada", "dock", 1)) == []

    def test_house_rules_change_the_size_and_number_of_systems(self):
        table = Table(rules={"system_size": 2, "max_systems": 2}).built("Ada", "hut hut", "hut")
        found = [table.refusals(Build("Ada", "hut", system)) for system in (1, 2, 3)]
        assert found == [["build.system_full"], [], ["build.too_many_systems"]]

    def test_open_systems_stay_usable_when_the_limit_drops(self):
        table = Table(board={"modifiers": {"max_systems": -3}}).built("Ada", "hut", "hut")
        assert table.refusals(Build("Ada", "hut", 2)) == []

    def test_a_card_does_not_raise_the_limit_for_itself(self):
        table = Table(cards={"gate": {"modifiers": {"max_systems": 1}}}).built("Ada", *["hut"] * 4)
        assert table.refusals(Build("Ada", "gate", 5)) == ["build.too_many_systems"]

    def test_the_discount_is_that_of_the_card_being_covered_not_of_the_new_one(self):
        cards = {
            "mill": {"modifiers": {"discount": {"food": 1}}},
            "dock": {"cost": {"food": 3}, "modifiers": {"discount": {"food": 3}}},
        }
        assert Table(cards=cards).built("Ada", "mill").change(Build("Ada", "dock", 1))["food"] == -2

    def test_on_build_runs_after_the_card_is_placed(self):
        table = Table(cards={"statue": {"on_build": {"gain": {"vp": 1}, "per": "cards"}}}).built("Ada", "hut")
        assert table.play(Build("Ada", "statue", 1)).ada.vp == 2


class TestTransformResearchAndPropaganda:
    @pytest.mark.parametrize(
        ("move", "change"),
        [
            (Transform("Ada", "farm"), {"hand": -1, "food": 3}),
            (Transform("Ada", "hut"), {"hand": -1}),
            (Transform("Ada", gain=Amounts(hand=3)), {"hand": 2}),
        ],
    )
    def test_a_transform_pays_a_card_for_its_reward(self, move, change):
        assert Table(cards={"farm": {"transform": {"food": 3}}}).change(move) == change

    def test_a_transform_needs_a_card_in_hand(self):
        assert Table().holding("Ada", hand=0).refusals(Transform("Ada", "hut")) == ["cost.unaffordable"]

    @pytest.mark.parametrize(("rules", "drawn"), [({}, 2), ({"research_draw": 4}, 4)])
    def test_research_draws_past_the_hand_limit(self, rules, drawn):
        assert Table(rules=rules).change(Research("Ada")) == {"hand": drawn}

    @pytest.mark.parametrize(
        ("rules", "before", "after"),
        [({}, -2, 1), ({}, 9, 10), ({}, 10, 10), ({"loyalty_max": None}, 10, 13), ({"propaganda": 1}, 4, 5)],
    )
    def test_propaganda_gains_loyalty_up_to_the_cap(self, rules, before, after):
        assert Table(rules=rules).holding("Ada", loyalty=before).play(Propaganda("Ada")).ada.loyalty == after


class TestActivate:
    @pytest.mark.parametrize("source", [1, "advisor", "civilization"])
    def test_every_kind_of_source_can_be_activated(self, source):
        table = Table(cards={"mint": EARNS}, advisors={"sage": EARNS}, board=EARNS)
        assert table.built("Ada", "mint").place("Ada", advisor="sage").change(Activate("Ada", source)) == {
            "vp": 1
        }

    def test_a_covered_card_cannot_be_activated(self):
        table = Table(cards={"mint": EARNS}).built("Ada", "mint hut")
        assert table.refusals(Activate("Ada", 1)) == ["activate.no_ability"]

    @pytest.mark.parametrize(
        ("cube", "ends_turn", "cubes", "turn"),
        [
            ("action", True, 2, "Ben"),
            ("action", False, 2, "Ben"),
            ("supply", True, 3, "Ben"),
            ("supply", False, 3, "Ada"),
        ],
    )
    def test_only_a_supply_slot_saves_the_cube_or_keeps_the_turn(self, cube, ends_turn, cubes, turn):
        table = Table(board={"activation": {"cube": cube}}, rules={"supply_activation_ends_turn": ends_turn})
        table.play(Activate("Ada", "civilization"))
        assert (table.ada.actions, table.turn) == (cubes, turn)

    def test_a_supply_activation_waits_for_the_players_turn(self):
        table = Table(board={"activation": {"cube": "supply"}}, first_player="Ben")
        assert table.refusals(Activate("Ada", "civilization")) == ["turn.not_yours"]

    def test_it_works_as_often_as_it_has_uses_and_again_next_round(self):
        move = Activate("Ada", "civilization")
        table = Table(board={"activation": {"uses": 2}}).play(*[move, Research("Ben")] * 2)
        assert table.refusals(move) == ["activate.used"]
        assert table.end_round().play(Research("Ben")).refusals(move) == []

    def test_two_copies_of_a_card_have_their_own_uses(self):
        table = Table(cards={"mint": EARNS}).built("Ada", "mint", "mint").holding("Ben", actions=0)
        assert table.play(Activate("Ada", 1), Activate("Ada", 2)).ada.vp == 2

    @pytest.mark.parametrize(
        ("source", "renewal"), [(1, Build("Ada", "mint", 1)), ("advisor", Hire("Ada", "spy"))]
    )
    def test_a_new_card_or_advisor_has_all_its_uses(self, source, renewal):
        table = Table(cards={"mint": EARNS}, advisors={"sage": EARNS, "spy": EARNS})
        table.built("Ada", "mint").place("Ada", advisor="sage").holding("Ben", actions=0)
        assert table.play(Activate("Ada", source), renewal, Activate("Ada", source)).ada.vp == 2


class TestAttack:
    def test_on_equal_ships_it_pays_two_for_two_points_and_one_loyalty(self):
        table = Table()
        assert table.change(Attack("Ada", "Ben")) == {"ships": -2, "vp": 2}
        assert (table.ben.loyalty, table.ben.ships) == (9, 2)

    def test_house_rules_change_its_price_reward_and_damage(self):
        table = Table(rules={"attack_ships": 1, "attack_vp": 5, "attack_loyalty": 12})
        assert table.change(Attack("Ada", "Ben")) == {"ships": -1, "vp": 5}
        assert table.ben.loyalty == -2

    def test_one_who_lacks_the_ships_cannot_attack(self):
        table = Table().holding("Ada", ships=1).holding("Ben", ships=0)
        assert table.refusals(Attack("Ada", "Ben")) == ["cost.unaffordable"]

    @pytest.mark.parametrize(("players", "limit"), [(2, 3), (3, 2), (4, 1)])
    def test_the_limit_on_one_target_depends_on_the_number_of_players(self, players, limit):
        table = Table(players).without_cubes().holding("Ada", ships=9, actions=9).holding("Ben", ships=0)
        assert table.play(*[Attack("Ada", "Ben")] * limit).refusals(Attack("Ada", "Ben")) == ["attack.limit"]

    def test_each_attacker_and_each_target_counts_separately(self):
        table = Table(4).holding("Ada", ships=9).holding("Ben", actions=0).holding("Dan", actions=0)
        table.play(Attack("Ada", "Ben"), Attack("Cleo", "Ben"))
        assert table.refusals(Attack("Ada", "Dan")) == []

    @pytest.mark.parametrize(("per", "refusals"), [("round", []), ("game", ["attack.limit"])])
    def test_attacks_are_free_again_only_if_counted_per_round(self, per, refusals):
        table = Table(4, rules={"attack_limit_per": per}, first_player="Dan").holding("Ada", ships=9)
        table.play(Research("Dan"), Attack("Ada", "Ben")).end_round()
        assert table.refusals(Attack("Ada", "Ben")) == refusals


class TestTrade:
    @pytest.mark.parametrize(
        ("give", "paid", "take", "gained", "in_cycle"),
        [
            ("food", 3, "ships", 2, True),
            ("ships", 2, "tools", 1, True),
            ("tools", 1, "food", 3, True),
            ("ships", 2, "food", 3, False),
            ("tools", 1, "ships", 2, False),
            ("food", 3, "tools", 1, False),
        ],
    )
    def test_three_food_are_two_ships_are_one_tool(self, give, paid, take, gained, in_cycle):
        move = Trade("Ada", give, take)
        assert Table().change(move) == {give: -paid, take: gained}
        assert Table(rules={"trade": "cycle"}).refusals(move) == ([] if in_cycle else ["trade.not_allowed"])

    def test_it_needs_the_whole_lot(self):
        assert Table().holding("Ada", food=2).refusals(Trade("Ada", "food", "tools")) == ["cost.unaffordable"]


class TestHire:
    def test_it_pays_the_cost_and_the_discards_with_no_discount(self):
        table = Table(
            advisors={"sage": {"cost": {"food": 2}}},
            rules={"hire_discards": 3},
            board={"modifiers": {"discount": {"food": 1}}},
        )
        assert table.change(Hire("Ada", "sage")) == {"food": -2, "hand": -3}
        assert table.board("Ada").advisor == "sage"

    def test_the_former_advisor_returns_to_the_offer(self):
        table = Table(advisors=ADVISORS, offer=["sage", "spy"])
        table.play(Hire("Ada", "sage"), Research("Ben"), Hire("Ada", "spy"), Hire("Ben", "sage"))
        assert [board.advisor for board in table.position.boards] == ["spy", "sage"]

    def test_ones_own_advisor_is_taken(self):
        table = Table(advisors=ADVISORS).play(Hire("Ada", "sage"), Research("Ben"))
        assert table.refusals(Hire("Ada", "sage")) == ["hire.taken"]

    def test_with_no_listed_offer_the_first_five_hired_are_the_offer(self):
        table = Table(advisors=ADVISORS).play(*(Hire("Ben", name, force=True) for name in ADVISORS))
        assert table.position.offer == ("sage", "spy", "chef", "pilot", "smith")
        assert table.refusals(Hire("Ada", "sage")) == []

    def test_a_forced_hire_does_not_join_a_listed_offer(self):
        table = Table(advisors=ADVISORS, offer=["sage"]).play(Hire("Ada", "spy", force=True))
        assert (table.board("Ada").advisor, table.position.offer) == ("spy", ("sage",))


def test_the_attacks_that_can_be_named_are_on_the_others_alone():
    assert choices.attacks(Table(3).position, 1) == [Attack("Ben", "Ada"), Attack("Ben", "Cleo")]
