"""Tracking as much as the table cares to: stating what is on the cardboard, and switching how to track."""

from msgspec import UNSET
from msgspec.structs import replace

from companion.rules.amounts import Amounts
from companion.rules.modifiers import with_modifiers
from companion.rules.moves import Set, Source, Track
from companion.rules.position import Board, Position
from companion.rules.ranges import check_range
from companion.rules.refusals import Objections, Refusal
from companion.rules.transition import Transition


def check_set(position: Position, seat: int, move: Set) -> Objections:
    if position.by_rounds and "actions" in move.holds:
        yield Refusal("phase.wrong", {"phase": position.phase}, case="cubes_by_rounds")
    if not position.by_rounds and move.card_vp is not None:
        yield Refusal("phase.wrong", {"phase": position.phase}, case="card_vp_by_moves")
    for quantity, wanted in move.holds.items():
        yield from check_range(position.setup.rules, "set.out_of_range", move.player, quantity, wanted)
    for holder in position.boards:
        if isinstance(move.advisor, str) and holder.advisor == move.advisor and holder.name != move.player:
            advisor = position.setup.advisors[move.advisor]
            yield Refusal("hire.taken", {"advisor": advisor.name or advisor, "holder": holder.name})


def set_board(step: Transition, seat: int, move: Set) -> None:
    held = step.boards[seat].holds
    step.gain(seat, replace(held, **move.holds) - held, "set" if step.by_rounds else "adjust")
    board = step.boards[seat]
    if move.systems is not None or move.advisor is not UNSET:
        board = with_modifiers(step.setup, _with_stated_pieces(board, move))
    if move.card_vp is not None:
        board = replace(board, card_vp=move.card_vp, stated=board.stated | {"card_vp"})
    step.boards[seat] = replace(board, stated=board.stated.union(move.holds)) if step.by_rounds else board


def _with_stated_pieces(before: Board, move: Set) -> Board:
    """A source that is the same piece as before keeps its used activations and its pending effect."""
    after = replace(
        before,
        systems=before.systems if move.systems is None else move.systems,
        advisor=before.advisor if move.advisor is UNSET else move.advisor,
    )

    def unchanged(sources: tuple[Source, ...]) -> tuple[Source, ...]:
        return tuple(source for source in sources if after.source(source) == before.source(source))

    return replace(after, activated=unchanged(before.activated), pending=unchanged(before.pending))


def changes_nothing(position: Position, move: Track) -> bool:
    """Whether the game is already tracked that way, with the cursor where the move would put it."""
    is_on_turn = move.turn is None or move.turn == position.boards[position.cursor].name
    return position.by_rounds == (move.by == "rounds") and is_on_turn


def track(step: Transition, seat: None, move: Track) -> None:
    if move.turn is not None:
        step.cursor = step.before.seat_of(move.turn)
    if step.by_rounds == (move.by == "rounds"):
        return
    step.by_rounds = move.by == "rounds"
    for each, board in enumerate(step.boards):
        if step.by_rounds:
            step.gain(each, Amounts(actions=-board.holds.actions), "track")
            step.boards[each] = replace(step.boards[each], pending=())
        else:
            step.boards[each] = replace(board, card_vp=None, stated=frozenset())
