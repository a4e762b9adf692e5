import re
from datetime import date
from math import exp, sqrt

import pytest
from msgspec.structs import replace

from companion import Game, InvalidRecord, Library
from companion.analytics.frames import MoveFrames
from companion.bundled import EXAMPLE_GAME
from companion.formats.record import record_from
from companion.library.store import Store
from companion.results.plays import PlayResult, SeatResult
from tests.command_line import ROOT
from tests.past_games import real_evening, result
from tests.tabletop import record

MANUAL = (ROOT / "docs/notebooks/frames.md").read_text("utf-8").partition("## A library")[2]
FRAMES = re.findall(r"^\| `(\w+)` \|[^|]*\|(.*)\|$", MANUAL, re.M)
RATES = "`n` `wins` `win_rate` `low` `high` `chance` `verdict`"
FOUR_EVENINGS = (
    result(1, Ada=30, Ben=20),
    result(2, Ada=25, Ben=25, Cleo=10),
    result(3, Ada=10, Ben=40, Cleo=20, Dan=20),
    result(4, Ada=35, Cleo=5),
)


@pytest.fixture
def history(tmp_path):
    """Stores results and records, and gives the frames."""
    store = Store(tmp_path)

    def frames(*games):
        for game in games:
            store.results.add(game) if isinstance(game, PlayResult) else store.add(record_from(game))
        with Library(tmp_path) as library:
            return library.frames

    yield frames
    store.database.close()


def rows(table, *columns):
    return [tuple(row) for row in table[list(columns)].itertuples(index=False)]


@pytest.mark.parametrize("games", [(), (real_evening(), *FOUR_EVENINGS)], ids=["empty", "played"])
def test_every_frame_has_the_columns_that_the_manual_lists(history, games):
    frames = history(*games)
    listed = {name: re.findall(r"`(\w+)`", text.replace("*rates*", RATES)) for name, text in FRAMES}
    public = [name for name in dir(type(frames)) if name[0] != "_" and name not in ("where", "filter")]
    public = [name for name in public if not hasattr(MoveFrames, name)]
    assert {name: list(getattr(frames, name).columns) for name in public} == {n: listed[n] for n in public}


def test_a_players_record_is_what_counting_by_hand_gives(history):
    players = history(*FOUR_EVENINGS).players
    assert rows(players, "player", "games", "wins", "best", "streak", "longest_streak") == [
        ("Ada", 4, 2.5, 35, 1, 2),
        ("Ben", 3, 1.5, 40, 2, 2),
        ("Cleo", 3, 0, 20, 0, 0),
        ("Dan", 1, 0, 20, 0, 0),
    ]
    assert rows(players, "average", "win_rate", "chance")[0] == pytest.approx((25, 0.625, 19 / 48))


def test_eight_wins_in_ten_have_the_textbook_wilson_interval(history):
    players = history(*(result(day, Ada=day, Ben=2.5) for day in range(1, 11))).players
    assert rows(players, "low", "high")[0] == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert list(players["verdict"]) == ["unclear", "unclear"]


@pytest.mark.parametrize(
    ("games", "verdicts"), [(3, {"too_few"}), (9, {"too_few"}), (20, {"above", "below"})]
)
def test_a_clean_sweep_is_only_called_better_than_chance_after_enough_games(history, games, verdicts):
    frames = history(*(result(day + 1, Ada=9, Ben=3, Cleo=2, Dan=1) for day in range(games)))
    assert set(frames.players["verdict"]) == verdicts


def test_head_to_head_counts_finishing_ahead_and_half_for_level(history):
    pairs = history(*FOUR_EVENINGS).head_to_head.set_index(["player", "opponent"])
    wanted = {
        ("Ada", "Ben"): (3, 1.5),
        ("Ada", "Cleo"): (3, 2),
        ("Cleo", "Ada"): (3, 1),
        ("Dan", "Cleo"): (1, 0.5),
    }
    assert {pair: tuple(pairs.loc[pair, ["n", "wins"]]) for pair in wanted} == wanted


def test_losers_without_scores_have_no_head_to_head(history):
    seats = (SeatResult("Ada", winner=True), SeatResult("Ben"), SeatResult("Cleo"))
    pairs = history(PlayResult("one", seats)).head_to_head
    assert sorted(rows(pairs[pairs["player"] == "Ben"], "opponent", "wins")) == [("Ada", 0)]


def test_a_play_without_a_winner_counts_as_a_game_but_in_no_rate(history):
    frames = history(PlayResult("one", (SeatResult("Ada", total=7), SeatResult("Ben"))))
    assert rows(frames.players, "games", "n", "verdict") == [(1, 0, "too_few")] * 2
    assert frames.ratings.empty


def test_anonymous_seats_are_no_one_but_lower_the_chance_rate(history):
    guest = SeatResult("Guest", anonymous=True)
    frames = history(PlayResult("one", (SeatResult("Ada", winner=True), guest, guest, guest)))
    assert rows(frames.players, "player", "chance") == [("Ada", 0.25)]
    assert (list(frames.ratings["player"]), len(frames.head_to_head)) == (["Ada"], 0)


def duel(mu, variance, outcome):
    """Weng and Lin's update for two players of equal variance, with openskill's defaults."""
    variance += (25 / 300) ** 2
    c = sqrt(2 * variance + 2 * (25 / 6) ** 2)
    expected = 1 / (1 + exp((50 - 2 * mu) / c))
    shrink = sqrt(variance) / c * variance / c**2 * expected * (1 - expected)
    return mu + variance / c * (outcome - expected), variance * (1 - shrink)


def test_ratings_follow_the_published_update_in_order_of_date(history):
    ratings = history(result(2, Ada=5, Ben=5), result(1, Ada=9, Ben=1)).ratings
    won = duel(25, (25 / 3) ** 2, 1)
    drawn = duel(*won, 0.5)
    ada = ratings[ratings["player"] == "Ada"]
    assert list(ada["rating"]) == pytest.approx([won[0], drawn[0]])
    assert list(ada["sigma"] ** 2) == pytest.approx([won[1], drawn[1]])


def test_joint_winners_gain_alike_and_third_place_loses(history):
    ada, ben, cleo = history(FOUR_EVENINGS[1]).ratings["rating"]
    assert ada == pytest.approx(ben)
    assert cleo < 25 < ada


def test_pieces_seats_and_endings_come_from_the_moves(history):
    moves = [
        {"do": "hire", "player": "Ben", "advisor": "sage"},
        {"do": "build", "player": "Ada", "card": "tower", "system": 1},
        {"do": "build", "player": "Ben", "card": "hut", "system": 1},
        {"do": "build", "player": "Ada", "card": "tower", "system": 1},
        {"do": "end_round", "force": True},
    ]
    pieces = {"cards": {"tower": {"vp": 3}}, "advisors": {"sage": {}}}
    frames = history(record(**pieces, rules={"rounds": 1}, first_player="Ben", moves=moves))
    assert rows(frames.cards, "card", "n", "wins") == [("Hut", 1, 0), ("Tower", 1, 1)]
    assert rows(frames.advisors, "advisor", "n", "wins") == [("Sage", 1, 0)]
    assert rows(frames.civilizations, "civilization", "wins") == [("Plain", 0), ("Settlers", 1)]
    assert rows(frames.seat_order, "player_count", "order", "wins") == [(2, 1, 0), (2, 2, 1)]
    assert rows(frames.endings, "ending", "games") == [("last_round", 1), ("loyalty", 0), ("cards", 0)]
    builds = frames.style[frames.style["action"] == "build"]
    assert rows(builds, "player", "per_game", "group_per_game") == [("Ada", 2, 1.5), ("Ben", 1, 1.5)]
    assert list(frames.games["rules"]) == ["house"]


def test_a_tie_counts_under_what_broke_it_as_far_as_is_known(history):
    def tie(key, **numbers):
        first, second = ({name: pair[seat] for name, pair in numbers.items()} for seat in (0, 1))
        return PlayResult(
            key, (SeatResult("Ada", total=9, winner=True, **first), SeatResult("Ben", total=9, **second))
        )

    ties = (tie("a"), tie("b", loyalty=(4, 3)), tie("c", loyalty=(4, 4), resources=(2, 1)))
    table = history(*FOUR_EVENINGS, *ties).tiebreaks
    assert dict(rows(table, "decided_by", "games")) == {
        "total": 3,
        "loyalty": 1,
        "resources": 1,
        "tiebreak": 1,
        "shared": 1,
    }
    assert set(table["n"]) == {7}


@pytest.mark.parametrize(
    ("filters", "days"),
    [
        ({"since": "2026-01-02", "until": date(2026, 1, 3)}, [2, 3]),
        ({"player": "cleo", "player_count": 2}, [4]),
        ({"rules": "standard"}, [7]),
    ],
)
def test_filters_choose_the_games(history, filters, days):
    assert list(history(*FOUR_EVENINGS, real_evening()).where(**filters).games["date"].dt.day) == days


@pytest.mark.parametrize("filters", [{"player": "Adda"}, {"rules": "standart"}, {"include": "bots"}])
def test_a_misspelt_filter_is_an_error_and_not_an_empty_frame(history, filters):
    with pytest.raises(InvalidRecord, match="Did you mean"):
        history(*FOUR_EVENINGS).where(**filters)


@pytest.mark.parametrize("kind", ["unfinished", "example", "bot", "ignored"])
def test_a_game_set_aside_stays_out_unless_asked_for(history, tmp_path, kind):
    with Library(tmp_path) as library:
        library.add(Game.load(EXAMPLE_GAME))
        library.mark(library.add(Game.load(ROOT / "tests/games/first-evening.game.json")), "bot")
    frames = history(real_evening(20), replace(FOUR_EVENINGS[0], ignored=True))
    assert frames.games.empty
    assert list(frames.where(include=kind).games["kind"]) == [kind]


def test_filter_chains_where_warns_that_it_starts_again_and_hidden_games_are_named(history):
    frames = history(real_evening(20), *FOUR_EVENINGS)
    assert '"unfinished" (1)' in repr(frames)
    chained = frames.filter(include="unfinished").filter(player_count=3)
    assert sorted(chained.games["kind"] == "unfinished") == [False, True]
    assert list(chained.filter(player="Cleo").games["date"].dt.day) == [2]
    with pytest.warns(UserWarning, match=r"hides 1 of the games that fit. Use filter\(\)"):
        assert len(frames.where(include="unfinished").where(player_count=3).games) == 1
