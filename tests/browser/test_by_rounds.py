"""Whole games by rounds and in both ways, in real browsers."""

from playwright.sync_api import expect

from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.browser.test_every_screen import LAYOUT_FAULTS, accessibility_faults
from tests.dashboards.small_game import small_game
from tests.forked_server import ForkedServer
from tests.samples import sample
from tests.scorekeeper import enter_by_rounds, note_number, set_up_by_rounds


def opens_its_report(device, headline):
    device.follow("ending.report").shows("report.headline", headline)
    device.page.locator(".figure canvas").first.wait_for()


def test_an_evening_by_rounds_on_one_phone_from_an_empty_library(tmp_path, device):
    record, phone = sample("rounds-evening"), device(PHONE)
    with ForkedServer(tmp_path / "home") as server:
        phone.open(server.url()).follow("home.new")
        set_up_by_rounds(phone, record)
        phone.follow("start")
        for key in ("round.3.loyalty.10", "pad.end-round"):  # a whole round needs no scrolling
            expect(phone[key]).to_be_in_viewport(ratio=1)
        enter_by_rounds(phone, record)
        phone.shows("result.headline", "Ada wins on points")
        phone.shows("result.0.total", 94)
        opens_its_report(phone, "Ada wins on points")


def test_a_game_loses_track_in_round_3_and_is_joined_again_in_round_5_on_three_devices(own_server, device):
    server = own_server
    game = server.add(small_game(rounds=5))
    laptop = device().open(server.url(game_path(game.id)))
    ada, ben = (
        device(PHONE).open(server.guest_url(game_path(game.id, game.label.play_key, seat=n))) for n in "12"
    )
    laptop.tap("pad.build", "card.farm", "place.1", "pad.attack", "pad.end-round")
    laptop.tap("pad.research", "pad.research", "pad.research", "pad.end-round", "pad.research")

    ben.sees_revision(8).tap("pad.lost-track")
    note_number(ben, 1, "vp", 4)
    note_number(ada, 0, "loyalty", 8)
    laptop.sees_revision(11).tap("pad.rest-same", "pad.end-round", "pad.by-moves")
    laptop.shows("round", "Round 5 of 5")

    for phone, seat, vp in ((ada, 0, 9), (ben, 1, 12)):
        phone.tap(f"join.{seat}.numbers")
        phone.type("numbers.vp", vp)
    ada.tap("numbers.save", "join.0.stacks", "card.spire", "place.2", "stacks.done")
    ben.tap("numbers.save", "join.1.stacks", "stacks.face", "piece.colour.red", "piece.vp.1", "place.1")
    laptop.sees_revision(18)
    with laptop.comes_back(), ada.comes_back(), ben.comes_back():
        server.kill()
        server.start()
    laptop.tap("join.turn", "cubes.0.1", "whose.0", "join.start")
    ada.sees_revision(19).tap("pad.propaganda", "pad.end-round")

    # Ada: 9 VP, loyalty 8 + 3 stopped at 10, and the spire's 5. Ben: 12 VP, loyalty 10 and his card's 1.
    for each in (laptop, ada, ben):
        each.shows("result.headline", "Ada wins on points")
    assert [laptop[f"result.{seat}.total"].inner_text() for seat in (0, 1)] == ["24", "23"]
    opens_its_report(laptop, "Ada wins on points")


def rounds_tour(server, device):
    device.open(server.url("/new")).tap("tracking.join")
    yield "set-up"
    device.open(server.url(game_path(server.add(sample("rounds-evening", 13)).id)))
    yield "round"
    for screen, *keys in (
        ("track", "round.0.vp.more"),
        ("numbers", "round.0.more"),
        ("tally", "round.0.more", "numbers.tally"),
        ("earlier", "so-far.1"),
        ("ending", "pad.ended"),
        ("first", "rounds.first"),
    ):
        device.tap(*keys)
        yield screen
        device.tap(*["dialog.back"] * len(keys))
    device.tap("pad.by-moves", "join.0.stacks", "stacks.face", "piece.colour.red", "place.1")
    yield "face"
    device.tap("dialog.back")
    yield "stacks"
    device.tap("stacks.done")
    yield "joining"
    device.tap("join.turn", "cubes.0.2")
    yield "turn"
    device.tap("dialog.back", "join.cancel", "pad.ended", "ending.cards")
    yield "last-numbers"


def test_every_screen_by_rounds_fits_a_320_pixel_phone_in_czech_and_is_accessible(own_server, device):
    phone = device(PHONE | {"viewport": {"width": 320, "height": 640}}, locale="cs-CZ")
    faults = {}
    for screen in rounds_tour(own_server, phone):
        found = phone.surface.evaluate(LAYOUT_FAULTS, 320) + accessibility_faults(phone)
        faults |= {screen: found[:6]} if found else {}
    assert faults == {}
