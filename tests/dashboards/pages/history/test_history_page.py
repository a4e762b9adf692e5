import pytest
from bokeh.models import HoverTool

from companion.formats.record import record_from
from companion.library.past import read_past
from companion.results.plays import PlayResult, SeatResult
from companion.wording.words import languages
from dashboards.pages.history.views import SECTIONS
from tests.dashboards.page_driver import PageDriver
from tests.past_games import AWKWARD_NAMES, real_evening, result
from tests.samples import sample

CHARTED = [view for views in SECTIONS.values() for view in views if view != "games"]


def test_home_leads_to_the_history_and_the_score_pad(site):
    home = PageDriver(site, "/")
    assert [home.nodes[key][1]["href"] for key in ("home.history", "home.pad")] == ["/history", "/pad"]


def test_an_empty_history_says_what_to_do(site):
    assert "score pad" in PageDriver(site, "/history").text("history.view")


def test_a_game_links_to_its_report_and_can_be_set_aside(site):
    game = site.store.add(record_from(real_evening()))
    page = PageDriver(site, "/history")
    assert page.nodes[f"game.{game.id}"][1]["href"] == f"/report?id={game.id}&back=history"
    page.tap(f"mark.{game.id}", "kind.bot")
    assert not page.has(f"game.{game.id}")
    page.tap("history.all")
    assert "Bot game" in page.text(f"game.{game.id}")


def test_filters_narrow_the_list_and_can_be_cleared(site):
    for play in (result(1, Ada=2, Ben=1), result(2, Ada=2, Cleo=1), result(3, Ada=2, Ben=1, Cleo=0)):
        site.store.results.add(play)
    page, counts = PageDriver(site, "/history"), []
    page.tap("history.filters")
    for key, value in (("since", "2026-01-02"), ("player", "Ben"), ("count.2", None), ("clear", None)):
        page.send(f"filter.{key}", value)
        counts.append(page.text("history.count"))
    assert counts == [f"Games: {count} of 3" for count in (2, 1, 0, 3)]


@pytest.mark.parametrize("view", CHARTED)
def test_a_chart_has_a_question_labelled_axes_and_hover_in_every_language(site, view):
    site.store.add(record_from(real_evening()))
    for language in languages():
        page = PageDriver(site, f"/history?view={view}", language=language)
        figure = page.screen.answer.figures.chart
        assert page.text("history.question").endswith("?")
        assert figure.xaxis[0].axis_label and figure.yaxis[0].axis_label and list(figure.select(HoverTool))


@pytest.mark.parametrize("view", CHARTED)
def test_a_view_with_nothing_to_chart_still_says_something(site, view):
    site.store.results.add(PlayResult("1", (SeatResult("Ada"), SeatResult("?", anonymous=True))))
    page = PageDriver(site, f"/history?view={view}")
    assert (page.screen.failure, page.has("history.question")) == (None, False)
    assert page.text("history.view")


@pytest.mark.parametrize("view", ["players", "head_to_head", "ratings"])
def test_names_stay_text_in_charts(site, view):
    site.store.results.add(result(1, **dict(zip(AWKWARD_NAMES, (3, 2, 1), strict=True))))
    page = PageDriver(site, f"/history?view={view}")
    if view == "head_to_head":
        page.pick("history.focus", "<b>")
    figure = page.screen.answer.figures.chart
    drawn = [*figure.yaxis[0].major_label_overrides.values()]
    drawn += [item.label.value for legend in figure.legend for item in legend.items]
    assert not any("$$" in text for text in drawn)
    assert {"$$x^2$$", "=1+1"} <= {text.replace("\u2060", "").replace("\u200b", "") for text in drawn}


def test_a_result_can_be_deleted_and_restored(site):
    stored, _ = site.store.results.add(result(1, Ada=2, Ben=1))
    page = PageDriver(site, "/history")
    page.tap(f"game.{stored}", "result.delete")
    assert read_past(site.store.database).games == []
    page.tap(f"restore.{stored}")
    assert page.has(f"game.{stored}")


def test_a_merge_is_not_offered_for_opponents_and_otherwise_shows_at_once(site):
    for play in (result(1, Ada=2, Ben=1), result(2, Adele=2, Ben=1)):
        site.store.results.add(play)
    page, player = PageDriver(site, "/history"), site.store.players.id_for
    page.tap("history.players", f"player.{player('Adele')}", "rename.merge")
    assert page.text("merge.into") == "Choose a player Ada"
    page.pick("merge.into", str(player("Ada")))
    page.tap("merge.save")
    assert page.text("notice") == "Adele is now Ada."
    page.tap("notice.close")
    assert "Adele" not in page.text()


def test_the_filters_outlast_a_report_and_a_reload(site, play):
    _, game = play(sample("evening"))
    page = PageDriver(site, "/history")
    page.tap("history.filters", "filter.count.3", "filter.example", "filter.bot")
    page.type("filter.since", "2001-02-03")
    page.pick("filter.player", "Běla")
    page.tap("filter.done")
    chosen = page.screen.request.selection
    report = PageDriver(site, page.nodes[f"game.{game.id}"][1]["href"])
    back = PageDriver(site, report.nodes["report.back"][1]["href"])
    assert (back.screen.request.selection, page.reload().screen.request.selection) == (chosen, chosen)
    assert back.text("history.filters") == "Filters (4)"


def test_a_filter_that_the_address_garbles_is_left_out(site):
    selection = PageDriver(
        site, "/history?since=soon&player_count=3&include=x&view=y"
    ).screen.request.selection
    assert (selection.since, selection.player_count, selection.include) == (None, 3, frozenset())
