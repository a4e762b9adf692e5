"""What the chance to win reads from a position."""

from typing import TypeVar

from companion.analytics.worth import points, worth_of
from companion.rules import choices, referee
from companion.rules.moves import EndRound, Resolve, Source
from companion.rules.outlook import omens
from companion.rules.position import Board, Position
from companion.rules.ranges import after_gain, within_range
from companion.rules.readings import income_of, rule_for, sector_reached, working_pieces
from companion.rules.rounds import cards_short_of_end

MOST_ROUNDS = 7  # still to come; a longer game starts out like one of eight
_FAR = 10**6  # a legal score can outgrow a float
_BUILT_A_ROUND, _BUILT_A_CUBE = 2.0, 0.5  # by whoever is nearest to ending the game
Number = TypeVar("Number", int, float)


def bounded(number: Number, most: int = _FAR) -> Number:
    return max(-most, min(most, number))


def _any_way(position: Position, seat: int, source: Source) -> Resolve | None:
    return next(
        (way for way in choices.resolutions(position, seat, source) if not referee.objections(position, way)),
        None,
    )


def at_next_action(position: Position) -> Position:
    """Income and start effects are no news, so they are counted as soon as a round's last cube is spent."""
    if position.phase == "end":
        outcome = referee.play(position, EndRound())
        position = position if isinstance(outcome, tuple) else outcome.position
    if position.phase == "start":
        position = choices.resolve_each(position, list(position.seats.values()), _any_way)[1]
    return position


def cubes_left(position: Position) -> float:
    return sum(bounded(board.holds.actions, 8) for board in position.boards) / len(position.boards)


def rounds_by_the_rules(position: Position) -> int:
    return max(0, min(MOST_ROUNDS, position.setup.rules.rounds - position.round))


def rounds_left(position: Position) -> float:
    """After this one, and fewer if someone is close to building the last card."""
    setup = position.setup
    short = min(
        cards_short_of_end(setup, board) - _BUILT_A_CUBE * bounded(board.holds.actions)
        for board in position.boards
    )
    by_cards = (short + 0.5) / _BUILT_A_ROUND if short > 0 else 0
    return min(rounds_by_the_rules(position), by_cards)


def collapse_signs(position: Position) -> list[str]:
    """Why someone's loyalty may end the game with this round, and how many cubes they have to mend it."""
    return [
        f"{omen.reason} {min(2, position.boards[position.seat_of(omen.player)].holds.actions)}"
        for omen in omens(position)
        if omen.reason in ("beyond_recovery", "collapsed", "near_collapse")
    ]


def _seen_of(position: Position, board: Board, rounds: float) -> dict[str, float]:
    setup, rules, holds = position.setup, position.setup.rules, board.holds
    later, goes_on = rounds / MOST_ROUNDS, min(rounds, 1)
    cubes, income = bounded(holds.actions, 8), income_of(setup, board)
    usable = max(
        goes_on, min(cubes, 3) / 3
    )  # in the last round, what is held matters only while it can be spent
    working = working_pieces(setup, board)
    abilities = sum(worth_of(piece).each_round for piece in working.values())
    unused = sum(
        worth_of(p).each_round for at, p in working.items() if p.activation and at not in board.activated
    )
    growth = sum(worth_of(setup.of(kind)[piece]).growth for kind, piece in board.pieces)
    next_holds, civilization = after_gain(rules, holds, income)[0], setup.civilizations[board.civilization]
    sector = sector_reached(next_holds)
    rivals_ships = min(other.holds.ships for other in position.boards if other is not board)
    loyalty_room = within_range(rules, "loyalty", holds.loyalty + 6) - holds.loyalty
    room = rule_for(setup, board, "max_systems") * rules.system_size - len(board.built)
    return {
        "rounds": later,
        "goes_on": goes_on,
        "players": len(position.boards) / 4,
        "cubes": cubes / 4,
        "all_cubes": cubes_left(position) / 4,
        "loyalty_room": usable * loyalty_room / 6,
        "loyalty": goes_on * bounded(holds.loyalty, 15) / 10,
        "food": usable * bounded(holds.food, 9) / 6,
        "ships": usable * bounded(holds.ships, 9) / 6,
        "tools": usable * bounded(holds.tools, 9) / 4,
        "attacks": min(cubes, bounded(holds.ships) // max(1, rule_for(setup, board, "attack_ships"))) / 3,
        "ships_ahead": usable * bounded(holds.ships - rivals_ships, 4) / 4,
        "hand": usable * bounded(holds.hand, 6) / 4,
        "food_income": later * bounded(income.food, 9) / 3,
        "ships_income": later * bounded(income.ships, 9) / 2,
        "tools_income": later * bounded(income.tools, 9) / 2,
        "next_food": goes_on * bounded(next_holds.food, 9) / 6,
        "next_ships": goes_on * bounded(next_holds.ships, 9) / 6,
        "next_tools": goes_on * bounded(next_holds.tools, 9) / 4,
        "next_cubes": goes_on * bounded(civilization.cubes(sector), 8) / 4,
        "next_gain": goes_on * bounded(points(civilization.mobilisation[sector].gain), 4) / 2,
        "abilities": min(rounds + cubes / 8, 4) * bounded(abilities, 12) / 12,
        "lasting_abilities": later * bounded(abilities, 12) / 3,
        "unused_abilities": bool(cubes) * bounded(unused, 6) / 2,
        "growth": (rounds + cubes / 4) * bounded(growth, 4) / 4,
        "room": usable * bounded(room, 10) / 10,
        "advisor": usable * (board.advisor is not None),
    }


def features_of(position: Position, rounds: float) -> list[dict[str, float]]:
    """For each seat, with so many rounds to come. All are about 1 in size, and bounded."""
    return [_seen_of(position, board, rounds) for board in position.boards]
