from collections import Counter

import pytest

from companion import (
    Adjust,
    Amounts,
    Attack,
    Build,
    CompanionError,
    EndRound,
    Game,
    Hire,
    Mulligan,
    Propaganda,
    Refused,
    Research,
    Transform,
)
from companion.formats.record import record_data
from companion.lessons.situation import Situation
from companion.practice import Discard, Swap
from companion.practice.deal import NO_CARD
from companion.practice.dealer import all_cards, candidates, is_legal
from companion.practice.match import Match
from companion.rules import choices
from tests.companion.practice.dealing import (
    after_random_moves,
    numbered_cards,
    practice_match,
    random_match,
    small_match,
)


def problem(match, move):
    before = match.deal
    with pytest.raises(CompanionError) as caught:
        match.play(move)
    assert match.deal is before
    return caught.value.rule if isinstance(caught.value, Refused) else caught.value.problem


def spend_the_round(match):
    while match.deal.position.phase == "actions":
        match.play(Propaganda(match.view().player))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    "rules", [{}, {"hire_discards": 3, "research_draw": 30}], ids=["standard", "deck runs out"]
)
def test_every_card_is_in_one_place_and_hands_follow_the_referees_counts(players, rules):
    for seed in "abc":
        match = random_match(players, seed, **rules)
        for deal in match.deals:
            boards = deal.position.boards
            held = [card for hand in deal.hands for card in hand if card != NO_CARD]
            built = [card for board in boards for card in board.built]
            assert Counter([*held, *built, *deal.deck, *deal.discards]) == Counter(all_cards(match.setup))
            for seat, board in enumerate(boards):
                owed = sum(due.cards for due in deal.dues if due.seat == seat)
                assert len(deal.hands[seat]) + owed == board.holds.hand


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_exports_as_an_ordinary_record_with_nothing_forced_or_adjusted(players):
    match = random_match(players)
    data = record_data(match.record())
    game = Game(data)
    assert game.now.phase == "over"
    assert [p.vp for p in game.now.players.values()] == [b.holds.vp for b in match.deal.position.boards]
    assert not any(move.get("force") or move["do"] == "adjust" for move in data["moves"])
    assert set(data["cards"]) == {move["card"] for move in data["moves"] if "card" in move}


def test_a_seed_gives_its_deal_and_another_seed_another():
    assert practice_match(seed="a").deal == practice_match(seed="a").deal
    assert practice_match(seed="a").deal.hands != practice_match(seed="b").deal.hands
    played = random_match()
    assert Match(played.setup, played.seed, played.moves).deal == played.deal


def test_five_of_the_ten_advisors_are_drawn_for_the_offer():
    offers = [practice_match(seed=str(seed)).setup.offer for seed in range(8)]
    assert {len(set(offer)) for offer in offers} == {5}
    assert len(set().union(*offers)) == 10


def test_the_listed_moves_are_the_referees_legal_ones_for_the_cards_in_hand():
    for seed in "abcdef":
        match = after_random_moves(40, 3, seed)
        view = match.view()
        expected = [
            move
            for move in choices.legal(match.deal.position)
            if not isinstance(move, Build | Transform) or move.card in view.hand
        ]
        assert Counter(view.moves) == Counter(expected)


def test_the_dealer_the_lessons_and_legal_moves_name_the_same_actions():
    deals = [after_random_moves(40, 3, seed).deal for seed in "abcdef"]
    on_turn = [deal for deal in deals if deal.position.phase == "actions" and not deal.dues]
    assert on_turn
    for deal in on_turn:
        position, seat, hand = deal.position, deal.mover, deal.hands[deal.mover]
        dealt = candidates(position, seat, hand, None)
        assert dealt == Situation(position, deal.hands).actions(seat)
        assert Counter(move for move in dealt if is_legal(position, move)) == Counter(
            move
            for move in choices.legal(position)
            if not isinstance(move, Build | Transform) or move.card in hand
        )


def test_a_swap_draws_from_the_top_and_is_recorded_as_a_mulligan():
    match = practice_match()
    before = match.deal
    assert len(before.hands[0]) == 5 and len(match.view().moves) == 2**5
    match.play(Swap("Ada", before.hands[0][:2]))
    assert match.deal.hands[0] == before.hands[0][2:] + before.deck[:2]
    assert match.deal.discards == before.hands[0][:2]
    match.play(Swap("Ben"))
    assert match.record().moves == (Mulligan("Ada", 2),)


def test_the_player_chooses_what_the_hand_limit_takes_before_the_next_round_draws():
    low_sector_draws = {"mobilisation": [{"gain": {"hand": 1}}, {}, {}]}
    match = small_match(numbered_cards(30), board=low_sector_draws)
    match.play(Research("Ada"))
    spend_the_round(match)
    hand, top = match.deal.hands[0], match.deal.deck[0]
    match.play(EndRound())
    assert match.view().moves == [Discard("Ada", card) for card in hand]
    assert problem(match, Research("Ben")) == "practice.discard_first"
    for card in hand[1:4]:
        match.play(Discard("Ada", card))
    assert match.deal.hands[0] == (hand[0], *hand[4:], top)
    assert match.view().player == "Ben"


def test_draw_then_discard_offers_the_new_cards_too():
    match = small_match(numbered_cards(30, on_build={"draw": 2, "discard": 1}))
    built, *kept = match.deal.hands[0]
    drawn = match.deal.deck[:2]
    match.play(Build("Ada", built, 1))
    assert [move.card for move in match.view().moves] == [*kept, *drawn]


def test_an_opponent_chooses_the_card_that_an_effect_takes_from_them():
    match = small_match(numbered_cards(30, on_build={"others": {"hand": -1}}))
    match.play(Build("Ada", match.deal.hands[0][0], 1))
    assert match.view().moves == [Discard("Ben", card) for card in match.deal.hands[1]]


def test_an_empty_deck_is_made_anew_from_the_discards():
    match = small_match(numbered_cards(11))
    last, transformed = match.deal.deck[0], match.deal.hands[0][0]
    match.play(Transform("Ada", transformed))
    match.play(Research("Ben"))
    assert match.deal.hands[1][-2:] == (last, transformed)
    assert match.deal.deck == match.deal.discards == ()


def test_a_draw_with_no_card_left_anywhere_gives_nothing_to_play_and_goes_first_at_the_limit():
    match = small_match(numbered_cards(10))
    hand = match.deal.hands[0]
    match.play(Research("Ada"))
    match.play(Research("Ben"))
    assert match.view().hand == list(hand)
    spend_the_round(match)
    match.play(EndRound())
    assert (match.deal.hands[0], match.deal.dues) == (hand, ())


def test_the_dealer_refuses_what_only_it_can_see_and_passes_on_the_referees_refusals():
    match = practice_match()
    ours, theirs = match.deal.hands[0][0], match.deal.hands[1][0]
    assert problem(match, Research("Ada")) == "practice.swap_first"
    assert problem(match, Swap("Ben")) == "practice.not_mover"
    assert problem(match, Swap("Ada", (ours, ours))) == "practice.not_in_hand"
    match = small_match(numbered_cards(30, cost={"food": 9}))
    ours, theirs = match.deal.hands[0][0], match.deal.hands[1][0]
    assert problem(match, Build("Ada", theirs, 1)) == "practice.not_in_hand"
    assert problem(match, Transform("Ada", gain=Amounts(vp=9))) == "practice.not_in_hand"
    assert problem(match, Discard("Ada", ours)) == "practice.nothing_due"
    assert problem(match, Build("Ada", ours, 1)) == "cost.unaffordable"
    assert problem(match, Build("Ada", ours, 1, force=True)) == "practice.by_the_rules"
    assert problem(match, Adjust("Ada", Amounts(vp=5))) == "practice.by_the_rules"
    assert problem(match, EndRound("cards")) == "practice.by_the_rules"
    assert problem(match, Attack("Ada", "Bem")) == "record.unknown_player"
    assert problem(match, Hire("Ada", "nobody")) == "record.unknown_advisor"
    assert problem(random_match(), Research("Ada")) == "game.over"
