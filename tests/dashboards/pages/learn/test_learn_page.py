"""The Learn page, by taps."""

import pytest

from companion.lessons.course import course
from companion.lessons.pages import Exercise, Explore, Guided, Quiz
from companion.rules.moves import Activate, Attack, Build, EndRound, Hire, Resolve, Trade, Transform, verb_of
from dashboards.pages.learn.learner import PROGRESS_COOKIE
from dashboards.pages.table.dialogs.actions import move_key
from tests.dashboards.page_driver import PageDriver, walk
from tests.dashboards.practising import follow_the_hints, idle_tap


def taps_for(device, move):
    table, pad = device.screen.activity.table, f"pad.{verb_of(move)}"
    match move:
        case Build():
            return pad, move_key(f"build.{move.card}", table, move.system, move.target, move.choice)
        case Transform():
            return pad, f"transform.{move.card}"
        case Activate():
            return pad, move_key("activate", table, move.source, move.target, move.choice)
        case Attack() if len(table.position.boards) > 2:
            return pad, f"attack.{table.position.seat_of(move.target)}"
        case Trade():
            return pad, f"trade.{move.give}.{move.take}"
        case Hire():
            return pad, f"hire.{move.advisor}"
        case Resolve():
            return (move_key("resolve.0", table, move.source, move.target, move.choice),)
    return ("pad.end-round" if isinstance(move, EndRound) else pad,)


def work_through(device, page):
    if isinstance(page, Explore):
        for dial in page.dials:
            key = f"dial.{device.screen.activity.table.position.seat_of(dial.player)}.{dial.of}"
            device.type(key, dial.least)
            lowest = device.text("readout")
            device.type(key, dial.most)
            yield lowest != device.text("readout")
    if isinstance(page, Quiz):
        for number in range(len(page.options)):
            if not device.has("verdict.yes"):
                device.tap("task.hint", f"option.{number}")
    if isinstance(page, Exercise):
        device.tap("task.hint")
        for move in page.solution:
            device.tap(*taps_for(device, move))
    if isinstance(page, Guided):
        assert device.has("tip")
        follow_the_hints(device)


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_whole_course_can_be_solved_by_taps(site, language):
    device = PageDriver(site, "/learn", language=language)
    for number, lesson in course().items():
        device.tap(f"lesson.{number}")
        for page in lesson.pages:
            dials_matter = list(work_through(device, page))
            assert not dials_matter or any(dials_matter), page.id
            assert device.has("verdict.yes") != isinstance(page, Explore), page.id
            assert device.screen.words("practice.label") in device.text() and "{" not in device.text()
            device.tap("learn.next")
    assert device.has("learn.finished")


def test_a_refusal_is_explained_beside_the_goal_with_no_way_round_it(site):
    device = PageDriver(site, "/learn?page=arm")
    device.tap("pad.attack")
    assert "Ada has 3 ships and Ben has 5 ships" in device.text("verdict.no")
    buttons = {key.partition(".")[0] for key, node in device.nodes.items() if node[0] == "button"}
    assert (device.screen.dialogs, buttons) == ([], {"bar", "board", "learn", "pad", "task"})
    assert device.nodes["board.0.ships"][0] == "div" and not device.has("pad.match")
    device.tap("board.0.system.1")
    assert "Scout Hangar" in device.text() and not device.has("piece.0")


@pytest.mark.parametrize(
    ("page", "taps", "said"),
    [
        ("first-build", ["pad.research"], "Ada's total: 10. The goal needs at least 11"),
        ("covering", ["pad.build", "build.dew-collectors.2"], "Night School is covered"),
        ("covering", ["pad.research"], "Dew Collectors isn't built"),
        (
            "two-fronts",
            ["pad.attack", "attack.1", "pad.research"],
            "Cyril's loyalty: 10. The goal allows at most 9",
        ),
        ("collapse", ["pad.attack", "pad.end-round"], "The game ended because"),
        ("twenty", ["pad.propaganda", "pad.end-round"], "The game didn't end"),
        ("tie", ["pad.attack", "pad.end-round"], "Ben wins on loyalty. Loyalty: Ben is ahead, 6 to 5"),
    ],
)
def test_a_legal_try_that_fails_says_how_it_falls_short(site, page, taps, said):
    device = PageDriver(site, f"/learn?page={page}")
    before = device.text()
    device.tap(*taps)
    assert said in device.text("verdict.no")
    device.tap("task.reset")
    assert device.text() == before


def test_the_order_of_start_effects_is_the_learners_to_find(site):
    device = PageDriver(site, "/learn?page=effects")
    assert not device.has("pad.resolve-all")
    device.tap("resolve.0.1")
    assert "Ada needs 2 loyalty but has 1" in device.text("verdict.no")


def test_a_quiz_gives_the_reason_for_a_wrong_pick_and_then_for_all(site):
    device = PageDriver(site, "/learn?page=which-attack")
    device.tap("option.0")
    assert "only once a round" in device.text("verdict.no")
    device.tap("option.2")
    assert "Ada has 4 ships and Cyril has 5 ships" in device.text("answers")


@pytest.mark.parametrize("page", ["arm", "which-attack"])
def test_looking_at_the_solution_does_not_count_as_solving(site, page):
    device = PageDriver(site, f"/learn?page={page}")
    device.tap("task.solution")
    assert "Solution:" in device.text("verdict.tip") and "Ada attacks" in device.text()
    assert device.picture["cookies"] == {}


def test_a_double_tap_is_one_move(site):
    device = PageDriver(site, "/learn?page=research")
    for _ in range(2):
        device.painter.receive(device.picture["view_version"], "pad.research")
    assert "1 move left" in device.look().text()


def test_dials_move_the_sector_the_waste_and_the_ladder(site):
    device = PageDriver(site, "/learn?page=round-start")
    found = []
    for food in (0, 1, 4, 999, "lots"):
        device.type("dial.0.food", food)
        found.append((device.text("readout.cubes").strip(), device.text("readout.waste")))
    assert found == [("3", "nothing"), ("4", "nothing"), ("5", "nothing"), ("5", "3 food"), ("5", "3 food")]
    device = PageDriver(site, "/learn?page=goal")
    device.type("dial.0.loyalty", -3)
    assert (device.text("readout.cards"), device.text("readout.total")) == ("5", "6")
    device = PageDriver(site, "/learn?page=ladder")
    device.type("dial.0.vp", 20)
    assert "Ben wins on resources" in device.text("readout")


def test_progress_comes_back_from_the_cookie_and_can_be_forgotten(site):
    device = PageDriver(site, "/learn?page=first-build")
    device.tap("pad.build", "build.dew-collectors.1")
    device.cookies[PROGRESS_COOKIE] += ".<no-such-page>"
    device.visit("/learn")
    assert "1 of 4 solved" in device.look().text("lesson.1")
    device.tap("learn.start")
    assert device.picture["address"] == "/learn?page=taking-turns"
    device.tap("learn.contents", "learn.forget", "forget.confirm")
    assert ("0 of 4" in device.text("lesson.1"), device.picture["cookies"]) == (True, {PROGRESS_COOKIE: ""})


def test_the_host_hands_out_a_link_on_which_a_guest_sees_only_lessons(site):
    host = PageDriver(site, "/learn")
    host.tap("learn.invite")
    guest = PageDriver(site, host.text("invite.link"), host=False)
    assert [node for node in walk(guest.picture["tree"]) if node[0] == "a"] == []
    assert host.has("bar.home") and not guest.has("learn.invite")
    guest.tap("lesson.2")
    assert guest.picture["address"] == f"/learn?key={site.learn_key}&page=round-start"


def test_with_phones_off_the_host_is_asked_before_the_link_is_shown(site):
    site.host.phones.turn(on=False)
    host = PageDriver(site, "/learn?page=no-such-page")
    host.tap("learn.invite")
    assert "home network" in host.text() and site.learn_key not in host.text()
    host.tap("phones.on")
    assert site.learn_key in host.text("invite.link")


def test_the_lesson_on_tiebreaks_shows_every_rung_even_with_no_tie(site):
    device = PageDriver(site, "/learn?page=ladder")
    device.type("dial.0.vp", 30)
    assert ("wins on points" in device.text("readout"), device.has("ladder.shared")) == (True, True)


def test_the_learner_keeps_one_colour_into_the_guided_game(site):
    def colours(page):
        nodes = walk(PageDriver(site, f"/learn?page={page}").picture["tree"])
        return [
            node[1]["class"].split()[1] for node in nodes if node[1].get("class", "").startswith("board ")
        ]

    assert colours("guided-game") == colours("goal") == ["c-yellow", "c-blue"]


def test_changing_the_language_renames_the_cards_on_the_table(site):
    device = PageDriver(site, "/learn?page=first-build")
    assert "Dew Collectors" in device.text("hand.0")
    device.tap("bar.settings", "language.cs", "dialog.back")
    assert "Sběrače rosy" in device.text("hand.0")


def test_the_guided_game_survives_a_reload_and_a_damaged_address_starts_it_again(site):
    page = next(page.id for page in course()[7].pages if isinstance(page, Guided))
    device = PageDriver(site, f"/learn?page={page}")
    while not device.has("pad.research"):
        device.tap(idle_tap(device.has))
    device.tap("pad.research")
    address, played = device.picture["address"], device.screen.activity.table.session.game.match.moves
    assert PageDriver(site, address).screen.activity.table.session.game.match.moves == played
    assert PageDriver(site, address[:-30]).has("pad.swap")


def test_a_task_solved_in_an_older_tab_keeps_another_tabs_progress(site):
    cookies = {}
    older, newer = (
        PageDriver(site, f"/learn?page={page}", cookies=cookies) for page in ("first-build", "research")
    )
    for move in newer.screen.pages["research"][1].solution:
        newer.tap(*taps_for(newer, move))
    older.tap("pad.build", "build.dew-collectors.1")
    assert PageDriver(site, "/learn", cookies=cookies).screen.solved == {"first-build", "research"}


def guided_moves(device):
    return list(device.screen.activity.table.session.game.match.moves)


def test_the_guided_game_is_kept_a_page_back_also_through_a_reload_there(site):
    device = PageDriver(site, "/learn?page=guided-game")
    device.tap("pad.swap")
    played = guided_moves(device)
    device.tap("learn.previous")
    device.reload().tap("learn.skip")
    assert guided_moves(device) == played != []


def test_trying_the_guided_game_again_leaves_the_finished_one_to_go_back_to(site):
    device = PageDriver(site, "/learn?page=guided-game")
    while not device.has("ending.review"):
        device.tap(idle_tap(device.has))
    finished = guided_moves(device)
    device.tap("ending.review", "review.again.0")
    again = guided_moves(device)
    device.reload().tap("guided.other")
    assert guided_moves(device) == finished != again
    device.tap("guided.other")
    assert guided_moves(device) == again
