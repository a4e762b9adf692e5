"""What each player's cards, advisors and civilization cost and returned."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.analytics.changes import Change, aliases_by_step
from companion.game.steps import Step
from companion.rules.amounts import NOTHING, Amounts
from companion.rules.definitions import Piece
from companion.rules.events import RoundStarted
from companion.rules.moves import Build, Hire, Set, Track, pieces_in
from companion.rules.position import PieceRef


@dataclass
class Account:
    """A player's copies of one card share an account."""

    seat: int
    piece: PieceRef
    definition: Piece
    move: int  # when it first came into play
    copies: int = 0
    cost: Amounts = NOTHING  # its price, and whatever its abilities took
    returned: Amounts = NOTHING  # its income before any cap, and whatever its abilities gave
    scored: int = 0  # in the final count
    was_placed: bool = False  # a `set` put a copy there, so its price isn't known

    @property
    def points(self) -> int:
        return self.returned.vp - self.cost.vp + self.scored


def is_accounted(change: Change) -> bool:
    """A transformed card was never in play, and mobilisation is nobody's ability."""
    return (
        change.piece is not None and not change.foreign and change.cause not in ("transform", "mobilisation")
    )


def accounts_of(steps: Sequence[Step], changes: Iterable[Change]) -> list[Account]:
    setup = steps[-1].position.setup
    accounts: dict[tuple[int, PieceRef], Account] = {}

    def account(seat: int, piece: PieceRef, move: int) -> Account:
        if (seat, piece) not in accounts:
            accounts[seat, piece] = Account(seat, piece, setup.of(piece[0])[piece[1]], move)
        return accounts[seat, piece]

    for seat, board in enumerate(steps[-1].position.boards):
        account(seat, ("civilization", board.civilization), 0).copies = 1
    for step, aliases in zip(steps, aliases_by_step(steps), strict=True):
        position = step.position
        if position.by_rounds:
            continue
        if isinstance(step.move, Set | Track):
            for seat, board in enumerate(position.boards):
                for piece, copies in Counter(aliases.get(each, each) for each in board.pieces).items():
                    if copies > (own := account(seat, piece, step.number)).copies:
                        own.copies, own.was_placed = copies, True
        if isinstance(step.move, Build | Hire):
            (piece,) = pieces_in(step.move)
            account(position.seat_of(step.move.player), aliases.get(piece, piece), step.number).copies += 1
        if any(isinstance(event, RoundStarted) for event in step.events):
            # The engine reports a player's income as one sum, so each card's share is read off the card.
            for seat, board in enumerate(position.boards):
                for card in board.built:
                    piece = ("card", card)
                    account(seat, aliases.get(piece, piece), step.number).returned += setup.cards[card].income
    for change in changes:
        if change.piece is not None and is_accounted(change):
            own = account(change.seat, change.piece, change.move)
            gained = Amounts(**{quantity: amount for quantity, amount in change.change.items() if amount > 0})
            own.returned += gained
            own.cost += gained - change.change
    for seat, score in enumerate(steps[-1].ranking.scores):
        for line in () if steps[-1].position.by_rounds else score.pieces:
            account(seat, line.piece, steps[-1].number).scored += line.points
    return sorted(accounts.values(), key=lambda each: (each.seat, each.move))
