from companion.api.game import game_of
from companion.rules.moves import verb_of
from dashboards.addresses import game_path
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, adjust, build, do, small_game
from tests.scorekeeper import enter_abilities

ROUND = (do("research", "Ada"), do("research", "Ben"), build("Ada", "farm"), do("propaganda", "Ben"))


def verbs(game):
    return [verb_of(move) for move in game.moves]


def test_looking_back_shows_the_earlier_position_and_takes_no_moves(play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("log.1")
    assert (driver.text("board.1.hand"), driver.has("pad.research")) == ("Hand 5", False)
    driver.tap("past.next")
    assert (driver.text("board.1.hand"), game.revision) == ("Hand 7", 0)


def test_rolling_back_is_previewed_and_can_be_undone(play):
    driver, game = play(small_game(*ROUND, cubes=3))
    before = game.record
    driver.tap("log.1", "past.roll_back")
    assert "3 moves are taken out." in driver.text("amend.summary")
    assert "+1 tool" in driver.text("amend.outcome")
    assert game.record == before
    driver.tap("amend.confirm")
    assert verbs(game) == ["research"]
    driver.tap("bar.undo")
    assert game.record == before


def test_a_changed_move_replays_the_rest(play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("log.1", "past.change", "pad.attack")
    assert "Total 10 → 12" in driver.text("amend.outcome")
    driver.tap("amend.confirm")
    assert verbs(game) == ["attack", "research", "build", "propaganda"]


def test_the_first_move_that_a_change_makes_illegal_can_be_forced(play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("log.1", "past.insert", "board.0.tools", "track.0")
    assert "3. Ada builds Žitná Farm in system 1" in driver.text("amend.obstacle")
    assert "Ada needs 1 tool but has 0 tools." in driver.text("amend.obstacle")
    assert not driver.has("amend.confirm")
    driver.tap("amend.force", "amend.confirm")
    assert [getattr(move, "force", False) for move in game.moves] == [False, False, False, True, False]


def test_the_first_move_that_a_deletion_makes_illegal_can_be_dropped(play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("log.1", "past.delete")
    assert "It is Ada's turn" in driver.text("amend.obstacle")
    driver.tap("amend.drop", "amend.confirm")
    assert verbs(game) == ["build", "propaganda"]


def three_rounds(*in_round_two):
    return small_game(
        *(build("Ada", "post"), do("research", "Ben"), END),
        *(*in_round_two, do("research", "Ben"), do("research", "Ada"), END),
        do("research", "Ada"),
    )


def correct_the_outpost(driver, effect):
    driver.tap("board.0.system.1", "piece.0")
    enter_abilities(driver, {"start_of_round": effect})
    driver.tap("describe.from-start")


def test_a_card_corrected_from_the_start_gets_its_resolves_and_offers_to_drop_their_stand_ins(play):
    driver, game = play(three_rounds(adjust("Ada", vp=1), adjust("Ben", vp=1), adjust("Ada", food=-1)))
    correct_the_outpost(driver, {"gain": {"vp": 1}})
    assert "Put in for round 2: Ada resolves Outpost" in driver.text("amend.summary")
    assert [key for key in driver.nodes if key.startswith("amend.stand-in")] == ["amend.stand-in.4"]
    assert "Total 11 → 13" in driver.text("amend.outcome")
    driver.tap("amend.stand-in.4", "amend.confirm")
    assert (verbs(game).count("resolve"), verbs(game).count("adjust")) == (2, 2)
    assert game_of(game).now.players["Ada"].vp == 2


def test_a_missing_effect_that_costs_something_is_asked_about_for_each_round(play):
    driver, game = play(three_rounds())
    correct_the_outpost(driver, {"pay": {"food": 1}, "gain": {"vp": 3}})
    assert "round 2" in driver.text("amend.obstacle")
    driver.tap("amend.way.1")
    assert "round 3" in driver.text("amend.obstacle")
    driver.tap("amend.way.0", "amend.confirm")
    assert [move.skip for move in game.moves if verb_of(move) == "resolve"] == [True, False]


def test_moves_made_during_a_preview_are_kept_and_an_undo_spoils_it(site, play):
    driver, game = play(small_game(*ROUND, cubes=4))
    other = PageDriver(site, game_path(game.id))
    driver.tap("log.1", "past.change", "pad.propaganda")
    other.tap("pad.research")
    driver.tap("amend.confirm")
    assert "moved first" in driver.text("notice")
    driver.tap("amend.confirm")
    assert verbs(game) == ["propaganda", "research", "build", "propaganda", "research"]
    driver.tap("log.1", "past.delete")
    other.look().tap("bar.undo")
    assert not driver.look().has("amend.confirm")


def test_a_what_if_touches_neither_the_game_nor_the_catalogue(site, play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("log.2", "past.what-if", "pad.build", "piece.vp.4", "place.1")
    assert driver.text("board.0.total").endswith("14*")
    driver.tap("trial.leave")
    assert driver.text("board.0.total").endswith("10")
    assert (game.revision, site.store.catalogue.pieces().cards) == (0, {})


def test_an_abandoned_game_takes_no_moves_until_it_is_taken_up(play):
    driver, game = play(small_game())
    driver.tap("bar.menu", "menu.abandon")
    assert not driver.has("pad.research")
    driver.tap("take-up", "pad.research")
    assert verbs(game) == ["research"]


def test_a_deleted_game_is_restored_whole_from_home(site, play):
    driver, game = play(small_game(*ROUND, cubes=3))
    driver.tap("bar.menu", "menu.delete")
    assert (driver.picture["destination"], site.store.game_ids()) == ("/?deleted=1", [])
    PageDriver(site, "/").tap(f"restore.{game.id}")
    assert (site.store.game_ids(), len(game.moves)) == ([game.id], 4)


def test_cancelling_a_correction_goes_back_to_the_move_that_it_was_about(play):
    host, game = play(small_game(do("research", "Ada"), do("research", "Ben"), cubes=2))
    host.tap("log.1", "past.delete")
    assert host.text().index("Taken out") < host.text().index("no longer be legal")
    host.tap("amend.cancel", "past.change", "pad.propaganda", "amend.cancel")
    assert (host.text("past.move"), game.revision) == ("Move 1 of 2 Ada researches", 0)
