"""A dialog reaches only the session that it was opened on, and one thing done is one entry."""

import pytest

from companion.api.game import game_of
from companion.library.store import Store
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card
from companion.rules.moves import is_forced, verb_of
from companion.rules.setup import Pieces
from dashboards.addresses import game_path
from dashboards.ui.painter import BACK
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import END, build, do, small_game
from tests.samples import pieces_of
from tests.scorekeeper import enter_abilities

LAB = {"lab": {"name": "Lab", "undescribed": True}}
OPENING = (build("Ada", "lab"), do("research", "Ben"), do("research", "Ada"), do("research", "Ben"))


def verbs(game):
    return [verb_of(move) for move in game.moves]


def box(site):
    return site.store.catalogue.pieces().cards


@pytest.fixture
def lab(site, play):
    record = small_game(*OPENING, cubes=4, cards=LAB)
    site.store.catalogue.remember(pieces_of(record))
    return play(record)


def describe_the_lab_in_place_of_move_3(host):
    host.tap(
        "log.3", "past.change", "pad.activate", "activate.show.1", "shown.editor", "activation.gain.add.vp"
    )
    host.tap("describe.save")


def test_a_card_described_while_changing_a_move_lands_with_the_change_and_is_undone_with_it(site, lab):
    host, game = lab
    before = game.record, box(site)
    describe_the_lab_in_place_of_move_3(host)
    assert ((game.record, box(site)), host.has("trial")) == (before, True)
    host.tap("activate.1", "amend.confirm")
    assert (verbs(game), game.revision) == (["build", "research", "redefine", "activate", "research"], 1)
    assert (game.position.boards[0].holds.vp, box(site)["lab"].activation.gain.vp) == (1, 1)
    host.tap("bar.undo")
    assert (game.record, box(site)) == before


def test_a_known_card_edited_on_the_way_to_building_it_replaces_the_old_move(site, lab):
    host, game = lab
    host.tap("log.3", "past.change", "pad.build", "card.farm", "build.describe", "piece.vp.more")
    host.tap("describe.save", "place.2", "amend.confirm")
    assert verbs(game) == ["build", "research", "redefine", "build", "research"]
    assert (game_of(game).now.players["Ada"].card_vp, box(site)["farm"].vp) == (1, 1)


def test_a_change_that_is_given_up_teaches_the_box_nothing(site, lab):
    host, game = lab
    describe_the_lab_in_place_of_move_3(host)
    host.tap("activate.1", "amend.cancel")
    assert (game.revision, box(site)["lab"].activation, host.has("past.move")) == (0, None, True)


def test_closing_a_changes_preview_stays_in_the_change(lab):
    host, game = lab
    host.tap("log.3", "past.change", "pad.propaganda", "dialog.back", "pad.attack", "amend.confirm")
    assert verbs(game) == ["build", "research", "attack", "research"]


def test_undo_within_a_change_takes_back_only_what_was_described_in_it(site, lab):
    host, game = lab
    describe_the_lab_in_place_of_move_3(host)
    host.tap("dialog.back", "bar.undo", "bar.undo", "pad.propaganda", "amend.confirm")
    assert (verbs(game), box(site)["lab"].activation) == (
        ["build", "research", "propaganda", "research"],
        None,
    )


def test_matching_the_cardboard_as_an_inserted_move_shows_the_preview(lab):
    host, game = lab
    host.tap("log.1", "past.insert", "pad.match", "match.0.vp.more", "match.save")
    assert "Total 10 → 11" in host.text("amend.outcome")
    host.tap("amend.confirm")
    assert (verbs(game)[:2], host.has("trial"), host.has("past.move")) == (["build", "set"], False, False)


def test_a_change_whose_move_was_undone_meanwhile_says_so(site, lab):
    host, game = lab
    host.tap("log.4", "past.change")
    PageDriver(site, game_path(game.id)).tap("bar.undo", "pad.propaganda")
    host.look().tap("pad.attack")
    assert ("Start this correction again" in host.text("notice"), verbs(game)[-1]) == (True, "propaganda")


def test_a_tap_made_in_a_what_if_never_lands_in_the_game_that_is_shown_by_then(lab):
    host, game = lab
    host.tap("bar.menu", "menu.what-if")
    seen = host.picture["view_version"]
    for key in ("trial.leave", "pad.research"):
        host.painter.receive(seen, key)
        host.look()
    assert (game.revision, host.has("trial")) == (0, False)


def test_a_reload_comes_back_to_the_what_if_with_its_moves(lab):
    host, game = lab
    host.tap("log.2", "past.what-if", "pad.attack")
    host.reload()
    assert ("what-if from move 2" in host.text("trial"), host.text("latest")) == (True, "Ada attacks Ben")
    host.tap("bar.undo")
    assert (game.revision, host.text("board.0.vp")) == (0, "VP 0")


def test_a_reload_comes_back_to_a_change_and_to_what_was_described_in_it(lab):
    host, game = lab
    describe_the_lab_in_place_of_move_3(host)
    host.reload().tap(
        "pad.activate", "activate.show.1", "shown.editor", "describe.save", "activate.1", "amend.confirm"
    )
    assert (verbs(game)[2:4], game.position.boards[0].holds.vp) == (["redefine", "activate"], 1)


def test_a_what_if_that_cannot_come_back_says_that_this_is_the_real_game(site, lab):
    host, game = lab
    host.tap("bar.menu", "menu.what-if", "pad.attack")
    PageDriver(site, game_path(game.id)).tap("bar.undo")
    assert ("This is the real game" in host.reload().text("notice"), host.has("trial")) == (True, False)


def test_opening_the_game_anew_shows_the_real_one_and_back_leaves_the_past(lab):
    host, _ = lab
    host.tap("bar.menu", "menu.what-if")
    assert not host.visit(host.address).has("trial")
    host.tap("log.2")
    host.send(BACK)
    assert (host.has("past.move"), host.picture["depth"]) == (False, 0)


@pytest.mark.parametrize("ability", ["on_build", "activation", "start_of_round"])
def test_a_card_corrected_to_target_an_opponent_asks_which(play, ability):
    effect, others = {"gain": {"vp": 1}}, (do("research", "Ben"), do("research", "Cleo"))
    used = {"activation": [*others, do("activate", "Ada", source=1)]}.get(ability, [])
    if ability == "start_of_round":
        used = [do("end_round", force=True), do("resolve", "Ada", source=1)]
    cards = {"gun": {"name": "Gun", ability: effect}}
    host, game = play(
        small_game(build("Ada", "gun"), *used, names=("Ada", "Ben", "Cleo"), cubes=3, cards=cards)
    )
    host.tap("board.0.system.1", "piece.0", f"{ability}.add.target", f"{ability}.target.add.loyalty")
    host.type(f"{ability}.target.loyalty", -2)
    host.tap("describe.from-start")
    assert "Which opponent" in host.text("amend.obstacle")
    host.tap("amend.way.1", "amend.confirm")
    assert [board.holds.loyalty for board in game.position.boards] == [10, 10, 8]


def test_with_one_opponent_the_target_needs_no_asking(play):
    host, game = play(small_game(build("Ada", "post")))
    host.tap("board.0.system.1", "piece.0")
    enter_abilities(host, {"on_build": {"target": {"loyalty": -2}}})
    host.tap("describe.from-start", "amend.confirm")
    assert (game.moves[0].target, game.position.boards[1].holds.loyalty) == ("Ben", 8)


@pytest.mark.parametrize("saving", [["describe.save"], ["describe.from-start", "amend.confirm"]])
@pytest.mark.parametrize(("second_card", "counted", "left"), [("post", 4, 0), ("urn", 6, 2)])
def test_a_card_counted_by_hand_and_then_described_counts_once(play, saving, second_card, counted, left):
    cards = {name: {"name": name, "counted_by_hand": True} for name in ("idol", "urn")}
    builds = (
        build("Ada", "idol"),
        do("research", "Ben"),
        build("Ada", second_card, 2),
        do("research", "Ben"),
    )
    host, game = play(
        small_game(*builds, END, do("card_points", "Ada", vp=counted), cards=cards, rounds=1, cubes=2)
    )
    host.tap("board.0.system.1", "piece.0")
    enter_abilities(host, {"end_of_game": [{"vp": 4}]})
    host.tap(*saving)
    assert (game.steps[-1].totals[0], game.position.boards[0].card_points) == (10 + counted, left)
    assert game.revision == 1


@pytest.mark.parametrize(
    "saving", [["describe.save", "dialog.back"], ["describe.from-start", "amend.confirm"]]
)
def test_undoing_a_cards_correction_gives_the_box_its_old_values_even_after_a_restart(
    site, lab, tmp_path, saving
):
    host, game = lab
    host.tap("board.0.system.1", "piece.0", "piece.vp.more", *saving)
    restarted = Store(tmp_path)
    notebook, points = game_of(restarted.open(game.id)), [box(site)["lab"].vp]
    for step in (notebook.undo, notebook.redo, notebook.undo):
        step()
        points.append(box(site)["lab"].vp)
    restarted.database.close()
    assert points == [1, 0, 1, 0]


def test_an_undo_leaves_what_the_box_page_has_said_since(site, lab):
    host, _ = lab
    host.tap(
        "board.0.system.1", "piece.0", "piece.vp.more", "piece.colour.red", "describe.save", "dialog.back"
    )
    PageDriver(site, "/box").tap("entry.id.lab", "piece.vp.more", "entry.save")
    host.tap("bar.undo")
    assert (box(site)["lab"].vp, box(site)["lab"].colour) == (2, None)


def test_a_new_card_entered_wrongly_undone_and_entered_again_is_in_the_box_once(site, play):
    host, _ = play(small_game())
    host.tap("pad.build", "piece.colour.red", "piece.vp.1", "place.1", "bar.undo")
    host.tap("pad.build", "piece.colour.red", "piece.vp.2", "place.1")
    assert [(card.name, card.vp) for card in box(site).values()] == [("", 2)]


def test_an_undo_takes_a_new_advisor_and_a_new_reward_out_of_the_box_too(site, play):
    host, _ = play(small_game())
    host.tap("pad.hire", "hire.new", "piece.vp.1", "hire.save")
    host.tap("pad.transform", "transform.other", "reward.vp.1", "reward.save")
    catalogue = site.store.catalogue
    assert (len(catalogue.pieces().advisors), catalogue.rewards()) == (1, [Amounts(vp=1)])
    host.tap("bar.undo", "bar.undo")
    assert (catalogue.pieces(), catalogue.rewards()) == (Pieces(), [])


def test_a_refused_transform_teaches_the_box_no_reward(site, play):
    host, _ = play(small_game(starting_hand=0))
    host.tap("pad.transform", "transform.other", "reward.vp.1", "reward.save")
    assert (host.has("refused.0"), site.store.catalogue.rewards()) == (True, [])


def test_an_income_corrected_after_the_activation_was_described_is_one_card_with_both(site, play):
    record = small_game(build("Ada", "lab"), do("research", "Ben"), END, cards=LAB)
    site.store.catalogue.remember(pieces_of(record))
    host, game = play(record)
    host.tap("board.0.system.1", "piece.0", "ability.activation", "activation.gain.add.vp", "describe.save")
    host.tap("dialog.back", "briefing.fix", "income.card.lab", "piece.income.add.ships", "describe.save")
    board = game.position.boards[0]
    for card in (game.setup.cards[board.built[0]], box(site)["lab"]):
        assert (card.activation.gain.vp, card.income) == (1, Amounts(ships=1))
    host.tap("pad.build")
    assert (board.holds.ships, len([key for key in host.nodes if key.startswith("card.lab")])) == (3, 1)


def test_deleting_a_description_from_the_past_leaves_one_version_of_the_card(lab):
    host, game = lab
    for _ in range(2):
        host.tap("board.0.system.1", "piece.0", "piece.vp.more", "describe.save", "dialog.back")
    host.tap("log.5", "past.delete", "amend.confirm", "pad.build")
    assert (game.steps[-1].totals[0], len([key for key in host.nodes if key.startswith("card.lab")])) == (
        12,
        1,
    )


def test_an_editor_left_open_while_a_description_is_rolled_back_edits_the_card_in_play(site, lab):
    host, game = lab
    host.tap("board.0.system.1", "piece.0", "piece.vp.more", "describe.save", "piece.0", "piece.colour.red")
    PageDriver(site, game_path(game.id)).tap("log.4", "past.roll_back", "amend.confirm")
    host.look().tap("describe.save")
    card = game.setup.cards[game.position.boards[0].built[0]]
    assert (card.colour, card.vp) == ("red", 0)


def test_a_move_forced_only_because_a_board_was_blank_is_no_longer_marked(site):
    site.store.catalogue.remember(Pieces(cards={"farm": Card("Farm", cost=Amounts(food=1))}))
    host = PageDriver(site, "/new")
    host.tap("tracking.moves")
    host.type("seat.0.name", "Ada")
    host.type("seat.1.name", "Ben")
    host.tap("start", "board.later")
    game = site.store.open(site.store.game_ids()[0])
    ada = PageDriver(site, game_path(game.id, game.label.play_key, seat="1"), host=False)
    ada.tap("pad.build", "card.farm", "place.1", "refused.force", "pad.research", "refused.force")
    ada.tap("enter-board.0", "piece.start.food.3", "describe.save")
    assert ([is_forced(move) for move in game.moves], game.position.boards[0].holds.food) == (
        [False, True],
        2,
    )


def test_undoing_anothers_move_names_it_and_does_nothing_once_its_player_has(site, play):
    _, game = play(small_game(do("research", "Ada"), do("research", "Ben"), cubes=3))
    ada, ben = (
        PageDriver(site, game_path(game.id, game.label.play_key, seat=seat), host=False) for seat in "12"
    )
    ada.tap("pad.attack")
    ben.look().tap("bar.undo")
    assert ben.text("undo.what") == "Ada attacks Ben"
    ada.tap("bar.undo")
    ben.tap("undo.as-keeper")
    assert (verbs(game), ben.dialog) == (["research", "research"], None)
    ada.tap("bar.redo")
    ben.look().tap("bar.undo")
    ada.tap("bar.undo")
    assert (ben.look().dialog, "nothing was done" in ben.text("notice")) == (None, True)


def test_the_big_screen_says_what_happened_after_an_undo_and_once_the_game_is_abandoned(site, play):
    host, game = play(small_game(do("research", "Ada"), cubes=3))
    screen = PageDriver(site, game_path(game.id, game.label.watch_key, view="screen"), host=False)
    host.tap("pad.attack", "bar.undo")
    assert screen.look().text("latest") == "Undone: Ben attacks Ada"
    host.tap("bar.menu", "menu.abandon")
    assert (screen.look().text("turn"), host.text("turn")) == ("The game was abandoned",) * 2


def test_a_phones_big_screen_link_only_watches(site, play):
    _, game = play(small_game())
    phone = PageDriver(site, game_path(game.id, game.label.play_key, seat="1"), host=False)
    phone.tap("bar.menu")
    assert phone.nodes["menu.screen"][1]["href"] == game_path(game.id, game.label.watch_key, view="screen")


def test_renewing_the_links_asks_first_and_renews_only_those_that_it_asked_about(site, play):
    host, game = play(small_game())
    other, first = PageDriver(site, game_path(game.id)), game.label
    for tab in (host, other):
        tab.tap("bar.menu", "menu.invite", "invite.renew")
    assert (game.label, "Ada and Ben" in host.text()) == (first, True)
    host.tap("renew.confirm")
    second = game.label
    other.tap("renew.confirm")
    assert first != second == game.label
