import base64
import json

import pytest

from companion.rules.values import CIVILIZATION_NAMES, PRESETS
from dashboards.ui.screen import Preferences
from tests.dashboards.page_driver import PageDriver, walk
from tests.dashboards.small_game import END, do, small_game
from tests.samples import sample


def named(site):
    form = PageDriver(site, "/new")
    form.tap("tracking.moves")
    form.type("seat.0.name", "Ada")
    form.type("seat.1.name", "Ben")
    return form


def latest(site):
    return site.store.open(site.store.game_ids()[0])


def upload(site, data):
    home = PageDriver(site, "/")
    home.send("home.open", {"name": "friday.json", "base64": base64.b64encode(data).decode()})
    return home


def test_a_board_is_asked_for_once_with_its_sectors_prefilled(site):
    form = named(site)
    form.tap("start")
    assert [form.nodes[f"sector.{name}.actions"][1]["value"] for name in ("low", "medium", "high")] == [
        "3",
        "4",
        "5",
    ]
    assert form.nodes["sector.high.gain.loyalty"][1]["value"] == "0"
    form.tap("piece.start.food.4", "board.save")
    assert latest(site).position.boards[1].holds.food == 4

    second_evening = PageDriver(site, "/new")
    second_evening.tap("recent.0", "recent.0", "start")
    assert (len(site.store.game_ids()), latest(site).setup.names) == (2, ("Ada", "Ben"))


def test_presets_and_house_rules_are_stored_with_the_game(site):
    form = named(site)
    form.tap(
        "preset.rulebook",
        "rule.uncapped",
        "rule.rounds.less",
        "rule.trade.cycle",
        "start",
        "piece.start.food.1",
        "board.save",
    )
    rules = latest(site).setup.rules
    assert (rules.loyalty_max, rules.rounds, rules.trade) == (None, 7, "cycle")
    assert rules.hire_discards == PRESETS["rulebook"].hire_discards == 3


def test_taking_a_colour_swaps_it_with_whoever_had_it(site):
    form = named(site)
    form.tap("seat.0.colour.red", "start", "piece.start.food.1", "board.save")
    assert [player.colour for player in latest(site).setup.players] == ["red", "blue"]


def test_drawn_civilizations_differ_and_anyone_can_be_drawn_first(site):
    form, firsts = named(site), set()
    for _ in range(40):
        form.tap("draw.civilizations", "draw.first")
        drawn = {form.nodes[f"seat.{seat}.civilization"][1]["value"] for seat in (0, 1)}
        assert len(drawn) == 2
        assert drawn <= set(CIVILIZATION_NAMES)
        firsts.add(form.text("notice"))
    assert firsts == {"Ada is the first player.", "Ben is the first player."}


def test_a_missing_name_stops_the_start(site):
    form = PageDriver(site, "/new")
    form.type("seat.0.name", "Ada")
    form.tap("start")
    assert (form.text("notice"), site.store.game_ids()) == ("Player 2: Enter a name.", [])


def test_a_second_tap_on_start_makes_no_second_game(site):
    form = named(site)
    form.tap("start", "piece.start.food.1", "board.save")
    form.send("start")
    assert len(site.store.game_ids()) == 1


def test_the_link_shown_before_set_up_opens_the_game_that_follows(site):
    invitation = site.invitation
    named(site).tap("start", "piece.start.food.1", "board.save")
    assert (latest(site).id, latest(site).label.play_key) == (invitation.game_id, invitation.play_key)
    assert site.invitation != invitation


def test_an_opened_record_is_stored_once(site):
    data = json.dumps(sample("evening")).encode("utf-16")
    assert upload(site, data).picture["destination"] == upload(site, data).picture["destination"]
    assert "Běla wins on loyalty" in PageDriver(site, "/").text(f"game.{latest(site).id}")


def test_a_bad_record_names_the_file_the_place_and_the_cause_and_stores_nothing(site):
    home = upload(site, json.dumps(small_game(do("research", "Ben"))).encode())
    assert home.text("notice") == "friday.json: move 1: It is Ada's turn, not Ben's. (turn.not_yours)"
    assert "friday.json: This is not valid JSON at line 1" in upload(site, b"{oops").text("notice")
    assert site.store.game_ids() == []


def test_one_damaged_game_leaves_the_others_on_the_home_page(site, play):
    good, bad = play(small_game())[1].id, play(small_game())[1].id
    site.store.database.run("UPDATE games SET revision = 5 WHERE id = ?", bad)
    home = PageDriver(site, "/")
    assert (home.has(f"game.{good}"), "is damaged" in home.text()) == (True, True)


def test_the_example_is_labelled_as_made_up_and_stores_nothing(site):
    example = PageDriver(site, "/example")
    example.tap("past.end")
    assert "not the publisher's" in example.text("practice")
    assert (example.text("result.headline"), site.store.game_ids()) == ("Běla wins on loyalty", [])


def test_the_language_is_the_devices_choice_or_else_its_browsers():
    assert Preferences.of_browser({}, "sk-SK,cs-CZ;q=0.8,en;q=0.5").language == "cs"
    assert Preferences.of_browser({"orion-language": "en-box"}, "cs").language == "en-box"
    assert Preferences.of_browser({"orion-language": "../x", "orion-theme": "x"}, "xx") == Preferences(
        "en", "dark"
    )


def test_the_home_page_has_one_first_step_and_groups_the_rest(site):
    home = PageDriver(site, "/")
    links = {
        group: [node[1]["href"] for node in walk(home.nodes[f"home.group.{group}"]) if node[0] == "a"]
        for group in ("learn", "keep")
    }
    assert links == {
        "learn": ["/learn", "/practice", "/example"],
        "keep": ["/history", "/box", "/pad"],
    }
    assert [key for key, node in home.nodes.items() if "primary" in node[1].get("class", "")] == ["home.new"]


def test_the_humans_go_by_their_czech_name_but_are_stored_under_one(site):
    form = PageDriver(site, "/new", language="cs")
    form.type("seat.0.name", "Ada")
    form.type("seat.1.name", "Ben")
    form.tap("tracking.moves", "start")
    texts = [form.text()]
    form.tap("piece.start.food.1", "board.save")
    table, box = (
        PageDriver(site, form.picture["destination"], language="cs"),
        PageDriver(site, "/box", language="cs"),
    )
    table.tap("invite.done", "board.0.pieces", "piece.0")
    box.tap(next(key for key in box.nodes if key.endswith(".civilization")))
    texts += [table.text(), box.text(), PageDriver(site, "/pad", language="cs").text()]
    assert [("Lidé" in text, "Human" in text) for text in texts] == [(True, False)] * 4
    assert [board.name for board in latest(site).setup.civilizations.values()] == ["Human"]


@pytest.mark.parametrize("from_the_end_screen", [True, False])
def test_the_last_games_players_colours_and_rules_are_one_tap_away(site, play, from_the_end_screen):
    moves = (do("research", "Dan"), do("research", "Ada"), END)
    record = small_game(*moves, names=("Dan", "Ada"), rounds=1)
    record["players"][0]["colour"] = "yellow"
    host, first = play(record)
    set_up = PageDriver(site, host.nodes["ending.again"][1]["href"] if from_the_end_screen else "/new")
    if not from_the_end_screen:
        set_up.tap("as-last-time")
    set_up.tap("tracking.moves", "start", "board.later")
    second = site.store.open(site.store.game_ids()[0]).setup
    assert second.id != first.setup.id
    assert [(each.name, each.colour) for each in second.players] == [("Dan", "yellow"), ("Ada", "red")]
    assert second.rules == first.setup.rules
