"""What the history needs of one game. It holds no player's name, so renaming leaves it true."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.game.ledger import Ledger
from companion.game.piece_keys import keyed_faces, piece_key
from companion.game.steps import Step
from companion.game.tracking import round_ends, unstated
from companion.results.plays import PlayResult, Points, decided_by, seats_at
from companion.rules.action_table import VERBS
from companion.rules.definitions import Advisor, Card
from companion.rules.moves import Action, Hire, Set, verb_of
from companion.rules.values import PRESETS

VERSION = 4  # raise it when a summary's fields or the scoring change, and stored ones are made again
RULES = (*PRESETS, "house")
Tracking = Literal["moves", "rounds", "mixed"]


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
    advisors: tuple[str, ...] = ()  # each by its `piece_key`, like the cards
    cards: tuple[str, ...] = ()
    actions: tuple[int, ...] = ()  # how many of each of VERBS, if every move was tracked
    halfway: int | None = None  # the total after half of the rules' rounds, if everyone's is known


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
    tracking: Tracking | None = None  # None for a result
    has_pieces: bool = False  # whether the seats' advisors and cards are known
    card_faces: tuple[tuple[str, Card], ...] = ()  # for the seats' keys that aren't names
    advisor_faces: tuple[tuple[str, Advisor], ...] = ()


def tracking_of(steps: Sequence[Step]) -> Tracking:
    """Every game begins by moves, so it is mixed only if an action was tracked or it is by moves again."""
    if not any(step.position.by_rounds for step in steps):
        return "moves"
    has_moves = not steps[-1].position.by_rounds or any(isinstance(step.move, Action) for step in steps)
    return "mixed" if has_moves else "rounds"


def _countable(points: Points | None) -> int | None:
    """Gains `per` a counter compound, so a legal score can be too large for any statistic."""
    return int(points) if points is not None and abs(points) < 2**53 else None


def _halfway_totals(steps: Sequence[Step]) -> Sequence[int | None]:
    """By rounds they are without card points, unless everyone stated those too."""
    last = steps[-1].position
    step = round_ends(steps).get(half := last.setup.rules.rounds // 2)
    if (
        step is None
        or half >= last.round
        or (step.position.by_rounds and any(map(unstated, step.position.boards)))
    ):
        return [None] * len(last.boards)
    has_cards = not step.position.by_rounds or all(
        "card_vp" in board.stated for board in step.position.boards
    )
    return [
        _countable(score.total if has_cards else score.vp + score.loyalty) for score in step.ranking.scores
    ]


def summary_of_game(game: Ledger) -> Summary:
    setup, position, ranking, moves = game.setup, game.position, game.steps[-1].ranking, game.moves
    finished, first = position.phase == "over" and not ranking.incomplete, game.steps[0].position.first
    tracking, has_pieces = tracking_of(game.steps), not position.by_rounds
    actions = Counter((move.player, verb_of(move)) for move in moves if isinstance(move, Action))
    advisors = {
        (move.player, piece_key(move.advisor, setup.advisors[move.advisor]))
        for move in moves
        if isinstance(move, Hire | Set) and isinstance(move.advisor, str)
    }
    halfway = _halfway_totals(game.steps)
    seats = tuple(
        SeatSummary(
            _countable(seat.total),
            _countable(seat.vp),
            _countable(seat.loyalty),
            _countable(seat.card_vp),
            _countable(seat.resources),
            seat.rank,
            seat.winner,
            seat.civilization,
            (index - first) % len(position.boards) + 1,
            tuple(sorted(name for player, name in advisors if player == board.name)) if has_pieces else (),
            tuple(sorted({piece_key(card, setup.cards[card]) for card in board.built})) if has_pieces else (),
            tuple(actions[board.name, verb] for verb in VERBS) if tracking == "moves" else (),
            halfway[index],
        )
        for index, (board, seat) in enumerate(zip(position.boards, seats_at(position, ranking), strict=True))
    )
    start = datetime.datetime.fromisoformat(setup.played_at) if setup.played_at else None
    return Summary(
        seats,
        start.date() if start else None,
        start.time() if start else None,
        setup.title,
        finished,
        ranking.decided_by if finished else None,
        position.round,
        next((name for name, rules in PRESETS.items() if rules == setup.rules), "house"),
        position.ended_by,
        tracking,
        has_pieces,
        keyed_faces(setup.cards, {key for seat in seats for key in seat.cards}),
        keyed_faces(setup.advisors, {key for seat in seats for key in seat.advisors}),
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
