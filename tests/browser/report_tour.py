"""Walks the end screen's offers and the report, pausing at each."""

from dashboards.addresses import game_path, report_path
from tests.browser.tour import LONG_NAMES
from tests.dashboards.small_game import adjust, build, do, small_game
from tests.samples import sample


def charts_drawn(device):
    """Waits until every chart's place holds a chart, and gives their number."""
    places = device.page.locator("[data-chart]")
    for place in places.all():
        place.scroll_into_view_if_needed()
        place.locator(".bk-Figure").wait_for()
    device.page.evaluate("scrollTo(0, 0)")
    return places.count()


def report_tour(server, device):
    device.open(server.url(game_path(server.add(sample("first-evening")).id)))
    yield "end-screen"
    for sheet in ("summary", "bgstats"):
        device.tap(f"share.{sheet}")
        yield sheet
        device.tap("dialog.back")
    charts_drawn(device.follow("ending.report"))
    device["accounts.0"].click()
    device["save.csv"].click()
    yield "report"
    device.type("replay.slider", 90)
    yield "report-replay"

    first = LONG_NAMES[0]
    moves = (build(first, "farm"), adjust(first, loyalty=-13), do("end_round", force=True))
    ended = server.add(small_game(*moves, names=LONG_NAMES))
    charts_drawn(device.open(server.guest_url(report_path(ended.id, ended.label.watch_key))))
    yield "report-long-names"
