from itertools import pairwise

import pytest

from companion import Build, Game
from companion.api.game import ledger_of
from companion.formats.record import record_from
from companion.rules import referee
from companion.rules.moves import Activate
from companion.wording.log import describe_ending, describe_events, describe_move
from companion.wording.results import describe_rung, headline
from companion.wording.words import words_in
from tests.companion.rules.refused_moves import CASES
from tests.dashboards.small_game import small_game
from tests.tabletop import GAMES, Table

WORDS = words_in()


def test_every_move_of_a_game_has_a_line_that_names_its_player():
    steps = ledger_of(Game.load(GAMES / "every-effect-1.game.json")).steps
    for before, step in pairwise(steps):
        assert getattr(step.move, "player", "") in describe_move(WORDS, before.position, step.move)


@pytest.mark.parametrize("name", CASES)
def test_a_refused_move_can_be_described_too(name):
    case = CASES[name]
    assert getattr(case.move, "player", "Round 1") in describe_move(WORDS, case.table.position, case.move)


def test_the_log_gives_the_net_change_and_what_the_table_should_notice():
    cards = {"lab": {"activation": {}}, "farm": {"on_build": {"gain": {"food": 8}, "manual": "Draw lots"}}}
    outcome = referee.play(Table(cards=cards).built("Ada", "lab").position, Build("Ada", "farm", 1))
    assert describe_events(WORDS, outcome.position, outcome.events) == [
        "Ada: +6 food, -1 card",
        "Lab is covered, so its ability stops",
        "Ada reaches the maximum, with no room for 2 food more",
        "By hand: Draw lots",
    ]


def test_the_ending_names_every_reason():
    position = Table(rules={"rounds": 1}).holding("Ben", loyalty=-1).end_round().position
    assert (
        describe_ending(WORDS, position)
        == "The game ended because the last round was played and a player's loyalty was -1 or lower."
    )


@pytest.mark.parametrize(
    ("ben", "won", "rung"),
    [
        ({"vp": 1}, "Ben wins on points", "Total: Ben is ahead, 11 to 10."),
        ({"vp": 1, "loyalty": 9}, "Ada wins on loyalty", "Loyalty: Ada is ahead, 10 to 9."),
        ({"food": 4}, "Ben wins on resources", "Resources: Ben is ahead, 8 to 7."),
        ({}, "Ada and Ben share the win", "Resources: Ada and Ben are level on 7."),
    ],
)
def test_the_winner_and_the_deciding_rule_are_named(ben, won, rung):
    ranking = Table().holding("Ben", **ben).ranking
    assert (headline(WORDS, ranking, over=True), describe_rung(WORDS, ranking.ladder[-1])) == (won, rung)


def test_the_log_calls_the_humans_by_their_czech_name():
    record = small_game()
    record["civilizations"]["settlers"] |= {"name": "Human", "activation": {"gain": {"vp": 1}}}
    position = referee.opening(record_from(record).setup).position
    assert describe_move(words_in("cs"), position, Activate("Ada", "civilization")) == "Ada aktivuje: Lidé"
