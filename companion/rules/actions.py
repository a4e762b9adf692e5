"""The actions' rules, which `action_table` lists.

An action has its candidates, a check that yields every objection, and a function that applies it.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from msgspec.structs import replace

from companion.rules.amounts import RESOURCES, Amounts
from companion.rules.definitions import Activation, has_ability_in_play
from companion.rules.effects import (
    check_condition,
    check_effect,
    check_payment,
    check_target,
    parts_of,
    run_effect,
    run_if_met,
    ways_to_run,
)
from companion.rules.events import Covered
from companion.rules.modifiers import has_modifiers, with_modifiers
from companion.rules.moves import (
    Activate,
    Attack,
    Build,
    Hire,
    Move,
    Propaganda,
    Research,
    Source,
    Trade,
    Transform,
)
from companion.rules.position import Board, PieceRef, Position
from companion.rules.readings import build_price, piece_at, rule_for, trade_lots, working_pieces
from companion.rules.refusals import Objections, Refusal
from companion.rules.setup import Setup
from companion.rules.transition import Transition
from companion.rules.values import ATTACKS_PER_TARGET, OFFER_SIZE, TRADE_CYCLE

ONE_CARD = Amounts(hand=1)


def always_possible(position: Position, seat: int | None, move: Move) -> Objections:
    return ()


def out_of_turn(position: Position, seat: int) -> Refusal:
    turn, phase = position.turn, position.phase
    if turn is None:
        return Refusal("phase.wrong", {"phase": phase}, phase == "end", f"action_in_{phase}")
    return Refusal(
        "turn.not_yours", {"player": position.boards[seat].name, "turn": position.boards[turn].name}, True
    )


def take_turn(step: Transition, seat: int, move: Move) -> None:
    step.cursor = step.before.left_of(seat)
    if type(move) is not Activate or _activation(step, seat, move).cube == "action":
        step.spend_cube(seat)
    elif not step.setup.rules.supply_activation_ends_turn:
        step.cursor = seat


def _with_fresh_uses(board: Board, source: Source) -> tuple[Source, ...]:
    return board.activated and tuple(used for used in board.activated if used != source)


def builds_of(position: Position, seat: int, cards: Iterable[str]) -> list[Build]:
    board = position.boards[seat]
    systems = range(1, len(board.systems) + 2)
    return [
        Build(board.name, card, system, target, choice)
        for card in cards
        for choice, target in ways_to_run(position, seat, position.setup.cards[card].on_build)
        for system in systems
    ]


def check_build(position: Position, seat: int, move: Build) -> Objections:
    setup, board = position.setup, position.boards[seat]
    card = setup.cards[move.card]
    if card.min_loyalty is not None and board.holds.loyalty < card.min_loyalty:
        facts = {
            "player": board.name,
            "card": card.name or card,
            "need": card.min_loyalty,
            "have": board.holds.loyalty,
        }
        yield Refusal("loyalty.too_low", facts, True)
    yield from check_payment(board, build_price(board, card))
    yield from check_system(setup, board, move.system)
    if card.on_build is not None:
        yield from check_effect(board, card.on_build, move)


def check_system(setup: Setup, board: Board, system: int) -> Objections:
    opened = len(board.systems)
    if not 1 <= system <= opened + 1:
        return [Refusal("build.no_such_system", {"player": board.name, "system": system, "next": opened + 1})]
    if system <= opened:
        if len(board.systems[system - 1]) >= setup.rules.system_size:
            facts = {"player": board.name, "system": system, "limit": setup.rules.system_size}
            return [Refusal("build.system_full", facts, True)]
    elif opened >= (limit := rule_for(setup, board, "max_systems")):
        facts = {"player": board.name, "have": opened, "limit": limit}
        return [Refusal("build.too_many_systems", facts, True)]
    return ()


def build(step: Transition, seat: int, move: Build) -> None:
    setup, card = step.setup, step.setup.cards[move.card]
    piece: PieceRef = ("card", move.card)
    step.pay(seat, build_price(step.boards[seat], card), "build", piece)
    board = step.boards[seat]
    systems, modifiers_change = list(board.systems), has_modifiers(card)
    if move.system > len(systems):
        systems.append((move.card,))
    else:
        covered = systems[move.system - 1][-1]
        lost_ability = has_ability_in_play(setup.cards[covered])
        step.events.append(Covered(seat, covered, lost_ability))
        systems[move.system - 1] += (move.card,)
        modifiers_change |= lost_ability and has_modifiers(setup.cards[covered])
    board = replace(board, systems=tuple(systems), activated=_with_fresh_uses(board, move.system))
    step.boards[seat] = with_modifiers(setup, board) if modifiers_change else board
    if card.on_build is not None:
        run_if_met(step, seat, card.on_build, move, "on_build", piece)


def transforms_of(position: Position, seat: int, cards: Iterable[str]) -> list[Transform]:
    name = position.boards[seat].name
    return [Transform(name, card) for card in cards]


def check_transform(position: Position, seat: int, move: Transform) -> Objections:
    return check_payment(position.boards[seat], ONE_CARD)


def transform(step: Transition, seat: int, move: Transform) -> None:
    piece: PieceRef | None = None if move.card is None else ("card", move.card)
    reward = move.gain if move.card is None else step.setup.cards[move.card].transform
    step.pay(seat, ONE_CARD, "transform", piece)
    if reward is not None:
        step.gain(seat, reward, "transform", piece)


def research(step: Transition, seat: int, move: Research) -> None:
    step.gain(seat, Amounts(hand=rule_for(step.setup, step.boards[seat], "research_draw")), "research")


def _activation(step: Transition, seat: int, move: Activate) -> Activation:
    piece = piece_at(step.setup, step.boards[seat], move.source)
    assert piece is not None and piece.activation is not None
    return piece.activation


def activations(position: Position, seat: int) -> list[Activate]:
    board = position.boards[seat]
    return [
        Activate(board.name, source, target, choice)
        for source, piece in working_pieces(position.setup, board).items()
        if piece.activation is not None
        for choice, target in ways_to_run(position, seat, piece.activation)
    ]


def check_activate(position: Position, seat: int, move: Activate) -> Objections:
    board = position.boards[seat]
    piece = piece_at(position.setup, board, move.source)
    if piece is None or piece.activation is None:
        yield Refusal("activate.no_ability", {"player": board.name, "source": move.source})
        return
    if board.activated.count(move.source) >= piece.activation.uses:
        yield Refusal("activate.used", {"piece": piece.name or piece, "count": piece.activation.uses}, True)
    for part in parts_of(piece.activation, move.choice):
        yield from check_condition(position.setup, board, part.only_if)
    yield from check_effect(board, piece.activation, move)


def activate(step: Transition, seat: int, move: Activate) -> None:
    board = step.boards[seat]
    step.boards[seat] = replace(board, activated=(*board.activated, move.source))
    piece = board.source(move.source)
    assert piece is not None
    run_effect(step, seat, _activation(step, seat, move), move, "activate", piece)


def attacks_left(position: Position, seat: int, target: str) -> int:
    return ATTACKS_PER_TARGET[len(position.boards)] - position.boards[seat].attacked.count(target)


def attacks(position: Position, seat: int) -> list[Attack]:
    return [Attack(position.boards[seat].name, target) for target in position.opponents_of(seat)]


def check_attack(position: Position, seat: int, move: Attack) -> Objections:
    board = position.boards[seat]
    yield from check_target(board, move.target)
    if move.target is not None:
        names = {"player": board.name, "target": move.target}
        defender = position.boards[position.seat_of(move.target)]
        if defender.modifiers.protected:
            yield Refusal("attack.protected", names, True)
        theirs = defender.holds.ships
        if theirs > board.holds.ships:
            ships = {"ships": board.holds.ships, "target_ships": theirs}
            yield Refusal("attack.stronger_target", names | ships, True)
        if attacks_left(position, seat, move.target) <= 0:
            limit = {"count": ATTACKS_PER_TARGET[len(position.boards)]}
            yield Refusal("attack.limit", names | limit, True, position.setup.rules.attack_limit_per)
    yield from check_payment(board, Amounts(ships=rule_for(position.setup, board, "attack_ships")))


def attack(step: Transition, seat: int, move: Attack) -> None:
    assert move.target is not None
    setup, board = step.setup, step.boards[seat]
    step.pay(seat, Amounts(ships=rule_for(setup, board, "attack_ships")), "attack")
    step.gain(seat, Amounts(vp=rule_for(setup, board, "attack_vp")), "attack")
    step.gain(step.before.seat_of(move.target), Amounts(loyalty=-setup.rules.attack_loyalty), "attack")
    step.boards[seat] = replace(step.boards[seat], attacked=(*board.attacked, move.target))


@lru_cache(maxsize=64)  # bots ask on every turn
def _trades_by(player: str) -> tuple[Trade, ...]:
    return tuple(Trade(player, give, take) for give, take in permutations(RESOURCES, 2))


def trades(position: Position, seat: int) -> list[Trade]:
    return list(_trades_by(position.boards[seat].name))


def check_trade(position: Position, seat: int, move: Trade) -> Objections:
    facts = {"give": move.give, "take": move.take}
    if move.give == move.take:
        yield Refusal("trade.not_allowed", facts, case="same")
    elif position.setup.rules.trade == "cycle" and TRADE_CYCLE[move.give] != move.take:
        yield Refusal("trade.not_allowed", facts, case="cycle")
    board = position.boards[seat]
    given, _ = trade_lots(board, move.give, move.take)
    yield from check_payment(board, given)


def trade(step: Transition, seat: int, move: Trade) -> None:
    given, taken = trade_lots(step.boards[seat], move.give, move.take)
    step.pay(seat, given, "trade")
    step.gain(seat, taken, "trade")


def propaganda(step: Transition, seat: int, move: Propaganda) -> None:
    step.gain(seat, Amounts(loyalty=rule_for(step.setup, step.boards[seat], "propaganda")), "propaganda")


def hire_cost(setup: Setup, advisor: str) -> Amounts:
    return setup.advisors[advisor].cost + Amounts(hand=setup.rules.hire_discards)


def _offer_has_room(position: Position) -> bool:
    return position.setup.offer is None and len(position.offer) < OFFER_SIZE


def hires_of(position: Position, seat: int, advisors: Iterable[str]) -> list[Hire]:
    name = position.boards[seat].name
    return [Hire(name, advisor) for advisor in advisors]


def check_hire(position: Position, seat: int, move: Hire) -> Objections:
    hired = position.setup.advisors[move.advisor]
    advisor = hired.name or hired
    for holder in position.boards:
        if holder.advisor == move.advisor:
            yield Refusal("hire.taken", {"advisor": advisor, "holder": holder.name})
    if move.advisor not in position.offer and not _offer_has_room(position):
        case = "sixth" if position.setup.offer is None else "listed"
        yield Refusal("hire.not_on_offer", {"advisor": advisor, "limit": OFFER_SIZE}, True, case)
    yield from check_payment(position.boards[seat], hire_cost(position.setup, move.advisor))


def hire(step: Transition, seat: int, move: Hire) -> None:
    step.pay(seat, hire_cost(step.setup, move.advisor), "hire", ("advisor", move.advisor))
    board = step.boards[seat]
    board = replace(board, advisor=move.advisor, activated=_with_fresh_uses(board, "advisor"))
    step.boards[seat] = with_modifiers(step.setup, board)
    if move.advisor not in step.before.offer and _offer_has_room(step.before):
        step.offer += (move.advisor,)
