"""What the pages offer on this host, with no browser."""

import json
import re
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from companion.analytics.tallies import Tallies
from companion.formats.record import record_from
from companion.game.ledger import Ledger
from companion.library.past import Selection, read_past
from companion.library.store import Store
from dashboards.hosts.plots.history_figures import history_figures
from dashboards.hosts.pocket.app import PocketApp
from dashboards.hosts.pocket.host import win_rows
from dashboards.hosts.pocket.trajectory import trajectory_chart
from dashboards.routes import ROUTES
from dashboards.ui.screen import Preferences
from tests.dashboards.page_driver import PageDriver, walk
from tests.past_games import real_evening, result
from tests.samples import sample


class PocketTab(PageDriver):
    """Sends the worker's messages."""

    def __init__(self, folder):
        self.app = PocketApp(str(folder), lambda progress: None)
        self._open_tab()

    def ask(self, kind, **message):
        answer = json.loads(self.app.answer(json.dumps({"kind": kind, **message})))
        while self.app.has_task:
            self.app.answer('{"kind": "task"}')
        return answer

    def visit(self, address, **facts):
        self.address, self.opened = address, self.ask("open", address=address, facts=facts)
        return self.look()

    def look(self):
        return self.show(self.ask("hear", said={"view_version": None})["picture"])

    def send(self, key, value=None):
        self.ask("hear", said={"key": key, "value": value, "view_version": self.picture["view_version"]})
        self.look()

    @property
    def links(self):
        return [node[1] for node in walk(self.picture["tree"]) if node[1].get("href", "").startswith("/")]


@pytest.fixture
def store(tmp_path):
    with closing((store := Store(tmp_path)).database):
        yield store


@pytest.fixture
def tab(store, tmp_path):
    tab = PocketTab(tmp_path)
    with closing(tab.app):
        yield tab


def test_every_link_leads_to_a_page_or_a_file_and_every_chart_has_a_drawing(store, tab):
    store.add(record_from(real_evening()))
    store.add(record_from(sample("rounds-evening", 13)))
    waiting, seen, files = ["/"], {"/"}, set()
    while waiting:
        address = waiting.pop()
        assert not tab.visit(address).has("notice") and not tab.has("failure"), address
        places = [node for node in walk(tab.picture["tree"]) if "data-chart" in node[1]]
        assert len(places) <= 1, address
        links = tab.links
        for menu in filter(tab.has, ("bar.menu", "box.files")):
            tab.tap(menu)
            links += tab.links
            assert not tab.has("menu.invite") and not tab.has("menu.screen")
            tab.tap("dialog.back")
        for link in (link for link in links if link["href"] not in seen):
            seen.add(link["href"])
            if "download" in link:
                files.add(tab.ask("file", address=link["href"])["file"]["name"].rpartition(".")[2])
                assert tab.app.file
            else:
                waiting.append(link["href"])
    assert {urlsplit(address).path for address in seen} >= ROUTES.keys() - {"/rescue"}
    assert files == {"json", "csv", "xlsx"}


def test_the_history_offers_only_games_and_wins(store, tab):
    store.results.add(result(1, Ada=30, Ben=20))
    tab.visit("/history?view=ratings")
    assert [key for key in tab.nodes if key.startswith(("section.", "view."))] == [
        "section.games",
        "section.people",
    ]
    tab.tap("section.people")
    assert "Ada" in tab.text("history.view")


def test_the_wins_are_those_of_the_dashboards_history(store):
    for day, totals in enumerate(
        ({"Ada": 3, "Ben": 2}, {"Ada": 5, "Ben": 5, "Cy": 1}, {"Ben": 4, "Cy": 9}), 1
    ):
        store.results.add(result(day, **totals))
    games = read_past(store.database).games
    theirs = {
        row["label"]: row for row in history_figures(games, Selection())("players", "", Preferences()).rows
    }
    assert [row["label"] for row in win_rows(games)] == ["Ben", "Ada", "Cy"]
    for row in win_rows(games):
        assert row == pytest.approx({column: theirs[row["label"]][column] for column in row})


@pytest.mark.parametrize("address", ["/nowhere", "/game", "/game?id=gone", "/report?id="])
def test_an_address_that_leads_nowhere_opens_the_home_page_and_says_so(tab, address):
    assert tab.visit(address).has("home.new") and tab.text("notice")
    assert tab.address == "/"


def test_a_library_from_a_newer_release_is_left_alone(store, tab):
    store.database.run("PRAGMA user_version = 999")
    assert "newer" in tab.ask("open", address="/", facts={})["failure"]


@pytest.mark.parametrize(
    ("facts", "warning"),
    [
        ({"free_bytes": 1000, "is_persistent": True}, "almost no room"),
        ({"is_private": True}, "seems to be a private window"),
        ({}, "home screen"),
        ({"is_persistent": True}, None),
        ({"is_installed": True}, None),
    ],
)
def test_a_risk_to_the_games_is_named_before_one_starts(tab, facts, warning):
    tab.visit("/new", **facts)
    assert warning in tab.text("storage.risk") if warning else not tab.has("storage.risk")


def test_the_home_screen_is_offered_by_a_button_only_where_the_browser_has_one(tab):
    assert tab.visit("/", can_install=True).has("storage.install")
    assert not tab.visit("/").has("storage.install") and "Add to Home Screen" in tab.text()
    assert "home screen" not in tab.visit("/", is_installed=True).text().lower()


def test_a_game_that_was_left_yesterday_no_longer_holds_up_an_update(store, tab):
    store.add(record_from(sample("evening", 5)))
    assert not tab.visit("/", has_update=True).opened["may_update"]
    store.database.run("UPDATE games SET touched = ?", time.time() - 24 * 60 * 60)
    assert tab.visit("/", has_update=True).opened["may_update"]


@pytest.mark.parametrize("name", ["evening", "rounds-evening", "rounds-and-moves-1"])
def test_the_trajectory_draws_each_known_total_at_its_height_on_the_axis(name):
    tallies = Tallies(list(Ledger(record_from(sample(name))).steps))
    chart = trajectory_chart(tallies, cursor=3)
    svg, *labels = chart.children
    marks = [int(each.children[0]) for each in labels if each.attributes["class"] == "total"]
    lines = [path.attributes["d"] for path in svg.children if "course" in path.attributes["class"]]
    assert len(lines) == len(tallies.setup.players)
    for seat, line in enumerate(lines):
        heights = map(float, re.findall(r" ([\d.]+)", line))
        drawn = [round(marks[-1] - height / 100 * (marks[-1] - marks[0])) for height in heights]
        assert drawn == [each.totals[seat] for each in tallies.course.points if each.totals[seat] is not None]
