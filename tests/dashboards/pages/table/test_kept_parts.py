"""Parts of a page are kept from one picture to the next. None may go stale."""

import json
from functools import partial

import pytest

from companion.formats.record import record_from
from companion.game.ledger import Ledger
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import Role
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from tests.samples import sample


def tree_of(painter):
    return json.loads(painter.paint())["tree"]


@pytest.mark.parametrize("name", ["every-effect-1", "every-effect-2", "first-evening"])
def test_a_page_that_followed_the_game_looks_like_one_just_opened(name):
    whole = Ledger(record_from(sample(name)))
    game = whole.branch(0)
    screen = TableScreen(LiveSession(game, partial(on_cardboard, Role("seat", 1))), Preferences())
    new_painter = partial(Painter, screen, partial(table_view, screen))
    following = new_painter()
    for step in whole.steps:
        game.steps = whole.steps[: step.number + 1]
        assert tree_of(following) == tree_of(new_painter()), step.move


def test_a_move_sends_only_the_parts_that_it_changed(play):
    device, _ = play(sample("first-evening", 150))
    device.painter.receive(device.picture["view_version"], "pad.research")
    sent = device.painter.paint(whole=False)
    assert sent.count('.hand"') == 1
    assert ".system." not in sent
