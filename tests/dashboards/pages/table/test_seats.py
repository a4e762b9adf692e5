"""What each role may do. `send` taps controls that were never drawn, as a tampered page would."""

import pytest

from companion import Amounts, EndRound, Research
from companion.api.game import game_of
from companion.errors import CompanionError
from companion.game.entries import Amend, Play, Undo
from dashboards.addresses import game_path
from dashboards.ui.screen import Tap
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, build, do, small_game
from tests.scorekeeper import enter_board


def guest(site, game, key=None, **more):
    return PageDriver(site, game_path(game.id, key or game.label.play_key, **more), host=False)


def test_a_phone_picks_its_seat_which_then_lives_in_the_address(site, play):
    _, game = play(small_game())
    phone = guest(site, game)
    assert not phone.has("pad.research")
    phone.tap("seat.1")
    assert phone.picture["address"].endswith("seat=1")
    assert (phone.text("turn"), phone.picture["title"]) == ("Your turn", "Your turn · Orion Companion")
    assert guest(site, game, seat="2").text("turn") == "Ada's turn"


@pytest.mark.parametrize("entry", [Play((Research("Ada"),)), Play((EndRound(force=True),)), Amend(0), Undo()])
def test_a_seat_cannot_move_for_others_or_change_the_past(site, play, entry):
    host, game = play(small_game(cubes=3))
    host.tap("pad.research", "pad.research")
    ben = guest(site, game, seat="2")
    ben.screen.tap = Tap(ben.picture["view_version"], "forged")
    with pytest.raises(CompanionError, match="for the scorekeeper"):
        ben.screen.table.submit(entry)
    assert game.revision == 2


def test_a_seat_undoes_the_latest_move_only_if_it_is_its_own(site, play):
    _, game = play(small_game(cubes=3))
    ada, ben = guest(site, game, seat="1"), guest(site, game, seat="2")
    ada.tap("pad.research")
    ben.look().tap("bar.undo")
    assert (len(game.moves), "scorekeeper" in ben.text()) == (1, True)
    ben.screen.tap = Tap(ben.screen.view_version, "bar.undo")
    with pytest.raises(CompanionError, match="scorekeeper"):
        ben.screen.table.submit(Undo())
    ada.tap("bar.undo")
    assert game.moves == ()


def test_anyone_with_the_link_may_keep_score_and_the_log_says_who_did_what(site, play):
    host, game = play(small_game(cubes=3))
    guest(site, game, seat="1").tap("pad.research")
    guest(site, game, seat="keeper").tap("pad.research", "pad.research", "bar.undo")
    host.look().tap("log.all")
    assert "entered by Ada" in host.text("whole-log.1")
    assert "entered by the scorekeeper" in host.text("whole-log.2")
    assert "Undo by the scorekeeper" in host.text("log.rewrites")


def test_a_watch_link_only_shows_the_game_whatever_seat_it_claims(site, play):
    _, game = play(small_game(do("research", "Ada")))
    watcher = guest(site, game, game.label.watch_key, seat="keeper")
    for key in (
        "pad.research",
        "bar.undo",
        "seat.keeper",
        "bar.menu",
        "menu.invite",
        "menu.what-if",
        "menu.delete",
    ):
        watcher.send(key)
        assert game.label.play_key not in str(watcher.picture)
    assert (game.revision, game.label.status, watcher.text("turn")) == (0, "kept", "Ben's turn")


def test_only_the_host_renews_links_abandons_or_deletes(site, play):
    _, game = play(small_game())
    label, keeper = game.label, guest(site, game, seat="keeper")
    for key in ("bar.menu", "menu.delete", "menu.abandon", "menu.invite", "invite.renew", "renew.confirm"):
        keeper.send(key)
    assert (keeper.has("invite.link"), game.label) == (True, label)


def test_renewing_the_links_shuts_out_a_page_that_is_already_open(site, play):
    host, game = play(small_game())
    phone = guest(site, game, seat="1")
    host.tap("bar.menu", "menu.invite", "invite.renew", "renew.confirm")
    phone.tap("pad.research")
    assert (game.revision, phone.has("shut-out"), "Ada" in phone.text()) == (0, True, False)
    assert game.label.play_key in host.text("invite.link")


def test_the_big_screen_has_no_control_but_its_language_and_theme(site, play):
    _, game = play(small_game())
    screen = guest(site, game, game.label.watch_key, view="screen")
    assert screen.text("turn") == "Ada's turn"
    assert [key for key, node in screen.nodes.items() if node[0] in ("button", "a", "input")] == [
        "bar.settings"
    ]


def test_players_resolve_side_by_side_without_seeing_each_other(site, play):
    cards = {"well": {"name": "Well", "start_of_round": {"gain": {"vp": 1}}}}
    _, game = play(small_game(build("Ada", "well"), build("Ben", "well"), END, cards=cards))
    ada, ben = guest(site, game, seat="1"), guest(site, game, seat="2")
    ada.tap("pad.resolve-all")
    ben.tap("pad.resolve-all")
    assert [board.holds.vp for board in game.position.boards] == [1, 1]


def test_a_waiting_player_describes_their_own_cards_and_no_others(site, play):
    _, game = play(small_game(build("Ada", "post"), cubes=2))
    ada, ben = guest(site, game, seat="1"), guest(site, game, seat="2")
    ben.tap("board.0.system.1")
    assert not ben.has("piece.0")
    ada.tap("board.0.system.1", "piece.0", "piece.vp.more")
    ben.tap("dialog.back", "pad.research")
    ada.tap("describe.save")
    assert game_of(game).now.players["Ada"].card_vp == 1


def test_a_player_enters_their_own_board_while_the_game_goes_on(site):
    host = PageDriver(site, "/new")
    host.tap("tracking.moves")
    host.type("seat.0.name", "Ada")
    host.type("seat.1.name", "Ben")
    host.pick("seat.1.civilization", "Psilon")
    host.tap("start", "board.later")
    game = site.store.open(site.store.game_ids()[0])
    guest(site, game, seat="1").tap("pad.research")
    ben = guest(site, game, seat="2")
    assert not ben.has("enter-board.0")
    ben.tap("enter-board.1")
    enter_board(
        ben, {"start": {"tools": 4}, "mobilisation": [{"actions": 3}, {"actions": 4}, {"actions": 5}]}
    )
    ben.tap("describe.save")
    assert game.position.boards[1].holds == Amounts(tools=4, loyalty=10, hand=5, actions=4)
    assert (
        len(game.moves),
        [board.name for board in site.store.catalogue.pieces().civilizations.values()],
    ) == (1, ["Psilon"])


def test_a_dialog_about_something_that_was_undone_closes_with_a_word(site, play):
    host, game = play(small_game())
    host.tap("pad.build", "piece.colour.red", "place.1", "board.0.system.1", "piece.0")
    other = PageDriver(site, game_path(game.id))
    other.tap("bar.undo")
    host.tap("describe.save")
    assert (game.moves, host.dialog, "has changed meanwhile" in host.text("notice")) == ((), None, True)


def test_a_seat_takes_over_from_a_dead_phone_on_its_turn(site, play):
    _, game = play(small_game())
    ben = guest(site, game, seat="2")
    ben.tap("pad.research", "refused.take-over", "pad.research")
    assert [move.player for move in game.moves] == ["Ada"]
    reloaded = PageDriver(site, ben.picture["address"], host=False)
    assert reloaded.screen.table.role.kind == "keeper"
    reloaded.tap("seat.back")
    assert (reloaded.screen.table.role.seat, reloaded.has("seat.back")) == (1, False)


def test_a_seat_can_undo_anothers_move_as_scorekeeper_and_keeps_its_seat(site, play):
    _, game = play(small_game(do("research", "Ada")))
    ben = guest(site, game, seat="2")
    ben.tap("bar.undo", "undo.as-keeper")
    assert (game.moves, game.journal[-1].author, ben.screen.table.role.seat) == ((), "keeper", 1)


def test_a_seat_whose_income_differs_takes_over_and_finds_its_own_income(site, play):
    _, game = play(small_game(do("research", "Ada"), do("research", "Ben"), END))
    guest(site, game, seat="2").tap("briefing.fix", "income.take-over", "income.food.more", "income.save")
    assert [board.holds.food for board in game.position.boards] == [3, 4]


def test_a_phone_is_told_that_its_game_was_deleted_and_the_host_where_it_went(site, play):
    host, game = play(small_game())
    ben = guest(site, game, seat="2")
    host.tap("bar.menu", "menu.delete")
    assert "deleted" in ben.look().text("shut-out")
    assert "Deleted games" in PageDriver(site, host.screen.destination).text("notice")


def test_a_what_if_says_when_it_is_ones_turn_in_the_real_game(site, play):
    host, game = play(small_game())
    ben = guest(site, game, seat="2")
    ben.tap("bar.menu", "menu.what-if")
    assert "your turn" not in ben.text()
    host.tap("pad.research")
    assert "your turn in the real game" in ben.look().text()


def test_the_seat_picker_says_which_seats_are_on_other_devices(site, play):
    _, game = play(small_game())
    ada, newcomer = guest(site, game, seat="1"), guest(site, game)
    leave = ada.screen.watch(lambda: None)
    assert (newcomer.text("seat.1"), newcomer.text("seat.2")) == ("Ada On another device", "Ben")
    leave()
    assert newcomer.look().text("seat.1") == "Ada"


def test_every_phone_is_told_what_has_just_happened(site, play):
    _, game = play(small_game())
    ada, ben = guest(site, game, seat="1"), guest(site, game, seat="2")
    assert not ben.has("latest")
    ada.tap("pad.attack")
    assert ben.look().text("latest") == "Ada attacks Ben"
    ada.tap("bar.undo")
    assert ben.look().text("latest") == "Undone: Ada attacks Ben"


def test_a_seat_takes_over_from_a_dead_phone_that_has_yet_to_resolve(site, play):
    cards = {"well": {"name": "Well", "start_of_round": {"gain": {"vp": 1}}}}
    _, game = play(small_game(build("Ada", "well"), do("research", "Ben"), END, cards=cards))
    guest(site, game, seat="2").tap("pad.take-over", "pad.resolve-all")
    assert game.position.phase == "actions"


def test_a_seat_that_finds_a_wrong_move_keeps_its_place_in_the_past_as_scorekeeper(site, play):
    _, game = play(small_game(do("research", "Ada"), do("research", "Ben")))
    ben, watcher = guest(site, game, seat="2"), guest(site, game, game.label.watch_key)
    ben.tap("log.1", "past.take-over")
    watcher.tap("log.1")
    assert ("Ada researches" in ben.text("past.move"), ben.has("past.change")) == (True, True)
    assert not ben.has("past.take-over")
    assert not watcher.has("past.take-over")


def test_the_list_of_seats_marks_this_devices(site, play):
    phone = guest(site, play(small_game())[1], seat="2")
    phone.tap("bar.menu", "menu.seat")
    marks = [phone.nodes[f"seat.{seat}"][1]["aria-pressed"] for seat in ("1", "2", "keeper")]
    assert marks == ["false", "true", "false"]


def test_a_watcher_is_offered_no_way_back_to_a_seat(site, play):
    _, game = play(small_game())
    assert not guest(site, game, game.label.watch_key, seat="keeper", own="1").has("seat.back")
