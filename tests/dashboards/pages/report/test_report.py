import json
from concurrent.futures import Future
from urllib.parse import unquote

import holoviews as hv
import pytest
from bokeh.document import Document
from bokeh.embed.bundle import _use_mathjax
from bokeh.models import HoverTool
from panel.io.state import set_curdoc

from companion import Game
from companion.api.game import game_of, ledger_of
from companion.formats.record import record_from
from companion.rules.moves import Research
from dashboards.addresses import report_path
from dashboards.charts.looks import Look
from dashboards.hosts.plots.report import ReportPlots
from dashboards.hosts.plots.report_figures import chart_of, figure_of
from dashboards.pages.report.chart_list import CHARTS
from dashboards.pages.report.screen import Report
from dashboards.ui.screen import Preferences
from tests.companion.analytics.worked_game import AWKWARD_NAMES, awkward_game, worked_game
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import COLOURS, do, small_game


@pytest.fixture
def report(site):
    def opened(record, link=None):
        game = site.store.add(record_from(record))
        key = getattr(game.label, f"{link}_key") if link else ""
        return PageDriver(site, report_path(game.id, key), host=not link), game

    return opened


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_asks_a_question_labels_its_axes_has_hover_and_reads_no_name_as_tex(name, caplog):
    steps = tuple(ledger_of(Game(awkward_game())).steps)
    hv.util.param.get_logger().addHandler(caplog.handler)  # HoloViews only logs a hook that failed
    figure = hv.render(chart_of(name, steps, Look("cs", "dark")))
    hv.util.param.get_logger().removeHandler(caplog.handler)
    assert figure.title.text.endswith("?")
    assert figure.xaxis.axis_label not in ("", "x") and figure.yaxis.axis_label not in ("", "y")
    assert list(figure.select(HoverTool))
    assert figure.output_backend == "canvas"
    assert not _use_mathjax(figure.references())
    assert caplog.messages == []


def test_a_game_with_no_moves_draws_what_it_can_and_says_why_not_the_rest(report):
    page, _ = report(small_game())
    steps = page.screen.tallies.steps
    assert [figure_of(name, steps, Look())[0].name for name in page.screen.chart_names] == [
        "score_by_move",
        "chances",
        "loyalty",
        "sources",
        "score_by_round",
        "stock",
        "mobilisation",
    ]
    assert "Nobody attacked." in page.text("chart.attacks")


def test_a_finding_takes_the_boards_to_its_move(report):
    page, _ = report(worked_game())
    page.tap("jump.1.piece")
    assert "Ada builds Mill" in page.text("replay.move")
    assert page.text("board.0.total").endswith("11")
    assert page.text("report.0.total") == "13"


@pytest.mark.parametrize("value", ["", "-1", "x", None, "²", "9" * 5000, "999"])
def test_the_slider_stays_within_the_game_whatever_it_is_sent(report, value):
    page, _ = report(worked_game())
    page.send("replay.slider", value)
    assert "Move 8 of 8" in page.text("replay.move")


def test_a_report_keeps_its_moves_and_offers_an_update_when_the_game_goes_on(report):
    page, game = report(small_game())
    assert not page.has("report.update")
    game_of(game).play(Research("Ada"))
    assert page.look().has("report.update")
    assert "Move 0 of 0" in page.text("replay.move")


def test_a_watcher_is_offered_no_files_and_is_shut_out_by_new_links(report, site):
    page, game = report(worked_game(), "watch")
    assert [key for key in page.nodes if key.startswith(("save.", "share."))] == ["share.summary"]
    site.store.renew_links(game.id)
    page.screen.refresh()
    assert list(page.look().nodes) == ["shut-out"]


def test_the_end_screen_links_to_bg_stats_with_the_result(play):
    page, _ = play(awkward_game())
    page.tap("share.bgstats")
    logged = json.loads(unquote(page.nodes["share.link"][1]["href"].partition("data=")[2]))
    assert [(each["name"], each["score"], each["winner"]) for each in logged["players"]] == list(
        zip(AWKWARD_NAMES, (13, 11, 10, 10), (True, False, False, False), strict=True)
    )
    assert (logged["playDate"][:10], logged["durationMin"]) == ("2026-03-07", 2)


def test_names_too_long_for_a_qr_code_still_get_the_link(play):
    names = [colour[0] + "🚀" * 39 for colour in COLOURS]
    page, _ = play(small_game(do("end_round", force=True), names=names, rounds=1))
    page.tap("share.bgstats")
    assert "too long for a QR code" in page.text()
    assert page.has("share.link")


def test_a_win_on_points_has_no_tiebreak_panel(report):
    ending = (do("research", "Ada"), do("research", "Ben"), do("end_round"))
    clear, _ = report(small_game(do("adjust", "Ada", change={"vp": 1}), *ending, rounds=1))
    tied, _ = report(small_game(*ending, rounds=1))
    assert ("Tiebreak ladder" in clear.text(), "Tiebreak ladder" in tied.text()) == (False, True)


def test_a_bar_is_labelled_with_the_languages_decimal_mark():
    times = (f"2026-03-07T19:{time}+00:00" for time in ("00:00", "01:30", "03:00"))
    moves = (do("research", name, at=at) for name, at in zip(("Ada", "Ben", "Ada"), times, strict=True))
    steps = tuple(ledger_of(Game(small_game(*moves, cubes=2))).steps)
    figure = hv.render(chart_of("time", steps, Look("cs", "dark")))
    labels = [text for drawn in figure.renderers for text in drawn.data_source.data.get("text", ())]
    assert labels == ["1,5", "1,5"]


def test_the_way_back_leads_to_where_the_report_was_opened(site, play):
    _, game = play(small_game())
    ways = [report_path(game.id), report_path(game.id, back="history")]
    back = [PageDriver(site, way).nodes["report.back"][1]["href"] for way in ways]
    assert back == [f"/game?id={game.id}", "/history"]


def test_a_chart_that_failed_comes_back_when_it_is_next_drawn(play):
    report = Report(play(small_game())[1], Preferences())
    with set_curdoc(Document()):
        plots = ReportPlots(report)
    report.chart_names, failed, drawn = report.chart_names[:1], Future(), Future()
    del plots.panes[1:]
    failed.set_exception(RuntimeError("no ink"))
    drawn.set_result("{}")
    plots._place(0, ("", ""), failed)
    assert (plots.panes[0].item, plots.panes[0].failure) == ("", report.words("report.undrawn"))
    plots._place(0, ("", ""), drawn)
    assert (plots.panes[0].item, plots.panes[0].failure) == ("{}", "")
