"""Cards are learnt from what the table shows, found by their face, and refereed modestly."""

import pytest

from companion.box.versions import catalogue_id
from companion.library.store import Store
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Effect
from companion.rules.moves import verb_of
from companion.rules.setup import Pieces
from dashboards.addresses import game_path
from tests.benchmarks import taps
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import sample

RED = ("pad.build", "piece.colour.red")
NEXT_ROUND = ("pad.end-anyway", "refused.force")


def phone(site, game, seat, language="en"):
    return PageDriver(site, game_path(game.id, game.label.play_key, seat=seat), host=False, language=language)


def boxed(site):
    return list(site.store.catalogue.pieces().cards.values())


def holds(game, seat=0):
    return game.position.boards[seat].holds


def key(driver, prefix):
    return next(each for each in driver.nodes if each.startswith(prefix))


def doubtful(driver, seat=0):
    quantities = ("food", "ships", "tools", "loyalty", "vp", "hand")
    return [each for each in quantities if "in doubt" in driver.spoken(f"board.{seat}.{each}")]


@pytest.fixture
def table(play):
    """Ada and Ben have 3 food, 2 ships and 2 tools, and cubes to spare."""
    return play(small_game(cubes=9, cards={}))


@pytest.fixture
def with_red(table):
    """Ada has built a red card of which only the face is known, and it is her turn again."""
    table[0].tap(*RED, "place.1", "pad.research")
    return table


class TestBeingShown:
    def test_a_build_and_its_ability_are_one_entry_and_one_undo(self, site, table):
        host, game = table
        host.tap(*RED, "build.show", "shown.food.2", "shown.whose.1", "shown.loyalty.-1", "place.1")
        (card,) = boxed(site)
        assert (card.name, card.on_build) == ("", Effect(gain=Amounts(food=2), target=Amounts(loyalty=-1)))
        assert (game.revision, holds(game).food, holds(game, 1).loyalty) == (1, 5, 9)
        host.tap("bar.undo")
        assert (boxed(site), holds(game).food) == ([], 3)

    def test_the_same_result_is_one_tap_and_another_offers_readings_that_fit_all_that_was_seen(
        self, site, with_red
    ):
        host, game = with_red
        host.tap("pad.activate", "activate.show.1", "shown.vp.1", "shown.done", *NEXT_ROUND, "pad.research")
        host.tap("pad.activate", "activate.1")
        assert holds(game).vp == 2
        host.tap("pad.research", "pad.build", "piece.colour.blue", "place.2", *NEXT_ROUND)
        host.tap("pad.activate", "activate.show.1", "shown.vp.2")
        offered = [
            each.removeprefix("shown.reading.") for each in host.nodes if each.startswith("shown.reading.")
        ]
        assert offered == ["cards.1", "colours.1", "systems.1", "varies"]
        host.tap("shown.reading.systems.1", "shown.done")
        red = boxed(site)[0]
        assert (holds(game).vp, red.activation.per, len(red.learnt_of("activation").seen)) == (
            4,
            "systems",
            3,
        )
        assert not any(step.is_correction for step in game.steps)

    def test_an_effect_that_varies_is_asked_each_time_and_never_resolved_with_the_rest(self, with_red):
        host, game = with_red
        host.tap(*NEXT_ROUND, "pad.start-effect", "start.0.1", "shown.vp.3", "shown.done", *NEXT_ROUND)
        host.tap("resolve.show.0.1", "shown.ships.1", "shown.done", *NEXT_ROUND)
        assert (host.has("pad.resolve-all"), host.has("resolve.0.1")) == (False, False)
        host.tap("resolve.show.0.1", "shown.earlier.1", "shown.done")
        assert (holds(game).vp, holds(game).ships, game.position.phase) == (6, 3, "actions")

    def test_two_devices_that_show_one_start_effect_count_it_once(self, site, with_red):
        host, game = with_red
        host.tap(*NEXT_ROUND)
        ada = phone(site, game, "1")
        for device in (host, ada):
            device.tap("pad.start-effect", "start.0.1", "shown.vp.2")
        ada.tap("shown.done")
        host.tap("shown.done")
        assert (holds(game).vp, host.dialog) == (2, None)

    def test_a_seat_shows_what_its_card_did_to_an_opponent_and_a_reload_keeps_the_taps(self, site, with_red):
        host, game = with_red
        host.tap(*NEXT_ROUND)
        ada = phone(site, game, "1")
        ada.tap("pad.start-effect", "start.0.1", "shown.whose.1", "shown.food.-2")
        ada.reload().tap("shown.done")
        assert (holds(game, 1).food, boxed(site)[0].start_of_round.target) == (1, Amounts(food=-2))

    def test_an_activation_with_a_supply_cube_and_a_second_use_are_learnt(self, site, with_red):
        host, game = with_red
        cubes = holds(game).actions
        host.tap("pad.activate", "activate.show.1", "shown.vp.1", "shown.supply", "shown.done")
        host.tap(*["pad.research"] * (game.position.turn == 1), "pad.activate", "activate.1")
        host.tap(key(host, "question.activation."))
        assert (holds(game).vp, holds(game).actions, boxed(site)[0].activation.uses) == (2, cubes, 2)

    def test_a_second_use_that_is_shown_is_not_refused(self, site, with_red):
        host, game = with_red
        host.tap("pad.activate", "activate.show.1", "shown.vp.1", "shown.done", "pad.research")
        host.tap("pad.activate", "activate.show.1", "shown.vp.2", "shown.done")
        assert (holds(game).vp, boxed(site)[0].activation.uses) == (3, 2)

    def test_a_sector_is_learnt_for_the_next_round(self, table):
        host, game = table
        host.tap("briefing.other", "start.0.sector", "shown.vp.1", "shown.done", *NEXT_ROUND)
        assert holds(game).vp == 2

    def test_what_is_edited_is_no_longer_a_guess_and_the_rest_still_is(self, site, table):
        host, _ = table
        host.tap(*RED, "build.show", "shown.food.2", "place.1", "board.0.system.1", "piece.0")
        host.type("piece.name", "Dock")
        host.tap("describe.save", "piece.0")
        assert [each.moment for each in boxed(site)[0].learnt] == ["end_of_game", "on_build"]
        host.tap("on_build.gain.food.more", "describe.save", "piece.0")
        card = boxed(site)[0]
        assert (card.learnt_of("on_build"), card.undescribed, card.counted_by_hand) == (None, True, True)
        host.tap("ability.end_of_game")
        host.type("end_of_game.0.vp", 2)
        host.tap("describe.save")
        assert (boxed(site)[0].learnt, boxed(site)[0].counted_by_hand) == ((), False)


class TestBlame:
    def test_a_modifier_is_learnt_from_a_correction_and_undone_with_it(self, site, with_red):
        host, game = with_red
        host.tap("pad.research", "board.0.hand")
        host.tap(f"track.{holds(game).hand + 1}")
        host.tap(key(host, "blame.modifiers."))
        assert (boxed(site)[0].modifiers.research_draw, host.has("blame.more")) == (1, False)
        before = holds(game).hand
        host.tap("pad.research", "pad.research")
        assert holds(game).hand == before + 3
        host.tap("bar.undo", "bar.undo", "bar.undo")
        assert boxed(site)[0].modifiers.research_draw == 0

    @pytest.mark.parametrize(
        ("moment", "field", "learnt"),
        [
            ("income", "income", Amounts(food=1)),
            ("start_of_round", "start_of_round", Effect(gain=Amounts(food=1))),
        ],
    )
    def test_a_correction_as_a_round_begins_is_a_forgotten_income_or_an_effect(
        self, site, with_red, moment, field, learnt
    ):
        host, _ = with_red
        host.tap(*NEXT_ROUND, "board.0.food", "track.4")
        host.tap(key(host, f"blame.{moment}."))
        assert getattr(boxed(site)[0], field) == learnt

    def test_a_correction_after_a_build_blames_the_card_first_and_going_on_declines(self, site, table):
        host, _ = table
        host.tap(*RED, "place.1", "board.0.vp", "track.2")
        assert "2 VP" in host.text(key(host, "blame.on_build."))
        host.tap("pad.research")
        assert (boxed(site)[0].on_build, any(each.startswith("blame") for each in host.nodes)) == (
            None,
            False,
        )

    def test_a_discount_holds_for_one_colour_until_a_second_shows_it(self, site, with_red):
        host, game = with_red
        found = []
        for colour in ("blue", "green"):
            host.tap(
                "pad.build",
                f"piece.colour.{colour}",
                "piece.cost.food.1",
                "place.2",
                "board.0.food",
                "track.3",
            )
            red = catalogue_id(game.position.boards[0].systems[0][0])
            host.tap(*["blame.more"] * host.has("blame.more"))
            host.tap(key(host, f"blame{'s' * bool(host.dialog)}.modifiers.{red}"), "pad.research")
            found.append((boxed(site)[0].modifiers.colour_discounts.blue, boxed(site)[0].modifiers.discount))
        assert found == [(Amounts(food=1), Amounts()), (Amounts(), Amounts(food=1))]

    def test_a_card_that_was_entered_in_full_is_not_blamed(self, play):
        host, _ = play(small_game(build("Ada", "farm"), cubes=2))
        host.tap("board.0.vp", "track.2")
        assert not any(each.startswith("blame") for each in host.nodes)

    def test_rounds_are_offered_once_when_corrections_pile_up(self, table):
        host, game = table
        offered = []
        for number in range(1, 8):
            host.tap("pad.research", "board.0.vp", f"track.{number}")
            offered.append(host.has("offer.rounds"))
        assert offered == [False] * 5 + [True, False]
        host.tap("bar.undo", "bar.undo", "offer.rounds")
        assert game.position.by_rounds


class TestFaces:
    def test_tapping_a_known_face_builds_that_card_and_makes_no_twin(self, site, table):
        host, game = table
        for _ in range(2):
            host.tap(*RED, "piece.cost.food.1", "piece.income.tools.1", "place.1")
        assert (len(boxed(site)), game.position.boards[0].systems) == (1, game.position.boards[1].systems)

    def test_what_is_affordable_and_not_in_play_comes_first(self, site, play):
        cards = {
            "dear": Card("", "red", Amounts(food=8)),
            "built": Card("", "red"),
            "cheap": Card("", "red", Amounts(food=1)),
        }
        site.store.catalogue.remember(Pieces(cards=cards))
        host, _ = play(small_game(cubes=3, cards={}))
        host.tap("pad.build", "card.built", "place.1", *RED)
        assert [each for each in host.nodes if each.startswith("card.")] == [
            "card.cheap",
            "card.dear",
            "card.built",
        ]

    def test_a_result_that_differs_can_be_a_twins(self, site, table):
        host, _ = table
        host.tap(*RED, "build.show", "shown.food.2", "place.1")
        host.tap(*RED, "build.show", "shown.vp.1", "shown.reading.twin", "place.1", *RED)
        assert [card.on_build.gain for card in boxed(site)] == [Amounts(food=2), Amounts(vp=1)]
        twins = [host.text(each) for each in host.nodes if each.startswith("card.")]
        assert (["2 food" in text for text in twins], host.has("place.1")) == ([True, False], False)

    def test_a_wrong_match_is_split_later_with_its_own_ability(self, site, table):
        host, game = table
        host.tap(*RED, "build.show", "shown.food.2", "place.1", *RED, "place.1", "pad.research")
        host.tap("pad.activate", "activate.show.1", "shown.vp.1", "shown.done")
        before = boxed(site)
        host.tap("board.1.system.1", "split.0", "split.part.1", "split.save", "dialog.back")
        tops = [game.setup.cards[board.systems[0][0]] for board in game.position.boards]
        assert [(bool(card.on_build), bool(card.activation)) for card in (*tops, *boxed(site))] == [
            (True, False),
            (False, True),
        ] * 2
        host.tap("bar.undo")
        assert boxed(site) == before

    def test_a_hand_is_unseen_until_built_outlives_a_reload_and_gets_an_undone_card_back(self, site, table):
        host, game = table
        ben = phone(site, game, "2")
        ben.tap("pad.hand", "piece.colour.green", "piece.vp.3", "hand.add", "hand.done")
        host.tap("pad.build")
        assert (game.revision, boxed(site), "held." in str(host.nodes.keys())) == (0, [], False)
        host.tap("dialog.back", "pad.research")
        ben.reload().tap("pad.build", "held.0", "place.1", "pad.build")
        assert ([card.vp for card in boxed(site)], ben.has("held.0")) == ([3], False)
        ben.tap("dialog.back", "bar.undo", "pad.build")
        assert (boxed(site), ben.has("held.0")) == ([], True)


class TestModesty:
    def test_a_refusal_on_a_doubtful_number_is_a_question_and_one_tap_answers_it(self, with_red):
        host, game = with_red
        host.tap("pad.build", "piece.colour.blue", "piece.cost.tools.3", "place.1")
        assert host.text("question.0") == "Does Ada have 3 tools?"
        host.tap("question.yes.0")
        assert ([verb_of(move) for move in game.moves[-2:]], game.moves[-1].force, holds(game).tools) == (
            ["set", "build"],
            False,
            0,
        )

    def test_a_refusal_on_a_sure_number_stays_one(self, with_red):
        host, _ = with_red
        host.tap("pad.research", "pad.build", "piece.colour.blue", "piece.cost.tools.3", "place.1")
        assert (host.has("question.0"), host.has("refused.0"), doubtful(host, 1)) == (False, True, [])

    def test_a_number_that_is_stated_is_sure_until_an_unknown_card_has_its_next_chance(self, with_red):
        host, _ = with_red
        host.tap("board.0.food", "track.5")
        assert doubtful(host) == ["ships", "tools", "loyalty", "vp", "hand"]
        assert "in doubt" in host.spoken("board.0.total")
        host.tap(*NEXT_ROUND)
        assert "food" in doubtful(host)

    def test_the_quick_check_asks_only_for_doubtful_numbers_and_a_quiet_card_raises_no_more_doubt(
        self, site, with_red, tmp_path
    ):
        host, game = with_red
        host.tap(*NEXT_ROUND, "check")
        assert (host.has("check.0.food"), host.has("check.1.food")) == (True, False)
        host.tap("check.save", *NEXT_ROUND)
        assert (doubtful(host), host.has("check"), any(step.is_correction for step in game.steps)) == (
            [],
            False,
            False,
        )
        reopened = Store(tmp_path)
        assert next(iter(reopened.catalogue.pieces().cards.values())).learnt_of("start_of_round")
        reopened.database.close()

    def test_a_fifth_system_asks_whether_a_card_allows_it(self, site, table):
        host, game = table
        for system in range(1, 5):
            host.tap(*RED, f"place.{system}", "pad.research")
        host.tap("pad.build", "piece.colour.blue", "place.5")
        host.tap(key(host, "question.modifiers."))
        assert (len(game.position.boards[0].systems), game.moves[-1].force) == (5, False)

    def test_the_end_asks_for_the_points_of_cards_that_are_known_only_by_their_face(self, play):
        host, _ = play(small_game(cards={}, rounds=1))
        host.tap(*RED, "place.1", "pad.research", "pad.end-round")
        assert (host.text("result.headline"), host.text("result.0.total")) == ("Count the last points", "10*")


class TestWhereItCrosses:
    def test_a_refused_move_that_hits_opponents_unevenly_can_be_forced_and_varies(self, site, play):
        host, game = play(small_game(cubes=3, names=("Ada", "Ben", "Cleo")))
        host.tap(*RED, "piece.cost.tools.3", "build.show", "shown.whose.1", "shown.food.-1", "shown.whose.2")
        host.tap("shown.food.-2", "place.1", "refused.force")
        assert (
            [holds(game, seat).food for seat in range(3)],
            boxed(site)[0].learnt_of("on_build").varies,
        ) == ([3, 2, 1], True)

    def test_an_older_game_leaves_what_a_newer_one_saw_a_guess(self, site, play, with_red):
        play(small_game())[0].tap(*RED, "build.show", "shown.food.2", "place.1")
        with_red[0].look().tap("pad.activate", "activate.show.1", "shown.vp.1", "shown.done")
        (card,) = boxed(site)
        assert [card.learnt_of(moment).seen[0].gain for moment in ("on_build", "activation")] == [
            Amounts(food=2),
            Amounts(vp=1),
        ]

    def test_two_copies_share_a_blamed_income_and_it_is_not_blamed_twice(self, site, table):
        host, _ = table
        host.tap(*RED, "place.1", *RED, "place.1", *RED, "place.2", *NEXT_ROUND, "board.0.food", "track.5")
        host.tap(key(host, "blame.income."), "board.1.food", "track.4")
        assert (boxed(site)[0].income, any(each.startswith("blame") for each in host.nodes)) == (
            Amounts(food=1),
            False,
        )

    def test_a_second_copy_can_show_its_start_effect_and_is_in_doubt_until_checked(self, table):
        host, game = table
        host.tap(
            *RED,
            "place.1",
            *RED,
            "place.1",
            *NEXT_ROUND,
            "pad.start-effect",
            "start.0.1",
            "shown.vp.2",
            "shown.done",
        )
        assert "vp" in doubtful(host, 1)
        host.tap("pad.start-effect", "start.1.1", "shown.vp.2", "shown.done", *NEXT_ROUND)
        assert ((holds(game).vp, holds(game, 1).vp), host.has("check")) == ((2, 2), False)

    def test_a_price_above_a_doubtful_stock_is_still_a_price_and_is_later_called_a_guess(
        self, site, with_red
    ):
        host, game = with_red
        host.tap(
            "pad.activate", "activate.show.1", "shown.tools.-2", "shown.tools.-2", "shown.vp.4", "shown.done"
        )
        assert (boxed(site)[0].activation.pay, holds(game).tools) == (Amounts(tools=3), 0)
        host.tap(*NEXT_ROUND, "pad.research", "board.0.tools", "track.1", "pad.activate", "activate.1")
        assert (host.has("question.price"), host.has("question.0")) == (True, False)

    def test_changing_a_shown_move_replaces_what_it_taught(self, site, table):
        host, _ = table
        host.tap(*RED, "build.show", "shown.vp.3", "place.1", "pad.research", "log.1", "past.change")
        host.tap(*RED, "build.show", "shown.vp.2", "place.1", "amend.confirm")
        (card,) = boxed(site)
        assert (card.on_build.gain.vp, card.learnt_of("on_build").varies) == (2, False)

    def test_two_results_of_one_ability_are_split_between_twins(self, site, table):
        host, _ = table
        host.tap(
            *RED, "place.1", *RED, "place.1", "pad.activate", "activate.show.1", "shown.vp.1", "shown.done"
        )
        host.tap("pad.activate", "activate.show.1", "shown.food.2", "shown.done")
        host.tap("board.1.system.1", "split.0", "split.part.1", "split.save")
        assert [(card.activation.gain, card.learnt_of("activation").varies) for card in boxed(site)] == [
            (Amounts(vp=1), False),
            (Amounts(food=2), False),
        ]

    def test_a_card_entered_on_two_devices_at_once_is_one_and_a_held_twin_is_asked_for(self, site, table):
        host, game = table
        ben = phone(site, game, "2")
        ben.tap("pad.hand", "piece.colour.red", "hand.add", "piece.colour.red", "hand.add", "hand.done")
        ben.tap(*RED, "build.show", "shown.food.2")
        host.tap(*RED, "place.1")
        ben.look().tap("place.1")
        assert len(boxed(site)) == 1
        host.look().tap(*RED)
        host.tap(key(host, "card."), "build.twin", "place.1")
        ben.look().tap("pad.build", "held.0")
        assert ("Several cards look like that" in ben.text(), ben.has("place.1")) == (True, False)


def test_a_change_to_the_past_before_a_learnt_move_keeps_what_was_shown(site, play):
    host, game = play(small_game(do("research", "Ada"), do("research", "Ben"), END, cards={}))
    host.tap("pad.research", *RED, "build.show", "shown.vp.3", "place.1")
    host.tap("log.1", "past.change", "pad.propaganda", "amend.confirm")
    assert (verb_of(game.moves[0]), holds(game).vp, boxed(site)[0].on_build.gain.vp) == ("propaganda", 3, 3)


def test_two_evenings_from_an_empty_box_meet_their_targets_and_type_only_the_last_points():
    (first, _), (second, onlooker) = taps.evenings([sample("first-evening")] * 2)
    assert first.taps <= taps.MOST["first_evening"] and second.taps <= taps.MOST["second_evening"]
    assert {key for key, text in first.used + second.used if text is not None} == {"count.points"}
    assert onlooker.corrections == 0
