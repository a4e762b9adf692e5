import json

import pytest

from tests.command_line import ROOT, run
from tests.past_games import CASES, SHEET


@pytest.fixture
def importing(tmp_path):
    def run_import(data, *flags):
        (tmp_path / "results.csv").write_bytes(data)
        return run("import", tmp_path / "results.csv", *flags, home=tmp_path / "home")

    return run_import


def players(tmp_path):
    games = json.loads(run("games", "--json", home=tmp_path / "home").out)
    return [[seat["name"] for seat in game["players"]] for game in games]


def test_a_dry_run_shows_the_games_and_stores_nothing(importing, tmp_path):
    ran = importing(SHEET, "--dry-run")
    assert "14 Mar 2026: Ada 20, Ben 25 (won by Ben). New." in ran.out
    assert (ran.status, "New players: Ada, Ben" in ran.out, (tmp_path / "home").exists()) == (0, True, False)


def test_a_correction_is_said_and_can_be_undone(importing, tmp_path):
    importing(SHEET)
    assert "Changes: Ada 20 → 26; winner Ben → Ada." in importing(SHEET.replace(b"20\n", b"26\n")).out
    assert "results.csv is undone" in run("import", "--undo", home=tmp_path / "home").out
    assert "Ada 20, Ben 25 (winner)" in run("games", home=tmp_path / "home").out


def test_flags_make_the_same_choices_as_the_page(importing, tmp_path):
    data = "Дата;Игрок;Очки\n2026-03-07;Иван;34\n2026-03-07;Ben;30\n".encode("cp1251")
    assert "--column HEADING=ROLE" in importing(data).err
    importing(data, "--encoding=cp1251", "--column=Игрок=player", "--column=c=total", "--player=Ben=Benedict")
    assert players(tmp_path) == [["Иван", "Benedict"]]


def test_a_question_names_the_flag_that_answers_it(importing, tmp_path):
    data = b"date,player,total\n" + b"".join(b"2026-03-07,%c,9\n" % name for name in b"ABCDAB")
    asked = importing(data)
    assert (asked.status, "`--answer 2026-03-07=3+3` 2 games: A, B, C | D, A, B" in asked.err) == (2, True)
    assert importing(data, "--answer", "2026-03-07=3+3").status == 0
    assert players(tmp_path) == [["D", "A", "B"], ["A", "B", "C"]]


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("--column=total", "with = between"), ("--column=C=sum", "is not one of"), ("--undo", "`--undo` alone")],
)
def test_a_wrong_flag_imports_nothing(importing, tmp_path, flag, cause):
    ran = importing(SHEET, flag)
    assert (ran.status, cause in ran.err, players(tmp_path)) == (2, True, [])


def test_a_page_of_other_games_is_no_failure_among_pages_that_have_ours(tmp_path):
    ours, others = CASES / "same-person.xml", tmp_path / "page-2.xml"
    others.write_bytes(ours.read_bytes().replace(b"193322", b"171"))
    assert [run("import", *files, home=tmp_path).status for files in ([others], [others, ours])] == [2, 0]


def test_an_export_given_as_a_box_says_where_it_goes(tmp_path):
    ran = run("cards", "import", ROOT / "tests" / "fixtures" / "export-1.json", home=tmp_path)
    assert (ran.status, "export of a whole library. Import it on the History page" in ran.err) == (2, True)
