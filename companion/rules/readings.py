"""Numbers read off one player's board: counters, modified rule values and income."""

from bisect import bisect_right

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts, Resource, only
from companion.rules.definitions import (
    NO_MODIFIERS,
    SECTOR_STARTS,
    Card,
    Colour,
    Condition,
    Counter,
    Modifiable,
    Piece,
)
from companion.rules.moves import Source
from companion.rules.position import Board
from companion.rules.setup import Setup
from companion.rules.values import TRADE_LOTS


def piece_at(setup: Setup, board: Board, source: Source) -> Piece | None:
    ref = board.source(source)
    return setup.of(ref[0])[ref[1]] if ref else None


def working_pieces(setup: Setup, board: Board) -> dict[Source, Piece]:
    """The definitions of `board.sources`."""
    pieces: dict[Source, Piece] = {}
    for number, system in enumerate(board.systems, 1):
        pieces[number] = setup.cards[system[-1]]
    if board.advisor is not None:
        pieces["advisor"] = setup.advisors[board.advisor]
    pieces["civilization"] = setup.civilizations[board.civilization]
    return pieces


def rule_for(setup: Setup, board: Board, name: Modifiable) -> int:
    """A rule value with this player's modifiers."""
    value: int = getattr(setup.rules, name) + getattr(board.modifiers, name)
    return value if value > 0 else 0


def build_price(board: Board, card: Card) -> Amounts:
    """The printed cost less discounts, and the card itself."""
    modifiers, cost = board.modifiers, card.cost
    if modifiers is not NO_MODIFIERS:
        for_colour = modifiers.colour_discounts[card.colour]
        if modifiers.discount != NOTHING or for_colour != NOTHING:
            cost = (cost - modifiers.discount - for_colour).above_zero()
    return replace(cost, hand=cost.hand + 1)


def trade_lots(board: Board, give: Resource, take: Resource) -> tuple[Amounts, Amounts]:
    """What this player gives and takes in one exchange. No modifier makes a trade free."""
    given = TRADE_LOTS[give] + board.modifiers.trade_give[give]
    taken = TRADE_LOTS[take] + board.modifiers.trade_take[take]
    return only(give, max(1, given)), only(take, max(0, taken))


def meets(setup: Setup, board: Board, condition: Condition | None) -> bool:
    if condition is None:
        return True
    have = _counter(setup, board, condition.counter)
    return have >= (condition.at_least or 0) and (condition.at_most is None or have <= condition.at_most)


def sets_built(setup: Setup, board: Board, colours: tuple[Colour, ...]) -> int:
    """Each card is in one set at most, so a colour listed twice takes two."""
    return min(_counter(setup, board, colour) // colours.count(colour) for colour in colours)


def count(setup: Setup, board: Board, per: Counter | None, every: int) -> int:
    """How many times something that works `per` a counter applies."""
    return 1 if per is None else _counter(setup, board, per) // every


def _counter(setup: Setup, board: Board, counter: Counter) -> int:
    match counter:
        case "food" | "ships" | "tools" | "hand" | "loyalty":
            return max(0, board.holds[counter])
        case "cards":
            return sum(map(len, board.systems))
        case "colours":
            return len({setup.cards[card].colour for card in board.built} - {None})
        case "systems":
            return len(board.systems)
        case "full_systems":
            return sum(len(system) >= setup.rules.system_size for system in board.systems)
        case _:
            return [setup.cards[card].colour for system in board.systems for card in system].count(counter)


def income_of(setup: Setup, board: Board) -> Amounts:
    food = ships = tools = 0
    for system in board.systems:
        for card in system:
            income = setup.cards[card].income
            food, ships, tools = food + income.food, ships + income.ships, tools + income.tools
    return Amounts(food, ships, tools)


def sector_of(amount: int) -> int:
    return bisect_right(SECTOR_STARTS, amount) - 1


def sector_reached(holds: Amounts) -> int:
    return sector_of(max(holds.food, holds.ships, holds.tools))
