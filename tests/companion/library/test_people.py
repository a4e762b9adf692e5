"""The names that set-up and the score pad offer."""

from companion import Game
from companion.formats.record import record_from
from companion.practice.game import PracticeGame, new_opening
from companion.rules.values import Rules
from tests.tabletop import record_of


def add_practice_report(store, name):
    store.add(PracticeGame(new_opening([name, "Bot A"], "greedy", Rules())).record)


def test_only_people_are_offered_after_a_practice_report(store):
    store.add(record_from(record_of("Iva", "Jan")))
    add_practice_report(store, "Jan")
    add_practice_report(store, "Player")
    assert list(store.players.names().values()) == ["Iva", "Jan"]


def test_the_examples_made_up_players_are_not_offered(store):
    store.add(record_from(Game.example().to_dict()))
    assert store.players.names() == {}


def test_a_bot_can_still_be_found_to_be_renamed(store):
    add_practice_report(store, "Jan")
    assert list(store.players.names(made_up=True).values()) == ["Jan", "Bot A"]
