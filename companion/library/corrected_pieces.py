"""Which entries of a box the players had to correct after, which suggests that they are wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from companion.box.inventory import play_alike
from companion.box.versions import catalogue_id
from companion.errors import CompanionError
from companion.game.steps import Step
from companion.library.store import Store
from companion.rules.definitions import Piece
from companion.rules.events import Changed
from companion.rules.moves import Action, Activate, Adjust, Build, EndRound, Hire, Move, Resolve, Set
from companion.rules.position import PieceRef, Position
from companion.rules.setup import Pieces

RECENT_GAMES = 10  # only these are replayed, so a large library costs no more than a small one


def _piece_used(before: Position, move: Move) -> PieceRef | None:
    match move:
        case Build():
            return "card", move.card
        case Hire():
            return "advisor", move.advisor
        case Activate() | Resolve():
            board = before.boards[before.setup.names.index(move.player)]
            return board.sources.get(move.source, ("civilization", board.civilization))  # or its sector
    return None


def _followed_by_corrections(steps: Sequence[Step]) -> Iterator[PieceRef]:
    just_used: dict[str, PieceRef] = {}
    for before, step in pairwise(steps):
        move = step.move
        if isinstance(move, Action | EndRound) or step.position.by_rounds:
            just_used.clear()
        # A `set` that only confirms numbers, or places pieces, says nothing against the piece.
        changed_numbers = any(isinstance(event, Changed) for event in step.events)
        if isinstance(move, Adjust | Set) and changed_numbers and move.player in just_used:
            yield just_used.pop(move.player)
        elif isinstance(move, Action | Resolve) and (ref := _piece_used(before.position, move)):
            just_used[move.player] = ref


class Corrections:
    def __init__(self, store: Store, box: int) -> None:
        self._played: list[tuple[PieceRef, Piece]] = []
        for (game_id,) in store.database.run(
            "SELECT id FROM games WHERE box = ? AND status != 'deleted' ORDER BY touched DESC LIMIT ?",
            box,
            RECENT_GAMES,
        ):
            with suppress(CompanionError):  # Home reports a damaged game
                game = store.open(game_id)
                self._played += [
                    ((kind, catalogue_id(piece_id)), game.setup.of(kind)[piece_id])
                    for kind, piece_id in _followed_by_corrections(game.steps)
                ]

    def counts(self, pieces: Pieces) -> Counter[PieceRef]:
        """Only for entries that still say what they said then: mending one clears it."""
        return Counter(
            (kind, piece_id)
            for (kind, piece_id), then in self._played
            if (now := pieces.of(kind).get(piece_id)) is not None and play_alike(then, now)
        )
