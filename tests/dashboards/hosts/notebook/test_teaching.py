"""A teacher's own exercises and lessons in a cell."""

import pytest

from companion import Attack, Build, Game, InvalidRecord, Research
from dashboards import exercise, lesson
from tests.cells import Cell
from tests.command_line import ROOT

LESSON = ROOT / "tests/fixtures/lesson-1.toml"
SEATS = [
    {"name": "Ada", "holds": {"ships": 1, "loyalty": 10, "actions": 1}, "hand": ["kelp-rafts"]},
    {"name": "Ben", "holds": {"loyalty": 10}},
]
ONE_POINT = {
    "task": "Get <b>one</b> point.",
    "goal": {"reach": [{"of": "total", "at_least": 11}]},
    "moves": 1,
    "solution": [Build("Ada", "kelp-rafts", 1)],
    "hint": "Read {kelp-rafts}.",
}


def test_the_engine_judges_a_written_exercise_and_its_result_is_a_parameter():
    task, results = exercise(SEATS, **ONE_POINT), []
    task.param.watch(lambda event: results.append(event.new), "result")
    cell = Cell(task)
    cell.tap("task.hint")
    assert "Get <b>one</b> point." in cell.text() and "Read Kelp Rafts." in cell.text("verdict.tip")
    cell.tap("pad.research", "task.reset", "pad.build", "build.kelp-rafts.1", "task.reset", "task.solution")
    assert results == ["failed", "open", "solved", "open", "shown"]


def test_an_exercise_from_a_real_game_seats_the_learner_as_its_mover_and_leaves_the_game_alone():
    game = Game.example().branch(1)
    goal = {"reach": [{"of": "hand", "at_least": 7}]}
    task = exercise(game, task="Draw.", goal=goal, moves=1, solution=[Research("Cyril")], language="cs")
    cell = Cell(task)
    assert cell.text().index("Cyril") < cell.text().index("Ada") and not cell.has("task.hint")
    cell.tap("pad.research")
    assert task.result == "solved" and len(game.moves) == 1


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"solution": [Research("Ada")]}, "solution: .*doesn't reach"),
        ({"solution": [Attack("Ada", "Ben")]}, "solution: .*needs 2 ships"),
        ({"goal": {"raech": []}}, 'goal: .*"reach"'),
        ({"goal": {"reach": [{"of": "total", "at_least": 1}]}}, "goal: .*before any move"),
    ],
)
def test_a_slip_in_an_exercise_is_named(wrong, said):
    with pytest.raises(InvalidRecord, match=said):
        exercise(SEATS, **ONE_POINT | wrong)


def test_a_teachers_file_runs_page_by_page():
    cell, titles = Cell(lesson(LESSON)), []
    for _ in range(4):
        cell.tap("learn.skip")
        titles.append(cell.text("page.title").strip())
    assert titles == ["Strike back", "The last card", "Whose turn?", "A short game"]


@pytest.mark.parametrize(("ships", "said"), [(1, "can be reached"), (3, "can't be reached")])
def test_with_other_numbers_the_engine_says_whether_the_goal_can_be_reached(ships, said):
    cell = Cell(lesson(LESSON, page="strike", what_if={"Běla": {"ships": ships}}))
    cell.tap("task.hint")
    assert said in cell.text("verdict.tip")


@pytest.mark.parametrize(
    ("number", "more", "said"),
    [
        (99, {}, "the lessons are 1, 2, 3"),
        (5, {"language": "czech"}, "cs, en"),
        (5, {"page": "arms"}, "attacking, arm,"),
        (5, {"page": "attacking", "what_if": {}}, "isn't one"),
    ],
)
def test_a_lesson_or_a_page_that_is_not_there_names_those_that_are(number, more, said):
    with pytest.raises(ValueError, match=said):
        lesson(number, **more)


def test_a_slip_in_the_learners_what_if_is_named():
    with pytest.raises(InvalidRecord, match=r'what_if.*"ships"'):
        lesson(5, page="arm", what_if={"Ben": {"ship": 3}})


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ({"vp": 2}, "The keys here are: reach, on_top, outcome."),
        ({"reach": [{"of": "total", "at_least": 99}]}, "total: 11. The goal needs at least 99."),
    ],
)
def test_a_slip_says_what_would_do_and_shows_none_of_our_checks(goal, said):
    with pytest.raises(InvalidRecord) as slip:
        exercise(SEATS, **ONE_POINT | {"goal": goal})
    assert str(slip.value).endswith(said)
    assert [frame.name for frame in slip.traceback[1:]] == ["exercise"]
