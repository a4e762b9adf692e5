"""Whether this round will be the last."""

from typing import Literal

from msgspec import Struct

from companion.rules.actions import attacks_left
from companion.rules.position import Board, Position
from companion.rules.ranges import within_range
from companion.rules.readings import rule_for, working_pieces
from companion.rules.rounds import cards_short_of_end, endings_met, has_collapsed
from companion.rules.setup import Setup


class Omen(Struct, frozen=True):
    reason: Literal["last_round", "cards", "beyond_recovery", "collapsed", "near_cards", "near_collapse"]
    player: str = ""
    number: int = 0

    @property
    def certain(self) -> bool:
        return self.reason in ("last_round", "cards", "beyond_recovery")


def omens(position: Position) -> list[Omen]:
    """What ends the game this round for certain or, failing that, what may."""
    if position.ended_by:
        return []
    setup = position.setup
    found = [Omen("last_round")] if "last_round" in endings_met(position) else []
    for seat, board in enumerate(position.boards):
        short = cards_short_of_end(setup, board)
        if short <= (0 if position.by_rounds else _builds_left(setup, board)):
            found.append(Omen("cards" if short <= 0 else "near_cards", board.name, len(board.built)))
        if has_collapsed(setup, board):
            may_recover = _may_recover(position, board)
            found.append(
                Omen("collapsed" if may_recover else "beyond_recovery", board.name, board.holds.loyalty)
            )
        elif board.holds.loyalty - _loyalty_at_risk(position, seat) <= setup.rules.collapse_at:
            found.append(Omen("near_collapse", board.name, board.holds.loyalty))
    return [omen for omen in found if omen.certain] or found


def _builds_left(setup: Setup, board: Board) -> int:
    """The most that the cubes, the hand and the systems allow. Hidden cards may allow more."""
    cubes, hand, draw = board.holds.actions, board.holds.hand, rule_for(setup, board, "research_draw")
    researched = (hand + draw * cubes) // (draw + 1)  # each cube either builds a card or draws some
    systems = max(len(board.systems), rule_for(setup, board, "max_systems"))
    return max(0, min(cubes, researched, systems * setup.rules.system_size - len(board.built)))


def _has_ability_to_use(setup: Setup, board: Board) -> bool:
    pieces = working_pieces(setup, board).values()
    return any(piece.activation or piece.triggers or piece.text or piece.undescribed for piece in pieces)


def _may_recover(position: Position, board: Board) -> bool:
    """Anyone's ability or hidden card might help. Without those, only propaganda is left."""
    setup = position.setup
    if within_range(setup.rules, "loyalty", setup.rules.collapse_at + 1) <= setup.rules.collapse_at:
        return False
    if position.phase != "actions":
        return position.phase in ("start", "untracked")
    movers = [each for each in position.boards if each.holds.actions]
    return (
        any(each.holds.hand or each.holds.actions > 1 for each in movers)  # a spare cube draws or hires
        or any(_has_ability_to_use(setup, each) for each in (*movers, board))
        or board.holds.loyalty + board.holds.actions * rule_for(setup, board, "propaganda")
        > setup.rules.collapse_at
    )


def _attacks_possible(position: Position, seat: int, target: Board) -> int:
    board = position.boards[seat]
    cubes, price = board.holds.actions, rule_for(position.setup, board, "attack_ships")
    to_match = 0 if target.holds.actions else target.holds.ships  # one who still moves may spend them
    if board.holds.ships - price * (cubes - 1) < max(price, to_match):
        cubes -= 1  # it takes one at least to get more ships
    return max(0, min(cubes, attacks_left(position, seat, target.name)))


def _loyalty_at_risk(position: Position, seat: int) -> int:
    """The most that attacks can still take this round. Hidden cards may take more."""
    target = position.boards[seat]
    if target.modifiers.protected or position.by_rounds:
        return 0
    others = (other for other in range(len(position.boards)) if other != seat)
    attacks = sum(_attacks_possible(position, other, target) for other in others)
    return attacks * position.setup.rules.attack_loyalty
