"""The decisions of a record that can be judged, each with what its player surely knew and had."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.game.steps import Step
from companion.practice.box import with_reward
from companion.practice.deal import Cards
from companion.rules import choices, referee
from companion.rules.definitions import KINDS, Piece
from companion.rules.events import Changed, ManualEffect, RoundStarted
from companion.rules.modifiers import with_modifiers
from companion.rules.moves import (
    SHOWN,
    Action,
    Activate,
    Adjust,
    AnyAction,
    Build,
    Hire,
    Redefine,
    Set,
    Transform,
    player_of,
)
from companion.rules.position import Board, Position
from companion.rules.readings import piece_at, working_pieces
from companion.rules.setup import Pieces, Setup


class Decision(NamedTuple):
    number: int  # of its move
    position: Position  # before it, with the whole box and all that has been learnt since
    made: AnyAction
    held: Cards  # the part of the hand that the record proves
    deck: Cards  # every card of the box, as often as it has it
    others: list[AnyAction]  # that the player surely could have made
    is_half_known: bool  # something in front of the player may do more than the record says


def is_half_known(piece: Piece) -> bool:
    return piece.undescribed or piece.counted_by_hand or bool(piece.learnt)


def _with_box(steps: Sequence[Step], box: Pieces) -> tuple[Setup, Cards]:
    """The player could read each card, so it is taken as it was described in the end."""
    setup = steps[-1].position.setup
    pieces = {kind: dict(setup.of(kind)) for kind in KINDS}
    redefined = [step.move for step in reversed(steps) if isinstance(step.move, Redefine)]
    for move in redefined:
        pieces[move.kind][move.old] = pieces[move.kind][move.new]
    in_game = {card.name for card in setup.cards.values() if card.name}
    # One with the same name is the same card, whatever its id.
    more = {
        key: with_reward(card)
        for key, card in box.cards.items()
        if card.name not in in_game and key not in setup.cards
    }
    setup = replace(setup, **{f"{kind}s": pieces[kind] for kind in KINDS}).including(Pieces(cards=more))
    outdated = {move.old for move in redefined if move.kind == "card"}
    cards = sorted(setup.cards.items())
    return setup, tuple(
        key for key, card in cards if key not in outdated for _ in range(min(card.copies, 20))
    )


def _may_have_drawn(step: Step, before: Position, seat: int) -> bool:
    board = before.boards[seat]
    is_own = step.move is not None and player_of(step.move) == board.name
    if step.position.by_rounds or (is_own and isinstance(step.move, Set | Adjust)):
        return True
    if any(
        isinstance(e, ManualEffect) or (isinstance(e, Changed) and e.seat == seat and e.change.hand > 0)
        for e in step.events
    ):
        return True
    if is_own or any(isinstance(event, RoundStarted) for event in step.events):
        working = working_pieces(step.position.setup, step.position.boards[seat])
        return any(map(is_half_known, working.values()))
    return False


def proven_hands(steps: Sequence[Step], seat: int) -> list[Cards]:
    """After each step: the cards that the seat went on to play before it could have drawn another."""
    hands: list[Cards] = [()]
    name = steps[0].position.boards[seat].name
    for step, before in zip(steps[:0:-1], steps[-2::-1], strict=True):
        held = () if _may_have_drawn(step, before.position, seat) else hands[-1]
        if isinstance(move := step.move, Build | Transform) and move.player == name and move.card:
            held = (move.card, *held)
        hands.append(held[: before.position.boards[seat].holds.hand])
    return hands[::-1]


def _piece_used(setup: Setup, board: Board, move: AnyAction) -> Piece | None:
    if isinstance(move, Build):
        return setup.cards[move.card]
    if isinstance(move, Hire):
        return setup.advisors[move.advisor]
    return piece_at(setup, board, move.source) if isinstance(move, Activate) else None


def _is_understood(position: Position, board: Board, move: AnyAction) -> bool:
    """Whether it is legal, and the engine knows all that it does."""
    outcome, piece = referee.play(position, move), _piece_used(position.setup, board, move)
    if isinstance(outcome, tuple) or any(isinstance(event, ManualEffect) for event in outcome.events):
        return False
    return piece is None or not (
        piece.undescribed or piece.counted_by_hand or any(e.varies for e in piece.learnt)
    )


def _is_sure(position: Position, board: Board, move: AnyAction) -> bool:
    setup = position.setup
    if isinstance(move, Transform) and setup.cards[move.card or ""].transform is None:
        return False
    covered = None
    if isinstance(move, Build | Hire):
        covered = piece_at(setup, board, move.system if isinstance(move, Build) else "advisor")
    return not (covered and is_half_known(covered)) and _is_understood(position, board, move)


def decisions_of(
    steps: Sequence[Step], seat: int, box: Pieces, hands: Mapping[int, Cards] | None = None
) -> Iterator[Decision]:
    """`hands` has the whole hand before each move, by its number, where a dealer knows it."""
    setup, deck = _with_box(steps, box)
    proven = proven_hands(steps, seat)
    for before, step, following in zip(steps, steps[1:], [*steps[2:], None], strict=False):
        move = step.move
        if not isinstance(move, Action) or before.position.turn != seat or move.force:
            continue
        if following and following.move and following.move.note == SHOWN:
            continue  # it did something else than the engine thought
        boards = tuple(with_modifiers(setup, board) for board in before.position.boards)
        position, board = replace(before.position, setup=setup, boards=boards), boards[seat]
        made = replace(move, at=None, note=None)
        held = proven[before.number] if hands is None else hands[step.number]
        candidates = choices.action_candidates(position, seat, filter(None, held), position.offer)
        others = [each for each in candidates if each != made and _is_sure(position, board, each)]
        if others and _is_understood(position, board, made):
            half_known = any(map(is_half_known, working_pieces(setup, board).values()))
            yield Decision(step.number, position, made, held, deck, others, half_known)
