"""A lesson is a file, and a slip in one is reported with its place."""

import re

import pytest

from companion.errors import CompanionError
from companion.lessons.attempt import solved
from companion.lessons.course import read_course
from tests.command_line import ROOT

EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/notebooks/lessons.md").read_text("utf-8"), re.DOTALL)[
    1
]
QUIZ = (
    re.sub(r"(?m)^(task|moves|goal).*\n", "", EXAMPLE)
    .replace('"exercise"', '"quiz"')
    .replace("solution", "options")
)


def read(folder, text, name="09-mine.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return read_course(folder)


def test_the_manuals_example_is_a_lesson_that_can_be_solved(tmp_path):
    assert solved(read(tmp_path, EXAMPLE)[9].pages[0]).verdict is True


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("moves = 1", "moves = ", "at line"),
        ("moves = 1", "movse = 1", 'pages.1: .*"movse".*"moves"'),
        ('"exercise"', '"exercice"', 'pages.1.kind: .*"exercise"'),
        ('["kelp-rafts"]', '["kelp-raft"]', 'pages.1.table.seats.1.hand: .*"kelp-rafts"'),
        ("{kelp-rafts}", "{kelp}", "pages.1.hint.en: "),
        ("hint.en", "hint.cs", 'pages.1.hint: The key "en" is missing'),
        ('player = "Ada"', 'player = "Adda"', 'pages.1.solution.1: .*"Ada"'),
        ("ships = 1", "ships = 12", "pages.1.table.seats.1.holds.ships: .* 12"),
        ('name = "Ben"', 'name = "Ada"', "pages.1.table: "),
        ('id = "one-point"', 'id = "one.point"', "pages.1.id: "),
        ('goal.reach = [{ of = "total", at_least = 11 }]', "goal = {}", "pages.1.goal: "),
        (
            'goal.reach = [{ of = "total", at_least = 11 }]',
            'goal.reach = [{ of = "total" }]',
            "pages.1.goal.reach.1: ",
        ),
        ("moves = 1", 'table.played = [{ do = "end_round" }]', "pages.1.table: .*phase.wrong"),
        ("system = 1", "system = 3", "pages.1.solution: .*no system 3"),
        ("at_least = 11", "at_least = 12", "pages.1.solution: .*doesn't reach"),
    ],
)
def test_a_slip_is_named_with_its_file_and_place(tmp_path, old, new, said):
    assert old in EXAMPLE
    with pytest.raises(CompanionError, match=f"09-mine.toml.*{said}"):
        read(tmp_path, EXAMPLE.replace(old, new))


def test_a_quiz_needs_exactly_one_legal_option(tmp_path):
    assert read(tmp_path, QUIZ)
    with pytest.raises(CompanionError, match=r"pages\.1\.options: .*not 0"):
        read(tmp_path, QUIZ.replace("system = 1", "system = 3"))


def test_ids_and_numbers_are_unique_in_the_course(tmp_path):
    read(tmp_path, EXAMPLE)
    with pytest.raises(CompanionError, match=r"10-more\.toml.*pages\.1\.id"):
        read(tmp_path, EXAMPLE, "10-more.toml")
    with pytest.raises(CompanionError, match="must start with a number that no other"):
        read(tmp_path, EXAMPLE, "09-other.toml")
