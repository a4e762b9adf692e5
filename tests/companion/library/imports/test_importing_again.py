"""A file that is imported again keeps the library up to date. All players are examples."""

import json
import uuid

import pytest
from msgspec.structs import replace

from companion import Adjust, Amounts, Library
from companion.errors import CompanionError
from companion.formats.record import record_from
from companion.game.entries import Play, Undo
from companion.library.imports.importer import Importer, trial_copy
from companion.library.imports.undo import last_import, undo_import
from companion.library.past import read_past
from companion.results.plays import PlayResult
from companion.wording.words import languages, words_in
from tests.past_games import CASES, SHEET, import_file, read_plays, real_evening, result
from tests.stored import contents_of


def sheet(*games, header="date,player,total"):
    """Each game is its day in March, then names and totals."""
    rows = (
        f"2026-03-{day:02},{name},{total}\n"
        for day, *seats in games
        for name, total in zip(seats[::2], seats[1::2], strict=True)
    )
    return f"{header}\n{''.join(rows)}"


def listed(store):
    return [
        " ".join(
            f"{name} {seat.total}{'*' * seat.winner}"
            for name, seat in zip(game.names, game.summary.seats, strict=True)
        )
        for game in read_past(store.database).games
    ]


def case(store, name, **choices):
    return import_file(store, (CASES / name).read_bytes(), name, **choices)


def said(report):
    for words in map(words_in, reversed(languages())):
        asked = [each.sentence(words) for q in report.questions for each in (q.about, *q.options.values())]
        lines = [report.headline(words, preview=True), report.headline(words), *asked]
        lines += [game.line(words) for game in report.games]
        if words.language == "en":
            english = " ".join(lines)
    return english


def fates(report):
    return [game.fate for game in report.games]


def player(store, name):
    return store.players.called(name)


FIRST, SECOND = (7, "Ada", 34, "Ben", 30), (14, "Ada", 20, "Ben", 25)


def test_a_corrected_play_updates_the_game_and_says_what_changed(store):
    case(store, "play.json")
    report = case(store, "play-corrected.json")
    assert (listed(store), fates(report)) == (["Ada 31* Ben 25"], ["corrected"])
    assert "Changes: Ada 13 → 31; winner Ben → Ada." in said(report)


def test_an_older_export_does_not_take_a_correction_back(store):
    case(store, "play-corrected.json")
    assert "The library's version stays" in said(case(store, "play.json"))
    assert listed(store) == ["Ada 31* Ben 25"]


@pytest.mark.parametrize("order", [1, -1])
def test_one_account_on_boardgamegeek_is_one_person(store, order):
    for name in ["same-person.xml", "play.json"][::order]:
        case(store, name)
    assert sorted(store.players.names().values()) == ["Ada", "Ben", "Cyril"]


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("name", ["results.csv", "another name.csv"])
def test_added_loyalty_breaks_a_tie(store, deleted, name):
    import_file(store, sheet((7, "Ada", 30, "Ben", 30)))
    store.results.set_status(store.results.all()[0].id, "deleted" if deleted else "kept")
    import_file(store, sheet((7, "Ada", "30,4", "Ben", "30,6"), header="date,player,total,loyalty"), name)
    assert listed(store) == ["Ada 30 Ben 30*"]
    import_file(store, sheet((7, "Ada", 30, "Ben", 30)))
    assert listed(store) == ["Ada 30 Ben 30*"]


def test_a_deleted_result_that_is_unchanged_stays_deleted(store):
    import_file(store, SHEET)
    store.results.set_status(store.results.all()[0].id, "deleted")
    assert ("1 stays deleted" in said(import_file(store, SHEET)), len(listed(store))) == (True, 1)


@pytest.mark.parametrize("name", ["Ada", "Adele"])
@pytest.mark.parametrize("merged", [False, True])
def test_a_play_is_recognised_through_renames_and_merges(store, name, merged):
    import_file(store, sheet(FIRST, SECOND))
    if merged:
        store.results.add(result(1, Adele=2, Cyril=1))
        store.players.merge(player(store, "Ada"), player(store, "Adele"))
    else:
        store.players.rename(player(store, "Ada"), "Adele")
    before = listed(store)
    report = import_file(store, sheet(FIRST, SECOND).replace("Ada", name), "copy.csv")
    assert (listed(store), fates(report)) == (before, ["known", "known"])
    import_file(
        store, sheet(FIRST, SECOND, (21, "Ada", 9, "Ben", 8)).replace("Ada", name).replace("34", "35")
    )
    assert listed(store)[-3:] == ["Adele 35* Ben 30", "Adele 20 Ben 25*", "Adele 9* Ben 8"]


@pytest.mark.parametrize(
    ("corrected", "expected"),
    [
        ((7, "Ada", 30, "Ben", 34), "Ada 30 Ben 34*"),
        ((7, "Ada", 1, "Ben", 2), "Ada 1 Ben 2*"),
        ((7, "Ada", 34, "Bea", 30), "Ada 34* Bea 30"),
        ((7, "Ada", 34, "Ben", 30, "Cyril", 50), "Ada 34 Ben 30 Cyril 50*"),
        ((8, "Ada", 34, "Ben", 30), "Ada 34* Ben 30"),
    ],
)
def test_any_correction_of_a_sheet_can_be_made_and_made_again(store, corrected, expected):
    import_file(store, sheet(FIRST, SECOND))
    before = listed(store)
    report = import_file(store, sheet(corrected, SECOND))
    assert (listed(store), sorted(fates(report))) == ([expected, before[1]], ["corrected", "known"])
    assert "Changes" in said(report)
    import_file(store, sheet(FIRST, SECOND))
    assert listed(store) == before


@pytest.mark.parametrize("name", ["other-titles.csv", "play.json", "same-person.xml"])
def test_a_result_as_release_1_stored_it_is_corrected_too(store, name):
    (play,) = read_plays(data := (CASES / name).read_text()).plays
    store.results.add(PlayResult(play.key, play.seats, play.date, play.time))
    assert fates(import_file(store, data.replace("34", "3").replace('"13"', '"31"'))) == ["corrected"]


def test_a_second_game_of_the_day_is_another_game_wherever_it_is_put(store):
    import_file(store, sheet(FIRST))
    import_file(store, sheet((7, "Ada", 34, "Ben", 41), FIRST))
    assert listed(store) == ["Ada 34 Ben 41*", "Ada 34* Ben 30"]


def test_two_plays_with_their_own_ids_stay_two_even_with_the_same_scores(store):
    case(store, "play.json")
    import_file(store, (CASES / "play.json").read_text().replace("0000a1", "0000a2"), "second.json")
    assert len(listed(store)) == 2


def test_a_play_in_two_apps_is_one_and_they_do_not_correct_each_other_for_ever(store):
    case(store, "play.json")
    theirs = "date,player,total\n2026-04-04,Ada,14\n2026-04-04,Ben,25"
    assert "Is that one game?" in said(import_file(store, theirs))
    assert (fates(case(store, "play.json")), fates(import_file(store, theirs))) == (["kept"], ["known"])
    assert listed(store) == ["Ada 14 Ben 25*"]


def test_another_files_game_that_shares_only_its_day_and_players_is_added_and_asked_about(store):
    import_file(store, sheet(FIRST))
    other = sheet((7, "Ada", 1, "Ben", 2))
    (question,) = import_file(store, other, "other.csv").questions
    assert len(listed(store)) == 2
    undo_import(store.database)
    import_file(store, other, "other.csv", answers={question.key: "theirs"})
    assert listed(store) == ["Ada 1 Ben 2*"]


@pytest.fixture(params=["pad", None], ids=["now", "by release 1"])
def pad(store, request):
    play = replace(result(7, Ada=34, Ben=30), key=str(uuid.uuid4()), source=request.param)
    store.results.add(replace(play, date=play.date.replace(month=3)))


def test_a_row_that_equals_a_pad_game_counts_once(store, pad):
    assert (fates(import_file(store, sheet(FIRST))), len(listed(store))) == (["known"], 1)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("mine", ["Ada 34* Ben 30"]),
        ("theirs", ["Ada 34 Ben 39*"]),
        ("both", ["Ada 34* Ben 30", "Ada 34 Ben 39*"]),
    ],
)
def test_a_pad_game_is_overwritten_only_when_asked(store, pad, answer, expected):
    differing = sheet((7, "Ada", 34, "Ben", 39))
    report = import_file(store, differing)
    assert (listed(store), "Ben 30 → 39" in said(report)) == (["Ada 34* Ben 30"], True)
    import_file(store, differing, answers={report.questions[0].key: answer})
    assert not any(question.is_assumed for question in import_file(store, differing).questions)
    assert listed(store) == expected


def evening_sheet(cyril=23):
    day = real_evening()["played_at"][:10]
    return f"date,player,total\n{day},Běla,30\n{day},Ada,30\n{day},Cyril,{cyril}"


@pytest.mark.parametrize(("cyril", "fate"), [(23, "known"), (32, "kept")])
def test_a_result_never_replaces_or_doubles_a_game_with_moves(store, cyril, fate):
    store.add(record_from(real_evening()))
    report = import_file(store, evening_sheet(cyril))
    assert (fates(report), listed(store)) == ([fate], ["Ada 30 Běla 30* Cyril 23"])
    assert all("theirs" not in question.options for question in report.questions)


def test_a_record_stands_in_for_its_result_for_as_long_as_it_is_there(store):
    import_file(store, evening_sheet())
    assert "only its result" in said(import_file(store, json.dumps(real_evening())))
    assert fates(import_file(store, evening_sheet())) == ["known"]
    assert [game.has_moves for game in read_past(store.database).games] == [True]
    store.set_status(store.game_ids()[0], "deleted")
    assert [game.has_moves for game in read_past(store.database).games] == [False]


def with_bonus(points):
    record = real_evening(20) | {"id": "evening"}
    return json.dumps(
        record | {"moves": [*record["moves"], {"do": "adjust", "player": "Ada", "change": {"vp": points}}]}
    )


def test_a_corrected_record_takes_its_games_place_also_at_an_open_table(store, open_store):
    import_file(store, with_bonus(1))
    table = (other := open_store()).open(store.game_ids()[0])
    total, links = table.steps[-1].totals[0], table.label
    assert f"Ada {total} → {total + 4}" in said(import_file(store, with_bonus(5)))
    table.refresh()
    assert (other.game_ids(), table.steps[-1].totals[0], table.label) == ([table.id], total + 4, links)


def test_a_record_does_not_overwrite_what_was_changed_here_unless_asked(store):
    import_file(store, with_bonus(1))
    game = store.open(store.game_ids()[0])
    game.submit(Undo())
    game.submit(Play((Adjust("Ada", Amounts(vp=2)),)))
    ours = game.moves
    for data in (with_bonus(1), with_bonus(5)):
        report = import_file(store, data)
        assert (fates(report), store.open(game.id).moves) == (["kept"], ours)
    import_file(store, with_bonus(5), answers={report.questions[0].key: "theirs"})
    assert store.open(game.id).moves[-1].change.vp == 5
    undo_import(store.database)
    assert (store.open(game.id).moves, game.revision) == (ours, 2)


def test_a_record_is_recognised_under_a_new_name_and_a_copied_id_is_no_correction(store):
    import_file(store, with_bonus(1))
    store.players.rename(player(store, "Ada"), "Adele")
    assert fates(import_file(store, with_bonus(1).replace('"Ada"', '"Adele"'))) == ["known"]
    another = real_evening(0) | {"id": "evening", "played_at": "2026-09-01T19:00:00+02:00"}
    assert fates(import_file(store, json.dumps(another))) == ["added"]
    assert "Ada" not in store.players.names().values()


@pytest.mark.parametrize("with_moves", [False, True])
def test_two_names_that_share_only_a_deleted_game_can_be_merged(store, with_moves):
    if with_moves:
        store.set_status(shared := store.add(record_from(real_evening(0))).id, "deleted")
    else:
        store.results.set_status(shared := store.results.add(result(1, Ada=2, Cyril=1))[0], "deleted")
    assert store.players.met_by(player(store, "Cyril")) == set()
    store.players.merge(player(store, "Cyril"), player(store, "Ada"))
    (store if with_moves else store.results).set_status(shared, "kept")
    (game,) = read_past(store.database).games
    assert game.players == (("Ada", "Běla", "Cyril (2)") if with_moves else ("Ada", None))


def test_choices_are_remembered_for_the_same_sheet_and_no_other(store):
    store.results.add(result(1, Adele=2, Ben=1))
    text = "Tag,Spieler,Punkte\n03/04/2026,Ada,34\n03/04/2026,Ben,30\n"
    choices = {
        "columns": {"Spieler": "player", "Punkte": "total"},
        "date_order": "mdy",
        "players": {"Ada": "Adele"},
    }
    import_file(store, text, **choices)
    import_file(store, text + "05/06/2026,Ada,1\n05/06/2026,Ben,2", "results (1).csv")
    assert listed(store)[1:] == ["Adele 34* Ben 30", "Adele 1 Ben 2*"]
    assert read_past(store.database).games[-1].summary.date.month == 5
    import_file(store, sheet(FIRST), "friends.csv")
    assert "Ada 34* Ben 30" in listed(store)


def test_a_match_or_a_date_order_that_is_given_later_corrects_the_games(store):
    text = "date,player,total\n03/04/2026,Adda,34\n03/04/2026,Ben,30\n"
    import_file(store, text, date_order="mdy")
    import_file(store, text, date_order="dmy")
    import_file(store, text, players={"Adda": "Ada"})
    assert (listed(store), read_past(store.database).games[0].summary.date.month) == (["Ada 34* Ben 30"], 4)


def test_a_match_joins_two_apps_ids_for_good(store):
    case(store, "same-person.xml")
    unlinked = (CASES / "play.json").read_text().replace(', "bggUsername": "example_ada"', "")
    with trial_copy(store.database.path.parent) as copy:
        assert import_file(copy, unlinked).people["Ada"] == ("Ada (2)", True)
    import_file(store, unlinked, players={"Ada": "Ada"})
    import_file(store, unlinked.replace("0000a1", "0000a2"))
    assert sorted(store.players.names().values()) == ["Ada", "Ben", "Cyril"]


def test_the_newest_game_of_a_day_ends_the_streaks(store, home):
    case(store, "newest-first.csv")
    with Library(home) as library:
        assert library.frames.players.set_index("player")["streak"].to_dict() == {"Ada": 0, "Ben": 1}


def test_imports_are_undone_whole_one_after_another(store):
    states = [contents_of(store)]
    for files in (
        [sheet(FIRST, SECOND), (CASES / "play.json").read_text(), with_bonus(1)],
        [sheet((7, "Ada", 34, "Bea", 30), (14, "Ada", 26, "Ben", 25)), with_bonus(3)],
        [(CASES / "play-corrected.json").read_text(), (CASES / "same-person.xml").read_text()],
    ):
        importer = Importer(store)
        assert all(importer.add(f"{n}", data.encode()).changes_library for n, data in enumerate(files))
        states.append(contents_of(store))
    import_file(store, sheet((14, "Ada", 26, "Ben", 25)), "changes nothing that shows.csv")
    for state in reversed(states[:-1]):
        assert (undo_import(store.database)[1], contents_of(store)) == (0, state)
    with pytest.raises(CompanionError, match="no import to undo"):
        undo_import(store.database)


def test_an_undo_spares_a_game_that_was_played_on_and_follows_a_merge(store):
    import_file(store, sheet(FIRST))
    store.results.add(result(1, Adele=2, Cyril=1))
    importer = Importer(store)
    importer.add("results.csv", sheet((7, "Ada", 35, "Ben", 30)).encode())
    importer.add("game.json", with_bonus(1).encode())
    store.open(store.game_ids()[0]).submit(Undo())
    store.players.merge(player(store, "Ada"), player(store, "Adele"))
    assert undo_import(store.database)[1] == 1
    assert ("Adele 34* Ben 30" in listed(store), len(store.game_ids())) == (True, 1)


def test_an_undo_takes_back_only_the_import_that_was_on_screen(store):
    import_file(store, sheet(FIRST))
    seen = last_import(store.database)
    import_file(store, sheet(SECOND), "later.csv")
    with pytest.raises(CompanionError, match="changed meanwhile"):
        undo_import(store.database, seen)
    assert len(listed(store)) == 2


def test_an_interrupted_import_can_be_undone(store, monkeypatch):
    monkeypatch.setattr("companion.library.imports.batches._BUSY_SECONDS", 0)
    before = contents_of(store)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Importer(store).add("results.csv", SHEET, progress=interrupt)
    assert len(listed(store)) == 1
    undo_import(store.database)
    assert contents_of(store) == before


@pytest.mark.parametrize("totals", [(34, 30), (30, 34)], ids=["old names", "new names"])
def test_two_players_who_swapped_names_keep_their_scores(store, totals):
    import_file(store, sheet(FIRST))
    for old, new in (("Ada", "Spare"), ("Ben", "Ada"), ("Spare", "Ben")):
        store.players.rename(player(store, old), new)
    import_file(
        store,
        sheet((7, "Ada", f"{totals[0]},5", "Ben", f"{totals[1]},5"), header="date,player,total,loyalty"),
    )
    assert listed(store) in (["Ben 34* Ada 30"], ["Ada 30 Ben 34*"])


@pytest.mark.parametrize(
    "seats",
    ["2026-04-05,Ada,13\n2026-04-05,Ben,25", "2026-04-04,Addie,13\n2026-04-04,Benny,25"],
    ids=["after midnight", "nicknames"],
)
def test_the_same_totals_from_another_source_are_added_and_asked_about(store, seats):
    case(store, "play.json")
    (question,) = import_file(store, theirs := f"date,player,total\n{seats}").questions
    assert (len(listed(store)), import_file(store, theirs).questions) == (2, [])
    undo_import(store.database)
    import_file(store, theirs, answers={question.key: "mine"})
    assert listed(store) == ["Ada 13 Ben 25*"]


def test_a_row_with_a_new_label_and_a_new_total_is_asked_about(store):
    rows = "date,game,Ada,Ben\n2026-03-07,{},34,{}\n2026-03-14,9,20,25"
    import_file(store, rows.format(1, 30))
    (question,) = import_file(store, rows.format(2, 31)).questions
    undo_import(store.database)
    import_file(store, rows.format(2, 31), answers={question.key: "theirs"})
    assert listed(store) == ["Ada 34* Ben 31", "Ada 20 Ben 25*"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_source_that_lacks_a_player_neither_doubles_the_game_nor_removes_them(store, order):
    fuller = "date,player,total\n2026-04-04,Ada,13\n2026-04-04,Ben,25\n2026-04-04,Cyril,9"
    files = [(fuller, "results.csv"), ((CASES / "play.json").read_text(), "play.json")]
    reports = [import_file(store, data, name) for data, name in files[::order]]
    assert (listed(store), len(reports[1].questions)) == (["Ada 13 Ben 25* Cyril 9"], 1)


def test_a_pad_game_of_the_day_before_is_not_taken_for_a_row_unasked(store, pad):
    report = import_file(store, sheet((8, *FIRST[1:])))
    assert (fates(report), len(report.questions)) == (["added"], 1)


def test_namesakes_in_one_play_are_all_listed_as_new(store):
    page = (CASES / "same-person.xml").read_text().replace('name="Cyril"', 'name="Ada"')
    report = import_file(store, page)
    assert (report.new_players, report.people["Ada"].name) == (["Ada", "Ada (2)"], "Ada")
