"""A refusal that rests on something doubtful is a question. Each answer makes the move legal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.inference.blame import Blame, half_known, other_modifiers, with_piece
from companion.inference.doubt import Doubt, Known
from companion.inference.showing import piece_behind
from companion.rules import referee
from companion.rules.amounts import QUANTITIES, Amounts, Quantity
from companion.rules.moves import Activate, Move, Set, player_of
from companion.rules.position import Position
from companion.rules.refusals import Refusal


class Questions(NamedTuple):
    numbers: list[Set]  # each would do alone
    pieces: list[Blame]

    def __bool__(self) -> bool:
        return bool(self.numbers or self.pieces)


def _needed(position: Position, player: str, refusal: Refusal) -> dict[Quantity, int]:
    facts = refusal.facts
    match refusal.code:
        case "cost.unaffordable":
            return dict(facts["need"])
        case "loyalty.too_low":
            return {"loyalty": facts["need"]}
        case "attack.stronger_target":
            return {"ships": facts["target_ships"]}
        case "condition.unmet" if facts["counter"] in QUANTITIES:
            return {facts["counter"]: facts["limit"]}
        case "turn.not_yours" | "phase.wrong" if not position.boards[position.seat_of(player)].holds.actions:
            return {"actions": 1}
    return {}


def _statements(position: Position, player: str, refusals: Sequence[Refusal]) -> Iterator[Set]:
    needed: dict[Quantity, int] = {}
    for refusal in refusals:
        for quantity, amount in _needed(position, player, refusal).items():
            needed[quantity] = max(amount, needed.get(quantity, amount))
    if needed:
        yield Set(player, needed)
    for refusal in refusals:
        if refusal.code == "attack.stronger_target":
            yield Set(refusal.facts["target"], {"ships": refusal.facts["ships"]})


def _is_legal(position: Position | None, *moves: Move) -> bool:
    for move in moves:
        outcome = position and referee.play(position, move)
        position = outcome.position if isinstance(outcome, referee.Outcome) else None
    return position is not None


def _other_pieces(position: Position, seat: int, move: Move, short: Amounts, known: Known) -> Iterator[Blame]:
    for ref, piece in half_known([*position.boards[seat].sources.values()], known):
        versions = (Blame(ref, new, "modifiers") for new in other_modifiers(position, move, piece, short))
        if (
            isinstance(move, Activate)
            and piece_behind(position, move) == ref
            and piece.learnt_of("activation")
        ):
            assert piece.activation is not None
            again = replace(piece.activation, uses=piece.activation.uses + 1)
            versions = (
                each for each in (Blame(ref, replace(piece, activation=again), "activation"), *versions)
            )
        legal = (each for each in versions if _is_legal(with_piece(position, ref, each.piece), move))
        yield from filter(None, [next(legal, None)])


def questions(position: Position, move: Move, doubts: Sequence[Doubt], known: Known | None) -> Questions:
    """Without `known`, only about numbers."""
    player, refusals = player_of(move), referee.objections(position, move)
    if player is None or not refusals:
        return Questions([], [])

    def is_doubtful(statement: Set) -> bool:
        doubtful = doubts[position.seat_of(statement.player)].numbers
        return all(each in doubtful or (each == "actions" and doubtful) for each in statement.holds)

    seat = position.seat_of(player)
    holds, statements = position.boards[seat].holds, list(_statements(position, player, refusals))
    own = next((each.holds for each in statements if each.player == player), {})
    short = Amounts(**{quantity: amount - holds[quantity] for quantity, amount in own.items()})
    return Questions(
        [each for each in statements if is_doubtful(each) and _is_legal(position, each, move)],
        [] if known is None else list(_other_pieces(position, seat, move, short, known)),
    )
