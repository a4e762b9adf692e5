"""Several devices tap at random, on screens that may be stale. Nothing may crash or drift apart."""

import random

import pytest

from companion.library.store import Store
from companion.wording.words import languages
from dashboards.addresses import game_path
from tests.dashboards.page_driver import PageDriver, walk
from tests.samples import sample

ENDS_THE_VISIT = ("menu.delete", "menu.abandon", "renew.confirm")
GAMES = (*(f"every-effect-{number}" for number in range(1, 5)), "rounds-and-moves-1", "rounds-and-moves-2")


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_no_sequence_of_taps_breaks_a_page_or_the_stored_game(site, play, tmp_path, seed):
    chance = random.Random(seed)
    host, game = play(sample(GAMES[seed], chance.choice([0, 30, 90, None])))
    phones = (
        PageDriver(
            site,
            game_path(game.id, game.label.play_key, seat=seat),
            host=False,
            language=chance.choice(languages()),
        )
        for seat in ("1", "keeper")
    )
    devices = [host, *phones]
    for _ in range(500):
        device = chance.choice(devices)
        controls = [
            node
            for node in walk(device.dialog or device.picture["tree"])
            if node[0] in ("button", "input", "select") and node[1]["data-id"] not in ENDS_THE_VISIT
        ]
        weights = [
            6 if "data-guard" in node[1] or node[1]["data-id"].startswith("pad") else 1 for node in controls
        ]
        ((tag, attributes, children),) = chance.choices(controls, weights)
        value = (
            chance.choice(children)[1]["value"]
            if tag == "select"
            else chance.choice(["", "-3", "7", "99", "{x}"])
        )
        device.send(attributes["data-id"], value)
    reopened = Store(tmp_path)
    assert game.revision > 0
    assert (reopened.open(game.id).record, reopened.open(game.id).position) == (game.record, game.position)
    reopened.database.close()
