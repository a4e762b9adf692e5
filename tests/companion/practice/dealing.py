"""Short ways to deal a game."""

from random import Random

from companion.formats.record import record_from
from companion.practice import RandomBot, Swap
from companion.practice.box import practice_box
from companion.practice.match import Match, drawn_setup
from companion.practice.simulation import play_out
from companion.rules.values import Rules
from tests.tabletop import SEATS, record


def practice_match(players=2, seed="1", **rules):
    return Match(drawn_setup(practice_box(), list(SEATS)[:players], Rules(**rules), seed), seed)


def random_match(players=2, seed="1", **rules):
    match = practice_match(players, seed, **rules)
    play_out(match, [RandomBot()] * players)
    return match


def hands_kept(match):
    while match.deal.dues:
        match.play(Swap(match.view().player))
    return match


def small_match(cards, seed="1", **keys):
    """A deck of these cards alone, with the starting hands kept."""
    setup = record_from(record(cards={"hut": {"copies": 0}} | cards, **keys)).setup
    return hands_kept(Match(setup, seed))


def numbered_cards(count, **definition):
    return {f"card-{number}": definition for number in range(count)}


def after_random_moves(count, players=2, seed="1"):
    """At somebody's action."""
    match, chance = practice_match(players, seed), Random(seed)
    while len(match.moves) < count or match.deal.dues or match.deal.position.phase != "actions":
        match.play(chance.choice(match.view().moves))
    return match
