import pytest

from companion import CardPoints
from companion.rules.scoring import PieceScore, Rung
from tests.tabletop import Table


def test_the_total_is_points_and_loyalty_and_card_points():
    table = Table(cards={"statue": {"vp": 3}}).built("Ada", "statue").holding("Ada", vp=4, loyalty=-9)
    assert table.ranking.scores[0].total == -2


def test_every_point_of_a_covered_card_an_advisor_and_a_board_has_its_source():
    table = Table(
        cards={"statue": {"vp": 3, "end_of_game": [{"vp": 2, "per": "food", "every": 2}, {"vp": -1}]}},
        advisors={"sage": {"vp": 2}},
        board={"end_of_game": [{"vp": 4, "per": "cards"}]},
    )
    score = table.built("Ada", "statue hut").place("Ada", advisor="sage").ranking.scores[0]
    assert score.pieces == (
        PieceScore(("card", "statue"), "Statue", printed=3, end_of_game=1),
        PieceScore(("advisor", "sage"), "Sage", printed=2, end_of_game=0),
        PieceScore(("civilization", "settlers"), "Settlers", printed=0, end_of_game=8),
    )
    assert score.card_vp == 14


def test_a_score_is_incomplete_until_its_cards_are_counted_by_hand():
    table = Table(cards={"relic": {"counted_by_hand": True}}, rules={"rounds": 1}).built("Ada", "relic hut")
    assert [score.incomplete for score in table.end_round().ranking.scores] == [True, False]
    assert table.ranking.incomplete
    assert not table.play(CardPoints("Ada", 0)).ranking.incomplete


@pytest.mark.parametrize(
    ("ben", "ranks", "decided_by"),
    [
        ({"vp": 2, "loyalty": 9, "food": 0}, (2, 1), "total"),
        ({"vp": 1, "loyalty": 9, "food": 9}, (1, 2), "loyalty"),
        ({"food": 0, "tools": 6}, (2, 1), "resources"),
        ({"food": 0, "tools": 5, "hand": 9}, (1, 1), "shared"),
    ],
)
def test_players_rank_by_total_then_loyalty_then_resources(ben, ranks, decided_by):
    ranking = Table().holding("Ben", **ben).ranking
    assert (ranking.ranks, ranking.decided_by) == (ranks, decided_by)


def test_equal_players_share_a_rank_and_the_next_is_skipped():
    ranking = Table(3).holding("Ben", loyalty=0).ranking
    assert (ranking.ranks, ranking.leaders) == ((1, 3, 1), ("Ada", "Cleo"))


def test_each_rung_of_the_ladder_compares_only_those_still_level():
    table = Table(4).holding("Dan", loyalty=5, food=9).holding("Cleo", vp=1, loyalty=9).holding("Ben", food=4)
    assert table.ranking.ladder == (
        Rung("total", {"Ada": 10, "Ben": 10, "Cleo": 10, "Dan": 5}, ("Ada", "Ben", "Cleo")),
        Rung("loyalty", {"Ada": 10, "Ben": 10, "Cleo": 9}, ("Ada", "Ben")),
        Rung("resources", {"Ada": 7, "Ben": 8}, ("Ben",)),
    )


def test_the_ladder_stops_at_the_rung_that_decides():
    assert [rung.criterion for rung in Table().holding("Ada", vp=1).ranking.ladder] == ["total"]


@pytest.mark.parametrize(
    ("ben", "shares"), [({"vp": 9}, [0, 1]), ({"loyalty": 1}, [1, 0]), ({"food": 0, "tools": 5}, [0.5, 0.5])]
)
def test_joint_winners_split_the_win(ben, shares):
    assert Table().holding("Ben", **ben).ranking.shares == shares
