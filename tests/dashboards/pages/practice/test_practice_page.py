import base64
import json

import pytest

from companion import CompanionError, Game
from companion.library.practice import PracticeRows
from companion.practice.game import PracticeGame, new_opening
from companion.rules.setup import Pieces
from companion.rules.values import Rules
from tests.dashboards.page_driver import PageDriver, walk
from tests.dashboards.practising import follow_the_hints, idle_tap
from tests.dashboards.small_game import small_game


def seated(site, *, language="en", opponents=("Bot",), **rules):
    opening = new_opening(["Ada", *opponents], "greedy", Rules(**rules), "a seed")
    game = PracticeGame.start(opening, PracticeRows(site.store.database))
    return PageDriver(site, f"/practice?id={game.id}", language=language)


def idle_until(device, reached):
    while not reached(device):
        device.tap(idle_tap(device.has))
    return device


def at_first_action(site):
    return idle_until(seated(site), lambda device: device.has("pad.build"))


def at_the_end(site, **options):
    return idle_until(seated(site, rounds=2, **options), lambda device: device.has("ending.review"))


def names_of(device, cards):
    return [device.screen.practice.game.setup.cards[card].name for card in cards]


def test_a_game_is_started_from_the_form_and_listed_to_be_resumed(site):
    form = PageDriver(site, "/practice")
    form.type("practice.name", "<b>Ada")
    form.tap("practice.opponents.3", "practice.bot.random", "preset.rulebook", "practice.start")
    device = PageDriver(site, form.picture["destination"])
    game = device.screen.practice.game
    assert (game.setup.names, game.setup.rules.hire_discards) == (("<b>Ada", "Bot A", "Bot B", "Bot C"), 3)
    assert "not the publisher's" in device.text("practice")
    assert "Easy" in PageDriver(site, "/practice").text(f"game.{game.id}")


def test_a_name_that_a_bot_has_is_refused_and_an_unknown_game_leads_to_the_form(site):
    form = PageDriver(site, "/practice?id=nothing")
    assert form.has("notice")
    form.type("practice.name", "bot a")
    form.tap("practice.start")
    assert "Bot A" in form.text("notice") and PracticeRows(site.store.database).ids() == []


def test_the_page_shows_the_persons_hand_and_nothing_of_a_bots(site):
    device = seated(site)
    own, theirs = (names_of(device, hand) for hand in device.screen.practice.game.match.deal.hands)
    sent = json.dumps(device.picture)
    assert all(name in sent for name in own) and not any(name in sent for name in theirs)


def test_the_marked_cards_are_swapped(site):
    device = seated(site)
    hand = device.screen.practice.hand
    device.tap("hand.0", "hand.3", "hand.4", "hand.4")
    assert device.text("pad.swap") == "Swap 2 cards"
    device.tap("pad.swap")
    assert set(hand) - set(device.screen.practice.hand) == {hand[0], hand[3]}


def test_a_card_is_built_or_transformed_from_the_hand_and_undo_takes_back_the_bots_answer_too(site):
    device = at_first_action(site)
    game, hand = device.screen.practice.game, device.screen.practice.hand
    before = game.record.moves
    place = next(n for n in range(len(hand)) if "playable" in device.nodes[f"hand.{n}"][1]["class"])
    device.tap(f"hand.{place}")
    device.tap(next(key for key in device.nodes if key.startswith("place.1")))
    assert game.position.boards[0].systems == ((hand[place],),) and "Bot" in device.text("news")
    device.tap("bar.undo")
    assert (game.record.moves, device.screen.practice.hand) == (before, hand)
    device.tap(f"hand.{place}", "card.transform")
    assert hand[place] in game.match.deal.discards


def test_a_refusal_offers_no_way_round_and_nothing_can_be_corrected(site):
    device = at_first_action(site)
    assert device.nodes["board.0.food"][0] == "div" and not device.has("pad.match")
    device.tap("board.0.pieces")
    assert not device.has("piece.0")
    device = idle_until(seated(site, attack_ships=9), lambda device: device.has("pad.build"))
    device.tap("pad.attack")
    assert device.has("refused.0") and not device.has("refused.force") and not device.has("refused.match")


@pytest.mark.parametrize("language", ["en", "cs"])
def test_a_hint_gives_three_moves_with_reasons_and_following_them_ends_a_game(site, language):
    device = seated(site, rounds=1, language=language, opponents=("B", "C"))
    idle_until(device, lambda device: device.has("pad.build"))
    device.tap("pad.hint")
    hints = [device.nodes[f"hint.{place}"] for place in range(3)]
    assert all(len(children) >= 3 for _, _, children in hints) and not device.has("hint.3")
    device.tap("dialog.back")
    follow_the_hints(device)
    assert device.screen.practice.game.position.phase == "over"


def test_the_review_lists_three_mistakes_and_trying_again_returns_to_one_in_a_new_game(site):
    device = at_the_end(site)
    first = device.screen.practice.game
    device.tap("ending.review")
    assert all(
        "propaganda" in device.text(f"review.{n}") and "Better:" in device.text(f"review.{n}")
        for n in range(3)
    )
    mistake = device.screen.practice.review.answer.costliest[1]
    device.tap("review.again.1")
    again = PageDriver(site, device.picture["address"])
    assert (
        again.screen.practice.game.id != first.id
        and again.screen.table.position == first.steps[mistake.move - 1].position
        and again.has("pad.build")
    )


def test_the_record_downloads_and_the_report_is_labelled_and_the_box_stays_empty(site):
    device = at_the_end(site)
    device.tap("bar.menu")
    record = json.loads(base64.b64decode(device.nodes["menu.download"][1]["href"].partition(",")[2]))
    assert Game(record).moves == device.screen.practice.game.record.moves
    device.tap("dialog.back", "ending.report")
    report = PageDriver(site, device.picture["destination"])
    assert "not the publisher's" in report.text() and "estimate from practice games" in report.text(
        "chart.chances"
    )
    (stored,) = site.store.game_ids()
    assert PageDriver(site, f"/game?id={stored}").has("practice")
    assert site.store.catalogue.pieces() == Pieces()


def test_the_list_of_keys_is_that_of_a_practice_game(site, play):
    def listed(device):
        device.tap("bar.menu")
        return {node[2][0] for node in walk(device.nodes["keys"]) if node[0] == "kbd"}

    practice, table = listed(at_first_action(site)), listed(play(small_game())[0])
    assert (practice - table, table - practice) == ({"i"}, {"m", "y", "f"})


def test_another_game_asks_for_nothing_twice(site):
    form = PageDriver(site, "/practice")
    form.type("practice.name", "Ada")
    form.tap("practice.opponents.2", "practice.bot.random", "practice.start")
    again = PageDriver(site, "/practice")
    again.tap("practice.start")
    game = PageDriver(site, again.picture["destination"]).screen.practice.game
    assert (game.setup.names, game.opening.bot) == (("Ada", "Bot A", "Bot B"), "random")


def test_a_game_started_in_czech_has_czech_cards_and_leaves_no_default_name_behind(site):
    start = PageDriver(site, "/practice", language="cs")
    start.tap("practice.start")
    setup = PageDriver(site, start.screen.destination).screen.practice.game.setup
    assert (setup.names[0], setup.cards["mint"].name) == ("Hráč", "Mincovna")
    assert PageDriver(site, "/practice").nodes["practice.name"][1]["value"] == ""


def test_a_practice_game_is_deleted_only_once_that_is_confirmed(site):
    device, rows = seated(site), PracticeRows(site.store.database)
    device.tap("bar.menu", "menu.delete", "delete.cancel")
    assert len(rows.ids()) == 1
    device.tap("menu.delete", "delete.confirm")
    assert (rows.ids(), device.screen.destination) == ([], "/practice")


def test_a_page_whose_game_was_deleted_on_another_leaves_for_the_list(site):
    device = seated(site)
    PracticeRows(site.store.database).delete(device.screen.practice.game.id)
    with pytest.raises(CompanionError):
        device.screen.refresh()
    listing = PageDriver(site, device.screen.destination)
    assert (listing.has("practice.start"), "no such game" in listing.text("notice")) == (True, True)
