import json

import pytest

from tests.command_line import run, run_python
from tests.tabletop import GAMES, record, record_of
from tests.worked_games import EXPECTED, assert_as_expected

GOOD, REFUSED, MISSING = (GAMES / f"{name}.game.json" for name in ("evening", "out-of-turn", "missing"))


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    files = sorted(GAMES.glob("*.game.json"))
    ran = run_python("-m", "dashboards", "score", "--json", *files, home=tmp_path_factory.mktemp("home"))
    return dict(zip((file.name for file in files), map(json.loads, ran.out.splitlines()), strict=True))


@pytest.fixture
def score(tmp_path):
    def score(*arguments):
        return run("score", *arguments, home=tmp_path / "home")

    return score


@pytest.fixture
def saved(tmp_path):
    def saved(data):
        path = tmp_path / "a.game.json"
        path.write_text(json.dumps(data), encoding="utf-8")
        return path

    return saved


def test_every_sample_has_an_expected_line(scored):
    assert scored.keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_expected_line(scored, name):
    assert scored[name]["file"] == str(GAMES / name)
    assert_as_expected(name, scored[name])


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize(
    ("files", "status"), [([GOOD], 0), ([REFUSED, GOOD], 1), ([GOOD, MISSING, REFUSED], 2), ([], 2)]
)
def test_the_exit_status_is_the_highest_of_the_files(score, files, status, flags):
    assert score(*files, *flags).status == status


def test_it_goes_on_after_a_bad_file(score):
    missing, refused, good = map(json.loads, score("--json", MISSING, REFUSED, GOOD).out.splitlines())
    assert missing["error"] == {"move": None, "rule": "record.invalid", "message": "There is no such file."}
    assert (refused["error"]["rule"], good["ok"]) == ("turn.not_yours", True)


def test_a_malformed_move_is_an_invalid_record_with_its_number(score, saved):
    ran = score("--json", saved(record(moves=[{"do": "research", "player": "Zoe"}])))
    error = json.loads(ran.out)["error"]
    assert (ran.status, error["rule"], error["move"]) == (2, "record.invalid", 1)


def test_an_error_names_the_file_the_move_and_the_cause(score, saved):
    path = saved(record(moves=[{"do": "research", "player": "Ben"}]))
    assert score(path) == (1, "", f"{path}: move 1: It is Ada's turn, not Ben's. (turn.not_yours)\n")


def test_the_standings_show_negative_and_zero_totals_best_first(score, saved):
    moves = [
        {"do": "adjust", "player": name, "change": {"loyalty": loss}}
        for name, loss in (("Ada", -13), ("Ben", -10))
    ]
    rows = [line.split() for line in score(saved(record(moves=moves))).out.splitlines()]
    assert rows[2:4] == [["1", "Ben", "0", "0", "0", "0"], ["2", "Ada", "0", "-3", "0", "-3"]]


def test_a_tiebreak_is_explained(score):
    out = score(GAMES / "tie-broken-by-loyalty.game.json").out
    assert "wins on loyalty" in out
    assert "are level" in out


@pytest.mark.parametrize(
    "name", ["<b>", "[red]x[/red]", "[/]", "=1+1", "{name}", ":smile:", "小明", "🚀", "“Zoë”"]
)
def test_a_name_stays_the_same_text(score, saved, name):
    path = saved(record_of(name, "Ben"))
    headline, _, first_row, *_ = score(path).out.splitlines()
    assert name in headline
    assert first_row.split()[1] == name
    assert json.loads(score("--json", path).out)["players"][0]["name"] == name


def test_a_wide_name_is_not_cut_short(score, saved):
    table = score(
        saved(record_of("Ada", "明" * 40, moves=[{"do": "attack", "player": "Ada", "target": "明" * 40}]))
    ).out
    assert table.count("明") == 40


def test_a_name_cannot_steer_the_terminal(score, saved):
    assert "\ufffd[2JAda" in score(saved(record_of("\x1b[2JAda", "Ben"))).out


def test_a_console_that_lacks_a_letter_still_gets_the_standings(saved, tmp_path):
    ran = run_python(
        "-m", "dashboards", "score", saved(record_of("小明", "Ben")), home=tmp_path, PYTHONIOENCODING="ascii"
    )
    assert (ran.status, ran.err) == (0, "")
    assert "Ben" in ran.out


def test_a_score_that_compounds_without_end_is_still_printed(score, saved):
    board = {"activation": {"gain": {"hand": 999}, "per": "hand"}}
    move = {"do": "activate", "player": "Ada", "source": "civilization", "force": True}
    assert score("--json", saved(record(board=board, moves=[move] * 1500))).status == 0


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_it_stores_nothing_and_imports_neither_panel_nor_pandas(tmp_path, flags):
    ran = run_python("-X", "importtime", "-m", "dashboards", "score", GOOD, *flags, home=tmp_path / "home")
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert ran.status == 0
    assert "companion" in imported
    assert not imported & {"panel", "pandas", "bokeh"}
    assert not list(tmp_path.iterdir())
