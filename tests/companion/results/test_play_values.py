import random
from datetime import date

import pytest

from companion.formats.arithmetic import LARGEST, parse_score
from companion.results.files.dates import YEARS, certain_day, readings

SCORES = {"-135": -135, "13.5": 13.5, "21,7": 21.7, "117+98": 215, "66-11-12": 43, "86+84+": 170}
SCORES |= {"5+0--0-3": 2, "0": 0, "−3": -3, "2+3×4": 14, "(2+3)*4": 20, "0.1+0.9": 1, "8/2/2": 2}


@pytest.mark.parametrize("text", SCORES)
def test_a_typed_sum_is_worked_out(text):
    assert parse_score(text) == SCORES[text]


@pytest.mark.parametrize(
    "text", ["", "-", "Decisive", "1/0", "9**9", "1 2", "1,234", "(" * 200, "nan", "1e9"]
)
def test_a_score_with_no_one_value_is_unknown(text):
    assert parse_score(text) is None


def test_random_sums_come_to_what_their_terms_do():
    chance = random.Random(1)
    for _ in range(500):
        terms = [chance.randint(-99, 99) for _ in range(chance.randint(1, 8))]
        assert parse_score("+".join(map(str, terms)) + chance.choice(["", "+", "-"])) == sum(terms)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-07", "2026/3/7", "20260307", "2026-03-07T23:30:00-08:00", "2026-03-07 19:30:00.5Z"),
        *("7. 3. 2026", "07.03.26", "7.3.2026 19:30", "46088", "46088,8125", "7-Mar-26"),
        *(
            "7 March 2026",
            "Saturday, March 7th, 2026 at 7:30 PM",
            "7. března 2026",
            "so 7. brezen 2026 v 19:30",
        ),
    ],
)
def test_a_date_is_read_as_people_spell_it(text):
    assert certain_day(text) == date(2026, 3, 7)


@pytest.mark.parametrize(
    "text", ["0000-00-00", "1111-01-01", "31. 2. 2026", "March 2026", "7. 3.", "34", "soon"]
)
def test_what_is_no_whole_date_is_not_made_into_one(text):
    assert readings(text) == {}


def test_random_text_gives_a_sensible_value_or_none():
    chance = random.Random(1)
    pieces = [*"0123456789+-*/().,: T²٣", "2026", "99999999999", "March", "pm"]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 12)))
        assert abs(parse_score(text) or 0) <= LARGEST
        assert all(day.year in YEARS for day in readings(text).values())
