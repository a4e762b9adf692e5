"""The group's history as tidy frames."""

import datetime
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, permutations
from pathlib import Path
from typing import get_args

import pandas as pd
from msgspec.structs import replace

from companion.analytics.frames import MoveFrames, typed_frame
from companion.analytics.history_rates import win_rates, with_interval
from companion.analytics.piece_labels import piece_labels
from companion.analytics.ratings import places_in, rating_history
from companion.analytics.season import frame_across, halfway_leads, styles
from companion.formats.validation import unknown
from companion.game.summary import RULES
from companion.library.past import ASIDES, Aside, PastGame, Selection
from companion.rules.position import Ending
from companion.rules.scoring import CRITERIA
from companion.rules.setup import name_key
from companion.wording.words import Words, words_in

_SCORES = ("total", "vp", "loyalty", "card_vp", "resources", "rank", "order")


def _day(value: datetime.date | str | None) -> datetime.date | None:
    return None if value is None else pd.Timestamp(value).date()


def _shares(name: str, counts: Counter[str], order: Iterable[str], n: int) -> pd.DataFrame:
    rows = [(each, counts[each], n) for each in order] if n else []
    return with_interval(typed_frame(rows, **{name: "str"}, games="int", n="int"), "games", "share")


class HistoryFrames(MoveFrames):
    """Each frame is worked out when first asked for.

    The *rate columns* are n, wins (a shared win is split), win_rate, low and high (its 95% interval),
    chance (the rate that luck alone would give) and verdict (above, below, unclear or too_few).

    It also has each of a game's frames, such as `trajectory`, for all its games with moves and with the
    column `game` first. Those replay the games, so filter a large library first.
    """

    def __init__(
        self, games: Sequence[PastGame], *selections: Selection, library: Path | None = None
    ) -> None:
        """A game must fit every selection. A kind that one of them includes is included by all."""
        self._all, self._selections = games, selections
        self._library, self._across = library, dict[str, pd.DataFrame]()
        self._included = frozenset[Aside]().union(*(each.include for each in selections))
        self._games = self._admitted(self._included)

    def _admitted(self, included: frozenset[Aside]) -> list[PastGame]:
        games = list(self._all)
        for selection in self._selections or [Selection()]:
            games = list(filter(replace(selection, include=included).admits, games))
        return games

    def where(
        self,
        *,
        since: datetime.date | str | None = None,
        until: datetime.date | str | None = None,
        player: str | None = None,
        player_count: int | None = None,
        rules: str | None = None,
        include: Aside | Iterable[Aside] = (),
    ) -> "HistoryFrames":
        """The frames of some of the library's games. Each call starts from all of them; `filter` chains.

        It warns if it hides games that an earlier `include` had asked for.
        """
        selection = self._selection(since, until, player, player_count, rules, include)
        frames = HistoryFrames(self._all, selection, library=self._library)
        if lost := len(frames._admitted(self._included | selection.include)) - len(frames._games):
            warnings.warn(
                f"where() starts from the whole library, so it forgets include={sorted(self._included)} "
                f"and hides {lost} of the games that fit. Use filter() to chain.",
                stacklevel=2,
            )
        return frames

    def filter(
        self,
        *,
        since: datetime.date | str | None = None,
        until: datetime.date | str | None = None,
        player: str | None = None,
        player_count: int | None = None,
        rules: str | None = None,
        include: Aside | Iterable[Aside] = (),
    ) -> "HistoryFrames":
        """The frames of the games that fit this and every earlier filter. Each `include` adds its kinds."""
        selection = self._selection(since, until, player, player_count, rules, include)
        return HistoryFrames(self._all, *self._selections, selection, library=self._library)

    def _selection(
        self,
        since: datetime.date | str | None,
        until: datetime.date | str | None,
        player: str | None,
        player_count: int | None,
        rules: str | None,
        include: Aside | Iterable[Aside],
    ) -> Selection:
        asides = frozenset([include] if isinstance(include, str) else include)
        for wanted, known in ((asides, ASIDES), ([rules] if rules else [], RULES)):
            for value in wanted:
                if value not in known:
                    raise unknown("unknown_value", value, known, ())
        if player is not None:
            spelling_of(self, player)
        return Selection(_day(since), _day(until), player, player_count, rules, asides)

    def _frame(self, name: str) -> pd.DataFrame:
        assert self._library is not None  # the history page, which passes none, asks for no moves
        if name not in self._across:
            self._across[name] = frame_across(self._library, self._games, name)
        return self._across[name]

    def __repr__(self) -> str:
        counted = words_in()("history.counted", some=len(self._games), all=len(self._all))
        return f"<History. {' '.join((f'{counted}.', describe_hidden(words_in(), self))).strip()}>"

    @cached_property
    def games(self) -> pd.DataFrame:
        """One row for each game, the earliest first.

        Columns: game, date, title, kind, has_moves, player_count, rules, rounds, ended_by, decided_by,
        winners, tracking (moves, rounds or mixed).
        """
        rows = (
            (
                game.id,
                game.summary.date,
                game.summary.title,
                game.aside or "played",
                game.has_moves,
                len(game.names),
                game.summary.rules,
                game.summary.rounds,
                game.summary.ended_by,
                game.summary.decided_by,
                tuple(name for name, seat in zip(game.names, game.summary.seats, strict=True) if seat.winner),
                game.summary.tracking,
            )
            for game in self._games
        )
        return typed_frame(
            rows,
            game="str",
            date="datetime64[s]",
            title="str",
            kind="str",
            has_moves="bool",
            player_count="int",
            rules="str",
            rounds="float",
            ended_by="object",
            decided_by="str",
            winners="object",
            tracking="str",
        )

    @cached_property
    def seats(self) -> pd.DataFrame:
        """One row for each seat of each game.

        Columns: game, date, player_count, player, civilization, total, vp, loyalty, card_vp, resources,
        rank, order, winner, win, chance, advisors, cards.
        """
        rows, labels = [], piece_labels(words_in(), self._all)

        def labelled(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(sorted({labels.get(key, key) for key in keys})) if labels else keys

        for game in self._games:
            summary, size = game.summary, len(game.names)
            for player, seat, win in zip(game.players, summary.seats, game.shares_of_win, strict=True):
                who = (game.id, summary.date, size, player, seat.civilization)
                scores = (getattr(seat, column) for column in _SCORES)
                rows.append(
                    (*who, *scores, seat.winner, win, 1 / size, labelled(seat.advisors), labelled(seat.cards))
                )
        return typed_frame(
            rows,
            game="str",
            date="datetime64[s]",
            player_count="int",
            player="str",
            civilization="str",
            **dict.fromkeys(_SCORES, "float"),
            winner="bool",
            win="float",
            chance="float",
            advisors="object",
            cards="object",
        )

    @cached_property
    def players(self) -> pd.DataFrame:
        """Columns: player, games, the rate columns, average, best, streak, longest_streak."""
        seats, streaks = self.seats, []
        for player, won in seats.dropna(subset="win").groupby("player")["winner"]:
            runs = [sum(run) for _, run in groupby(won.tolist())]
            streaks.append((player, runs[-1], max(runs)))
        totals = seats.groupby("player")["total"].agg(games="size", average="mean", best="max").reset_index()
        counts = dict.fromkeys(("n", "streak", "longest_streak"), 0)
        return (
            totals[["player", "games"]]
            .merge(win_rates(seats, ["player"]), how="left")
            .merge(totals.drop(columns="games"))
            .merge(typed_frame(streaks, player="str", streak="int", longest_streak="int"), how="left")
            .fillna({**counts, "wins": 0, "verdict": "too_few"})
            .astype(dict.fromkeys(counts, "int"))
            .sort_values("games", ascending=False, kind="stable", ignore_index=True)
        )

    @cached_property
    def head_to_head(self) -> pd.DataFrame:
        """Columns: player, opponent, the rate columns. To win is to finish ahead, and level is half."""
        rows = []
        for game in self._games:
            if places := places_in(game):
                seats = zip(game.players, places, game.summary.seats, strict=True)
                for (player, own, seat), (opponent, other, rival) in permutations(seats, 2):
                    if own != other or seat.winner or (seat.rank and seat.rank == rival.rank):
                        rows.append((game.id, player, opponent, 0.5 if own == other else own < other, 0.5))
        pairs = typed_frame(rows, game="str", player="str", opponent="str", win="float", chance="float")
        return win_rates(pairs, ["player", "opponent"])

    @cached_property
    def style(self) -> pd.DataFrame:
        """How often each player takes each action, in the games with every move.

        Columns: player, action, n, per_game, group_per_game (everyone's mean), low, high, verdict.
        """
        return styles(self._games)

    @cached_property
    def leads(self) -> pd.DataFrame:
        """Of the games that each led alone after half the rounds. Columns: player, the rate columns.

        Here `chance` is how often anyone's lead wins, so a verdict of below marks a player who fades.
        """
        return halfway_leads(self._games)

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """Each player after each game. Columns: number, game, date, player, rating, sigma, n, low, high."""
        return rating_history(self._games)

    @cached_property
    def civilizations(self) -> pd.DataFrame:
        """Columns: civilization, the rate columns."""
        names = self.seats["civilization"]
        spellings: dict[str, str] = {}
        usual = {name: spellings.setdefault(name_key(name), name) for name in names.dropna().unique()}
        return win_rates(self.seats.assign(civilization=names.map(usual)), ["civilization"])

    @cached_property
    def seat_order(self) -> pd.DataFrame:
        """Columns: player_count, order (1 began the game), the rate columns."""
        by = ["player_count", "order"]
        return win_rates(self.seats, by).astype({"order": "int"}).sort_values(by, ignore_index=True)

    @cached_property
    def advisors(self) -> pd.DataFrame:
        """Of those who hired each. Columns: advisor, the rate columns."""
        return self._by_piece("advisors", "advisor")

    @cached_property
    def cards(self) -> pd.DataFrame:
        """Of those who built each. Columns: card, the rate columns."""
        return self._by_piece("cards", "card")

    def _by_piece(self, column: str, name: str) -> pd.DataFrame:
        seats = self.seats[["game", "win", "chance", column]].rename(columns={column: name})
        return win_rates(seats.explode(name), [name])

    @cached_property
    def endings(self) -> pd.DataFrame:
        """Columns: ending, games, n, share, low, high. A game can meet several conditions at once."""
        known = [game.summary.ended_by for game in self._games if game.summary.ended_by]
        return _shares("ending", Counter(each for met in known for each in met), get_args(Ending), len(known))

    @cached_property
    def tiebreaks(self) -> pd.DataFrame:
        """Columns: decided_by, games, n, share, low, high."""
        counts = Counter(game.summary.decided_by for game in self._games if game.summary.decided_by)
        order = (*CRITERIA, *["tiebreak"] * ("tiebreak" in counts), "shared")
        return _shares("decided_by", counts, order, counts.total())


def every_game_of(frames: HistoryFrames) -> Sequence[PastGame]:
    """Also those that its filters hide."""
    return frames._all


def spelling_of(frames: HistoryFrames, player: str) -> str:
    """The name as the library spells it. Raises `InvalidRecord` for a stranger."""
    names = {name_key(name): name for name in {name for game in frames._all for name in game.players} if name}
    if name_key(player) not in names:
        raise unknown("unknown_player", player, sorted(names.values()), ())
    return names[name_key(player)]


def describe_hidden(words: Words, frames: HistoryFrames) -> str:
    """The games that fit the filters but are of a kind that wasn't included. Empty if there are none."""
    hidden = Counter(
        game.aside
        for game in frames._admitted(frozenset(ASIDES))
        if game.aside and game.aside not in frames._included
    )
    kinds = ", ".join(f'"{kind}" ({count})' for kind, count in hidden.items())
    return words("charts.hidden", kinds=kinds) if hidden else ""
