import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion import Amounts, Research
from companion.bundled import EXAMPLE_GAME
from companion.formats import json_text
from companion.formats.record import record_from
from companion.game.entries import Play
from companion.library import library_file
from companion.library.exporting import export_library
from companion.library.imports import loading
from companion.library.store import Store
from companion.results.files import write_bgsplay
from companion.results.plays import PlayResult
from dashboards.cli import library as library_commands
from tests.command_line import ROOT, run, run_python
from tests.past_games import AMBIGUOUS_SHEET, SHEET, real_evening, result, seats_of
from tests.samples import pieces_of
from tests.tabletop import GAMES, record

SAMPLES = ROOT.parent / "shared" / "imports"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def saved(tmp_path):
    def save(data, name="results.csv"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return tmp_path / name

    return save


def listed(home):
    return json.loads(run("games", "--json", home=home).out)


def test_an_empty_library_says_what_to_do_and_is_an_empty_array(home):
    assert "import FILE" in run("games", home=home).out
    assert listed(home) == []


def test_a_sheet_is_listed_latest_first_with_totals_and_winners(home, saved):
    assert run("import", saved(SHEET), home=home).status == 0
    latest, earlier = listed(home)
    assert (latest["date"], earlier["date"]) == ("2026-03-14", "2026-03-07")
    assert latest["players"] == [
        {"name": "Ada", "total": 20, "winner": False},
        {"name": "Ben", "total": 25, "winner": True},
    ]
    assert "Ada 20, Ben 25 (winner)" in run("games", home=home).out


def test_a_games_date_is_the_tables_own_and_an_unknown_one_is_null(home, saved):
    late = record(played_at="2026-03-07T23:30:00-08:00")
    run("import", saved(late, "a.json"), saved(record(3), "b.json"), home=home)
    assert [game["date"] for game in listed(home)] == ["2026-03-07", None]
    assert not any(player["winner"] for game in listed(home) for player in game["players"])


def test_importing_twice_adds_nothing(home, saved):
    files = (saved(SHEET), EXAMPLE_GAME)
    run("import", *files, home=home)
    before, again = listed(home), run("import", *files, home=home)
    assert (again.status, again.out.count("0 games added"), len(before), listed(home)) == (0, 2, 3, before)


def test_a_bad_play_is_reported_and_spoils_no_other(home, saved):
    ran = run("import", saved(SHEET + b"2026-03-21,Ada,9\n"), home=home)
    assert (ran.status, len(listed(home))) == (0, 2)
    assert "It has 1 player" in ran.out


def test_the_status_is_the_highest_and_later_files_are_still_read(home, saved):
    refused = GAMES / "out-of-turn.game.json"
    assert run("import", refused, home=home).status == 1
    ran = run("import", "missing.csv", refused, saved(SHEET), home=home)
    assert (ran.status, len(listed(home))) == (2, 2)
    assert "missing.csv: " in ran.err and "turn.not_yours" in ran.err


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_an_ambiguous_date_names_the_flag_that_settles_it(home, saved, order, day):
    asked = run("import", saved(AMBIGUOUS_SHEET), home=home)
    assert (asked.status, "--dates" in asked.err, listed(home)) == (2, True, [])
    run("import", saved(AMBIGUOUS_SHEET), "--dates", order, home=home)
    assert listed(home)[0]["date"] == day


@pytest.mark.parametrize("start", [b"```json\n", b"// saved by hand\n"])
def test_json_behind_a_fence_or_a_comment_is_not_taken_for_a_sheet(home, saved, start):
    assert "not valid JSON at line 1" in run("import", saved(start + b'{"plays": []}'), home=home).err


def test_a_long_import_shows_progress(home, saved, monkeypatch):
    monkeypatch.setattr(library_commands, "PROGRESS_SECONDS", 0)
    assert "1 of 2 games" in run("import", saved(SHEET), home=home).err


def test_a_games_own_bgsplay_adds_nothing(home, saved):
    evening = real_evening()
    play = replace(result(1, Ada=2, Ben=1), key=evening["id"])
    run(
        "import",
        saved(evening, "a.json"),
        saved(write_bgsplay(play), "a.bgsplay"),
        home=home,
    )
    assert len(listed(home)) == 1


def test_listing_and_serving_import_no_heavy_library(home):
    code = (
        "import sys, dashboards.cli.library, dashboards.hosts.server.serving;"
        "print({'holoviews', 'pandas', 'openskill', 'companion.analytics.history'} & set(sys.modules))"
    )
    assert run_python("-c", code, home=home).out.strip() == "set()"


@pytest.fixture
def export(home, tmp_path):
    """Of a library that has some of everything."""
    store = Store(home)
    with closing(store.database):
        evening = real_evening()
        store.results.add(PlayResult("1", seats_of(("Ada", "x"), ("Ada", "y")), other_keys=("2",)))
        store.results.set_status(store.results.add(result(1, Cleo=2.5, Dan=-1))[0], "deleted")
        store.add(record_from(evening), pieces_of(evening))
        store.catalogue.remember_reward(Amounts(food=2))
        store.boxes.rename(store.catalogue.box, "First edition")
        put_away = store.boxes.create("Home-made").box
        for status in ("abandoned", "deleted"):
            game = store.add(record_from(record(title=status)), pieces_of(record()), box=put_away)
            game.submit(Play((Research("Ada"),)))
            store.set_status(game.id, status)
        store.boxes.delete(put_away)
        store.boxes.create("Home-made")
        run("import", EXAMPLE_GAME, home=home)
        store.players.rename(store.players.id_for("Ada"), "Adele")
    assert run("export", tmp_path / "library.json", home=home).status == 0
    return tmp_path / "library.json"


def test_an_export_imports_back_whole(export, home, tmp_path):
    other, second = tmp_path / "other", tmp_path / "second.json"
    assert "6 games added" in run("import", export, home=other).out
    run("export", second, home=other)
    first, again = (json.loads(file.read_bytes()) for file in (export, second))
    for game in (*first["games"], *again["games"]):
        del game["digest"]
    assert again == first
    assert [(game["status"], game["kind"], len(game["record"]["moves"]) > 0) for game in first["games"]] == [
        ("kept", "played", True),
        ("abandoned", "played", True),
        ("deleted", "played", True),
        ("kept", "example", True),
    ]
    assert first["players"] == {"Adele": ["x"], "Ada (2)": ["y"]}
    assert [
        (box["name"], box["deleted"], bool(box["pieces"]), bool(box["rewards"])) for box in first["boxes"]
    ] == [
        ("First edition", False, True, True),
        ("Home-made", True, True, False),
        ("Home-made", False, False, False),
    ]
    assert {game["box"] for game in first["games"]} == {0, 1}
    assert [game["players"] for game in listed(other)] == [game["players"] for game in listed(home)]
    assert "0 games added" in run("import", EXAMPLE_GAME, home=other).out


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_an_export_past_the_usual_limit_is_checked_by_lines_and_comes_back(
    export, home, tmp_path, monkeypatch, newline
):
    data = export.read_bytes().replace(b"\n", newline)
    export.write_bytes(data)
    longest = max(map(len, data.splitlines(keepends=True)))
    for module in (library_file, json_text, loading):
        monkeypatch.setattr(module, "MEGABYTE", longest)
    monkeypatch.setattr(library_file, "LINE_MEGABYTES", 1)
    monkeypatch.setattr(loading, "MEGABYTES", 1)
    assert run("import", export, home=tmp_path / "other").status == 0
    assert [game["players"] for game in listed(tmp_path / "other")] == [
        game["players"] for game in listed(home)
    ]


def test_an_export_is_of_one_moment_while_another_program_writes(export, home):
    with closing((store := Store(home)).database), closing((other := Store(home)).database):
        player = other.players.id_for("Adele")
        data = export_library(store, lambda *_: other.players.rename(player, "Renamed")).data
        assert (data == export.read_bytes(), store.players.name_of(player)) == (True, "Renamed")


def test_an_export_adds_nothing_to_its_own_library(export, home):
    assert run("import", export, home=home).out.endswith("0 games added. 6 were already in the library.\n")


def test_an_export_finds_its_players_under_the_names_that_another_library_has(export, tmp_path):
    with closing((store := Store(tmp_path / "other")).database):
        store.results.add(PlayResult("3", seats_of(("Addie", "x"), ("Ben", None))))
    run("import", export, home=tmp_path / "other")
    assert {game["players"][0]["name"] for game in listed(tmp_path / "other")} == {"Addie"}


def test_an_export_replaces_no_file(export, home):
    export.write_text("mine")
    assert (run("export", export, home=home).status, export.read_text()) == (2, "mine")


def test_damage_in_an_export_spoils_only_its_own_part(export, saved, tmp_path):
    data = json.loads(export.read_bytes())
    data["games"][0]["record"]["moves"][0] = {"do": "fly"}
    data["results"][0]["play"]["seats"].pop()
    data["boxes"][0]["pieces"]["cards"] = "{"
    ran = run("import", saved(data, "damaged.json"), home=tmp_path / "other")
    assert (ran.status, "4 games added" in ran.out, ran.out.count("left out")) == (2, True, 3)
    with closing((store := Store(tmp_path / "other")).database):
        assert store.catalogue.pieces().cards == {}


@pytest.mark.parametrize(
    ("text", "cause"), [(b'{"orion_library": 1, "ga', "damaged"), (b'{"orion_library": 2}', "newer")]
)
def test_an_export_that_cannot_be_read_says_why(home, saved, text, cause):
    ran = run("import", saved(text), home=home)
    assert (ran.status, cause in ran.err) == (2, True)


if SAMPLES.is_dir():  # other people's files, which are not part of the project

    def test_importing_the_sample_export_gives_its_known_result(home):
        ran = run("import", SAMPLES / "bgstats-export.json", home=home)
        seats = [seat for game in listed(home) for seat in game["players"]]
        assert (ran.status, len(listed(home)), "40 plays of other games" in ran.out) == (0, 16, True)
        assert (sum(seat["total"] for seat in seats), sum(seat["winner"] for seat in seats)) == (1246, 16)

    def test_importing_the_sample_reply_adds_or_reports_every_play(home):
        ran = run("import", SAMPLES / "bgg-plays.xml", home=home)
        assert (len(listed(home)) + ran.out.count("was left out"), ran.out.count("no players")) == (32, 23)
        (scored,) = (game for game in listed(home) if game["date"] == "2018-10-07")
        assert [seat["total"] for seat in scored["players"]] == [8, -5, 4, -1]

    @pytest.mark.parametrize(
        ("name", "cause"), [("plays-without-dates", "It has no players"), ("error-reply", "an error page")]
    )
    def test_importing_an_unusable_sample_says_why(home, name, cause):
        ran = run("import", SAMPLES / f"bgg-{name}.xml", home=home)
        assert (ran.status, cause in ran.err, listed(home)) == (2, True, [])
