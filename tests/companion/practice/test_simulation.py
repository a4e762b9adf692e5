import json
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from companion import CompanionError, Game, InvalidRecord, Library, Propaganda, Refused, Trade
from companion.library.store import Store
from companion.practice import simulate
from companion.practice.simulation import SimulationPlan, play_games
from companion.rules.amounts import Amounts
from companion.rules.definitions import Card, Civilization
from companion.rules.setup import Pieces
from tests.command_line import run


class Orator:
    def choose(self, view):
        return next((move for move in view.moves if isinstance(move, Propaganda)), view.moves[0])


class CountingExecutor(Executor):
    submitted = 0

    def submit(self, job, *arguments):
        self.submitted += 1
        future = Future()
        future.set_result(job(*arguments))
        return future


def games_of(*arguments, **options):
    games = []
    simulate(*arguments, each_game=games.append, **options)
    return games


def fill_own_box(home, copies):
    cards = {
        "mill": Card("Mill", "blue", vp=1, copies=copies),
        "blank": Card("Blank", undescribed=True, copies=50),
    }
    store = Store(home)
    store.catalogue.remember(
        Pieces(cards=cards, civilizations={"folk": Civilization("Folk", Amounts(food=2))})
    )
    store.database.close()


def test_a_seed_gives_the_same_games_on_any_number_of_workers():
    alone = games_of(["random", "random", "random"], 5, 7, executor=CountingExecutor())
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2)):
        with executor:
            assert games_of(["random", "random", "random"], 5, 7, executor=executor) == alone
    assert games_of(["random", "random", "random"], 5, 8, executor=CountingExecutor()) != alone


def test_seats_rotate():
    games = games_of([Orator(), "random", "random"], 3)
    assert [game.at(0).first_player for game in games] == ["Orator 1", "random 2", "random 3"]


def test_only_a_few_games_are_ever_waiting(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    executor = CountingExecutor()
    next(play_games(SimulationPlan(("random", "random")), 1_000_000, executor))
    assert executor.submitted == 8


def test_house_rules_reach_the_games_and_a_misspelt_one_is_named():
    results = simulate([Orator(), Orator()], 2, rules={"rounds": 2})
    assert (results.mean_rounds, results.endings) == (2, {"last_round": 2})
    with pytest.raises(InvalidRecord, match='Did you mean "rounds"'):
        simulate(["random", "random"], 1, rules={"round": 2})


def test_a_bots_illegal_move_is_refused_not_played():
    class Cheat(Orator):
        def choose(self, view):
            move = super().choose(view)
            return Trade(view.player, "food", "food") if isinstance(move, Propaganda) else move

    with pytest.raises(Refused):
        simulate([Cheat(), "random"], 1)


def test_a_users_box_is_dealt_once_enough_of_it_is_described(tmp_path):
    fill_own_box(tmp_path, 39)
    with Library(tmp_path) as library:
        with pytest.raises(CompanionError, match=r"takes 40 fully described cards.*has 39 and 1"):
            simulate([Orator(), Orator()], 1, library=library)
        fill_own_box(tmp_path, 40)
        results = simulate([Orator(), Orator()], 1, library=library)
        (game,) = games_of(["greedy", "greedy"], 1, library=library)
    assert results.wins == [0.5, 0.5]
    assert game.to_dict()["cards"] == {
        "mill": {"name": "Mill", "colour": "blue", "transform": {"food": 3}, "vp": 1, "copies": 40}
    }
    assert "made-up" not in game.to_dict()["title"]


def test_the_command_prints_the_documented_json_and_writes_records_that_score_accepts(tmp_path):
    out = tmp_path / "games"
    done = run(
        "simulate",
        "--games",
        "4",
        "--bots",
        "random, Greedy",
        "--seed",
        "-3",
        "--out",
        out,
        "--json",
        home=tmp_path / "home",
    )
    assert done.status == 0, done.err
    assert {key: json.loads(done.out)[key] for key in ("games", "wins")} == {"games": 4, "wins": [0, 4]}
    files = sorted(out.iterdir())
    scored = [
        json.loads(line) for line in run("score", "--json", *files, home=tmp_path / "home").out.splitlines()
    ]
    assert [line["winners"] for line in scored] == [["greedy 2"]] * 4
    assert "not the publisher's" in Game.load(files[0]).to_dict()["title"]
    assert not (tmp_path / "home").exists()


def test_the_commands_table_labels_the_practice_box_and_takes_house_rules(tmp_path):
    done = run("simulate", "--games", "1", "--rule", "rounds=2", "--rule", "trade=cycle", home=tmp_path)
    assert "not the publisher's" in done.out and "1 game, of 2.0 rounds" in done.out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--bots", "greedy"], "two to four bots, not 1"),
        (["--bots", "greedy,clever"], 'no bot called "clever"'),
        (["--rule", "rounds"], "NAME=VALUE"),
        (["--rule", "rounds=0"], "--rule.rounds"),
        (["--own-box"], "isn't complete enough"),
    ],
)
def test_an_unusable_argument_is_named_and_exits_with_2(tmp_path, arguments, said):
    done = run("simulate", *arguments, home=tmp_path)
    assert done.status == 2 and said in done.err and "Traceback" not in done.err


def test_bot_games_stay_out_of_the_history_and_their_cards_out_of_the_box(tmp_path):
    with Library(tmp_path) as library:
        simulate([Orator(), "random"], 1, each_game=library.add)
        assert len(library.ids()) == 1 and library.frames.games.empty
    assert Store(tmp_path).catalogue.pieces() == Pieces()
