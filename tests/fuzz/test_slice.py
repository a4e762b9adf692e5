"""A quick slice of the fuzzer, and proof that it notices what it looks for."""

import random

import pytest

from companion.errors import CompanionError
from tests.fuzz import running
from tests.fuzz.running import fuzz
from tests.fuzz.targets import TARGETS, Imports, Sums


@pytest.mark.parametrize("parser", TARGETS)
def test_damaged_input_is_used_or_refused_in_words(parser, tmp_path):
    tally = fuzz(TARGETS[parser](tmp_path), 300)
    assert tally.finds == {}
    assert min(tally.accepted, tally.refused) > tally.inputs / 10
    assert tally.malformed < tally.inputs * 0.75


@pytest.mark.parametrize("parser", TARGETS)
def test_a_seed_gives_the_same_inputs_again(parser, tmp_path):
    def inputs():
        target, dice = TARGETS[parser](tmp_path), random.Random(1)
        return [target.make(dice) for _ in range(50)]

    assert inputs() == inputs()


@pytest.mark.skipif(not hasattr(running.signal, "setitimer"), reason="there is no timer to end a hang")
def test_a_hang_is_a_find(tmp_path, monkeypatch):
    class Endless(Sums):
        def use(self, text):
            while True:
                pass

    monkeypatch.setattr(running, "HANG_SECONDS", 0.02)
    assert [place.split()[0] for place in fuzz(Endless(tmp_path), 1).finds] == ["Hang"]


def test_a_refusal_that_stores_something_is_a_find(tmp_path):
    class Leaky(Imports):
        def _import(self, kind, data):
            self._store.players.id_for("Ada")
            raise CompanionError("plays.no_plays")

    finds = "".join(fuzz(Leaky(tmp_path), 1).finds.values())
    assert ("stored something" in finds, "('player', 'Ada')" in finds) == (True, True)
