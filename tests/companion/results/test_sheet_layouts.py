"""The same games, in each way that people lay a sheet out. All players are examples."""

import io
import itertools
import random
from datetime import date, time

import openpyxl
import pytest

from companion.errors import CompanionError
from companion.formats.spreadsheets import write_xlsx
from companion.wording.words import words_in
from tests.past_games import CASES, read_plays


def games(found):
    return [(str(play.date), {seat.name: seat.total for seat in play.seats}) for play in found.plays]


def winners(found):
    in_order = sorted(found.plays, key=lambda play: (play.date, play.order))
    return [[seat.name for seat in play.seats if seat.winner] for play in in_order]


def remarks(found):
    return " ".join(found.remarks(words_in()))


@pytest.mark.parametrize(
    ("name", "sizes", "won"),
    [
        ("date-once-a-game", [3, 3], ["Iva", "Iva"]),
        ("two-tables-one-day", [2, 2], ["Ada", "Cyril"]),
        ("other-titles", [2], ["Ada"]),
        ("newest-first", [2, 2], ["Ada", "Ben"]),
        ("is-winner", [2], ["Ada"]),
        ("column-per-player", [2, 2], ["Ada", "Ben"]),
        ("numbered-pairs", [2, 2], ["Ada", "Ben"]),
    ],
)
def test_each_case_gives_its_games(name, sizes, won):
    found = read_plays((CASES / f"{name}.csv").read_bytes())
    assert ([len(play.seats) for play in found.plays], winners(found)) == (sizes, [[each] for each in won])
    assert (found.skipped, found.questions) == ((), ())
    assert ("1 play of another game" in remarks(found)) == (name == "other-titles")


TWO_GAMES = [("2026-03-07", {"Ada": 34, "Ben": 30}), ("2026-03-14", {"Ben": 41, "Věra": 28})]
LAYOUTS = {
    "a title and notes": "Our season\n\nDate,Name,Points,Notes\n2026-03-07,Ada,34,close\n2026-03-07,Ben,30,\n"
    "2026-03-14,Ben,41,\n2026-03-14,Věra,28,\n\nPlayed in the kitchen this year,,,",
    "dates as headings": "date,player,score\n2026-03-07,,\n,Ada,34\n,Ben,30\n2026-03-14,,\n,Ben,41\n,Věra,28",
    "sorted by player": "player,date,score\nAda,2026-03-07,34\nBen,2026-03-07,30\nBen,2026-03-14,41\n"
    "Věra,2026-03-14,28",
    "bare names": "Date,Ada,Ben,Věra\n2026-03-07,34,30,\n2026-03-14,,41,28",
    "dashes and totals": "Date,Ada,Ben,Věra\n2026-03-07,34,30,-\n2026-03-14,x,41,28\nTotal,34,71,28",
    "an unlabelled sum": "Date,Ada,Ben,Věra\n2026-03-07,34,30,\n2026-03-14,,41,28\n,34,71,28",
    "Czech names": "Datum;Ada;Ben;Věra;Vítěz;Poznámka\n7. 3. 2026;34;30;;Ada;\n14. 3. 2026;;41;28;Ben;dlouhá",
    "two header rows": "Date,Ada,,Ben,,Věra,\n,Score,Loyalty,Score,Loyalty,Score,Loyalty\n"
    "2026-03-07,34,5,30,4,,\n2026-03-14,,,41,3,28,2",
    "a Czech form": "Časová značka,Hráč 1,Body 1,Hráč 2,Body 2,Hráč 3,Body 3\n"
    "7.3.2026 20:05:00,Ada,34,Ben,30,,\n14.3.2026 21:00:00,Ben,41,Věra,28,,",
    "a form with a date": "Timestamp,Date played,P1 name,P2 name,P1 score,P2 score\n"
    "2026-03-08 09:00,2026-03-07,Ada,Ben,34,30\n2026-03-20 09:00,2026-03-14,Ben,Věra,41,28",
    "repeated headings": "Date,Player,Score,Player,Score\n"
    "2026-03-07,Ada,34,Ben,30\n2026-03-14,Ben,41,Věra,28",
    "titles in rows": "Date,Game,Ada,Ben,Věra\n2026-03-07,Master of Orion,34,30,\n"
    "2026-03-08,Azul,60,70,80\n2026-03-14,master of orion,,41,28",
    "two seasons": "Date,Ada,Ben\n2026-03-07,34,30\n\nDate,Ben,Věra\n2026-03-14,41,28",
    "a leaderboard beside": "date,player,total,,player,wins\n2026-03-07,Ada,34,,Ada,1\n"
    "2026-03-07,Ben,30,,Ben,1\n2026-03-14,Ben,41,,Věra,0\n2026-03-14,Věra,28",
    "wins beside the names": "Date,Ada,Ben,Věra,,Ada,Ben,Věra\n2026-03-07,34,30,,,1,1,0\n2026-03-14,,41,28",
    "places": "Date,1st,Score,2nd,Score,3rd,Score\n2026-03-07,Ada,34,Ben,30\n2026-03-14,Ben,41,Věra,28",
    "lettered seats": "Date,Player A,Player B,Score B,Score A\n"
    "2026-03-07,Ada,Ben,30,34\n2026-03-14,Ben,Věra,28,41",
    "seats set apart": "Date,Player,Score,,Player,Score\n"
    "2026-03-07,Ada,34,,Ben,30\n2026-03-14,Ben,41,,Věra,28",
    "results as scores": "Datum,Hráč,Výsledek\n2026-03-07,Ada,34\n,Ben,30\n2026-03-14,Ben,41\n,Věra,28",
    "the best and the worst": "Date,Ada,Ben,Věra,Max,Low\n2026-03-07,34,30,,34,30\n2026-03-14,,41,28,41,28",
    "the best score": "Date,Ada,Ben,Věra,Max score\n2026-03-07,34,30,,34\n2026-03-14,,41,28,41",
    "minutes and moods": "Date,Ada,Ben,Věra,Min,Mood (1-10)\n2026-03-07,34,30,,90,7\n2026-03-14,,41,28,75,8",
    "a count of players": "Date,Players,Ada,Ben,Věra\n2026-03-07,2,34,30,\n2026-03-14,2,,41,28",
    "running totals": "Date,Ada,Ben,Věra,Ada total,Ben total,Věra total\n"
    "2026-03-07,34,30,,34,30,0\n2026-03-14,,41,28,34,71,28",
    "a sum on top": "Date,Ada,Ben,Věra\n,34,71,28\n2026-03-07,34,30,\n2026-03-14,,41,28",
    "records below": "Game,Date,Ada,Ben,Věra\n1,2026-03-07,34,30,\n2,2026-03-14,,41,28\nHigh score,,34,41,28",
    "totals for each player": "Date,Player,Score\n2026-03-07,Ada,34\n,Ben,30\n2026-03-14,Ben,41\n,Věra,28\n"
    "Overall,Ada,34\n,Ben,71",
    "ditto marks": "Date,Player,Score\n2026-03-07,Ada,34\n-||-,Ben,30\n2026-03-14,Ben,41\nditto,Věra,28",
    "a table for each game": "2026-03-07\nPlayer,Score\nAda,34\nBen,30\n\n"
    "2026-03-14\nPlayer,Score\nBen,41\nVěra,28",
    "a section for each title": "Master of Orion\nDate,Ada,Ben,Věra\n2026-03-07,34,30,\n2026-03-14,,41,28\n\n"
    "Azul\nDate,Ada,Ben,Věra\n2026-03-14,70,80,",
    "everyone listed": "Date,Player,Score\n2026-03-07,Eva,DNP\n,Ada,34\n,Ben,30\n,Věra,x\n,Jan,away\n"
    "2026-03-14,Ben,41\n,Věra,28",
    "exponents": "Date,Ada,Ben,Věra\n2026-03-07,3.4E+01,3.00e+01,\n2026-03-14,,41,28",
    "captions over the header": "Details,Values,,\nDate,Ada score,Ben score,Věra score\n"
    "2026-03-07,34,30,\n2026-03-14,,41,28",
    "units": "Date,Ada,Ben,Věra\n2026-03-07,34 pts,30 VP,\n2026-03-14,,41 b.,28 bodů",
    "time zones": "Timestamp,Ada,Ben,Věra\n2026/03/07 8:05:00 PM GMT+1,34,30,\n"
    "2026/03/14 8:05:00 PM EET,,41,28",
    "a form for each player": "Timestamp,Your name,Your score\n2026-03-07 23:58,Ada,34\n"
    "2026-03-08 00:03,Ben,30\n2026-03-14 20:00,Ben,41\n2026-03-14 20:01,Věra,28",
}


@pytest.mark.parametrize("as_workbook", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_games(layout, as_workbook):
    text = LAYOUTS[layout]
    rows = [line.split(";" if ";" in text else ",") for line in text.splitlines()]
    found = read_plays(write_xlsx({"Games": rows}) if as_workbook else text)
    assert (games(found), found.skipped, found.questions) == (TWO_GAMES, (), ())


def workbook(rows, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def test_merged_titles_and_dates_hold_for_the_cells_that_they_cover():
    rows = [["Season"], ["Date", "Player", "Total"], [date(2026, 3, 7), "Ada", 34], [None, "Ben", 30]]
    rows += [[date(2026, 3, 14), "Ben", 41], [None, "Věra", 28]]
    assert games(read_plays(workbook(rows, ["A1:C1", "A3:A4", "A5:A6"]))) == TWO_GAMES


def test_a_formula_without_a_saved_value_is_remarked_on():
    found = read_plays(
        workbook([["date", "player", "total"], ["2026-03-07", "Ada", "=30+4"], [None, "Ben", 30]])
    )
    assert "Row 2, column C: This formula has no saved value" in remarks(found)
    assert winners(found) == [[]]


def test_an_assumed_code_page_is_named_and_another_can_be_given():
    data = "date,player,total\n2026-03-07,Иван,34\n2026-03-07,Ben,30".encode("cp1251")
    assert "was read as Windows-125" in remarks(read_plays(data))
    found = read_plays(data, encoding="windows-1251")
    assert (winners(found), remarks(found)) == ([["Иван"]], "")


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "Line 2 is not in"), ("klingon", "no encoding")])
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(CompanionError, match=cause):
        read_plays("date,player,total\n2026-03-07,Иван,34".encode("cp1251"), encoding=encoding)


def one_day(*names):
    return "date,player,total\n" + "".join(
        f"2026-03-07,{name},{40 - row}\n" if name else "\n" for row, name in enumerate(names)
    )


def test_a_name_that_repeats_begins_the_next_game():
    assert [len(play.seats) for play in read_plays(one_day(*"ABCABC")).plays] == [3, 3]


def test_two_readings_are_asked_about_and_neither_is_stored():
    asked = read_plays(sheet := one_day(*"ABCDAB"))
    (question,) = asked.questions
    assert (asked.plays, {"4+2", "3+3", "2+4"} <= question.options.keys()) == ((), True)
    assert [len(play.seats) for play in read_plays(sheet, answers={question.key: "3+3"}).plays] == [3, 3]


def test_a_blank_row_alone_parts_two_games_and_that_is_said():
    found = read_plays(sheet := one_day("A", "B", "", "C", "D"))
    assert (len(found.plays), found.questions[0].is_assumed) == (2, True)
    assert len(read_plays(sheet, answers={found.questions[0].key: "4"}).plays) == 1


def test_words_that_may_be_titles_or_places_that_may_be_scores_are_asked_about():
    titles = "date,game,Ada,Ben\n2026-03-07,Moon Farm,9,8\n2026-03-08,Moon Farm,7,8"
    places = "date,Ada,Ben\n2026-03-07,1,2\n2026-03-08,2,1"
    assert read_plays(titles).plays == read_plays(places).plays == ()
    assert read_plays(titles, answers={"game": "titles"}).other_games == 2
    assert winners(read_plays(places, answers={"numbers": "places"})) == [["Ada"], ["Ben"]]


def test_a_person_can_say_what_a_column_means_by_its_heading_or_letter():
    sheet = "Tag,Spieler,Punkte\n2026-03-07,Ada,34\n2026-03-07,Ben,30"
    with pytest.raises(CompanionError, match="is missing"):
        read_plays(sheet)
    assert games(read_plays(sheet, columns={"spieler": "player", "C": "total"})) == TWO_GAMES[:1]
    with pytest.raises(CompanionError, match='no column "Siege"'):
        read_plays(sheet, columns={"Siege": "winner"})


def test_another_worksheet_is_named_and_can_be_chosen():
    book = write_xlsx(
        {year: [["date", "Ada", "Ben"], [f"{year}-03-07", 34, 30]] for year in ("2025", "2026")}
    )
    assert 'worksheet "2026" has results too' in remarks(read_plays(book))
    assert games(read_plays(book, worksheet="2026")) == TWO_GAMES[:1]
    with pytest.raises(CompanionError, match="2025, 2026"):
        read_plays(book, worksheet="2024")


@pytest.mark.parametrize("labels", [("18:00", "21:00"), ("9", "10")], ids=["times", "ids"])
def test_a_days_games_keep_their_order_however_the_sheet_is_sorted(labels):
    rows = [f"2026-03-07,{labels[0]},34,30", f"2026-03-07,{labels[1]},20,40", f"2026-03-08,{labels[0]},25,24"]
    for order in itertools.permutations(rows):
        found = read_plays("\n".join([f"date,{'time' if ':' in labels[0] else 'game'},Ada,Ben", *order]))
        assert winners(found) == [["Ada"], ["Ben"], ["Ada"]]
    assert {play.time for play in found.plays} in ({None}, {time(18), time(21)})


def test_joined_pages_of_plays_are_read_together():
    page = (CASES / "same-person.xml").read_bytes()
    second = b'<?xml version="1.0" encoding="utf-8"?>' + page.replace(b'"901"', b'"900"')
    assert [play.order for play in read_plays(page + second).plays] == [901, 900]


def test_a_form_that_nobody_has_filled_in_does_not_lack_a_date():
    with pytest.raises(CompanionError, match="holds no plays"):
        read_plays("Timestamp,Player 1,Score 1,Player 2,Score 2")


def test_past_the_limit_of_tables_a_sheet_is_refused():
    with pytest.raises(CompanionError, match="at most 200 tables"):
        read_plays("".join(f"Date,Ada,Guest{chr(97 + n % 2)}\n2026-03-07,3,4\n" for n in range(202)))


@pytest.mark.parametrize("seed", range(150))
def test_no_game_is_read_that_was_not_played_unless_that_is_asked_about(seed):
    dice, played, lines = random.Random(seed), [], []
    date_once, gaps, labels, times = (dice.random() < 0.4 for _ in range(4))
    for day in range(1, 5):
        for number in range(1, dice.randint(1, 3) + 1):
            others = dice.sample(["Ben", "Cyril", "Dana", "Eva"], dice.randint(1, 3))
            totals = {name: dice.randint(10, 60) for name in ["Ada", *others]}
            played.append((f"2026-03-0{day}", totals))
            for seat, name in enumerate(dice.sample(list(totals), len(totals))):
                about = f"2026-03-0{day}{f' {12 + 3 * number}:00' * times},{str(number) * labels}"
                lines.append(f"{',' if date_once and seat else about},{name},{totals[name]}")
            lines += [""] * gaps
    found = read_plays("\n".join(["date,game,player,total", *lines]))
    assert all(game in played for game in games(found))
    if date_once or labels or times:
        assert games(found) == played
    assert len(found.plays) == len(played) or found.skipped
