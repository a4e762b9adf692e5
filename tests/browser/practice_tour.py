"""Walks a practice game's screens, pausing at each."""

from companion.library.practice import PracticeRows
from companion.practice.game import PracticeGame, new_opening
from companion.rules.values import Rules
from dashboards.addresses import practice_path
from tests.dashboards.practising import idle_tap

_WAITS_FOR_THE_PERSON = ", ".join(
    f'[data-id="{key}"]' for key in ("pad.hint", "pad.end-round", "ending.review")
)


def play_until(device, key):
    device.page.locator(_WAITS_FOR_THE_PERSON).wait_for()
    while not device.has(key):
        device.tap(idle_tap(device.has))
        device.page.locator(_WAITS_FOR_THE_PERSON).wait_for()


def practice_tour(server, device):
    opening = new_opening(["Ada", "Bot A", "Bot B", "Bot C"], "greedy", Rules(rounds=1), "tour")
    game = PracticeGame.start(opening, PracticeRows(server.store.database))
    device.open(server.url("/practice"))
    yield "practice-start"
    device.open(server.url(practice_path(game.id)))
    play_until(device, "pad.swap")
    device.tap("hand.1")
    yield "practice-swap"
    play_until(device, "pad.build")
    device.tap("pad.propaganda")
    play_until(device, "pad.build")
    yield "practice-turn"
    device.tap("hand.0")
    yield "practice-card"
    device.tap("dialog.back", "pad.hint")
    device["hint.0"].wait_for()
    yield "practice-hint"
    device.tap("dialog.back")
    play_until(device, "ending.review")
    yield "practice-end"
    device.tap("ending.review")
    wait_for_review(device)
    yield "practice-review"


def wait_for_review(device):
    """A short game on a random deal may have no mistake that stands out."""
    device["review.0"].or_(device["review.none"]).wait_for()
