"""The frame around the actions: set-up, mulligans, and each round's start and end."""

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.definitions import Effect, Option
from companion.rules.effects import as_it_stands, check_effect, is_optional, run_if_met
from companion.rules.events import GameEnded, Mobilised, RoundStarted
from companion.rules.modifiers import with_modifiers
from companion.rules.moves import EndRound, Mulligan, Resolve, Source
from companion.rules.position import Board, Ending, Position
from companion.rules.ranges import within_range
from companion.rules.readings import (
    income_of,
    piece_at,
    rule_for,
    sector_reached,
    working_pieces,
)
from companion.rules.refusals import Objections, Refusal
from companion.rules.setup import Setup
from companion.rules.transition import Transition


def set_up(setup: Setup) -> Transition:
    seats = {name: seat for seat, name in enumerate(setup.names)}
    first = 0 if setup.first_player is None else seats[setup.first_player]
    boards = tuple(
        with_modifiers(setup, Board(player.name, player.civilization, NOTHING)) for player in setup.players
    )
    step = Transition(Position(setup, seats, boards, 0, first, first, setup.offer or (), 0))
    loyalty = within_range(setup.rules, "loyalty", setup.rules.starting_loyalty)
    for seat, board in enumerate(boards):
        start = setup.civilizations[board.civilization].start
        step.gain(seat, start + Amounts(loyalty=loyalty, hand=setup.rules.starting_hand), "setup")
    _start_round(step, first)
    return step


def _places_after_first(position: Position, seat: int) -> int:
    return (seat - position.first) % len(position.boards)


def check_mulligan(position: Position, seat: int, move: Mulligan) -> Objections:
    if _places_after_first(position, seat) < position.mulligans_past:
        yield Refusal("mulligan.too_late", {"player": move.player})
    if move.count > position.setup.rules.starting_hand:
        yield Refusal("mulligan.count", {"asked": move.count, "limit": position.setup.rules.starting_hand})


def mulligan(step: Transition, seat: int, move: Mulligan) -> None:
    step.mulligans_past = _places_after_first(step.before, seat) + 1


def _start_round(step: Transition, first: int) -> None:
    setup, number = step.setup, step.before.round + 1
    step.round, step.first, step.cursor = number, first, first
    step.events.append(RoundStarted(number, first))
    if step.by_rounds:  # no income, mobilisation or start effects, and every number is to be stated anew
        step.boards = [replace(board, stated=frozenset()) for board in step.boards]
        return
    for seat, board in enumerate(step.boards):
        step.gain(seat, income_of(setup, board), "income")
        sector = sector_reached(step.boards[seat].holds)
        civilization = setup.civilizations[board.civilization]
        printed, cubes = civilization.mobilisation[sector], civilization.cubes(sector)
        step.events.append(Mobilised(seat, sector, cubes, printed.choice))
        step.gain(seat, Amounts(actions=cubes), "cube")
        step.gain(seat, printed.gain, "mobilisation")
        due: list[Source] = ["mobilisation"] if printed.choice else []
        due += [source for source, piece in working_pieces(setup, board).items() if piece.start_of_round]
        step.boards[seat] = replace(step.boards[seat], pending=tuple(due), sector=sector)


def start_effect(setup: Setup, board: Board, source: Source) -> Effect | None:
    if source == "mobilisation":
        gains = setup.civilizations[board.civilization].mobilisation[board.sector].choice
        return Effect(choice=tuple(Option(gain=gain) for gain in gains)) if gains else None
    piece = piece_at(setup, board, source)
    return piece.start_of_round if piece else None


def effect_due(setup: Setup, board: Board, source: Source) -> Effect | None:
    """What resolving this source would do now."""
    effect = start_effect(setup, board, source)
    return effect and as_it_stands(setup, board, effect)


def check_resolve(position: Position, seat: int, move: Resolve) -> Objections:
    board = position.boards[seat]
    effect = effect_due(position.setup, board, move.source)
    if position.phase != "start":
        yield Refusal("phase.wrong", {"phase": position.phase}, case="resolve")
    elif effect is None or move.source not in board.pending:
        yield Refusal("resolve.not_pending", {"player": board.name, "source": move.source})
    elif not move.skip:
        yield from check_effect(board, effect, move, forceable=False)
    elif not is_optional(effect):
        yield Refusal("resolve.mandatory", {"player": board.name, "source": move.source})


def resolve(step: Transition, seat: int, move: Resolve) -> None:
    board = step.boards[seat]
    step.boards[seat] = replace(
        board, pending=tuple([source for source in board.pending if source != move.source])
    )
    effect = start_effect(step.setup, board, move.source)
    if effect is None or move.skip:
        return
    piece = board.source(move.source)
    if piece is None:
        run_if_met(step, seat, effect, move, "mobilisation", ("civilization", board.civilization))
    else:
        run_if_met(step, seat, effect, move, "start_of_round", piece)


def has_collapsed(setup: Setup, board: Board) -> bool:
    return board.holds.loyalty <= setup.rules.collapse_at


def cards_short_of_end(setup: Setup, board: Board) -> int:
    return setup.rules.cards_to_end - sum(map(len, board.systems))


def endings_met(position: Position, declared: Ending | None = None) -> tuple[Ending, ...]:
    """Those that the engine finds, and the one that the table says it met."""
    setup, boards = position.setup, position.boards
    met: dict[Ending, bool] = {
        "last_round": position.round >= setup.rules.rounds,
        "loyalty": any(has_collapsed(setup, board) for board in boards),
        "cards": any(cards_short_of_end(setup, board) <= 0 for board in boards),
    }
    return tuple(ending for ending, is_met in met.items() if is_met or ending == declared)


def check_end_round(position: Position, seat: None, move: EndRound) -> Objections:
    phase = position.phase
    if phase not in ("end", "untracked"):
        yield Refusal("phase.wrong", {"phase": phase}, phase == "actions", f"end_round_in_{phase}")


def end_round(step: Transition, seat: None, move: EndRound) -> None:
    for each, board in enumerate(step.boards):
        if unused := board.holds.actions:
            step.gain(each, Amounts(actions=-unused), "unused_cubes")
    if ended_by := endings_met(step.before, move.ending):
        step.ended_by = ended_by
        step.events.append(GameEnded(ended_by))
        return
    attacks_return = step.setup.rules.attack_limit_per == "round"
    for each, board in enumerate(step.boards):
        surplus = board.holds.hand - rule_for(step.setup, board, "hand_limit")
        if surplus > 0 and not step.by_rounds:
            step.gain(each, Amounts(hand=-surplus), "hand_limit")
        step.boards[each] = replace(
            step.boards[each], activated=(), attacked=() if attacks_return else board.attacked
        )
    _start_round(step, step.before.left_of(step.before.first))
