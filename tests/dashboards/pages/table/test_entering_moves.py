from companion import Adjust, Amounts, Build, EndRound, Research
from companion.analytics.tallies import Tallies
from companion.api.game import game_of
from companion.formats.record import record_from
from companion.rules.moves import verb_of
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, adjust, build, do, small_game


def player(game, name="Ada"):
    return game_of(game).now.players[name]


def cards_listed(driver):
    return [key.removeprefix("card.") for key in driver.nodes if key.startswith("card.")]


def test_letters_narrow_the_cards_with_accents_and_case_ignored(play):
    driver, _ = play(small_game())
    driver.tap("pad.build")
    driver.type("piece.name", "ZIT")
    assert cards_listed(driver) == ["farm"]


def test_colour_and_cost_narrow_the_cards(play):
    driver, _ = play(small_game())
    driver.tap("pad.build", "piece.colour.blue")
    assert cards_listed(driver) == ["farm", "spire"]
    driver.tap("piece.cost.tools.1")
    assert cards_listed(driver) == ["farm"]


def test_a_choice_that_is_not_allowed_is_dimmed_says_why_and_can_be_forced(play):
    driver, game = play(small_game())
    driver.tap("pad.build")
    assert (driver.is_dimmed("card.spire"), driver.is_dimmed("card.farm")) == (True, False)
    driver.tap("card.spire", "place.1")
    assert driver.text("refused.0") == "Ada needs 9 tools but has 2 tools."
    assert game.moves == ()
    driver.tap("refused.force")
    assert (type(game.moves[0]), game.moves[0].force, player(game).tools) == (Build, True, 0)


def test_what_force_does_not_waive_is_not_offered(play):
    driver, _ = play(small_game(trade="cycle"))
    driver.tap("pad.trade", "trade.food.tools")
    assert "against the cycle" in driver.text("refused.0")
    assert not driver.has("refused.force")


def test_a_refusal_links_to_its_rule_with_this_games_values(play):
    driver, _ = play(small_game(adjust("Ben", ships=3), attack_vp=7))
    driver.tap("pad.attack", "refused.rule.0")
    assert "open" in driver.nodes["rule.attack"][1]
    assert "gain 7 VP" in driver.text("rule.attack")


def test_an_empty_hand_is_recounted_in_one_tap_and_undone_in_one(play):
    driver, game = play(small_game(starting_hand=0))
    assert driver.is_dimmed("pad.build")
    driver.tap("pad.build", "card.post", "place.1", "recount.3")
    assert (player(game).hand, player(game).systems, game.moves[-1].force) == (2, (("post",),), False)
    driver.tap("bar.undo")
    assert game.moves == ()


def test_tapping_a_track_corrects_it(play):
    driver, game = play(small_game())
    driver.tap("board.1.ships", "track.7")
    assert (player(game, "Ben").ships, game.position.turn) == (7, 0)


def test_matching_the_cardboard_corrects_everyone_at_once_and_keeps_to_the_ranges(play):
    driver, game = play(small_game())
    driver.tap("pad.match", "match.0.vp.more", "match.1.vp.less", "match.1.loyalty.more")
    driver.type("match.1.hand", 8)
    driver.tap("match.save")
    assert [(move.player, move.holds) for move in game.moves] == [("Ada", {"vp": 1}), ("Ben", {"hand": 8})]


def test_the_round_can_be_ended_anyway(play):
    driver, game = play(small_game())
    driver.tap("pad.end-anyway", "refused.force")
    assert (type(game.moves[0]), game.position.round) == (EndRound, 2)


def test_one_more_action_can_be_made_when_the_cubes_are_spent(play):
    driver, game = play(small_game(do("research", "Ada"), do("research", "Ben")))
    driver.tap("pad.one-more", "act-as.1", "pad.research", "refused.force")
    assert (type(game.moves[-1]), game.moves[-1].player, game.moves[-1].force) == (Research, "Ben", True)
    assert driver.has("pad.end-round")


def test_activating_an_undescribed_card_asks_what_it_does(site, play):
    driver, game = play(small_game(cubes=2))
    driver.tap("pad.build", "piece.colour.red", "place.1", "pad.research", "pad.activate")
    driver.tap("activate.show.1", "shown.editor", "activation.gain.add.vp")
    assert driver.text("activation.sentence") == "Activate (A): gain 1 VP."
    driver.tap("describe.save", "activate.1")
    assert [verb_of(move) for move in game.moves] == ["build", "research", "redefine", "activate"]
    (card,) = site.store.catalogue.pieces().cards.values()
    assert (player(game).vp, card.name, card.undescribed, card.activation.gain.vp) == (1, "", False, 1)


def test_parts_that_the_editor_showed_but_nobody_filled_are_not_stored(play):
    driver, game = play(small_game())
    driver.tap("pad.build", "piece.vp.1", "piece.more")
    driver.tap("ability.modifiers", "ability.activation", "place.1")
    assert list(game_of(game).to_dict()["cards"].values())[-1] == {
        "name": "",
        "vp": 1,
        "undescribed": True,
    }


def test_describing_a_card_in_a_later_game_leaves_the_earlier_game_alone(site, play):
    driver, earlier = play(small_game())
    driver.tap("pad.build", "piece.vp.2", "place.1")
    driver, later = play(small_game())
    driver.tap("pad.build")
    driver.tap(
        f"card.{next(iter(site.store.catalogue.pieces().cards))}",
        "place.1",
        "board.0.system.1",
        "piece.0",
        "piece.vp.more",
    )
    driver.tap("describe.save")
    earlier.refresh()
    assert (player(earlier).card_vp, player(later).card_vp) == (2, 3)
    assert [card.vp for card in site.store.catalogue.pieces().cards.values()] == [3]


def test_a_card_from_an_opened_record_stays_out_of_the_catalogue(site, play):
    driver, game = play(small_game(build("Ada", "post")))
    driver.tap("board.0.system.1", "piece.0", "piece.vp.more", "describe.save")
    assert (player(game).card_vp, site.store.catalogue.pieces().cards) == (1, {})


def test_a_cards_transform_reward_is_asked_once(site, play):
    driver, game = play(small_game(cubes=2))
    driver.tap("pad.build", "piece.colour.red", "place.1", "pad.transform")
    driver.tap(driver.key_of("transform.card.", "Red card"), "reward.usual", "pad.transform")
    driver.tap(driver.key_of("transform.card.", "Red card"))
    assert (player(game).ships, player(game, "Ben").ships) == (4, 4)
    assert [card.transform for card in site.store.catalogue.pieces().cards.values()] == [Amounts(ships=2)]


def test_another_transform_reward_becomes_a_button_in_later_games(play):
    driver, _ = play(small_game())
    driver.tap("pad.transform", "transform.other")
    driver.tap("reward.vp.2", "reward.save")
    driver, game = play(small_game())
    driver.tap("pad.transform", "transform.5")
    assert player(game).vp == 2


def test_a_manual_effect_is_shown_at_its_moment_with_the_corrections_open(play):
    cards = {"odd": {"name": "Oddity", "on_build": {"manual": "Swap two tracks"}}}
    driver, game = play(small_game(cards=cards))
    driver.tap("pad.build", "card.odd", "place.1")
    assert "Swap two tracks" in driver.text("manual")
    driver.tap("match.0.food.more", "match.save")
    assert (type(game.moves[-1]), player(game).food) == (Adjust, 4)


def test_the_briefing_says_what_to_do_with_the_cardboard(play):
    driver, _ = play(small_game(build("Ada", "farm"), do("research", "Ben"), adjust("Ada", food=6), END))
    assert "Ben is the first player." in driver.text()
    assert driver.spoken("briefing.0") == "Ada 3 action cubes Income +1 food Lost to the cap 1 food"
    assert driver.spoken("briefing.1") == "Ben 1 action cube Discard 2 cards"
    driver.tap("pad.research")
    assert not driver.has("briefing.0")


def test_a_differing_income_goes_in_before_the_round_so_that_mobilisation_follows(play):
    driver, game = play(small_game(do("research", "Ada"), do("research", "Ben"), END))
    driver.tap("briefing.fix", "income.seat.1", "income.food.more", "income.save")
    assert [verb_of(move) for move in game.moves[2:]] == ["adjust", "end_round"]
    assert (player(game, "Ben").food, player(game, "Ben").actions) == (4, 2)


def test_a_differing_income_can_be_put_on_the_card_instead(play):
    driver, game = play(small_game(build("Ada", "post"), do("research", "Ben"), END))
    driver.tap("briefing.fix", "income.card.post", "piece.income.add.food", "describe.save")
    assert [verb_of(move) for move in game.moves[2:]] == ["redefine", "end_round"]
    assert (player(game).food, player(game).actions) == (4, 2)


def test_an_income_that_no_correction_can_reach_points_to_the_card(play):
    driver, game = play(small_game(build("Ada", "farm"), do("research", "Ben"), adjust("Ada", food=-3), END))
    driver.tap("briefing.fix", "income.food.less", "income.save")
    assert "Correct the card" in driver.text("notice")
    assert len(game.moves) == 4


def test_one_tap_resolves_the_start_of_a_round_paying_where_it_can(play):
    cards = {
        "well": {"name": "Well", "start_of_round": {"gain": {"food": 2}}},
        "mill": {"name": "Mill", "start_of_round": {"pay": {"food": 5}, "gain": {"vp": 4}}},
    }
    moves = [build("Ada", "mill"), build("Ben", "mill"), build("Ada", "well", 2), do("research", "Ben"), END]
    driver, game = play(small_game(*moves, cubes=2, cards=cards))
    driver.tap("pad.resolve-all")
    assert (game.position.phase, player(game).vp, player(game, "Ben").vp) == ("actions", 4, 0)


def test_the_table_is_warned_when_the_round_will_or_may_end_the_game(play):
    assert not play(small_game())[0].has("omen")
    assert play(small_game(rounds=1))[0].text("omen") == "This is the last round."
    built_up = small_game(build("Ada", "post"), cards_to_end=1)
    assert "The game ends with this round." in play(built_up)[0].text("omen")
    assert "The game may end with this round." in play(small_game(starting_loyalty=0))[0].text("omen")


def test_flagged_cards_are_counted_by_hand_before_a_winner_is_named(play):
    cards = {"idol": {"name": "Idol", "counted_by_hand": True}, "gem": {"name": "Gem", "vp": 2}}
    moves = [
        build("Ada", "idol"),
        adjust("Ben", vp=4),
        do("research", "Ben"),
        build("Ada", "gem"),
        do("research", "Ben"),
    ]
    driver, _ = play(small_game(*moves, cubes=2, cards=cards, rounds=1))
    driver.tap("pad.end-round")
    assert (driver.text("result.headline"), driver.text("result.0.total")) == (
        "Count the last points",
        "12*",
    )
    driver.tap("count.0")
    assert "Idol" in driver.text("count.flagged")
    assert "system 1, covered" in driver.text("count.flagged")
    assert driver.text("count.already") == "Gem 2"
    driver.type("count.points", 3)
    driver.tap("count.save")
    assert (driver.text("result.headline"), driver.text("result.0.total")) == ("Ada wins on points", "15")


def test_describing_a_counted_cards_scoring_takes_it_out_of_the_count(play):
    cards = {"idol": {"name": "Idol", "counted_by_hand": True}}
    moves = [build("Ada", "idol"), do("research", "Ben"), END, do("card_points", "Ada", vp=1)]
    driver, _ = play(small_game(*moves, cards=cards, rounds=1))
    driver.tap("board.0.system.1", "piece.0", "ability.end_of_game", "describe.save")
    assert (driver.text("result.0.total"), "are now 0" in driver.text("notice")) == ("11", True)


def test_a_first_description_is_no_correction_and_the_log_links_the_two_names(play):
    host, game = play(small_game())
    host.tap("pad.build", "piece.colour.red", "place.1", "board.0.system.1", "piece.0")
    host.type("piece.name", "Dock")
    host.tap("piece.described", "describe.save", "piece.0", "piece.vp.more", "describe.save")
    assert [host.text(f"log.{move}").strip() for move in (2, 3)] == [
        "2 Red card is described as Dock",
        "3 Dock is described anew correction",
    ]
    assert [row.move for row in Tallies(game.steps).corrections] == [3]


def test_the_tiebreaks_are_listed_only_after_a_tie(play):
    def rungs(*moves):
        ending = (do("research", "Ada"), do("research", "Ben"), do("end_round"))
        host, _ = play(small_game(*moves, *ending, rounds=1))
        return len([key for key in host.nodes if key.startswith("ladder.")])

    assert (rungs(do("adjust", "Ada", change={"vp": 1})), rungs()) == (1, 4)


def test_a_refusal_that_is_open_while_its_player_is_renamed_closes_and_says_so(site):
    game = site.store.add(record_from(small_game(attack_ships=9)))
    device = PageDriver(site, f"/game?id={game.id}")
    device.tap("pad.attack")
    site.store.players.rename(site.store.players.id_for("Ada"), "Adele")
    site.store.refresh_open_games()
    assert not device.look().has("refused.0") and "Adele" in device.text("turn") and device.has("notice")


def test_a_card_of_which_nothing_was_entered_is_not_built(play):
    driver, game = play(small_game())
    driver.tap("pad.build", "place.1")
    assert (game.moves, "colour" in driver.text("notice")) == ((), True)
    driver.tap("piece.colour.red", "place.1")
    assert len(game.moves) == 1


def test_a_top_card_shows_its_printed_points(play):
    driver, _ = play(small_game(build("Ada", "spire") | {"force": True}))
    assert "5 VP" in driver.spoken("board.0.system.1")


def test_a_corrected_income_shows_and_entering_it_again_changes_nothing(play):
    driver, game = play(small_game(do("research", "Ada"), do("research", "Ben"), adjust("Ben", food=1), END))
    for _ in range(2):
        driver.tap("briefing.fix", "income.seat.1")
        driver.type("income.food", "2")
        driver.tap("income.save")
        assert player(game, "Ben").food == 6
        assert "Income +2 food" in driver.spoken("briefing.1")
