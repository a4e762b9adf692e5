import pytest

from companion import Game
from companion.analytics.chance_features import features_of
from companion.analytics.chances import ChanceCurve, model
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.practice import GreedyBot
from companion.practice.simulation import SimulationPlan, play_game
from tests.benchmarks.chances import measured, our_chances
from tests.tabletop import Table


def chances(table):
    return ChanceCurve().after(Step(0, None, None, table.position, ()))


def in_last_round():
    return Table(rules={"rounds": 1})


def test_the_stored_model_was_fitted_on_these_features():
    assert model().features == list(features_of(Table().position, 7)[0])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_equal_boards_have_equal_chances_but_for_the_turn_order(players):
    assert chances(Table(players)) == pytest.approx([1 / players] * players, abs=0.05)


def test_the_same_lead_is_safer_the_later_it_is():
    early, late = (chances(table.holding("Ada", vp=5))[0] for table in (Table(), in_last_round()))
    assert 0.5 < early < late < 1


def test_income_counts_though_it_scores_nothing_yet():
    table = Table(cards={"mine": {"income": {"ships": 2, "tools": 1}}}).built("Ben", "mine")
    assert chances(table)[1] > 0.55


def test_a_finished_game_is_certain_and_a_shared_win_is_split():
    assert chances(in_last_round().holding("Ben", food=4).end_round()) == [0, 1]
    assert chances(in_last_round().end_round()) == [0.5, 0.5]


def test_a_score_too_large_for_a_float_still_has_a_chance():
    assert chances(Table().holding("Ada", vp=10**400)) == [1, 0]


def test_a_physical_games_frame_has_chances_that_sum_to_one_and_end_with_its_winner():
    game = Game.example()
    frame = game.frames.chances
    assert frame.groupby("move").chance.sum().tolist() == pytest.approx([1] * (len(game.moves) + 1))
    assert tuple(frame[(frame.move == len(game.moves)) & (frame.chance == 1)].player) == tuple(
        game.standings().winners
    )


def test_a_lead_is_safer_when_the_game_is_about_to_end_by_cards():
    def lead(cards_to_end):
        table = Table(rules={"cards_to_end": cards_to_end}).built("Ada", "hut hut", "hut hut")
        return chances(table.built("Ben", "hut hut", "hut hut").holding("Ada", vp=5))[0]

    assert lead(4) > lead(20) + 0.1


def test_the_curve_moves_about_as_much_as_it_learns():
    plan = SimulationPlan((GreedyBot(), GreedyBot()), 7)
    (figures,) = measured(
        (Ledger(play_game(plan, number).record).steps for number in range(48)), [our_chances]
    )
    assert 0.6 < sum(figures.moved) / sum(figures.gained) < 1.4


def test_cards_that_nobody_has_counted_make_a_lead_less_safe():
    def lead(by_hand):
        table = Table(rules={"rounds": 1}, cards={"hut": {"counted_by_hand": by_hand}})
        return chances(table.built("Ben", "hut hut hut", "hut hut hut").holding("Ada", vp=6))[0]

    assert 0.5 < lead(True) < lead(False) - 0.02
