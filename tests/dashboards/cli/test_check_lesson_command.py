import re
import shutil

import pytest

from tests.command_line import ROOT, run

LESSON = ROOT / "tests/fixtures/lesson-1.toml"


@pytest.fixture
def check(tmp_path):
    """Checks the example lesson after some replacements."""
    shutil.copy(ROOT / "tests/games/evening.game.json", tmp_path)

    def changed(*pairs, encoding="utf-8"):
        text = LESSON.read_text("utf-8").replace("../games/", "")
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return run("check-lesson", tmp_path / "mine.toml", home=tmp_path)

    return changed


def test_a_lesson_of_the_first_format_has_its_solutions_proved(tmp_path):
    ran = run("check-lesson", LESSON, home=tmp_path)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.count("the solution works against every reply") == 2
    assert "turn: exactly one option is legal" in ran.out


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 2", "newer"),
        (
            "evening.game.json",
            "friday.game.json",
            'pages.2.table.game: The game "friday.game.json" can\'t be',
        ),
        ("move = 2,", "move = 999,", "pages.2.table.move: "),
        ("move = 2,", "", "pages.2.table: The game is over"),
        ("move = 2,", "move = 2, round = 3,", "pages.2.table.round: "),
        ("{raider}", "{raidr}", 'Did you mean "raider"'),
        ("hands = { Ada", "hands = { Adda", 'pages.2.table.hands: .*"Ada"'),
        ("value = 3", "value = 30", "pages.2.what_if: "),
        ("least = 1", "least = 8", "pages.1.dials.1: "),
        ("at_least = 2", "at_least = 3", "pages.2.solution: .*doesn't reach"),
        (', { do = "end_round" }]', "]", "pages.3.solution: .*stops before"),
        ("cs = ", "cz = ", 'summary: .*"cz"'),
    ],
)
def test_a_slip_is_named_with_its_place(check, old, new, said):
    ran = check((old, new))
    assert ran.status == 2 and re.search(f"mine.toml.*{said}", ran.err), ran.err


def test_each_page_with_a_slip_gets_a_line(check):
    _, *lines = check(("shows", "show"), ('"Cyril"', '"Cyrl"')).err.splitlines()
    assert [line.split()[0][:7] for line in lines] == ["pages.1", "pages.4"]


def test_a_file_in_another_encoding_or_a_missing_one_is_named(check, tmp_path):
    assert check(encoding="utf-8-sig").status == 0
    assert "Line 4 isn't UTF-8" in check(encoding="cp1250").err
    assert "none.toml" in run("check-lesson", tmp_path / "none.toml", home=tmp_path).err
