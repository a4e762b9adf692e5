"""What goes wrong at real tables. Trials 15 and 17 are in test_every_screen.py and the library's tests."""

import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from companion import Game, Library, Research
from companion.api.game import game_of
from dashboards.addresses import game_path
from dashboards.hosts.server.serving import SESSION_SECONDS
from tests.browser.device import PHONE
from tests.browser.wire import Wire
from tests.dashboards.small_game import END, adjust, do, small_game

CHART_LINES = """() => Object.entries([...Bokeh.documents[0].all_models].find(m => m.data?.move).data)
    .filter(([name]) => name != "move").map(([, line]) => [...line])"""


@pytest.fixture
def table(server, device):
    """Stores a record, and gives it with a laptop that has it open."""

    def opened(record):
        game = server.add(record)
        return game, device().open(server.url(game_path(game.id)))

    return opened


def moves(game):
    game.refresh()
    return game.moves


def chart_shows(device, lines):
    device.page.locator(".plot").evaluate("plot => plot.scrollIntoView({block: 'center'})")
    device.page.wait_for_function(
        f"lines => JSON.stringify(({CHART_LINES})()) == JSON.stringify(lines)", arg=lines
    )


def test_01_a_killed_server_keeps_every_move_and_its_pages_come_back(own_server, device):
    game = own_server.add(small_game(cubes=9))
    laptop = device().open(own_server.url(game_path(game.id)))
    laptop.tap("pad.research", "pad.research", "pad.research")
    with laptop.comes_back():
        own_server.kill()
        own_server.start()
    laptop.holds(0, "hand", 9)
    laptop.tap("pad.research")
    assert len(moves(game)) == 4


def test_02_reload_back_and_reopening_keep_the_game_and_the_seat(server, device):
    game = server.add(small_game(do("research", "Ada")))
    link = server.guest_url(game_path(game.id, game.label.play_key))
    phone = device(PHONE).open(link)
    phone.tap("seat.2", "pad.build")
    phone.page.go_back()
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.shows("turn", "Your turn")
    phone.page.reload()
    phone.wait_until_live().shows("turn", "Your turn")
    device(PHONE).open(phone.page.url).shows("turn", "Your turn")
    phone.open(link).shows("turn", "Your turn")


def test_03_a_device_that_slept_shows_what_it_missed_before_it_takes_a_tap(server, table, device):
    game, other = table(small_game(cubes=9))
    wire = Wire(server)
    sleeper = device(PHONE).open(wire.url(game_path(game.id, game.label.play_key, seat="keeper")))
    wire.cut()
    other.tap(*["pad.research"] * 5)
    sleeper.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    sleeper["pad.propaganda"].dispatch_event("click")
    wire.mend()
    sleeper.wait_until_live().holds(0, "hand", 11)
    sleeper.page.close()
    assert [type(move) for move in moves(game)] == [Research] * 5


def test_04_of_two_moves_against_one_position_one_lands_and_the_other_is_told_why(server, table, device):
    game, quick = table(small_game(cubes=3))
    wire = Wire(server)
    slow = device(PHONE).open(wire.url(game_path(game.id, game.label.play_key, seat="keeper")))
    wire.cut()
    slow["pad.attack"].dispatch_event("click")
    quick.tap("pad.research")
    wire.mend()
    slow.shows("notice", "Someone else moved first")
    slow.shows("turn", "Ben's turn")
    assert [type(move) for move in moves(game)] == [Research]


@pytest.mark.parametrize("seconds", [5, SESSION_SECONDS + 8])
def test_05_a_cut_connection_shows_a_banner_and_recovers_unaided(server, device, seconds):
    game, wire = server.add(small_game(cubes=3)), Wire(server)
    phone = device(PHONE).open(wire.url(game_path(game.id, game.label.play_key, seat="1")))
    wire.cut(server_notices=seconds > SESSION_SECONDS)
    mended_at = time.monotonic() + seconds
    expect(phone.page.locator(".connection")).to_be_visible()
    phone["pad.propaganda"].dispatch_event("click")
    phone.page.wait_for_timeout(max(0, mended_at - time.monotonic()) * 1000)
    wire.mend()
    phone.wait_until_live().tap("pad.research")
    expect(phone.page.locator(".connection")).to_have_count(0)
    assert [type(move) for move in moves(game)] == [Research]


@pytest.mark.parametrize("second_tap", ["at once", "as the next turn shows"])
def test_06_a_double_tap_is_one_move(table, second_tap):
    game, laptop = table(small_game(cubes=3))
    # With the page's clock stopped, the second tap is a fast one however slow this machine is.
    laptop.page.evaluate("later = setTimeout, setTimeout = (run, ms) => ms >= 100 ? 0 : later(run, ms), null")
    box = laptop["pad.research"].bounding_box()
    laptop.page.mouse.click(box["x"] + 20, box["y"] + 20)
    if second_tap != "at once":
        laptop.shows("turn", "Ben's turn")
    laptop.page.mouse.click(box["x"] + 20, box["y"] + 20)
    laptop.page.keyboard.press("r")
    laptop.shows("turn", "Ben's turn")
    laptop.page.locator("[data-resting]").evaluate_all("all => all.forEach(el => delete el.dataset.resting)")
    laptop.tap("bar.menu")  # answered only after whatever was sent before it
    assert [move.player for move in moves(game)] == ["Ada"]


def test_06_a_double_tap_that_opens_a_dialog_chooses_nothing_in_it(server, device):
    game = server.add(small_game(cubes=3))
    phone = device(PHONE).open(server.url(game_path(game.id)))
    phone.tap("pad.trade")
    phone["trade.food.ships"].hover()
    phone.page.mouse.down(click_count=2)
    phone.page.mouse.up(click_count=2)
    phone.tap("dialog.back")
    assert moves(game) == ()


def test_07_a_change_by_any_route_is_undone_exactly_by_any_other(server, table):
    game, laptop = table(small_game(cubes=3))
    with Library(server.home) as library:
        notebook = library.open(game.id)
        before = notebook.now
        changes = [
            lambda: laptop.tap("pad.attack"),
            lambda: laptop.press("b", "o", "Enter", "1"),
            lambda: notebook.play(Research("Ada")),
        ]
        undos = [lambda: laptop.press("Control+z"), notebook.undo, lambda: laptop.tap("bar.undo")]
        for number, (change, undo) in enumerate(zip(changes, undos, strict=True)):
            change()
            laptop.sees_revision(2 * number + 1)
            assert notebook.now != before
            undo()
            laptop.sees_revision(2 * number + 2)
            assert notebook.now == before


def test_08_undo_and_redo_cross_every_rounds_end_and_a_finished_game_can_be_corrected(table):
    both = (do("research", "Ada"), do("research", "Ben"))
    _, laptop = table(small_game(*both, END, *reversed(both), END, rounds=2))
    seen = [laptop.page.locator(".boards").inner_text()]
    for _ in range(6):
        laptop.tap("bar.undo")
        seen.append(laptop.page.locator(".boards").inner_text())
    for earlier in reversed(seen[:-1]):
        laptop.tap("bar.redo")
        assert laptop.page.locator(".boards").inner_text() == earlier
    laptop.shows("result.headline", "Ada and Ben share the win")
    laptop.tap("board.1.vp", "track.2")
    laptop.shows("result.headline", "Ben wins on points")


def test_09_a_refused_payment_changes_nothing_and_leaves_no_button_dead(table):
    game, laptop = table(small_game(cubes=3))
    laptop.tap("pad.build", "card.spire", "place.1")
    laptop.shows("refused.0", "Ada needs 9 tools but has 2 tools.")
    laptop.tap("refused.back", "dialog.back")
    assert moves(game) == ()
    laptop.tap("card.farm", "place.1")
    laptop.holds(0, "tools", 1)


def test_10_minus_three_and_zero_are_entered_without_a_minus_key_and_show_everywhere(server, device):
    game = server.add(small_game(do("research", "Ada"), do("research", "Ben"), starting_loyalty=0, rounds=1))
    phone = device(PHONE).open(server.url(game_path(game.id)))
    phone.tap("pad.match", "match.0.loyalty.less", "match.save", "pad.end-round")
    phone.tap("count.0", "count.points.less", "count.points.less", "count.save")
    expect(phone["result.0.total"]).to_have_text("-3")
    expect(phone["result.1.total"]).to_have_text("0")
    chart_shows(phone, [[0, 0, 0, -1, -1, -3], [0] * 6])
    exported = Game.load(phone.download("download"))
    assert [player.total for player in exported.standings().players] == [0, -3]


def test_11_a_tie_names_the_winner_and_the_deciding_rule(table):
    _, laptop = table(small_game(adjust("Ben", food=1), do("end_round", force=True), rounds=1))
    laptop.shows("result.headline", "Ben wins on resources")
    laptop.shows("ladder.loyalty", "Ada and Ben are level on 10.")
    laptop.shows("ladder.resources", "Resources: Ben is ahead, 8 to 7.")


def test_12_one_name_in_three_spellings_is_refused_and_a_rename_keeps_the_history(own_server, device):
    game = own_server.add(small_game(do("attack", "Ann", target="Ben"), names=("Ann", "Ben")))
    laptop = device().open(own_server.url("/new"))
    laptop.tap("seat.add")
    for seat, name in enumerate(["Ann", " Ann ", "ann"]):
        laptop.type(f"seat.{seat}.name", name)
    laptop.tap("start")
    laptop.shows("seat.1.problem", "the same name")
    laptop.shows("seat.2.problem", "the same name")
    assert own_server.store.game_ids() == [game.id]
    laptop.follow("bar.home").tap("home.players")
    laptop.tap(laptop.key_of("player.", "Ann"))
    laptop.type("rename", "Anna")
    laptop.tap("rename.save", "dialog.back")
    laptop.follow(f"game.{game.id}").shows("log.1", "Anna attacks Ben")


@pytest.mark.parametrize(
    "names",
    [
        ("“Žofie’s”", "李明", "🚀 <b>x</b>", "**x** {0}"),
        ("$$x^2$$", "=1+1", "<img src=x>", "&amp; </script>"),
    ],
)
def test_13_odd_names_stay_the_same_text_everywhere(server, table, names):
    record = small_game(
        do("attack", names[0], target=names[1]), do("end_round", force=True), names=names, rounds=1
    )
    game, laptop = table(record)
    laptop.shows("log.1", f"{names[0]} attacks {names[1]}")
    laptop.shows("result.headline", f"{names[0]} wins on points")
    expect(laptop.page.locator(".legend bdi")).to_have_text(list(names))
    expect(laptop.page.locator(".who .player")).to_have_text(list(names))
    assert tuple(Game.load(laptop.download("download")).now.players) == names
    laptop.open(server.url(game_path(game.id, view="screen")))
    expect(laptop.page.locator(".players .player")).to_have_text(list(names))
    laptop.open(server.url())
    expect(laptop[f"game.{game.id}"].locator(".player")).to_have_text(list(names))
    laptop.page.set_content(game_of(game)._repr_html_())
    expect(laptop.page.locator("td:first-child")).to_have_text(list(names))


def test_14_a_wrong_clock_changes_neither_the_order_nor_the_times(server, table, device):
    game, laptop = table(small_game(cubes=3))
    traveller = device(PHONE, timezone_id="Pacific/Kiritimati")
    traveller.page.clock.set_fixed_time(datetime(1999, 1, 1, tzinfo=UTC))
    traveller.open(server.guest_url(game_path(game.id, game.label.play_key, seat="2")))
    began = datetime.now(UTC).replace(microsecond=0)
    laptop.tap("pad.research")
    traveller.sees_revision(1).tap("pad.propaganda")
    first, second = (datetime.fromisoformat(move.at) for move in moves(game))
    assert began <= first <= second <= datetime.now(UTC)
    assert second.utcoffset() == datetime.now().astimezone().utcoffset()


def test_16_looking_back_and_what_ifs_leave_the_game_alone_and_a_half_entered_move_survives(
    server, table, device
):
    game, laptop = table(small_game(do("research", "Ada"), cubes=4))
    phone = device(PHONE).open(server.guest_url(game_path(game.id, game.label.play_key, seat="1")))
    phone.tap("log.1", "past.what-if", "pad.attack")
    laptop.tap("pad.research")
    chart_shows(phone, [[10, 10, 9], [10, 10, 12]])
    chart_shows(laptop, [[10, 10, 10], [10, 10, 10]])
    phone.tap("trial.leave", "pad.build", "piece.vp.3")
    phone.type("piece.name", "Half")
    laptop.tap("board.1.food", "track.0")
    phone.sees_revision(2)
    phone.answered(lambda: phone.page.keyboard.type("!"))
    phone.tap("place.1")
    laptop.shows("log.4", "Ada builds Half! in system 1")
    chart_shows(phone, [[10, 10, 10, 10, 13], [10] * 5])


def test_a_phone_that_came_by_the_seat_picker_draws_the_chart(server, device):
    game = server.add(small_game(do("attack", "Ada", target="Ben")))
    phone = device(PHONE).open(server.guest_url(game_path(game.id, game.label.play_key)))
    phone.tap("seat.2")
    expect(phone.page).to_have_title("Your turn · Orion Companion")
    chart_shows(phone, [[10, 12], [10, 9]])
    phone.page.wait_for_function(
        "canvas => canvas.clientWidth > 300", arg=phone.page.locator(".plot canvas").first.element_handle()
    )
