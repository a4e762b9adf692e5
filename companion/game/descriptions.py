"""The two ways to say what a piece really does: from now on, or from the start."""

from msgspec.structs import replace

from companion.box.versions import next_version, versions_of
from companion.game.amendment import Amendment
from companion.game.entries import Play
from companion.game.hand_counts import recounts
from companion.game.ledger import Ledger
from companion.rules import referee
from companion.rules.definitions import Piece
from companion.rules.moves import Redefine
from companion.rules.position import PieceRef, Position
from companion.rules.setup import NO_PIECES, one_piece


def from_now_on(position: Position, ref: PieceRef, old: Piece, new: Piece) -> Play:
    """It brings the old version into the game too, if only the box has it."""
    move = Redefine(*ref, next_version(position.setup, *ref))
    pieces = one_piece(move.new, new)
    if move.old not in position.setup.of(move.kind):
        pieces = pieces.including(one_piece(move.old, old))
    before = replace(position, setup=position.setup.including(pieces))
    outcome = referee.play(before, move)
    assert isinstance(outcome, referee.Outcome)  # a redefinition is always allowed
    return Play((move, *recounts(before, outcome.position)), pieces)


def from_the_start(game: Ledger, ref: PieceRef, new: Piece) -> Amendment:
    pieces = NO_PIECES
    for version in versions_of(game.moves, *ref):
        pieces = pieces.including(one_piece(version, new))
    return Amendment(0, pieces=pieces)
