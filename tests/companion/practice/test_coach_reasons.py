"""Each reason that the coach gives is true of its move."""

from random import Random

import pytest

from companion.practice.appraisal import Appraiser
from companion.practice.coach import advice_for, advise
from companion.practice.lookahead import LineOfPlay
from companion.practice.match import Match
from companion.practice.moves import Swap
from companion.practice.view import sight_of
from companion.rules.moves import Activate, Build, Propaganda
from companion.wording.words import words_in
from dashboards.pages.practice.advice import _why
from tests.companion.practice.dealing import numbered_cards, practice_match, small_match


def advice_on(match: Match, move):
    """Whether or not it is among the moves that a hint would name."""
    sight, line = sight_of(match.deal, 0), LineOfPlay(0, move, ())
    return advice_for(Appraiser(sight.position.setup), sight, line, line)


def on_building(card, **keys):
    match = small_match(numbered_cards(20, **card), **keys)
    return advice_on(match, Build("Ada", match.deal.hands[0][0], 1))


def on_activating(activation, board=None, **keys):
    match = small_match(
        numbered_cards(20), board={"activation": activation | {"cube": "supply"}} | (board or {}), **keys
    )
    return advice_on(match, Activate("Ada", "civilization"))


def said(advice, language="en"):
    return [node.children[0] for node in _why(words_in(language), advice) if node and node.tag == "span"]


def test_a_card_that_lowers_the_total_is_not_said_to_add_points():
    advice = on_building({"vp": 4, "on_build": {"gain": {"loyalty": -5}}})
    assert said(advice)[:2] == [
        "It swaps loyalty, which you can win back, for points that last.",
        "Your total falls by 1 point.",
    ]
    assert said(advice, "cs")[1] == "Tvůj výsledek klesne o 1 bod."


def test_a_card_that_raises_the_total_says_by_how_much():
    assert said(on_building({"vp": 6, "on_build": {"gain": {"loyalty": -4}}}))[0] == "It adds 2 points."


def test_a_sector_with_fewer_cubes_is_not_said_to_bring_more():
    sectors = [{"actions": 3, "gain": {"vp": 9}}, {"actions": 4}, {"actions": 5}]
    advice = on_activating({"pay": {"food": 2}}, {"start": {"food": 4}, "mobilisation": sectors})
    assert advice.reasons == ("mobilisation",)


@pytest.mark.parametrize("rounds", [1, 8])
def test_cubes_alone_are_not_called_an_ability_resources_or_cards(rounds):
    board = {"start": {"food": 9, "ships": 9}, "mobilisation": [{"actions": 1}] * 3}
    assert on_activating({"gain": {"actions": 4}}, board, rules={"rounds": rounds}).reasons == ("cubes",)


def test_a_gift_is_not_said_to_set_a_rival_back():
    sectors = [{"actions": 3, "gain": {"vp": 9}}, {"actions": 4}, {"actions": 5}]
    advice = on_activating({"others": {"food": 1}}, boards={"plain": {"mobilisation": sectors}})
    assert advice.reasons == ()


def test_a_last_move_that_does_nothing_is_not_promised_to_pay_later():
    match = small_match(numbered_cards(20), board={"mobilisation": [{"actions": 1}] * 3}, rules={"rounds": 1})
    assert said(advice_on(match, Propaganda("Ada"))) == ["By itself it gains little or nothing."]


def test_only_the_best_swap_is_said_to_keep_the_best_cards():
    match = practice_match(seed="3")
    hints = advise(sight_of(match.deal, match.deal.mover), Random(0))
    keeps = ["It keeps the cards that promise most for their cost."]
    assert isinstance(hints[0].move, Swap) and said(hints[0]) == keeps
    assert not any(said(hint) == keeps for hint in hints if hint.behind > 0.05 or len(hint.move.cards) == 5)
