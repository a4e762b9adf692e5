"""Whether this round will be the last."""

from typing import Literal

from msgspec import Struct

from companion.rules.actions import attacks_left
from companion.rules.position import Position
from companion.rules.rounds import cards_short_of_end, endings_met, has_collapsed


class Omen(Struct, frozen=True):
    reason: Literal["last_round", "cards", "collapsed", "near_cards", "near_collapse"]
    player: str = ""
    number: int = 0

    @property
    def certain(self) -> bool:
        return self.reason in ("last_round", "cards")


def omens(position: Position) -> list[Omen]:
    """What ends the game this round for certain or, failing that, what may."""
    if position.ended_by:
        return []
    setup = position.setup
    found = [Omen("last_round")] if "last_round" in endings_met(position) else []
    for seat, board in enumerate(position.boards):
        short = cards_short_of_end(setup, board)
        if short <= board.holds.actions:
            found.append(Omen("cards" if short <= 0 else "near_cards", board.name, len(board.built)))
        if has_collapsed(setup, board):
            found.append(Omen("collapsed", board.name, board.holds.loyalty))
        elif board.holds.loyalty - _loyalty_at_risk(position, seat) <= setup.rules.collapse_at:
            found.append(Omen("near_collapse", board.name, board.holds.loyalty))
    return [omen for omen in found if omen.certain] or found


def _loyalty_at_risk(position: Position, seat: int) -> int:
    """The most that attacks can still take this round. Hidden cards may take more."""
    if position.boards[seat].modifiers.protected:
        return 0
    name = position.boards[seat].name
    attacks = sum(
        max(0, min(board.holds.actions, attacks_left(position, other, name)))
        for other, board in enumerate(position.boards)
        if other != seat
    )
    return attacks * position.setup.rules.attack_loyalty
