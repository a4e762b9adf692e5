"""A gain that doesn't fit on its track takes nothing away, and no sentence says that it does."""

import re

import pytest

from companion import Game, Propaganda
from companion.rules import referee
from companion.wording.log import describe_events
from companion.wording.words import phrases_of, words_in
from tests.tabletop import Table, record


def propaganda_at(loyalty, language="en"):
    outcome = referee.play(Table().holding("Ada", loyalty=loyalty).position, Propaganda("Ada"))
    return describe_events(words_in(language), outcome.position, outcome.events)


def test_propaganda_at_the_maximum_loses_nothing():
    assert propaganda_at(10) == ["Ada's loyalty is already at its maximum"]
    assert propaganda_at(10, "cs") == ["Ada už má loajalitu na maximu"]


def test_propaganda_near_the_maximum_says_what_arrived_and_what_had_no_room():
    assert propaganda_at(9) == ["Ada: +1 loyalty", "Ada reaches the maximum, with no room for 2 loyalty more"]


def test_the_report_finds_no_loss_in_propaganda_at_the_maximum():
    frames = Game(record(moves=[{"do": "propaganda", "player": "Ada"}])).frames
    assert frames.findings.text.iloc[-1] == (
        "At the maximum, Ada had no room for 3 loyalty more. Nobody missed out on more."
    )
    assert frames.resources.waste.sum() == 3


@pytest.mark.parametrize(("language", "loss"), [("en", r"\blos[est]"), ("cs", "přich|přiš|ztr[aá]")])
def test_no_phrase_of_the_report_calls_a_full_track_a_loss(language, loss):
    about_waste = {key: text for key, text in phrases_of(language).items() if "waste" in key}
    shown = {key: text for key, text in about_waste.items() if key.startswith(("finding", "chart", "axis"))}
    assert shown and [key for key, text in shown.items() if re.search(loss, text, re.IGNORECASE)] == []
