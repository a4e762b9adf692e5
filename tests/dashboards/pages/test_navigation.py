"""What all pages have in common: a bar, a title and a way home."""

import pytest

from dashboards.addresses import game_path, report_path
from dashboards.routes import ROUTES
from tests.dashboards.page_driver import PageDriver, walk
from tests.dashboards.small_game import small_game


@pytest.mark.parametrize("path", sorted(ROUTES.keys() - {"/"}))
def test_every_page_has_a_title_of_its_own_and_leads_home(site, play, path):
    game = play(small_game())[1]
    page = PageDriver(site, f"{path}?id={game.id}" if path in ("/game", "/report") else path)
    assert page.picture["title"].endswith(" · Orion Companion")
    assert (page.has("bar.home"), page.has("bar.rules")) == (True, True)


def test_a_guest_is_shown_no_way_to_the_hosts_home_page(site, play):
    game = play(small_game())[1]
    report = PageDriver(site, report_path(game.id, game.label.play_key), host=False)
    assert (report.has("report.back"), report.has("bar.home")) == (True, False)


def test_a_guest_can_change_the_language_before_picking_a_seat(site, play):
    game = play(small_game())[1]
    phone = PageDriver(site, game_path(game.id, game.label.play_key), host=False)
    phone.tap("bar.settings", "language.cs", "dialog.back")
    assert "Kdo jsi?" in phone.text()


def test_an_open_sheet_adds_no_second_banner(site):
    form = PageDriver(site, "/new")
    form.tap("tracking.moves", "seat.0.board")
    landmarks = [node for node in walk(form.picture["tree"]) if node[0] in ("header", "footer")]
    assert [node[1].get("class") for node in landmarks if "role" not in node[1]] == ["bar"]
