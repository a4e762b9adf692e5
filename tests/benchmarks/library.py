"""Importing plays again, and opening a game that was often amended, each at two sizes."""

import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

from companion import Adjust, Amounts
from companion.formats.record import record_from
from companion.game.entries import Amend, Play
from companion.library.store import Store
from companion.library.stored_ledger import StoredLedger
from tests.past_games import import_file, real_evening


def seconds(work, times=1):
    spent = []
    for _ in range(times):
        start = time.process_time()
        work()
        spent.append(time.process_time() - start)
    return min(spent)


def sheet(plays):
    dice, lines = Random(1), ["date,game,player,total"]
    for play in range(plays):
        day = date(2000, 1, 1) + timedelta(play // 3)
        lines += (f"{day},{play},Player {n},{dice.randint(20, 90)}" for n in dice.sample(range(12), 3))
    return "\n".join(lines)


def importing(plays):
    """The first time, the same file again, and again with a player's name changed in both places."""
    with tempfile.TemporaryDirectory() as folder, closing((store := Store(Path(folder))).database):
        data = sheet(plays)
        first, again = (seconds(lambda: import_file(store, data)) for _ in range(2))
        store.players.rename(store.players.called("Player 3"), "Renamed")
        renamed = seconds(lambda: import_file(store, data.replace("Player 3", "Renamed")))
        assert len(store.results.all()) == plays
    return first, again, renamed


def opening(moves):
    with tempfile.TemporaryDirectory() as folder, closing((store := Store(Path(folder))).database):
        store.database.stop_sharing()
        game = store.add(record_from(real_evening(0)))
        for _ in range(moves):
            game.submit(Play((Adjust("Ada", Amounts(vp=1)),)))
        for kept in range(moves // 20):
            game.submit(Amend(kept, game.moves[kept:]))
        return seconds(lambda: StoredLedger(store.database, game.id), times=9)


def row(what, ours, yardstick, theirs, target):
    return what, f"{ours:.3g} s", f"{yardstick}: {theirs:.3g} s", f"{ours / theirs:.2f}×", target


def rows():
    (_, few, _), (first, again, renamed) = importing(1_000), importing(10_000)
    yield row("importing 10,000 plays again", again, "the first time", first, "about 1× or less")
    yield row("the same after a rename", renamed, "the first time", first, "about 1× or less")
    yield row("importing 10,000 plays again", again, "1,000 plays", few, "about 10×")
    yield row(
        "opening 2,000 moves with 100 amendments",
        opening(2_000),
        "a tenth of both",
        opening(200),
        "about 10×",
    )
