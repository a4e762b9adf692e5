"""What takes many games to see: one frame of them all, the players' styles, and who keeps a lead."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pandas as pd

from companion.analytics.frames import ROWS, frame_of, rows_of, typed_frame
from companion.analytics.history_rates import verdicts, win_rates
from companion.analytics.intervals import count_interval
from companion.analytics.tallies import Tallies
from companion.library.database import Database
from companion.library.past import PastGame
from companion.library.stored_ledger import StoredLedger
from companion.rules.action_table import VERBS


def frame_across(library: Path, games: Sequence[PastGame], name: str) -> pd.DataFrame:
    """It replays one game at a time, since thousands wouldn't fit in memory together."""
    rows: list[tuple[object, ...]] = []
    keys: list[str] = []
    with closing(Database(library)) as database:  # the library's own may be closed by now
        for game in (game for game in games if game.has_moves):
            rows += rows_of(Tallies(StoredLedger(database, game.id).steps), name)
            keys += [game.id] * (len(rows) - len(keys))
    frame = frame_of(rows, ROWS[name])
    frame.insert(0, "game", pd.Series(keys, dtype="str"))
    return frame


def styles(games: Sequence[PastGame]) -> pd.DataFrame:
    taken = [
        (name, *seat.actions)
        for game in games
        for name, seat in zip(game.names, game.summary.seats, strict=True)
        if seat.actions
    ]
    counts = pd.DataFrame(taken, columns=["player", *VERBS]).astype(dict.fromkeys(VERBS, int))
    usual = counts[list(VERBS)].mean()
    rows = [
        (
            player,
            action,
            len(own),
            own[action].mean(),
            usual[action],
            *count_interval(own[action].mean(), own[action].var(ddof=0), len(own)),
        )
        for player, own in counts.groupby("player")
        for action in VERBS
    ]
    figures = dict.fromkeys(("per_game", "group_per_game", "low", "high"), "float")
    table = typed_frame(rows, player="str", action="str", n="int", **figures)
    return table.assign(verdict=verdicts(table, table["group_per_game"], table["n"]))


def halfway_leads(games: Sequence[PastGame]) -> pd.DataFrame:
    """Each player's leads, against how often anyone's lead wins at a table of that size."""
    rows = []
    for game in games:
        seats, shares = game.summary.seats, game.shares_of_win
        totals = [seat.halfway for seat in seats if seat.halfway is not None]
        if any(shares) and len(totals) == len(seats) and totals.count(most := max(totals)) == 1:
            leader = totals.index(most)
            rows.append((game.id, game.names[leader], len(seats), shares[leader]))
    leads = typed_frame(rows, game="str", player="str", player_count="int", win="float")
    return win_rates(leads.assign(chance=leads.groupby("player_count")["win"].transform("mean")), ["player"])
