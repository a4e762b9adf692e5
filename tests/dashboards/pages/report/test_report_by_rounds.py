import json

import pytest

from companion import Game
from companion.api.game import ledger_of
from companion.formats.record import record_from
from dashboards.addresses import report_path
from dashboards.hosts.server.saved_report import saved_report
from dashboards.pages.report.screen import Report
from dashboards.ui.screen import Preferences
from tests.companion.analytics.tracked_games import (
    by_rounds,
    cards,
    finished_game,
    joined_game,
    lost_game,
    patchy_game,
    state,
)
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END


def opened(site, record):
    return PageDriver(site, report_path(site.store.add(record_from(record)).id))


def test_a_report_by_rounds_says_once_what_it_leaves_out(site):
    page = opened(site, finished_game())
    assert page.text("report.headline") == "Ada wins on points"
    assert page.screen.chart_names == ["score_by_move", "chances", "loyalty", "sources"]
    assert "VP plus loyalty" in page.text("chart.score_by_move")
    assert page.text().count("need moves") == 1
    assert not page.has("chart.attacks") and not page.has("report.corrections")


def test_the_report_and_the_home_page_wait_for_the_last_card_points(site):
    page = opened(site, patchy_game(cards("Ada", 20)))
    assert page.text("report.headline") == "No winner yet: waiting for numbers from Ben"
    assert (page.text("report.0.total"), page.text("report.1.total")) == ("30", "15*")
    assert "waiting for numbers from Ben" in PageDriver(site, "/").text()


def test_the_replay_carries_no_total_into_a_round_that_was_skipped(site):
    page = opened(site, finished_game())
    page.send("replay.slider", "8")
    assert "Round 3" in page.text("replay.move") and page.text("replay.move").count("?") == 2


@pytest.mark.parametrize(
    "record", [by_rounds(), by_rounds(state("Ben", loyalty=4)), patchy_game(), joined_game(END), lost_game()]
)
def test_a_saved_report_draws_any_tracking(record, caplog):
    report = Report(ledger_of(Game(record)), Preferences("cs"))
    data = json.loads(saved_report(report).decode().split('id="report">')[1].split("</script>")[0])
    assert len(data["charts"]) == len(report.chart_names)
    assert caplog.messages == []
