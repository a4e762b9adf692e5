import gc
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from companion import Attack, Build, Propaganda, Refused, Research, Transform
from companion.game.ledger import Ledger
from companion.practice import GreedyBot, RandomBot, SearchBot, View, simulate
from companion.practice.coach import advise
from companion.practice.deal import Deal
from companion.practice.reviewing.verdicts import review_of
from companion.practice.view import sight_of
from companion.rules.setup import Pieces
from tests.companion.practice.dealing import after_random_moves, numbered_cards, small_match

BOTS = [RandomBot, GreedyBot, SearchBot]


def with_secrets_reshuffled(deal):
    """The same table and the same own hand, with every other card somewhere else."""
    others = [seat for seat in range(len(deal.hands)) if seat != deal.mover]
    pool = [*deal.deck, *deal.discards, *(card for seat in others for card in deal.hands[seat])]
    Random(0).shuffle(pool)

    def take(like):
        return tuple(pool.pop() for _ in like)

    hands = tuple(take(hand) if seat in others else hand for seat, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, discards=take(deal.discards), deck=take(deal.deck), shuffle_seed=0)


def view_of(deal):
    return View(sight_of(deal, deal.mover), Random(0))


def data_behind(root):
    """Everything that can be reached from an object, code aside."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type):
            found[id(each)] = each
            fields = getattr(each, "__struct_fields__", ())
            waiting += [*gc.get_referents(each), *(getattr(each, field) for field in fields)]
    return list(found.values())


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("seed", "abc")
def test_a_bot_is_told_and_does_the_same_wherever_the_hidden_cards_lie(bot, seed):
    deal = after_random_moves(30, 3, seed).deal
    other = with_secrets_reshuffled(deal)
    assert other.hands != deal.hands and other.deck != deal.deck
    assert vars(view_of(deal))["_sight"] == vars(view_of(other))["_sight"]
    assert bot().choose(view_of(deal)) == bot().choose(view_of(other))


def test_nothing_behind_a_view_leads_to_another_hand_the_deck_or_the_seed():
    match = after_random_moves(30, 3, "a secret seed")
    deal = match.deal
    secrets = [
        deal.deck,
        deal.shuffle_seed,
        *(hand for seat, hand in enumerate(deal.hands) if seat != deal.mover),
    ]

    def leaks(root):
        reached = data_behind(root)
        return [
            each
            for each in reached
            if isinstance(each, Deal) or each in secrets or (isinstance(each, str) and match.seed in each)
        ]

    assert all(secrets) and leaks(match)
    assert leaks(match.view()) == []


def test_an_imagined_deal_fits_all_that_the_seat_can_see():
    deal = after_random_moves(60, 3).deal
    imagined = sight_of(deal, deal.mover).imagined(Random(0))
    assert sight_of(imagined, deal.mover) == sight_of(deal, deal.mover)

    def unbuilt(each):
        return Counter([*each.deck, *each.discards, *(card for hand in each.hands for card in hand)])

    assert unbuilt(imagined) == unbuilt(deal) and imagined.deck != deal.deck


def test_the_random_bot_makes_every_legal_move_about_as_often():
    view = after_random_moves(20).view()
    counts = Counter(RandomBot().choose(view) for _ in range(200 * len(view.moves)))
    assert set(counts) == set(view.moves)
    assert min(counts.values()) > 140 and max(counts.values()) < 260


def test_greedy_beats_random():
    assert simulate([GreedyBot(), RandomBot()], 6).wins == [6, 0]


def palace_match():
    """One round of three actions. A palace is worth 20, and only a transformed card pays for it."""
    cards = numbered_cards(30, cost={"food": 9}, vp=20, transform={"food": 3})
    return small_match(cards, rules={"rounds": 1})


def test_search_gives_up_a_quick_gain_for_a_plan_that_greedy_misses():
    view = palace_match().view()
    assert GreedyBot().choose(view) == Attack("Ada", "Ben")
    assert isinstance(SearchBot().choose(view), Transform)


def test_a_hint_names_the_plan_behind_its_best_move_and_how_far_the_others_fall_short():
    match = palace_match()
    best, *others = advise(sight_of(match.deal, 0), Random(0))
    assert [type(move) for move in (best.move, *(move for _, move in best.then))] == [
        Transform,
        Transform,
        Build,
    ]
    assert best.behind == 0
    assert others[-1].behind > 10


def test_the_review_of_a_dealt_game_knows_the_hand_and_finds_the_move_that_threw_the_game_away():
    match = palace_match()
    hand, hands = match.deal.hands[0], {}
    for move in (Transform("Ada", hand[0]), Transform("Ada", hand[1]), Research("Ada")):
        hands[len(match.record().moves) + 1] = match.deal.hands[0]
        match.play(move)
        match.play(Propaganda("Ben"))
    steps = Ledger(match.record()).steps
    (slip,) = review_of(steps, 0, Pieces(cards=match.deal.position.setup.cards), hands=hands).costliest
    assert steps[slip.move].move == Research("Ada")
    assert isinstance(slip.other, Build)
    assert slip.loss == pytest.approx(20, abs=1.5)


def test_a_view_shows_a_moves_public_outcome_and_a_cards_definition():
    view = palace_match().view()
    assert view.card(view.hand[0])["vp"] == 20
    assert view.after(Attack("Ada", "Ben")).players["Ben"].loyalty == 9
    assert view.now.players["Ben"].loyalty == 10
    with pytest.raises(Refused):
        view.after(Build("Ada", view.hand[0], 1))
