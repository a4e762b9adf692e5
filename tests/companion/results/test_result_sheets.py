from datetime import date

import pytest

from companion.formats.spreadsheets import SheetSlips, write_xlsx
from companion.results.files import AmbiguousDate
from companion.wording.words import words_in
from tests.past_games import read_plays


def sheet(*rows, header="date,player,total", **options):
    return read_plays("\n".join([header, *rows]).encode(), **options)


def game(day):
    return f"{day},Ada,30", f"{day},Ben,-3"


def winners(found):
    return [[seat.name for seat in play.seats if seat.winner] for play in found.plays]


def remarks(found):
    return " ".join(found.remarks(words_in()))


def test_a_czech_sheet_is_decided_by_the_tiebreak():
    text = "Naše hry\nDatum;Hráč;VB;Loajalita;Body za karty\n7. 3. 2026;Jiří;20;5;5\n7. 3. 2026;Věra;19;6;5"
    (play,) = read_plays(text.encode("cp1250")).plays
    assert play.date == date(2026, 3, 7)
    assert [(seat.name, seat.total, seat.winner) for seat in play.seats] == [
        ("Jiří", 30, False),
        ("Věra", 30, True),
    ]


def test_a_game_keeps_its_key_however_the_sheet_is_saved_or_sorted():
    rows = [["Player", "Date", "Total"], ["ben", date(2026, 3, 7), -3], ["Ada", 46088, 30.0]]
    assert read_plays(write_xlsx({"Games": rows})).plays[0].key == sheet(*game("2026-03-07")).plays[0].key


def test_two_games_with_the_same_result_are_two():
    rows = [f"{label},{row}" for label in "ab" for row in game("2026-03-07")]
    assert len({play.key for play in sheet(*rows, header="game,date,player,total").plays}) == 2


def test_a_date_or_label_written_once_holds_for_the_rows_below():
    found = sheet(
        "2026-03-07,1,Ada,3", ",,Ben,2", ",2,Ada,1", ",,Ben,4", ",,Total,10", header="date,game,player,total"
    )
    assert [(play.date, play.title) for play in found.plays] == [
        (date(2026, 3, 7), "1"),
        (date(2026, 3, 7), "2"),
    ]
    assert (winners(found), remarks(found)) == (
        [["Ada"], ["Ben"]],
        "Row 6: It names no player, and was not read.",
    )


def test_an_undated_game_does_not_join_a_fully_dated_one():
    found = sheet(*game("2026-03-07"), ",Cy,1", ",Dee,2")
    assert [play.date for play in found.plays] == [date(2026, 3, 7), None]


@pytest.mark.parametrize(
    ("marks", "won"),
    [
        (("", "x"), ["Ben"]),
        (("NEPRAVDA", "ano"), ["Ben"]),
        (("Ben", "Ben"), ["Ben"]),
        (("", ""), ["Ada"]),
        (("no", "no"), []),
    ],
)
def test_the_winner_column_is_believed(marks, won):
    rows = map(",".join, zip(game("2026-03-07"), marks, strict=True))
    assert winners(sheet(*rows, header="date,player,total,winner")) == [won]


@pytest.mark.parametrize("text", ["(3)", "3-", "−3", "-3.0"])
def test_a_negative_total_is_negative_in_every_number_format(text):
    assert sheet("2026-03-07,Ada,0", f"2026-03-07,Ben,{text}").plays[0].seats[1].total == -3


def test_an_ambiguous_date_names_its_row_and_the_flag():
    with pytest.raises(AmbiguousDate, match=r'Row 2: .*"03/04/2026".*--dates dmy\|mdy'):
        sheet(*game("03/04/2026"))


@pytest.mark.parametrize(
    ("clue", "order", "month"), [("25/04/2026", None, 4), ("04/25/2026", None, 3), ("2026-01-01", "mdy", 3)]
)
def test_another_date_or_the_flag_settles_the_order(clue, order, month):
    assert sheet(*game("03/04/2026"), *game(clue), date_order=order).plays[0].date.month == month


def test_clues_that_disagree_settle_nothing():
    with pytest.raises(AmbiguousDate):
        sheet(*game("03/04/2026"), *game("25/04/2026"), *game("04/26/2026"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["2026-03-08,Ada,lots", "2026-03-08,Ben,1"], 'Row 4, column C: "lots" is not a score'),
        (["2026-03-08,Ada,1", "2026-03-08, ada ,2"], "in this game twice"),
        (["2026-03-08,Ada,1", "2026-03-08,,2"], "1 to 40 characters"),
        (["2026-03-08,Ada,9,1,1,1", "2026-03-08,Ben,2"], "add up to 3"),
        (["2026-03-08,Ada,1"], "has 1 player"),
        (game("2026-03-08") * 3, "`game` column"),
        (game("31. 2. 2026"), "not a date"),
    ],
)
def test_a_bad_game_is_reported_and_spoils_no_other(rows, cause):
    found = sheet(*game("2026-03-07"), *rows, header="date,player,total,vp,loyalty,card_vp")
    assert (len(found.plays), len(found.skipped)) == (1, 1)
    assert cause in remarks(found)


def test_a_game_is_not_imported_without_the_player_whose_date_is_mistyped():
    found = sheet(*game("2026-03-07"), "2026-03-77,Cy,50")
    assert not found.plays
    assert "may belong to the game" in remarks(found)


def test_a_misspelt_column_is_an_error_and_a_column_of_notes_is_not():
    with pytest.raises(SheetSlips, match='Did you mean "winner"'):
        sheet(*game("2026-03-07"), header="date,player,total,winer")
    found = sheet(*game("2026-03-07"), header="date,player,total,notes")
    assert (len(found.plays), remarks(found)) == (1, 'Row 1, column D: The column "notes" was not read.')


def test_a_sheet_needs_a_total_or_all_its_parts():
    with pytest.raises(SheetSlips, match="card_vp"):
        sheet(*game("2026-03-07"), header="date,player,vp")
