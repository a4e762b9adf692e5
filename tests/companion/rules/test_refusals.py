import pytest

from companion import Attack, Build, EndRound, Research, Trade
from companion.rules import referee
from companion.rules.moves import Forceable, forced
from companion.rules.refusals import CODES
from tests.companion.rules.refused_moves import CASES
from tests.tabletop import Table

FORCEABLE = [name for name, case in CASES.items() if isinstance(case.move, Forceable)]


def test_every_code_has_a_case():
    assert {case.code for case in CASES.values()} == set(CODES)


@pytest.mark.parametrize("name", CASES)
def test_a_refusal_has_its_code_and_numbers(name):
    case = CASES[name]
    (refusal,) = referee.play(case.table.position, case.move)
    assert (refusal.code, refusal.facts, refusal.forceable) == (case.code, case.facts, case.waivable)


@pytest.mark.parametrize("name", FORCEABLE)
def test_force_waives_only_the_marked_refusals(name):
    case = CASES[name]
    assert case.table.refusals(forced(case.move)) == ([] if case.waivable else [case.code])


def test_a_refusal_that_force_cannot_waive_is_reported_first():
    table, move = Table(), Build("Ben", "hut", 3)
    assert table.refusals(move) == ["build.no_such_system", "turn.not_yours"]
    assert not referee.can_force(referee.objections(table.position, move))


def test_a_forced_payment_takes_what_is_there():
    table = Table().holding("Ada", food=1)
    assert table.change(Trade("Ada", "food", "tools", force=True)) == {"food": -1, "tools": 1}


def test_a_forced_payment_takes_loyalty_in_full():
    table = Table(cards={"prison": {"cost": {"loyalty": 4}}}).holding("Ada", loyalty=1)
    assert table.play(Build("Ada", "prison", 1, force=True)).ada.loyalty == -3


def test_one_more_action_needs_no_cube():
    table = Table().without_cubes().play(Research("Ben", force=True))
    assert (table.ben.hand, table.ben.actions, table.phase) == (7, 0, "end")


def test_a_forced_move_spends_a_cube_and_moves_the_cursor():
    table = Table(3).play(Research("Ben", force=True))
    assert (table.ben.actions, table.turn) == (2, "Cleo")


def test_a_forced_attack_counts_towards_the_limit():
    table = (
        Table(4).holding("Ada", ships=9).play(Attack("Ada", "Ben", force=True), Research("Dan", force=True))
    )
    assert table.refusals(Attack("Ada", "Ben")) == ["attack.limit"]


def test_ending_the_round_anyway_takes_the_unused_cubes():
    table = Table(rules={"rounds": 1}).play(EndRound(force=True))
    assert (table.ada.actions, table.ben.actions, table.phase) == (0, 0, "over")
