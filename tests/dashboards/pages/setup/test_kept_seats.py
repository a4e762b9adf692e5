"""Which phones follow the host into the next game."""

import pytest

from companion.formats.record import record_from
from dashboards.addresses import game_path, new_game_path, report_path
from dashboards.site import Visitor, opens
from dashboards.ui.screen import SILENT_SECONDS
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, do, small_game


def ended(site, names=("Ada", "Ben")):
    moves = [do("research", name) for name in names]
    game = site.store.add(record_from(small_game(*moves, END, names=names, rounds=1)))
    assert game.position.phase == "over"
    return game


def ping(device):
    return device.painter.hear({"view_version": device.picture["view_version"]})


def phone(site, game, seat, key=None):
    device = PageDriver(site, game_path(game.id, key or game.label.play_key, seat=str(seat)), host=False)
    ping(device)
    return device


def start(site, *names, address="/new"):
    form = PageDriver(site, address)
    form.tap("tracking.rounds")
    for seat, name in enumerate(names):
        form.type(f"seat.{seat}.name", name)
    form.tap("start")
    return form


def latest(site):
    return site.store.open(site.store.game_ids()[0])


def seat_link(site, seat):
    return game_path(latest(site).id, latest(site).label.play_key, seat=str(seat))


def destinations(*devices):
    return [device.look().picture["destination"] for device in devices]


def test_phones_keep_their_players_seats_in_a_new_order_and_the_old_link_stays_behind(site):
    old = ended(site)
    ada, ben = phone(site, old, 1), phone(site, old, 2)
    form = start(site, "ben", "Ada")
    assert (site.store.game_ids(), destinations(ada, ben)) == ([old.id], [None, None])
    form.tap("keep.yes")
    assert destinations(ada, ben) == [seat_link(site, 2), seat_link(site, 1)]
    assert form.picture["destination"] == game_path(latest(site).id)  # nobody needs the code
    assert opens(Visitor(False, arguments={"key": old.label.play_key}), latest(site)) is None


def test_no_phone_moves_if_the_host_says_no(site):
    ada = phone(site, ended(site), 1)
    form = start(site, "Ada", "Ben")
    form.tap("keep.no")
    assert destinations(ada, form) == [None, game_path(latest(site).id, invite="1")]


def test_a_watcher_a_scorekeeper_and_a_player_who_leaves_gain_no_seat(site):
    old = ended(site)
    ada, ben, keeper = phone(site, old, 1), phone(site, old, 2), phone(site, old, "keeper")
    watcher = phone(site, old, 1, old.label.watch_key)
    form = start(site, "Ada", "Cyril")
    form.tap("keep.yes")
    assert destinations(ada, ben, keeper, watcher) == [seat_link(site, 1), None, None, None]
    assert "invite=1" in form.picture["destination"]


def test_a_player_who_took_over_as_scorekeeper_gets_their_own_seat(site):
    old = ended(site)
    ben = PageDriver(site, game_path(old.id, old.label.play_key, seat="keeper", own="2"), host=False)
    ping(ben)
    start(site, "Ada", "Ben").tap("keep.yes")
    assert destinations(ben) == [seat_link(site, 2)]


def test_a_phone_that_reads_the_report_moves_too(site):
    old = ended(site)
    ben = phone(site, old, 2).visit(report_path(old.id, old.label.play_key))
    ping(ben)
    start(site, "Ada", "Ben").tap("keep.yes")
    assert ping(ben) and destinations(ben) == [seat_link(site, 2)]


def test_a_sleeping_phone_moves_only_if_it_wakes_before_the_host_agrees(site):
    old = ended(site)
    ada, ben = phone(site, old, 1), phone(site, old, 2)
    for device in (ada, ben):
        device.screen.heard_at -= SILENT_SECONDS
    form, changes = start(site, "Ada", "Ben"), []
    form.screen.watch(lambda: changes.append(form.look().text("keep.0")))
    assert form.text("keep.0") == "Ada Not connected"
    ping(ada.reload())
    ping(form)
    assert changes == ["Ada Connected"]
    form.tap("keep.yes")
    ping(ben)
    assert destinations(ada, ben, ben.reload()) == [seat_link(site, 1), None, None]


@pytest.mark.parametrize(
    "shut_out",
    [
        lambda site, game: site.store.renew_links(game.id),
        lambda site, game: site.store.set_status(game.id, "deleted"),
        lambda site, game: site.host.phones.turn(on=False),
    ],
    ids=["renewed", "deleted", "turned off"],
)
def test_a_phone_that_is_shut_out_while_the_host_is_asked_stays_out(site, shut_out):
    old = ended(site)
    ada = phone(site, old, 1)
    form = start(site, "Ada", "Ben")
    shut_out(site, old)
    form.tap("keep.yes")
    assert (len(site.store.game_ids() + site.store.game_ids(deleted=True)), destinations(ada)) == (2, [None])


def test_a_table_keeps_its_phones_until_it_is_abandoned(site):
    playing = site.store.add(record_from(small_game()))
    ada = phone(site, playing, 1)
    assert start(site, "Ada", "Ben", address=new_game_path(playing.id)).picture["destination"]
    site.store.set_status(playing.id, "abandoned")
    assert destinations(ada) == [None]
    start(site, "Ada", "Ben").tap("keep.yes")
    assert destinations(ada) == [seat_link(site, 1)]


def test_play_again_takes_the_phones_of_its_own_table_only(site):
    ours, theirs = ended(site), ended(site, ("Ada", "Cyril"))
    here, there = phone(site, ours, 1), phone(site, theirs, 1)
    start(site, "Ada", "Ben", address=new_game_path(ours.id)).tap("keep.yes")
    assert destinations(here, there) == [seat_link(site, 1), None]


def test_the_host_is_not_asked_after_a_game_without_phones(site):
    ping(PageDriver(site, game_path(ended(site).id, seat="1")))
    assert start(site, "Ada", "Ben").picture["destination"] == game_path(latest(site).id, invite="1")
