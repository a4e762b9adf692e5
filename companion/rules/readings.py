"""Numbers read off one player's board: counters, modified rule values, income and ranges."""

from bisect import bisect_right

from companion.rules.amounts import RESOURCES, Amounts, Quantity, Resource, only, total_of
from companion.rules.definitions import (
    SECTOR_STARTS,
    Card,
    Colour,
    Condition,
    Counter,
    Modifiable,
    Modifiers,
    Piece,
)
from companion.rules.moves import Source
from companion.rules.position import Board
from companion.rules.setup import Setup
from companion.rules.values import TRADE_LOTS, Rules


def piece_at(setup: Setup, board: Board, source: Source) -> Piece | None:
    ref = board.sources.get(source)
    return setup.of(ref[0])[ref[1]] if ref else None


def working_pieces(setup: Setup, board: Board) -> dict[Source, Piece]:
    return {source: setup.of(kind)[piece] for source, (kind, piece) in board.sources.items()}


def _modifiers(setup: Setup, board: Board) -> list[Modifiers]:
    return [piece.modifiers for piece in working_pieces(setup, board).values()]


def rule_for(setup: Setup, board: Board, name: Modifiable) -> int:
    """A rule value with this player's modifiers."""
    bonus: int = sum(getattr(each, name) for each in _modifiers(setup, board))
    usual: int = getattr(setup.rules, name)
    return max(0, usual + bonus)


def build_cost(setup: Setup, board: Board, card: Card) -> Amounts:
    """The printed cost less discounts, without the card itself."""
    off = total_of(
        part
        for each in _modifiers(setup, board)
        for part in (each.discount, each.colour_discounts[card.colour])
    )
    if not off:
        return card.cost
    return Amounts(**{quantity: max(0, amount) for quantity, amount in (card.cost - off).items()})


def trade_lots(setup: Setup, board: Board, give: Resource, take: Resource) -> tuple[Amounts, Amounts]:
    """What this player gives and takes in one exchange. No modifier makes a trade free."""
    modifiers = _modifiers(setup, board)
    given = TRADE_LOTS[give] + sum(each.trade_give[give] for each in modifiers)
    taken = TRADE_LOTS[take] + sum(each.trade_take[take] for each in modifiers)
    return only(give, max(1, given)), only(take, max(0, taken))


def is_protected(setup: Setup, board: Board) -> bool:
    return any(each.protected for each in _modifiers(setup, board))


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
            return len(board.built)
        case "colours":
            return len({setup.cards[card].colour for card in board.built} - {None})
        case "systems":
            return len(board.systems)
        case "full_systems":
            return sum(len(system) >= setup.rules.system_size for system in board.systems)
        case _:
            return sum(setup.cards[card].colour == counter for card in board.built)


def income_of(setup: Setup, board: Board) -> Amounts:
    return total_of(setup.cards[card].income for card in board.built)


def sector_of(amount: int) -> int:
    return bisect_right(SECTOR_STARTS, amount) - 1


def sector_reached(holds: Amounts) -> int:
    return sector_of(max(holds.food, holds.ships, holds.tools))


def range_of(rules: Rules, quantity: Quantity) -> tuple[int | None, int | None]:
    """The lowest and highest that a quantity can be; None where it has no end."""
    if quantity in RESOURCES:
        return 0, rules.resource_max
    return (None, rules.loyalty_max) if quantity == "loyalty" else (0, None)


def within_range(rules: Rules, quantity: Quantity, amount: int) -> int:
    lowest, highest = range_of(rules, quantity)
    if highest is not None and amount > highest:
        return highest
    return lowest if lowest is not None and amount < lowest else amount
