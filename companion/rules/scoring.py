"""Totals, ranks and the tiebreak."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.amounts import RESOURCES
from companion.rules.definitions import Civilization, Piece, Scoring
from companion.rules.position import Board, PieceRef, Position
from companion.rules.readings import count, meets, sets_built
from companion.rules.setup import Setup

Criterion = Literal["total", "loyalty", "resources"]
CRITERIA: tuple[Criterion, ...] = ("total", "loyalty", "resources")
PARTS_OF_TOTAL = ("vp", "loyalty", "card_vp")


class PieceScore(Struct, frozen=True):
    piece: PieceRef
    name: str | Piece  # the piece itself, if it has no name
    printed: int
    end_of_game: int

    @property
    def points(self) -> int:
        return self.printed + self.end_of_game


class Score(Struct, frozen=True):
    """One player's score if the game ended now."""

    name: str
    vp: int
    loyalty: int
    resources: int
    pieces: tuple[PieceScore, ...]
    by_hand: int  # or the stated `card_vp`, and then there are no `pieces`
    incomplete: bool  # by moves, a piece has yet to be counted by hand; by rounds, something is `missing`
    missing: tuple[str, ...] = ()  # by rounds, what the player has yet to state

    @property
    def card_vp(self) -> int:
        return sum(line.points for line in self.pieces) + self.by_hand

    @property
    def total(self) -> int:
        return self.vp + self.loyalty + self.card_vp


class Rung(Struct, frozen=True):
    """One step of the tiebreak: who was still level, and who is after it."""

    criterion: Criterion
    values: dict[str, int]
    best: tuple[str, ...]


class Ranking(Struct, frozen=True):
    scores: tuple[Score, ...]  # in seat order, like `ranks`
    ranks: tuple[int, ...]
    ladder: tuple[Rung, ...]  # ends with the rung that decided, if one did

    @property
    def leaders(self) -> tuple[str, ...]:
        return self.ladder[-1].best

    @property
    def shares(self) -> list[float]:
        """Of the win, in seat order."""
        return [(rank == 1) / len(self.leaders) for rank in self.ranks]

    @property
    def decided_by(self) -> Criterion | Literal["shared"]:
        return self.ladder[-1].criterion if len(self.leaders) == 1 else "shared"

    @property
    def incomplete(self) -> bool:
        return any(score.incomplete for score in self.scores)

    @property
    def awaited(self) -> tuple[str, ...]:
        """The players who have yet to state a number, in a game tracked by rounds."""
        return tuple(score.name for score in self.scores if score.missing)


def _times_scored(setup: Setup, board: Board, line: Scoring) -> int:
    if not meets(setup, board, line.only_if):
        return 0
    if line.per_set:
        return sets_built(setup, board, line.per_set) // line.every
    return count(setup, board, line.per, line.every)


def end_of_game_points(setup: Setup, board: Board, piece: Piece) -> int:
    return sum([line.vp * _times_scored(setup, board, line) for line in piece.end_of_game])


def score_of(setup: Setup, board: Board) -> Score:
    """What a player has yet to state depends on the others too, so only `ranking_of` fills that in."""
    holds = board.holds
    resources = holds.food + holds.ships + holds.tools
    if board.card_vp is not None:
        return Score(board.name, holds.vp, holds.loyalty, resources, (), board.card_vp, False)
    lines = []
    flagged = False
    for ref in board.pieces:
        piece = setup.of(ref[0])[ref[1]]
        flagged |= piece.counted_by_hand
        printed = 0 if isinstance(piece, Civilization) else piece.vp
        if printed or piece.end_of_game:
            lines.append(
                PieceScore(ref, piece.name or piece, printed, end_of_game_points(setup, board, piece))
            )
    incomplete = flagged and board.card_points is None
    return Score(
        board.name, holds.vp, holds.loyalty, resources, tuple(lines), board.card_points or 0, incomplete
    )


def rank(scores: Sequence[Score]) -> Ranking:
    keys = [tuple(getattr(score, criterion) for criterion in CRITERIA) for score in scores]
    ranks = tuple(1 + sum(other > key for other in keys) for key in keys)
    ladder: list[Rung] = []
    level = list(scores)
    for criterion in CRITERIA:
        values = {score.name: getattr(score, criterion) for score in level}
        level = [score for score in level if values[score.name] == max(values.values())]
        ladder.append(Rung(criterion, values, tuple(score.name for score in level)))
        if len(level) == 1:
            break
    return Ranking(tuple(scores), ranks, tuple(ladder))


def _with_missing(score: Score, board: Board, scores: Sequence[Score]) -> Score:
    is_level = sum((each.total, each.loyalty) == (score.total, score.loyalty) for each in scores) > 1
    needed = (*PARTS_OF_TOTAL, *RESOURCES) if is_level else PARTS_OF_TOTAL
    missing = tuple(value for value in needed if value not in board.stated)
    return replace(score, incomplete=bool(missing), missing=missing)


def ranking_of(position: Position) -> Ranking:
    scores = [score_of(position.setup, board) for board in position.boards]
    if position.by_rounds:
        scores = [_with_missing(*pair, scores) for pair in zip(scores, position.boards, strict=True)]
    return rank(scores)
