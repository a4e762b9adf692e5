"""Whole games through the screens: what they cost in taps, and that nothing is lost on the way."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from companion import Game
from companion.api.game import game_of
from companion.formats.validation import convert
from companion.rules.definitions import Card
from tests.dashboards.small_game import small_game
from tests.samples import pieces_of, sample
from tests.scorekeeper import Scorekeeper, enter_essentials, enter_the_rest

MOST_TAPS = {"research": 1, "propaganda": 1, "resolve": 1, "end_round": 1, "build": 4}


def without_pieces(name):
    return sample(name, 0) | {"cards": {}, "advisors": {}}


def totals(game):
    return [(player.name, player.total, player.rank) for player in game.standings().players]


@pytest.mark.parametrize("name", ["evening", "first-evening"])
def test_with_the_cards_known_a_game_averages_at_most_two_and_a_half_taps_a_move(site, play, name):
    record = sample(name)
    site.store.catalogue.remember(pieces_of(record))
    driver, game = play(without_pieces(name))
    costs = defaultdict(set)
    for move in record["moves"]:
        before = driver.taps
        Scorekeeper(record).enter(driver, move)
        costs[move["do"]].add(driver.taps - before)
    print(f"{name}: {driver.taps} taps for {len(record['moves'])} moves")
    assert totals(game_of(game)) == totals(Game(record))
    assert {verb: taps for verb, taps in costs.items() if max(taps) > MOST_TAPS.get(verb, 2)} == {}
    assert driver.taps / len(record["moves"]) <= 2.5


def test_a_first_evening_needs_no_correction_and_is_remembered(site, play):
    record = sample("first-evening")
    driver, game = play(without_pieces("first-evening"))
    known = {move["card"] for move in record["moves"] if move["do"] == "transform" and "card" in move}
    site.store.catalogue.remember(
        replace(pieces_of(record), cards={id: pieces_of(record).cards[id] for id in known})
    )
    for move in record["moves"]:
        Scorekeeper(record).enter(driver, move)
    assert totals(game_of(game)) == totals(Game(record))
    assert set(site.store.catalogue.pieces().cards.values()) == set(pieces_of(record).cards.values())


def test_a_new_card_takes_about_eight_taps_at_most(play):
    costs = []
    for card in sample("first-evening")["cards"].values():
        driver, _ = play(small_game())
        driver.tap("pad.build")
        enter_essentials(driver, card)
        driver.tap("place.1")
        costs.append(driver.taps)
    print(f"A new card: {sum(costs) / len(costs):.1f} taps on average, {max(costs)} at most")
    assert sum(costs) / len(costs) <= 8


@pytest.mark.parametrize("name", ["every-effect-1", "every-effect-2"])
def test_the_editor_can_say_every_card(site, play, name):
    for card in sample(name)["cards"].values():
        driver, _ = play(small_game())
        driver.tap("pad.build")
        enter_essentials(driver, card)
        driver.tap("piece.more")
        enter_the_rest(driver, card)
        driver.tap(next(key for key in driver.nodes if key.startswith("place.1")))
        if driver.has("refused.force"):
            driver.tap("refused.force")
        assert list(site.store.catalogue.pieces().cards.values())[-1] == convert(card, Card)
