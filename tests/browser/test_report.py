from io import BytesIO

from openpyxl import load_workbook
from playwright.sync_api import expect

from companion.results.files import read_import
from dashboards.addresses import game_path, report_path
from dashboards.charts.looks import Look
from dashboards.hosts.server.host import ServerHost
from dashboards.pages.report.chart_list import CHARTS
from tests.browser.device import PHONE
from tests.browser.report_tour import charts_drawn
from tests.companion.analytics.worked_game import AWKWARD_NAMES, awkward_game, worked_game
from tests.companion.practice.reviewed_games import missed_attack
from tests.dashboards.small_game import small_game

MODELS = "Bokeh.documents.flatMap(each => [...each.all_models])"


def figures(device):
    return device.page.evaluate(
        f"{MODELS}.filter(model => model.type == 'Figure').map(model => model.id).sort()"
    )


def cursors_reach(device, move, in_round):
    device.page.wait_for_function(
        f"""wanted => {{
            const cursors = {MODELS}.filter(model => model.name == 'cursor');
            return cursors.length && cursors.every(cursor => cursor.location == wanted[cursor.tags[0]]);
        }}""",
        arg={"move": move, "round": in_round},
    )


def test_the_slider_moves_the_boards_and_the_cursors_and_names_stay_text(server, device):
    phone = device(PHONE).open(server.url(game_path(server.add(awkward_game()).id)))
    requests = []
    phone.page.on("request", lambda request: requests.append(request.url))
    assert charts_drawn(phone.follow("ending.report")) == len(CHARTS)
    drawn = figures(phone)
    phone.type("replay.slider", 2)
    phone.holds(0, "loyalty", 9)
    phone.shows("replay.move", f"{AWKWARD_NAMES[1]} attacks {AWKWARD_NAMES[0]}")
    cursors_reach(phone, 2, 1)
    phone.tap("jump.5.swing")
    cursors_reach(phone, 5, 2)
    expect(phone["chart.score_by_move"]).to_be_in_viewport()
    assert figures(phone) == drawn
    phone["chart.attacks"].locator(".figure").scroll_into_view_if_needed()
    phone["chart.attacks"].locator(".bk-events").hover(position={"x": 145, "y": 72})
    expect(phone.page.locator(".bk-tooltip-content")).to_contain_text(AWKWARD_NAMES[1])
    assert [url for url in requests if "mathjax" in url.lower()] == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_charts_follow_a_change_of_language_and_theme(server, device):
    laptop = device().open(server.url(report_path(server.add(small_game()).id)))
    laptop["chart.score_by_move"].locator(".bk-Figure").wait_for()
    laptop.tap("bar.settings", "theme.light", "language.cs")
    laptop.page.wait_for_function(
        f"""ink => {MODELS}.some(axis => axis.axis_label == "Kolo" && axis.axis_label_text_color == ink)""",
        arg=Look("cs", "light").tone("muted"),
    )
    laptop.shows("chart.loyalty", "Jak blízko")
    assert charts_drawn(laptop) == len(figures(laptop))  # none is left from before
    assert laptop.page.evaluate("Bokeh.documents.filter(each => !each.roots().length).length") == 0
    assert "WARNING:bokeh.core.validation" not in server.output


def test_a_saved_report_draws_and_replays_from_a_file_with_no_request(server, device, tmp_path):
    game, reader = server.add(awkward_game()), device(PHONE, offline=True)
    saved = tmp_path / "report.html"
    saved.write_bytes(
        device()
        .context.request.get(server.url(ServerHost.downloads.report(game.id, "", "report.html")))
        .body()
    )
    requests = []
    reader.page.on("request", lambda request: requests.append(request.url))
    reader.page.goto(saved.as_uri())
    assert charts_drawn(reader) == len(CHARTS)
    reader.shows("report.headline", f"{AWKWARD_NAMES[0]} wins on points")
    reader["replay.slider"].fill("1")
    expect(reader.page.locator(".board .total b")).to_have_text(["11", "10", "10", "10"])
    cursors_reach(reader, 1, 1)
    reader["jump.5.swing"].click()
    reader["replay.next"].click()
    cursors_reach(reader, 6, 2)
    reader.page.keyboard.press("ArrowLeft")
    cursors_reach(reader, 5, 2)
    reader["replay.slider"].press("ArrowRight")
    cursors_reach(reader, 6, 2)
    assert [url for url in requests if not url.startswith("data:")] == [saved.as_uri()]


def test_the_end_screen_copies_a_summary_and_gives_a_play_that_imports_back(server, device):
    laptop = device(permissions=["clipboard-read"]).open(server.url(game_path(server.add(worked_game()).id)))
    laptop.tap("share.summary", "share.copy")
    assert "1. Ada: 13" in laptop.page.evaluate("navigator.clipboard.readText()")
    laptop.tap("dialog.back", "share.bgstats")
    (play,) = read_import(laptop.download("share.bgsplay").read_bytes()).plays
    assert [(seat.name, seat.total, seat.winner) for seat in play.seats] == [
        ("Ada", 13, True),
        ("Ben", 11, False),
    ]


def test_spreadsheets_keep_a_name_that_looks_like_a_formula_as_text(server, device):
    game, client = server.add(awkward_game()), device().context.request
    csv, xlsx = (
        client.get(server.url(ServerHost.downloads.report(game.id, "", file))).body()
        for file in ("points.csv", "report.xlsx")
    )
    assert '"\'=1+1","loyalty","",10' in csv.decode("utf-8-sig").splitlines()
    points = load_workbook(BytesIO(xlsx))["points"]
    assert [cell.data_type for cell in points["A"] if cell.value == "=1+1"] == ["s"]


def test_a_watch_link_opens_the_report_and_only_a_play_link_its_files(server, device):
    game, client = server.add(small_game()), device().context.request
    keys = (game.label.play_key, game.label.watch_key, "wrong")

    def statuses(path):
        return [client.get(server.guest_url(path(key))).status for key in keys]

    assert statuses(lambda key: report_path(game.id, key)) == [200, 200, 403]
    assert statuses(lambda key: ServerHost.downloads.report(game.id, key, "points.csv")) == [200, 403, 403]
    assert statuses(lambda key: ServerHost.downloads.report(game.id, key, "result.bgsplay")) == [
        409,
        403,
        403,
    ]
    assert statuses(lambda key: ServerHost.downloads.report(game.id, key, "setup.csv")) == [404, 403, 403]


def test_a_finished_games_review_arrives_by_itself_and_is_in_the_saved_report(server, device):
    phone = device(PHONE).open(server.url(report_path(server.add(missed_attack()).id)))
    phone.shows("review.0.0", "Better: Ada attacks Ben.")
    assert "Better: Ada attacks Ben." in phone.download("save.report.html").read_text(encoding="utf-8")
    phone.follow("review.0.0.try").holds(1, "loyalty", 9)


def test_charts_far_down_the_page_wait_until_the_reader_nears_them(server, device):
    phone = device(PHONE).open(server.url(report_path(server.add(worked_game()).id)))
    phone["chart.chances"].locator(".bk-Figure").wait_for()
    phone.tap("bar.settings", "dialog.back")
    assert len(figures(phone)) == 2
    assert charts_drawn(phone) > 2


def test_a_second_device_gets_the_same_drawing_with_its_own_cursor_and_leaving_early_is_quiet(server, device):
    address = server.url(report_path(server.add(worked_game()).id))
    hasty = device(PHONE).open(address)
    hasty.page.locator("[data-chart]").last.scroll_into_view_if_needed()
    hasty["chart.chances"].locator(".bk-Figure").wait_for()
    hasty.page.close()
    first, second = (device(PHONE).open(address) for _ in range(2))
    first.type("replay.slider", 2)
    assert charts_drawn(first) == charts_drawn(second)
    assert figures(first) == figures(second)
    cursors_reach(first, 2, 1)
    cursors_reach(second, len(worked_game()["moves"]), 2)
    assert "Traceback" not in server.output
