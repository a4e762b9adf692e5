"""What the history needs of one game. It holds no player's name, so renaming leaves it true."""

import datetime
from collections import Counter

from msgspec import Struct

from companion.game.ledger import Ledger
from companion.results.plays import PlayResult, Points, decided_by
from companion.rules.action_table import VERBS
from companion.rules.moves import Action, Hire, verb_of
from companion.rules.values import PRESETS

VERSION = 1  # raise it when a summary's fields or the scoring change, and stored ones are made again
RULES = (*PRESETS, "house")


class SeatSummary(Struct, frozen=True, array_like=True, gc=False):
    total: Points | None
    vp: int | None
    loyalty: int | None
    card_vp: int | None
    resources: int | None
    rank: int | None
    winner: bool
    civilization: str | None
    order: int | None  # in the first round, from 1
    advisors: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    actions: tuple[int, ...] = ()  # how many of each of VERBS


class Summary(Struct, frozen=True, array_like=True, gc=False):
    seats: tuple[SeatSummary, ...]
    date: datetime.date | None
    time: datetime.time | None
    title: str | None
    finished: bool
    decided_by: str | None
    rounds: int | None
    rules: str | None = None
    ended_by: tuple[str, ...] = ()


def _countable(points: int) -> int | None:
    """Gains `per` a counter compound, so a legal score can be too large for any statistic."""
    return points if abs(points) < 2**53 else None


def summary_of_game(game: Ledger) -> Summary:
    setup, position, ranking, moves = game.setup, game.position, game.steps[-1].ranking, game.moves
    over, first = position.phase == "over", game.steps[0].position.first
    actions = Counter((move.player, verb_of(move)) for move in moves if isinstance(move, Action))
    hires = [move for move in moves if isinstance(move, Hire)]
    seats = tuple(
        SeatSummary(
            _countable(score.total),
            _countable(score.vp),
            _countable(score.loyalty),
            _countable(score.card_vp),
            _countable(score.resources),
            rank if over else None,
            over and rank == 1,
            setup.civilizations[board.civilization].name,
            (seat - first) % len(position.boards) + 1,
            tuple(sorted({setup.advisors[hire.advisor].name for hire in hires if hire.player == board.name})),
            tuple(sorted({setup.cards[card].name for card in board.built})),
            tuple(actions[board.name, verb] for verb in VERBS),
        )
        for seat, (board, score, rank) in enumerate(
            zip(position.boards, ranking.scores, ranking.ranks, strict=True)
        )
    )
    start = datetime.datetime.fromisoformat(setup.played_at) if setup.played_at else None
    return Summary(
        seats,
        start.date() if start else None,
        start.time() if start else None,
        setup.title,
        over and not ranking.incomplete,
        ranking.decided_by if over else None,
        position.round,
        next((name for name, rules in PRESETS.items() if rules == setup.rules), "house"),
        position.ended_by,
    )


def summary_of_result(play: PlayResult) -> Summary:
    starters = [index for index, seat in enumerate(play.seats) if seat.started]
    seats = tuple(
        SeatSummary(
            seat.total,
            seat.vp,
            seat.loyalty,
            seat.card_vp,
            seat.resources,
            seat.rank,
            seat.winner,
            seat.civilization,
            (index - starters[0]) % len(play.seats) + 1 if len(starters) == 1 else None,
        )
        for index, seat in enumerate(play.seats)
    )
    return Summary(seats, play.date, play.time, play.title, True, decided_by(play.seats), play.rounds)
