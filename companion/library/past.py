"""Every game in the library, with moves or without, as one list that can be filtered."""

import datetime
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

import msgspec
from msgspec import Struct

from companion.game.summary import Summary, summary_of_result
from companion.library.database import Database
from companion.library.results import StoredResult, StoredResults
from companion.library.summaries import Progress, read_summaries, unwatched
from companion.rules.setup import name_key

Aside = Literal["unfinished", "example", "bot", "ignored"]
ASIDES: tuple[Aside, ...] = get_args(Aside)
_NAMES = (
    "SELECT json_group_array(name) FROM (SELECT name FROM seats "
    "JOIN players ON players.id = player WHERE game = games.id ORDER BY seat)"
)


class PastGame(Struct, frozen=True, gc=False):
    id: str
    has_moves: bool
    aside: Aside | None  # why it doesn't count unless asked for
    names: tuple[str, ...]
    players: tuple[str | None, ...]  # the same, with None for an anonymous seat
    summary: Summary
    touched: float
    order: int = 0  # among the games of its day and time

    @property
    def shares_of_win(self) -> list[float | None]:
        """For each seat. A shared win is split, and with no known winner they are None."""
        winners = sum(seat.winner for seat in self.summary.seats)
        return [seat.winner / winners if winners else None for seat in self.summary.seats]

    def can_answer(self, statistic: str) -> bool:
        """Whether the game has what the history's frame of that name counts."""
        summary, seats = self.summary, self.summary.seats
        has_winner = any(seat.winner for seat in seats)
        return {
            "style": summary.tracking == "moves",
            "leads": has_winner and seats[0].halfway is not None,
            "civilizations": has_winner and any(seat.civilization for seat in seats),
            "seat_order": has_winner and any(seat.order for seat in seats),
            "advisors": has_winner and summary.has_pieces,
            "cards": has_winner and summary.has_pieces,
            "endings": bool(summary.ended_by),
            "tiebreaks": summary.decided_by is not None,
        }.get(statistic, has_winner)


class Past(NamedTuple):
    games: list[PastGame]  # the earliest first, after those without a date
    deleted_results: list[PastGame]
    unreadable: int


class Selection(Struct, frozen=True):
    """Which games to look at. None is any."""

    since: datetime.date | None = None
    until: datetime.date | None = None
    player: str | None = None
    player_count: int | None = None
    rules: str | None = None
    include: frozenset[Aside] = frozenset()

    def admits(self, game: PastGame) -> bool:
        day = game.summary.date
        return (
            (game.aside is None or game.aside in self.include)
            and (self.since is None or (day is not None and day >= self.since))
            and (self.until is None or (day is not None and day <= self.until))
            and self.player_count in (None, len(game.names))
            and self.rules in (None, game.summary.rules)
            and (self.player is None or name_key(self.player) in map(name_key, filter(None, game.players)))
        )


def read_past(database: Database, progress: Progress = unwatched) -> Past:
    found = list(games_with_moves(database, progress))
    games = [game for game in found if game is not None]
    unreadable = len(found) - len(games)
    results = StoredResults(database)
    stored = results.all()
    with_moves = results.keys_of_games().keys() if stored else set()
    games += (
        _of_result(each) for each in stored if each.status == "kept" and with_moves.isdisjoint(each.play.keys)
    )
    games.sort(key=_when)
    return Past(games, [_of_result(each) for each in stored if each.status == "deleted"], unreadable)


def games_with_moves(database: Database, progress: Progress = unwatched) -> Iterator[PastGame | None]:
    """None stands for one that can't be read."""
    rows = database.run(
        f"SELECT id, status, kind, touched, ({_NAMES}) FROM games INDEXED BY games_listed "
        "WHERE status != 'deleted'"
    )
    summaries = read_summaries(database, progress)
    for game_id, status, kind, touched, listed in rows:
        if (summary := summaries.get(game_id)) is None:
            yield None
            continue
        aside: Aside | None = None if summary.finished and status == "kept" else "unfinished"
        if kind != "played":
            aside = kind
        names = tuple(msgspec.json.decode(listed))
        yield PastGame(game_id, True, aside, names, names, summary, touched)


def _of_result(result: StoredResult) -> PastGame:
    play = result.play
    names = tuple(seat.name for seat in play.seats)
    players = tuple(None if seat.anonymous else seat.name for seat in play.seats)
    aside: Aside | None = "ignored" if play.ignored else None
    return PastGame(
        result.id, False, aside, names, players, summary_of_result(play), result.touched, play.order or 0
    )


def _when(game: PastGame) -> tuple[datetime.date, datetime.time, int, float]:
    summary = game.summary
    return summary.date or datetime.date.min, summary.time or datetime.time.min, game.order, game.touched
