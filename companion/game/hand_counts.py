"""Points that were counted by hand for a piece must not count again once the piece scores itself."""

from companion.box.versions import catalogue_id
from companion.rules.moves import CardPoints
from companion.rules.position import Board, Position
from companion.rules.scoring import end_of_game_points


def _scoring(position: Position, board: Board, *, by_hand: bool) -> list[tuple[tuple[str, str], int]]:
    """Each piece that is counted that way, by its id in the box, with what the engine scores for it."""
    return [
        ((kind, catalogue_id(piece_id)), end_of_game_points(position.setup, board, piece))
        for kind, piece_id in board.pieces
        if (piece := position.setup.of(kind)[piece_id]).counted_by_hand == by_hand
        and (by_hand or piece.end_of_game)
    ]


def recounts(before: Position, after: Position) -> list[CardPoints]:
    """The moves that take those points out of the hand counts, after pieces were described."""
    moves = []
    for was, now in zip(before.boards, after.boards, strict=True):
        if not now.card_points:
            continue
        flagged = dict(_scoring(before, was, by_hand=True))
        scored = [
            points - flagged[ref] for ref, points in _scoring(after, now, by_hand=False) if ref in flagged
        ]
        if scored:
            rest = now.card_points - sum(scored) if _scoring(after, now, by_hand=True) else 0
            moves.append(CardPoints(now.name, max(rest, min(0, now.card_points))))
    return moves
