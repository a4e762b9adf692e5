"""A form saves what is on the screen, changes only what was changed, and isn't lost."""

import json

import pytest

from companion.api.game import game_of
from companion.library.past import read_past
from companion.rules.amounts import Amounts
from companion.rules.definitions import Activation, Card
from companion.rules.setup import Pieces, one_piece
from companion.wording.words import phrases_of
from dashboards.addresses import game_path
from dashboards.ui.painter import ENTER
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import pieces_of

OPEN_THE_FARM = ("board.0.system.1", "piece.0")


def in_box(site, card="farm"):
    return site.store.catalogue.pieces().cards[card]


def in_play(game):
    return game.setup.cards[game.position.boards[0].built[0]]


@pytest.fixture
def farm(site, play):
    """Two devices at a game in which the box's farm is built."""
    record = small_game(build("Ada", "farm"), cubes=3)
    site.store.catalogue.remember(pieces_of(record))
    host, game = play(record)
    return host, PageDriver(site, game_path(game.id)), game


@pytest.fixture
def pad(site):
    driver = PageDriver(site, "/pad")
    for key, text in {"0.name": "Ada", "0.vp": 20, "0.loyalty": 5, "1.name": "Ben", "1.vp": 9}.items():
        driver.type(f"pad.{key}", text)
    return driver


def saved_seats(site):
    return [seat for result in site.store.results.all() for seat in result.play.seats]


def blank_boards(site):
    host = PageDriver(site, "/new")
    host.tap("tracking.moves")
    host.type("seat.0.name", "Ada")
    host.type("seat.1.name", "Ben")
    host.pick("seat.1.civilization", "Psilon")
    host.tap("start", "board.later")
    game = site.store.open(site.store.game_ids()[0])
    return game, *(
        PageDriver(site, game_path(game.id, game.label.play_key, seat=n), host=False) for n in "12"
    )


class TestWhatIsOnTheScreenIsSaved:
    @pytest.mark.parametrize(
        ("keystrokes", "stored"), [(["2", "25", "2", ""], None), (["1", "12", "12+", "12+7"], 19)]
    )
    def test_a_number_is_what_its_field_ends_up_showing(self, site, pad, keystrokes, stored):
        for text in keystrokes:
            pad.type("pad.0.card_vp", text)
        pad.tap("pad.save")
        ada = saved_seats(site)[0]
        assert (ada.card_vp, ada.total) == (stored, 25 + (stored or 0))

    @pytest.mark.parametrize(
        ("key", "text", "asked"),
        [
            ("pad.0.vp", "2x", "VP: enter a whole number"),
            ("pad.0.vp", "2.5", "whole number"),
            ("pad.0.vp", "1000", "from -999 to 999"),
            ("pad.date", "0026-03-07", "all four digits of the year"),
            ("pad.date", "?", "the day, the month"),
        ],
    )
    def test_text_that_cannot_be_read_stays_and_stops_the_save(self, site, pad, key, text, asked):
        pad.type(key, text)
        pad.tap("pad.save")
        assert (asked in pad.text("notice"), pad.value(key), saved_seats(site)) == (True, text, [])
        assert not pad.has("result.headline")

    def test_an_unreadable_number_stops_a_move_too_until_it_is_mended(self, farm):
        host, _, game = farm
        host.tap("pad.match", "match.0.vp.more")
        host.type("match.1.food", "12")
        host.tap("match.save")
        assert (game.revision, "from 0 to 9" in host.text("notice")) == (0, True)
        host.tap("match.1.food.more", "match.save")
        assert [move.holds for move in game.moves[1:]] == [{"vp": 1}, {"food": 4}]

    def test_a_number_left_blank_on_the_pad_is_unknown_and_is_asked_for_if_it_decides(self, site, pad):
        pad.type("pad.1.vp", 25)
        pad.tap("pad.save")
        assert "loyalty of those who are level" in pad.text("notice")
        pad.type("pad.1.card_vp", 1)
        pad.tap("pad.save")
        assert [(seat.loyalty, seat.winner) for seat in saved_seats(site)] == [(5, False), (None, True)]
        assert len(read_past(site.store.database).games) == 1

    def test_enter_picks_the_first_match_of_what_was_typed_before_it(self, farm):
        host, _, _ = farm
        host.tap("pad.build")
        seen = host.picture["view_version"]
        for key, value in (("piece.name", "spi"), (ENTER, None)):
            host.painter.receive(seen, key, value)
            host.look()
        assert (host.has("place.1"), "Spire" in host.text()) == (True, True)

    @pytest.mark.parametrize(
        ("address", "taps"),
        [
            ("/new", ["tracking.moves", "seat.0.board", "board.save"]),
            ("/box", ["kind.civilization", "box.add", "entry.save"]),
            ("/box", ["box.add", "entry.save"]),
            (None, ["pad.transform", "transform.other", "reward.save"]),
            (None, ["pad.hire", "hire.new", "hire.save"]),
        ],
    )
    def test_an_untouched_form_asks_and_remembers_nothing(self, site, play, address, taps):
        host, game = play(small_game())
        page = PageDriver(site, address) if address else host
        page.tap(*taps)
        catalogue = site.store.catalogue
        assert (page.has("notice"), page.dialog is not None, game.revision) == (True, True, 0)
        assert (catalogue.pieces(), catalogue.rewards()) == (Pieces(), [])

    def test_an_untouched_board_at_the_table_stays_blank_and_a_stated_zero_counts(self, site):
        game, ada, _ = blank_boards(site)
        ada.tap("enter-board.0", "describe.save")
        assert (game.revision, "starting resources" in ada.text("notice")) == (0, True)
        ada.tap("piece.start.food.0", "describe.save")
        assert not ada.has("enter-board.0")

    def test_an_ability_that_was_asked_for_and_left_empty_stays_unknown(self, play):
        host, game = play(
            small_game(
                build("Ada", "lab"),
                do("research", "Ben"),
                cubes=2,
                cards={"lab": {"name": "Lab", "undescribed": True}},
            )
        )
        host.tap("pad.activate", "activate.show.1", "shown.editor", "describe.save")
        assert (game.revision, host.has("activate.show.1")) == (0, True)

    @pytest.mark.parametrize(("phrase", "keys"), [("piece.cost", ["pad.build"]), ("phase.actions", [])])
    def test_a_missing_phrase_is_logged_and_shown_as_our_fault(self, farm, monkeypatch, caplog, phrase, keys):
        host, _, _ = farm
        monkeypatch.delitem(phrases_of("en"), phrase)
        for key in keys:
            host.painter.receive(host.picture["view_version"], key)
        assert "a fault in Orion Companion" in host.look().text()
        assert [record.exc_info[1].args for record in caplog.records] == [(phrase,)]


class TestEnteredWorkIsKept:
    def test_the_score_pad_outlives_a_reload_until_it_is_saved(self, pad):
        assert (pad.reload().value("pad.0.name"), pad.text("pad.0.total")) == ("Ada", "25")
        pad.tap("pad.save")
        assert pad.reload().value("pad.0.name") == ""

    def test_set_up_outlives_a_reload_with_its_open_board_until_the_game_starts(self, site):
        form = PageDriver(site, "/new")
        form.tap("tracking.moves")
        form.type("seat.0.name", "Ada")
        form.type("seat.1.name", "Ben")
        form.tap("first.1", "rule.rounds.less", "seat.0.board", "piece.start.tools.3")
        form.reload().tap("board.save", "start")
        game = site.store.open(site.store.game_ids()[0])
        assert (game.setup.first_player, game.setup.rules.rounds, game.position.boards[0].holds.tools) == (
            "Ben",
            7,
            3,
        )
        assert form.visit("/new").value("seat.0.name") == ""

    def test_a_half_entered_card_comes_back_in_its_dialog_after_a_reload(self, farm):
        host, _, game = farm
        host.tap("pad.build", "piece.colour.red", "piece.vp.3")
        host.reload().tap("place.1")
        assert game_of(game).now.players["Ben"].card_vp == 3
        host.tap("pad.research", "pad.build")
        assert not host.has("draft.resumed")

    def test_a_form_that_a_reload_would_open_for_another_player_waits_for_its_own(self, farm):
        host, other, _ = farm
        host.tap("pad.build", "piece.vp.3")
        other.tap("pad.research")
        assert host.reload().dialog is None
        host.tap("pad.research", "pad.build")
        assert host.nodes["piece.vp.3"][1]["aria-pressed"] == "true"

    def test_a_closed_form_keeps_its_changes_says_so_and_can_discard_them(self, farm):
        host, _, game = farm
        host.tap(*OPEN_THE_FARM, "piece.vp.more", "dialog.back", "piece.0")
        assert (host.value("piece.vp"), host.has("draft.resumed"), game.revision) == ("1", True, 0)
        host.tap("draft.discard", "dialog.back", "piece.0")
        assert (host.value("piece.vp"), host.has("draft.resumed")) == ("0", False)

    def test_a_what_ifs_draft_is_not_offered_in_the_real_game(self, farm):
        host, _, _ = farm
        host.tap(
            "bar.menu",
            "menu.what-if",
            "pad.match",
            "match.0.vp.more",
            "dialog.back",
            "trial.leave",
            "pad.match",
        )
        assert host.value("match.0.vp") == "0"

    def test_a_late_board_that_makes_an_attack_illegal_is_saved_as_scorekeeper(self, site):
        game, ada, ben = blank_boards(site)
        ada.tap("enter-board.0", "piece.start.ships.2", "describe.save", "pad.attack")
        ben.look().tap(
            "enter-board.1", "piece.start.ships.4", "describe.save", "amend.force", "amend.confirm"
        )
        assert (game.position.boards[1].holds.ships, game.journal[-1].author) == (4, "keeper")
        assert (ben.screen.table.role.seat, len(site.store.catalogue.pieces().civilizations)) == (1, 2)

    @pytest.mark.parametrize(
        "memory",
        [
            "not json",
            '{"drafts": {"pad": [1, 2]}}',
            '{"drafts": {"pad": [{}, {"seats": [{"vp": "x"}]}]}}',
            '{"form": ["x", [["pad.save", null]]], "place": 7}',
        ],
    )
    def test_a_memory_that_makes_no_sense_is_dropped(self, site, caplog, memory):
        page = PageDriver(site, "/pad")
        page.painter.hear({"memory": memory, "reloaded": True})
        assert (page.look().value("pad.0.name"), page.has("notice"), caplog.records) == ("", False, [])

    def test_a_draft_that_cannot_be_drawn_does_not_spoil_the_page_for_good(self, site):
        page = PageDriver(site, "/new")
        page.type("seat.0.name", "Ada")
        memory = json.loads(page.picture["memory"])
        memory["drafts"]["set-up."][1]["rules"] = {}
        page.painter.hear({"memory": json.dumps(memory)})
        assert page.look().reload().has("start")


class TestAnOldCopyOverwritesNothing:
    @pytest.mark.parametrize("looks_first", [False, True])
    def test_two_devices_change_two_fields_of_one_card(self, site, farm, looks_first):
        host, other, game = farm
        for device in (host, other):
            device.tap(*OPEN_THE_FARM)
        other.type("piece.name", "Mill")
        host.tap("piece.vp.more", "describe.save")
        (other.look() if looks_first else other).tap("describe.save")
        assert [(card.name, card.vp) for card in (in_play(game), in_box(site))] == [("Mill", 1)] * 2

    @pytest.mark.usefixtures("farm")
    def test_two_tabs_of_the_box_change_two_fields_and_one_undoes_only_its_own(self, site):
        one, other = PageDriver(site, "/box"), PageDriver(site, "/box")
        for tab in (one, other):
            tab.tap("entry.id.farm")
        other.type("piece.name", "Mill")
        one.tap("piece.vp.more", "entry.save")
        other.tap("entry.save")
        assert (in_box(site).name, in_box(site).vp) == ("Mill", 1)
        one.tap("box.undo")
        assert (in_box(site).name, in_box(site).vp) == ("Mill", 0)

    @pytest.mark.parametrize(("answer", "points"), [("theirs", 1), ("mine", 5)])
    def test_the_same_field_changed_twice_is_asked_about(self, site, farm, answer, points):
        host, other, game = farm
        other.tap(*OPEN_THE_FARM, "piece.colour.red")
        other.type("piece.vp", 5)
        host.tap(*OPEN_THE_FARM, "piece.vp.more", "describe.save")
        other.look().tap("describe.save")
        assert game.revision == 1
        other.tap(f"clash.{answer}")
        assert [(card.vp, card.colour) for card in (in_play(game), in_box(site))] == [(points, "red")] * 2

    def test_renaming_a_card_in_an_older_game_changes_only_its_name_in_the_box(self, site, farm):
        host, _, _ = farm
        newer = Card("Farm", vp=2, activation=Activation(gain=Amounts(vp=1)))
        site.store.catalogue.remember(one_piece("farm", newer))
        host.tap(*OPEN_THE_FARM)
        host.type("piece.name", "Mill")
        host.tap("describe.save")
        assert in_box(site) == Card("Mill", vp=2, activation=newer.activation)

    def test_a_reward_learnt_by_transforming_keeps_a_description_made_meanwhile(self, site, farm):
        host, other, game = farm
        host.tap("pad.transform", "transform.card.farm")
        other.tap(*OPEN_THE_FARM, "piece.vp.more", "describe.save")
        host.look().tap("reward.usual")
        assert [(card.vp, card.transform) for card in (in_play(game), in_box(site))] == [
            (1, Amounts(food=3))
        ] * 2

    def test_two_seats_save_their_own_boards_at_once(self, site):
        game, ada, ben = blank_boards(site)
        ada.tap("enter-board.0", "piece.start.food.1")
        ben.tap("enter-board.1", "piece.start.food.2")
        ada.tap("describe.save")
        ben.tap("describe.save")
        assert [board.holds.food for board in game.position.boards] == [1, 2]

    def test_an_open_hand_count_does_not_wipe_one_made_meanwhile(self, site, play):
        host, game = play(small_game(do("research", "Ada"), do("research", "Ben"), END, rounds=1))
        other = PageDriver(site, game_path(game.id))
        other.tap("count.0")
        host.tap("count.0", "count.points.more", "count.save")
        other.look().tap("count.save")
        assert game.position.boards[0].card_points == 1

    def test_an_untouched_rename_does_not_bring_the_old_name_back(self, site, farm):
        one, other = PageDriver(site, "/"), PageDriver(site, "/")
        for tab in (one, other):
            tab.tap("home.players", "player.1")
        one.type("rename", "Adéla")
        one.tap("rename.save")
        other.tap("rename.save")
        assert site.store.players.name_of(1) == "Adéla"

    @pytest.mark.usefixtures("farm")
    def test_deleting_a_card_that_another_tab_has_changed_does_nothing(self, site):
        one, other = PageDriver(site, "/box"), PageDriver(site, "/box")
        other.tap("entry.id.farm")
        one.tap("entry.id.farm", "piece.vp.more", "entry.save")
        other.tap("entry.delete")
        assert (in_box(site).vp, other.value("piece.vp")) == (1, "1")
