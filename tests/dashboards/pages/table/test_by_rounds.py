"""Tracking by rounds, switching both ways, and joining a game in progress."""

import pytest

from companion.api.game import game_of
from companion.formats.record import record_from
from companion.game.entries import Amend
from companion.game.ledger import Ledger
from companion.game.tracking import trajectory
from companion.library.store import Store
from companion.rules.amounts import Amounts
from companion.rules.definitions import Civilization
from companion.rules.moves import Set, verb_of
from companion.rules.setup import Pieces, one_piece
from dashboards.addresses import game_path
from dashboards.pages.table.roles import Role
from tests.benchmarks import taps
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import sample
from tests.scorekeeper import note_number, set_up_by_rounds

ROUNDS = do("track", by="rounds")


def noted(player, vp, loyalty, **more):
    return do("set", player, holds={"vp": vp, "loyalty": loyalty}, **more)


def phone(site, game, seat):
    return PageDriver(site, game_path(game.id, game.label.play_key, seat=seat), host=False)


def stated(game, step=-1):
    return [{q: board.holds[q] for q in board.stated} for board in game.steps[step].position.boards]


def started(site, *taps, names=("Ada", "Ben")):
    form = PageDriver(site, "/new")
    set_up_by_rounds(form, small_game(names=names))
    form.tap(*taps, "start")
    host = PageDriver(site, form.picture["destination"].replace("&invite=1", ""))
    return host, site.store.open(site.store.game_ids()[0])


def chosen_way(site):
    nodes = PageDriver(site, "/new").nodes
    return [
        key
        for key, node in nodes.items()
        if key.startswith("tracking.") and node[1]["aria-pressed"] == "true"
    ]


class TestSetUp:
    def test_an_empty_box_suggests_rounds_and_a_known_one_moves(self, site):
        assert (chosen_way(site), "Suggested" in PageDriver(site, "/new").text("tracking.rounds")) == (
            ["tracking.rounds"],
            True,
        )
        site.store.catalogue.remember(Pieces(cards=record_from(small_game()).setup.cards))
        assert chosen_way(site) == ["tracking.moves"]

    def test_the_groups_choice_is_remembered_and_the_final_score_takes_the_names_to_the_pad(self, site):
        form = PageDriver(site, "/new")
        form.type("seat.1.name", "Běla & co")
        form.tap("tracking.score", "start")
        assert PageDriver(site, form.picture["destination"]).value("pad.1.name") == "Běla & co"
        assert (chosen_way(site), site.store.game_ids()) == (["tracking.score"], [])

    def test_by_rounds_needs_only_names_and_teaches_the_box_nothing(self, site):
        host, game = started(site)
        assert (game.position.phase, site.store.catalogue.pieces()) == ("untracked", Pieces())
        assert (host.has("enter-board.0"), host.has("round.0.vp.3"), "Ada is the first" in host.text()) == (
            False,
            True,
            True,
        )
        host.tap("bar.undo")
        assert game.position.phase == "untracked"


class TestARound:
    def test_a_tap_states_only_its_number_and_unchanged_states_the_rest(self, play):
        host, game = play(small_game(ROUNDS))
        host.tap("round.0.vp.2")
        assert (stated(game), host.text("turn")) == ([{"vp": 2}, {}], "Still to note: Ada and Ben")
        host.tap("round.0.same", "round.1.same")
        assert stated(game) == [{"vp": 2, "loyalty": 10}, {"vp": 0, "loyalty": 10}]

    @pytest.mark.parametrize(
        ("keys", "known"),
        [
            (["round.0.vp.2", "pad.rest-same"], (12, 10)),
            (["round.0.vp.2", "pad.end-round"], (None, None)),
            (["pad.end-round"], (None, None)),
        ],
    )
    def test_ending_a_round_confirms_the_rest_only_if_asked_to(self, play, keys, known):
        host, game = play(small_game(ROUNDS))
        host.tap(*keys)
        assert (game.position.round, trajectory(game.steps).points[1].totals) == (2, known)

    def test_the_next_round_starts_from_the_last_known_numbers_and_any_number_can_be_reached(self, play):
        host, game = play(small_game(ROUNDS, noted("Ada", 20, 1), END))
        assert "last-known" in host.nodes["round.0.vp.20"][1]["class"]
        note_number(host, 0, "vp", 33)
        note_number(host, 0, "loyalty", -2)
        assert (stated(game)[0], host.dialog) == ({"vp": 33, "loyalty": -2}, None)
        assert "Ends the game" in host.text("omen")
        assert "End the game" in host.text("pad.end-round")

    def test_phones_enter_their_own_numbers_at_once_and_see_who_is_missing(self, site, play):
        _, game = play(small_game(ROUNDS, names=("Ada", "Ben", "Cleo")))
        ada, ben = phone(site, game, "1"), phone(site, game, "2")
        screen = PageDriver(site, game_path(game.id, game.label.watch_key, view="screen"), host=False)
        ada.tap("round.0.vp.2", "round.0.same")
        ben.tap("round.1.loyalty.8", "round.1.same")
        assert [device.look().text("turn") for device in (ada, ben, screen)] == ["Still to note: Cleo"] * 3
        assert (ada.has("round.1.vp.1"), ada.has("pad.rest-same"), screen.text("screen.2.total")) == (
            False,
            False,
            "–",
        )

    def test_a_number_that_is_not_yet_noted_is_shown_only_with_the_round_that_it_is_from(self, site, play):
        _, game = play(small_game(ROUNDS, noted("Ada", 3, 8), END, END))
        assert phone(site, game, "2").text("round.0") == "Ada round 1 3 8"

    def test_unchanged_on_an_old_screen_keeps_what_another_device_has_just_stated(self, site, play):
        host, game = play(small_game(ROUNDS))
        phone(site, game, "1").tap("round.0.vp.4")
        host.tap("round.0.same")
        assert stated(game)[0] == {"vp": 4, "loyalty": 10}

    def test_a_number_tapped_as_someone_ends_the_round_goes_into_the_round_that_it_was_for(self, site, play):
        host, game = play(small_game(ROUNDS))
        ben = phone(site, game, "2")
        host.tap("pad.end-round")
        ben.tap("round.1.vp.3")
        assert ([verb_of(move) for move in game.moves], stated(game)) == (
            ["track", "set", "end_round"],
            [{}, {}],
        )

    def test_an_earlier_round_is_filled_in_by_its_player_and_later_facts_stand(self, site, play):
        _, game = play(small_game(ROUNDS, END, noted("Ben", 5, 7), END))
        ben = phone(site, game, "2")
        ben.tap("so-far.1", "earlier.1.vp.2", "earlier.1.same", "earlier.done")
        assert (ben.text("so-far.1"), ben.text("so-far.2")) == ("1 – / – 2 / 10", "2 – / – 5 / 7")

    def test_a_seat_may_not_fill_in_for_another_or_drop_a_move_on_the_way(self, play):
        _, game = play(small_game(ROUNDS, END, END))
        own, others = Set("Ben", {"vp": 1}), Set("Ada", {"vp": 1})
        entries = [
            Amend(1, (own, *game.moves[1:])),
            Amend(1, (others, *game.moves[1:])),
            Amend(1, (own, game.moves[1])),
        ]
        assert [Role("seat", 1).permits(game, entry) for entry in entries] == [True, False, False]

    def test_resources_and_card_points_are_there_for_those_who_want_them(self, play):
        host, game = play(small_game(ROUNDS))
        host.tap("round.0.more")
        host.type("numbers.food", 0)
        host.tap(
            "numbers.tally", "tally.3", "tally.12", "tally.5", "tally.back", "tally.done", "numbers.save"
        )
        board = game.position.boards[0]
        assert (board.stated, board.card_vp) == ({"food", "card_vp"}, 15)

    def test_who_is_first_can_be_put_right_and_it_is_stored(self, play, tmp_path):
        host, game = play(small_game(ROUNDS, END, names=("Ada", "Ben", "Cleo")))
        host.tap("rounds.first", "first.0")
        reopened = Store(tmp_path)
        assert (reopened.open(game.id).setup.first_player, game.position.first) == ("Cleo", 0)
        reopened.database.close()
        host.tap("bar.undo")
        assert game.position.first == 1


class TestTheEnd:
    @pytest.mark.parametrize(("ending", "round_"), [("cards", 2), ("loyalty", 2), ("last_round", 8)])
    def test_the_game_ended_asks_which_ending(self, play, ending, round_):
        host, game = play(small_game(ROUNDS, END))
        host.tap("pad.ended", f"ending.{ending}")
        assert (game.position.ended_by, game.position.round) == ((ending,), round_)

    def test_it_asks_for_what_is_missing_and_names_no_winner_until_then(self, site, play):
        record = small_game(
            ROUNDS,
            noted("Ada", 5, 7),
            noted("Cleo", 1, 1, card_vp=1),
            END,
            names=("Ada", "Ben", "Cleo"),
            rounds=1,
        )
        host, game = play(record)
        screen = PageDriver(site, game_path(game.id, view="screen"))

        def asked():
            assert not any("wins" in page.look().text() for page in (host, screen, PageDriver(site, "/")))
            return [
                key
                for key, node in host.nodes.items()
                if node[0] == "input" or (key.endswith(".vp.more") and "round" in key)
            ]

        assert asked() == ["last.0.card_vp", "round.1.vp.more", "last.1.card_vp"]
        host.type("last.0.card_vp", "3+2+12")
        host.type("last.1.card_vp", 20)
        host.tap("round.1.vp.2", "round.1.loyalty.7")
        host.reload().tap("last.save")
        assert asked() == [f"last.{seat}.{each}" for seat in (0, 1) for each in ("food", "ships", "tools")]
        for key in asked():
            host.type(key, 2 if key == "last.1.tools" else 1)
        host.tap("last.save")
        assert (host.text("result.headline"), host.text("result.0.total")) == ("Ben wins on resources", "29")

    def test_a_phone_is_asked_only_for_its_own_and_told_who_is_waited_for(self, site, play):
        _, game = play(small_game(ROUNDS, noted("Ada", 5, 7), noted("Ben", 1, 1), END, rounds=1))
        ada, ben = phone(site, game, "1"), phone(site, game, "2")
        ada.type("last.0.card_vp", 4)
        ben.type("last.1.card_vp", 30)
        ada.tap("last.save")
        assert (ada.has("last.1.card_vp"), ada.text("result.headline")) == (False, "Waiting for Ben.")
        ben.tap("last.save")
        ada.look().tap("count.0")
        ada.type("numbers.card_vp", 40)
        ada.tap("numbers.save")
        assert ben.look().text("result.headline") == "Ada wins on points"

    def test_the_evening_by_rounds_takes_at_most_110_touches_and_a_wrong_total_is_noticed(self, monkeypatch):
        assert taps.by_rounds(sample("rounds-evening")) <= taps.MOST["by_rounds"]
        monkeypatch.setattr(
            taps.CountingDriver, "type", lambda driver, key, text: PageDriver.type(driver, key, text + 1)
        )
        with pytest.raises(AssertionError, match="the pages ended on"):
            taps.by_rounds(sample("rounds-evening"))


class TestFactsByMoves:
    def test_two_phones_that_both_correct_loyalty_to_7_leave_it_at_7_whatever_is_described_later(
        self, site, play
    ):
        host, game = play(small_game(build("Ada", "post"), cubes=2))
        ada = phone(site, game, "1")
        for device in (host, ada):
            device.tap("board.0.loyalty")
        host.tap("track.7")
        ada.tap("track.7")
        host.look().tap("board.0.system.1", "piece.0", "ability.on_build", "on_build.gain.add.loyalty")
        host.type("on_build.gain.loyalty", -2)
        host.tap("describe.from-start", "amend.confirm")
        assert (game.position.boards[0].holds.loyalty, ada.has("notice")) == (7, False)


class TestSwitching:
    def test_we_lost_track_is_one_tap_for_anyone_and_keeps_all_that_was_entered(self, site, play):
        host, game = play(small_game(build("Ada", "farm"), cubes=2))
        ben = phone(site, game, "2")
        host.tap("pad.attack")
        ben.tap("pad.lost-track")
        assert ([verb_of(move) for move in game.moves], ben.has("round.1.vp.2")) == (
            ["build", "attack", "track"],
            True,
        )
        ben.tap("bar.undo")
        assert game.position.turn == 0

    def test_a_game_is_joined_in_round_four_over_the_phones(self, site):
        board = Civilization("Psilon", Amounts(food=9))
        site.store.catalogue.remember(one_piece("psilon", board))
        host, game = started(site, "tracking.join", *["join.round.more"] * 3, "first.1")
        ada, ben = phone(site, game, "1"), phone(site, game, "2")
        assert (game.position.round, game.position.first, ada.has("join.0.numbers")) == (4, 1, True)
        for device, seat in ((ada, 0), (ben, 1)):
            device.tap(f"join.{seat}.numbers")
            device.type("numbers.vp", 7 + seat)
        ada.tap(
            "numbers.save",
            "join.0.stacks",
            "stacks.face",
            "piece.colour.blue",
            "piece.income.food.2",
            "place.1",
        )
        ben.tap("numbers.save", "join.1.advisor", "hire.new", "piece.vp.1", "hire.save")
        ada.tap("piece.colour.red", "piece.vp.2", "place.1", "piece.colour.grey", "place.2", "dialog.back")
        ada.tap("take-off.2", "stacks.done", "join.0.board")
        ada.tap(ada.key_of("civilization.", "Psilon"))
        ben.look().tap("join.turn", "cubes.0.1", "cubes.1.2", "join.start")
        assert "whose turn" in ben.text("notice")
        ben.tap("whose.0", "join.start")
        players = game_of(game).now.players
        assert [(each.vp, each.food, each.actions, each.card_vp) for each in players.values()] == [
            (7, 0, 1, 2),
            (8, 0, 2, 1),
        ]
        assert [[game.setup.cards[card].colour for card in system] for system in players["Ada"].systems] == [
            ["blue", "red"]
        ]
        host.look().tap("pad.research", "pad.research", "pad.research", "pad.end-round")
        assert (game.position.round, game.position.boards[0].holds.food, host.has("enter-board.1")) == (
            5,
            2,
            True,
        )

    def test_a_card_placed_as_its_face_is_counted_by_hand_and_enters_the_box_once_described(self, site):
        host, game = started(site, "tracking.join")
        host.tap("join.0.stacks", "stacks.face", "piece.colour.blue", "place.1", "dialog.back", "stacks.done")
        host.tap("join.turn", "cubes.0.1", "whose.0", "join.start", "pad.build")
        assert (site.store.catalogue.pieces().cards, game.steps[-1].ranking.scores[0].incomplete) == (
            {},
            True,
        )
        assert not any(key.startswith("card.") for key in host.nodes)
        host.tap("dialog.back", "board.0.system.1", "piece.0", "piece.cost.add.tools", "describe.save")
        assert [card.cost for card in site.store.catalogue.pieces().cards.values()] == [Amounts(tools=1)]

    def test_a_joined_game_charts_its_card_points_and_its_cubes_are_no_corrections(self, site):
        host, game = started(site, "tracking.join", "join.round.more")
        host.tap("join.0.stacks", "stacks.face", "piece.colour.blue", "piece.vp.2", "place.1")
        host.tap("dialog.back", "stacks.done", "join.turn", "cubes.0.1", "whose.0", "join.start")
        points, has_card_points = trajectory(game.steps)
        assert (points[-1].totals, has_card_points) == ((12, 10), True)
        assert "orrection" not in host.text(f"log.{len(game.moves)}")
        host.tap("board.0.loyalty", "track.7")
        assert "orrection" in host.text(f"log.{len(game.moves)}")

    def test_going_to_moves_warns_of_numbers_that_nobody_gave_and_can_be_called_off(self, site, play):
        host, game = play(small_game(ROUNDS))
        host.tap("pad.by-moves", "join.next-round", "join.0.numbers", "numbers.save", "join.turn")
        assert "No numbers yet for Ben." in host.text("join.lacking")
        phone(site, game, "2").tap("join.cancel")
        assert (host.look().dialog, host.has("round.0.vp.1"), game.position.round) == (None, True, 2)


def test_the_trajectory_is_vp_plus_loyalty_with_the_card_points_as_a_last_step():
    points, has_card_points = trajectory(Ledger(record_from(sample("rounds-evening"))).steps)
    assert ([point.totals[0] for point in points], has_card_points) == (
        [10, 12, 11, 7, 7, 8, 8, 6, 8, 94],
        False,
    )


def test_card_points_stated_in_every_noted_round_are_in_the_trajectory():
    moves = (ROUNDS, noted("Ada", 1, 9, card_vp=3), END, END, noted("Ada", 2, 9, card_vp=5))
    points, has_card_points = trajectory(Ledger(record_from(small_game(*moves))).steps)
    assert ([point.totals for point in points[1:]], has_card_points) == (
        [(13, None), (None, None), (16, None)],
        True,
    )


class TestSlipsAndLag:
    TWO_ROUNDS = (ROUNDS, noted("Ada", 1, 2), noted("Ben", 1, 9), END, noted("Ada", 4, 3), noted("Ben", 6, 9))

    def test_an_earlier_loyalty_that_would_end_the_game_asks_first_and_merges_no_rounds(self, play):
        host, game = play(small_game(*self.TWO_ROUNDS))
        host.tap("so-far.1", "earlier.0.loyalty.-1")
        assert ("Round 1 would be the last" in host.text("amend.obstacle"), game.revision) == (True, 0)
        host.tap("amend.drop_all")
        assert host.has("amend.ends")
        host.tap("amend.confirm")
        assert (game.position.ended_by, stated(game)) == (
            ("loyalty",),
            [{"vp": 1, "loyalty": -1}, {"vp": 1, "loyalty": 9}],
        )

    def test_a_game_that_ended_on_a_slip_can_go_on(self, play):
        host, game = play(small_game(ROUNDS, noted("Ada", 1, -1), noted("Ben", 1, 9), END))
        assert not host.has("ending.reopen")
        host.tap("so-far.1", "earlier.0.loyalty.1", "dialog.back", "ending.reopen", "amend.confirm")
        assert (game.position.phase, stated(game)[0]) == ("untracked", {"vp": 1, "loyalty": 1})

    def test_the_buttons_of_a_blank_number_count_from_the_last_known_one(self, play):
        host, game = play(small_game(ROUNDS, noted("Ada", 15, 7), END))
        host.tap("round.0.vp.more", "track.type", "numbers.vp.more", "numbers.loyalty.less", "numbers.save")
        assert stated(game)[0] == {"vp": 16, "loyalty": 6}

    def test_going_to_moves_says_whose_stacks_are_unchecked_and_that_card_points_are_dropped(self, play):
        host, _ = play(small_game(build("Ada", "farm"), ROUNDS, noted("Ada", 5, 8, card_vp=40)))
        host.tap("pad.by-moves", "join.1.stacks", "stacks.done", "join.turn")
        assert host.text("join.stacks").startswith("Systems not checked for Ada. ")
        assert "are dropped" in host.text("join.stacks")

    @pytest.mark.parametrize("late", ["pad.by-moves", "join.cancel"])
    def test_a_late_tap_does_not_cancel_a_finished_join(self, site, play, late):
        host, game = play(small_game(ROUNDS))
        ben = phone(site, game, "2")
        host.tap("pad.by-moves")
        if late == "join.cancel":
            ben.look()
        host.tap("join.turn", "cubes.0.2", "whose.0", "join.start")
        ben.tap(late)
        assert (game.position.phase, ben.has("notice")) == ("actions", True)

    @pytest.mark.parametrize("going_on", [("join.next-round",), ("join.turn", "join.start")])
    def test_numbers_typed_for_joining_land_in_the_present_when_someone_goes_on(self, site, play, going_on):
        host, game = play(small_game(ROUNDS))
        host.tap("pad.by-moves")
        ada = phone(site, game, "1")
        ada.tap("join.0.numbers")
        ada.type("numbers.vp", 17)
        host.tap(*going_on)
        ada.look().tap("numbers.save")
        assert (game.moves[-1].holds["vp"], game.position.boards[0].holds.vp) == (17, 17)

    def test_a_finished_players_tracks_stay_in_place_while_others_are_asked(self, play):
        host, _ = play(small_game(ROUNDS, END, do("set", "Ada", card_vp=3), rounds=1))
        host.tap("round.0.vp.1", "round.0.loyalty.9")
        assert (host.has("round.0.loyalty.9"), host.has("round.1.loyalty.9")) == (True, True)

    def test_the_big_screen_shows_the_charts_last_totals_and_each_number_with_its_age(self, site, play):
        moves = (ROUNDS, noted("Ada", 2, 10, card_vp=30), END, do("set", "Ada", holds={"vp": 25}))
        screen = PageDriver(site, game_path(play(small_game(*moves))[1].id, view="screen"))
        assert (screen.text("screen.0.total"), screen.text("screen.1.total")) == ("42*", "–")
        assert (screen.text("screen.0.numbers"), screen.text("screen.1.numbers")) == (
            "25 round 1 10",
            "at the start 0 10",
        )

    def test_matching_the_cardboard_outlasts_a_switch_to_rounds_without_its_cubes(self, site, play):
        host, game = play(small_game(cubes=2))
        host.tap("pad.match", "match.0.actions.more", "match.0.vp.more")
        phone(site, game, "2").tap("pad.lost-track")
        host.look().tap("match.save")
        assert game.moves[-1].holds == {"vp": 1}
