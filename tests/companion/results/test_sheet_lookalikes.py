"""What only looks like a player, a score or a game. All players are examples."""

import pytest

from companion.errors import CompanionError
from companion.wording.words import words_in
from tests.past_games import read_plays


def read(text, **answers):
    """`@` is a date."""
    return read_plays(text.replace("@", "2026-03-07"), answers=answers)


def listed(found):
    return [" ".join(f"{s.name} {s.total}{'*' * s.winner}" for s in play.seats) for play in found.plays]


def remarks(found):
    return " ".join(found.remarks(words_in()))


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Date,Ada,Max\n@,34,30", ["Ada 34* Max 30"]),
        ("Date,Ada,Ben,Max\n@,34,30,50", ["Ada 34 Ben 30 Max 50*"]),
        ("Date,Ada score,Max score\n@,34,30", ["Ada 34* Max 30"]),
        ("Date,Winner,Ada,Max\n@,Ada,34,30\n,Max,20,41", ["Ada 34* Max 30", "Ada 20 Max 41*"]),
        ("Date,Ada,Ben,Max\n@,34,30,34", ["Ada 34* Ben 30"]),
        ("Date,Ada score,Ben score,Max score\n@,34,30,34", ["Ada 34* Ben 30"]),
        ("Date,Ada,Ben\n@,34,30\nMax,34,30\n,1,0", ["Ada 34* Ben 30"]),
    ],
)
def test_max_is_a_player_unless_it_is_the_best_score(sheet, expected):
    assert listed(read(sheet)) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ada,Ben,Notes\n@,34,30,\n,20,41,Best game ever",
        "Date,Game,Ada,Ben\n@,1,34,30\n,Revenge,20,41",
    ],
)
def test_a_note_or_a_label_does_not_turn_a_game_into_a_summary(sheet):
    assert listed(read(sheet)) == ["Ada 34* Ben 30", "Ada 20 Ben 41*"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Date,Winner,Winner score,Loser,Loser score\n@,Ben,20,Ada,30", "Ben 20* Ada 30"),
        ("Date,Player,Score,Result\n@,Ada,30,Loss\n@,Ben,30,Win", "Ada 30 Ben 30*"),
        ("Date,Ada,Ben,Winner\n@,30,30,B.", "Ada 30 Ben 30*"),
        ("Date,Ada Malá,Ben,Winner\n@,30,30,Ada", "Ada Malá 30* Ben 30"),
        ("Date,Ada score,ada loyalty,Ben score,BEN loyalty\n@,30,4,30,5", "Ada 30 Ben 30*"),
    ],
)
def test_the_winner_is_believed_however_the_sheet_names_them(sheet, expected):
    assert listed(read(sheet)) == [expected]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Date,Winner,Minutes,Loser,Rounds\n@,Ada,90,Ben,8", '"player" is missing'),
        ("Date,Player,Result\n@,Ada,1\n@,Ben,2", '"total" is missing'),
        ("Date,Ada,Ben,Ada total,Ben total\n@,34,30,44,40", '"Ada total" means the same as column B'),
    ],
)
def test_numbers_that_may_not_be_the_scores_are_left_to_the_person(sheet, cause):
    with pytest.raises(CompanionError, match=cause):
        read(sheet)


def test_a_score_too_wide_for_its_column_is_not_an_absence():
    found = read("Date,Ada,Ben,Eva\n@,34,30,20\n@,###,30,20")
    assert (len(found.plays), '"###" is not a score' in remarks(found)) == (1, True)


@pytest.mark.parametrize("dates", [",@,,,2026-03-14,", ",,@,,,2026-03-14"], ids=["middle", "end"])
def test_a_date_below_its_games_first_row_makes_no_false_game(dates):
    rows = (f"{day},{name},30" for day, name in zip(dates.split(","), "ABCDEF", strict=True))
    found = read("\n".join(["Date,Player,Score", *rows]))
    assert (found.plays, "Row 2, column A: The first date is below" in remarks(found)) == ((), True)


def one_day(heading, cells):
    rows = (
        f"@,{name},{40 - row},{cell}" for row, (name, cell) in enumerate(zip("ABCDE", cells, strict=False))
    )
    return "\n".join([f"Date,Player,Score,{heading}", *rows])


@pytest.mark.parametrize(("heading", "cells"), [("Venue", "ppqqq"), ("Players", "22333")])
def test_a_venue_or_a_count_of_players_parts_a_days_games(heading, cells):
    found = read(one_day(heading, cells))
    assert ([len(play.seats) for play in found.plays], found.questions) == ([2, 3], ())


@pytest.mark.parametrize(("heading", "cells"), [("Round", "1122"), ("Winner", "ynyn")])
def test_four_rows_that_look_like_two_games_are_asked_about(heading, cells):
    found = read(sheet := one_day(heading, cells))
    assert listed(found) == ["A 40* B 39", "C 38* D 37"]
    assert len(read(sheet, **{found.questions[0].key: "4"}).plays) == 1


def test_a_player_without_a_score_is_asked_about():
    sheet = "Date,Player,Score\n@,Eva,\n,Ada,34\n,Ben,30\n@,Eva,\n,Jan,20\n,Iva,25"
    assert [question.key for question in read(sheet).questions] == ["empty"]
    assert listed(read(sheet)) == ["Eva None Ada 34 Ben 30", "Eva None Jan 20 Iva 25"]
    assert listed(read(sheet, empty="absent")) == ["Ada 34* Ben 30", "Jan 20 Iva 25*"]


def test_a_form_that_was_sent_twice_is_one_game_unless_told_or_labelled_otherwise():
    sheet = (
        "Timestamp,Player 1,Score 1,Player 2,Score 2,Game\n@ 20:05,Ada,34,Ben,30,{}\n@ 20:07,Ben,30,Ada,34,{}"
    )
    found = read(unlabelled := sheet.format("", ""))
    assert (len(found.plays), [question.key for question in found.questions]) == (1, ["resent"])
    assert len(read(unlabelled, resent="both").plays) == len(read(sheet.format(1, 2)).plays) == 2
