import pytest

from companion import Attack, Build, Game, InvalidRecord, Research
from companion.api.game import steps_of
from companion.practice import review
from companion.practice.reviewing.decisions import decisions_of, proven_hands
from companion.practice.reviewing.verdicts import Review, Verdict
from companion.rules.setup import NO_PIECES
from tests.companion.practice.reviewed_games import late_palace, missed_attack
from tests.dashboards.small_game import END, adjust, build, do, small_game
from tests.samples import sample


def first_decision(record):
    return next(decisions_of(steps_of(Game(record)), 0, NO_PIECES))


def test_a_missed_attack_costs_its_points():
    (row,) = review(Game(missed_attack()), "ada").itertuples()
    assert (row.move, row.made, row.better, row.stands_out) == (
        1,
        Research("Ada"),
        Attack("Ada", "Ben"),
        True,
    )
    assert row.loss == pytest.approx(2, abs=0.5)  # Ben wins the loyalty back
    assert row.reason.startswith("Better: Ada attacks Ben. It would have added 2 points at once.")


def test_the_reason_is_in_the_language_asked_for():
    assert "Ada útočí" in review(Game(missed_attack()), "Ada", language="cs").reason[0]


def test_a_card_built_later_was_in_the_hand_if_nothing_was_drawn_between():
    decision = first_decision(late_palace(do("trade", "Ada", give="food", take="ships")))
    assert decision.held == ("palace",)
    assert Build("Ada", "palace", 1) in decision.others


def test_a_card_built_after_a_draw_is_not_assumed():
    decision = first_decision(late_palace(do("research", "Ada")))
    assert decision.held == ()
    assert not any(isinstance(move, Build) for move in decision.others)


def test_a_correction_of_the_player_may_hide_a_draw():
    moves = (build("Ada", "post"), adjust("Ada", food=1), do("research", "Ben"), build("Ada", "farm"))
    hands = proven_hands(steps_of(Game(small_game(*moves, cubes=2))), 0)
    assert hands == [("post",), (), ("farm",), ("farm",), ()]


def test_a_card_that_is_not_fully_known_is_neither_judged_nor_proposed():
    game = Game(late_palace(do("trade", "Ada", give="food", take="ships"), undescribed=True))
    judged = review(game, "Ada")
    assert judged.move.tolist() == [1]
    assert not isinstance(judged.better[0], Build)


def test_what_came_later_doesnt_change_a_verdict():
    def loss(reply):
        record = missed_attack()
        record["moves"][1:] = reply
        return review(Game(record), "Ada").loss.tolist()

    assert loss([do("research", "Ben"), END]) == loss([adjust("Ben", vp=30)])


def test_a_card_that_was_put_off_is_told_once():
    build_it = Build("Ada", "palace", 1)
    verdicts = [Verdict(move, build_it, loss, 0.5, False, True) for move, loss in ((1, 3), (3, 4), (5, 0.9))]
    assert [each.move for each in Review(tuple(verdicts), 0).costliest] == [3]


def test_a_forced_move_is_left_out():
    assert review(Game(small_game(build("Ada", "spire") | {"force": True})), "Ada").empty


def test_rounds_without_moves_give_an_empty_frame_with_its_columns():
    game = Game(sample("rounds-evening"))
    judged = review(game, next(iter(game.now.players)))
    assert judged.empty and {"move", "better", "loss", "uncertainty", "reason"} <= set(judged)


def test_an_unknown_player_is_named():
    with pytest.raises(InvalidRecord, match="Adda"):
        review(Game(missed_attack()), "Adda")


def test_each_better_move_of_a_whole_game_is_legal_where_it_is_offered():
    game = Game.example("close").branch(30)
    judged = review(game, "Cyril").dropna(subset="better")
    assert len(judged) > 1
    assert [game.at(row.move - 1).why_not(row.better) for row in judged.itertuples()] == [[]] * len(judged)


def test_the_close_example_ends_in_a_tiebreak_and_the_first_stays():
    first, second, *_ = Game.example("close").standings().players
    assert first.total == second.total and first.rank < second.rank
    assert Game.example().moves == Game(sample("evening")).moves
