from companion import Attack, Research
from companion.api.game import game_of
from companion.formats.record import record_from
from dashboards.addresses import game_path, report_path
from tests.companion.practice.reviewed_games import missed_attack
from tests.dashboards.page_driver import PageDriver
from tests.samples import sample


def reviewed(site):
    game = site.store.add(record_from(missed_attack()))
    page = PageDriver(site, report_path(game.id))
    page.tap("review.start")
    return page, game


def test_each_player_is_told_what_cost_most_or_that_nothing_stands_out(site):
    page, _ = reviewed(site)
    assert "Cost about 2 points" in page.text("review.0.0")
    assert "Better: Ada attacks Ben." in page.text("review.0.0")
    assert "No mistake stands out" in page.text("review.1")


def test_a_decision_opens_the_replay_there_and_the_better_move_as_a_what_if(site):
    page, game = reviewed(site)
    page.tap("jump.1.review")
    assert "Ada researches" in page.text("replay.move")
    tried = PageDriver(site, page.nodes["replay.try"][1]["href"])
    assert tried.screen.table.steps[-1].move == Attack("Ada", "Ben")
    assert game.steps[1].move == Research("Ada")


def test_a_what_if_that_no_longer_fits_says_so(site):
    _, game = reviewed(site)
    for of, instead in (("2", '{"do":"research","player":"Ada"}'), ("99", "{}"), ("1", "junk")):
        assert "can't be made" in PageDriver(site, game_path(game.id, of=of, instead=instead)).text("notice")


def test_a_review_is_kept_until_the_game_changes(site):
    _, game = reviewed(site)
    assert PageDriver(site, report_path(game.id)).has("review.0.0")
    game_of(game).undo()
    assert PageDriver(site, report_path(game.id)).has("review.start")


def test_a_watcher_reads_the_review_but_gets_no_what_if(site):
    _, game = reviewed(site)
    page = PageDriver(site, report_path(game.id, game.label.watch_key), host=False)
    assert page.has("review.0.0") and not page.has("review.0.0.try")


def test_a_game_by_rounds_has_no_review(site):
    game = site.store.add(record_from(sample("rounds-evening")))
    assert not PageDriver(site, report_path(game.id)).has("review")
