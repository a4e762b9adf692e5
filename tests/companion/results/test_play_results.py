import pytest

from companion.results.plays import SeatResult, decided, placed, ranking_from, resources_needed, seats_from


def seat(name, vp, loyalty, resources=None):
    return SeatResult(name, vp=vp, loyalty=loyalty, card_vp=0, resources=resources)


@pytest.mark.parametrize(
    ("known", "ranks"),
    [
        ([(13.5, None, None), (13, None, None), (-3, None, None)], [1, 2, 3]),
        ([(9, 1, None), (9, 2, None), (5, None, None)], [2, 1, 3]),
        ([(9, 2, 4), (9, 2, 5), (9, 1, None)], [2, 1, 3]),
        ([(9, 2, 4), (9, None, 5)], [1, 1]),
        ([(9, 2, 4), (9, 2, None)], [1, 1]),
        ([(9, 2, 4), (None, 2, 1)], [None, None]),
    ],
)
def test_the_tiebreak_goes_as_far_as_the_known_numbers_allow(known, ranks):
    seats = decided([SeatResult("Ada", total=t, loyalty=loyalty, resources=r) for t, loyalty, r in known])
    assert [(each.rank, each.winner) for each in seats] == [(rank, rank == 1) for rank in ranks]


def test_a_given_winner_comes_first_whatever_the_scores():
    seats = [SeatResult("Ada", total=9), SeatResult("Ben", total=1, winner=True), SeatResult("Cy", total=5)]
    assert [each.rank for each in placed(seats)] == [2, 1, 3]


def test_resources_are_asked_only_of_those_level_for_the_win():
    assert resources_needed([seat("Ada", 5, 4), seat("Ben", 6, 3)]) == ()
    level = [seat("Ada", 5, 4), seat("Ben", 1, 1), seat("Cy", 5, 4, 2)]
    assert (resources_needed(level), ranking_from(level)) == ((0,), None)


def test_known_parts_give_the_ladder():
    ranking = ranking_from([seat("Ada", 5, 4, 3), seat("Ben", 1, 1), seat("Cy", 5, 4, 2)])
    assert (ranking.leaders, ranking.decided_by) == (("Ada",), "resources")
    assert [(each.total, each.rank) for each in seats_from(ranking)] == [(9, 1), (2, 3), (9, 2)]


def test_totals_alone_give_no_ladder():
    assert ranking_from([SeatResult("Ada", total=3), SeatResult("Ben", total=2)]) is None
