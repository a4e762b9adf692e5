"""How well a seat stands, in points: its score now, and a guess at what the rest will bring."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.analytics.worth import ACTION, CARD, FOOD, GOOD, SHIP, TOOL, goods, points, worth_of
from companion.practice.deal import NO_CARD, Cards
from companion.rules.amounts import NOTHING, Amounts, total_of
from companion.rules.definitions import Card, Civilization, Piece
from companion.rules.position import Board, Position
from companion.rules.ranges import after_gain
from companion.rules.readings import sector_reached
from companion.rules.rounds import endings_met
from companion.rules.scoring import end_of_game_points
from companion.rules.setup import Setup

# In matches between bots that look one move ahead, no nearby values gained more than about a point a game.
_ROUNDS_UNCOVERED = 3.5
_GOODS_A_CUBE = 3.5  # what one action can spend
_LOYALTY_DISCOUNT_A_ROUND = 0.08  # a lack of it can be made up later
_INCOME_WEIGHT, _NEXT_CUBES_WEIGHT, _HAND_WEIGHT, _KEEPING_WEIGHT = 1.25, 0.6, 0.7, 0.3
_BOARDS_KEPT = 5000


class Prospects(NamedTuple):
    """The parts of a seat's standing. The coach explains a move by what it does to them."""

    score: float
    income: float
    abilities: float
    resources: float
    cubes: float
    hand: float


class Holding(NamedTuple):
    """What some pieces add up to."""

    printed: int = 0
    income: Amounts = NOTHING
    growth: float = 0
    scoring: tuple[Piece, ...] = ()
    each_round: float = 0


def _useful(held: Amounts) -> float:
    """In goods. What is more than a round can spend counts for less."""
    food, ships, tools = held.food, held.ships, held.tools
    return (
        FOOD * (food if food < 6 else 6 + 0.4 * (food - 6))
        + SHIP * (ships if ships < 4 else 4 + 0.4 * (ships - 4))
        + TOOL * (tools if tools < 3 else 3 + 0.4 * (tools - 3))
    )


def _holding(pieces: Sequence[Piece], working: Sequence[Piece]) -> Holding:
    return Holding(
        sum(piece.vp for piece in pieces if not isinstance(piece, Civilization)),
        total_of(piece.income for piece in pieces if isinstance(piece, Card)),
        sum(worth_of(piece).growth for piece in pieces),
        tuple(piece for piece in pieces if piece.end_of_game),
        sum(worth_of(piece).each_round for piece in working),
    )


class Appraiser:
    """For one game's pieces. It remembers what it has worked out about them."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._systems: dict[Cards, Holding] = {}
        self._leaders: dict[tuple[str, str | None], Holding] = {}
        self._keeping: dict[tuple[str, int], float] = {}
        self._prospects: dict[object, Prospects] = {}  # a search reaches the same board by many ways

    def system(self, card_ids: Cards) -> Holding:
        known = self._systems.get(card_ids)
        if known is None:
            cards = [self.setup.cards[card] for card in card_ids]
            known = self._systems[card_ids] = _holding(cards, cards[-1:])
        return known

    def _leadership(self, board: Board) -> Holding:
        known = self._leaders.get((board.civilization, board.advisor))
        if known is None:
            pieces = [self.setup.of(kind)[piece] for kind, piece in board.pieces if kind != "card"]
            known = self._leaders[board.civilization, board.advisor] = _holding(pieces, pieces)
        return known

    def keeping(self, card_id: str, rounds: int) -> float:
        """How much better or worse than a plain card this one is to hold."""
        known = self._keeping.get((card_id, rounds))
        if known is None and card_id != NO_CARD:
            card = self.setup.cards[card_id]
            worth = worth_of(card)
            lasting = worth.each_round * min(rounds, _ROUNDS_UNCOVERED) + goods(card.income) * rounds * GOOD
            surplus = worth.at_once + 2 * bool(card.end_of_game) + lasting - points(card.cost) - ACTION
            known = self._keeping[card_id, rounds] = _KEEPING_WEIGHT * max(-2, min(3, surplus))
        return known or 0

    def prospects(self, board: Board, rounds: int, known_cards: Cards = ()) -> Prospects:
        """With `rounds` still to come after this one."""
        key = (board.holds, board.systems, board.civilization, board.advisor, rounds)
        if (plain := self._prospects.get(key)) is None:
            if len(self._prospects) == _BOARDS_KEPT:
                self._prospects.clear()
            plain = self._prospects[key] = self._with_plain_cards(board, rounds)
        if not (known_cards and rounds):
            return plain
        hand = plain.hand
        for card in known_cards:
            hand += self.keeping(card, rounds)
        return Prospects(*plain[:-1], hand)

    def _with_plain_cards(self, board: Board, rounds: int) -> Prospects:
        setup, holds, leadership = self.setup, board.holds, self._leadership(board)
        score: float = holds.vp + holds.loyalty + leadership.printed
        growth, scoring, tops, food, ships, tools = leadership.growth, leadership.scoring, 0.0, 0, 0, 0
        for cards in board.systems:
            printed, income, more_growth, more_scoring, top = self.system(cards)
            score, growth, scoring, tops = (
                score + printed,
                growth + more_growth,
                scoring + more_scoring,
                tops + top,
            )
            food, ships, tools = food + income.food, ships + income.ships, tools + income.tools
        for piece in scoring:
            score += end_of_game_points(setup, board, piece)
        actions = holds.actions
        ahead = rounds + 0.15 * actions
        abilities = (growth + leadership.each_round) * ahead + tops * min(ahead, _ROUNDS_UNCOVERED)
        if not rounds:
            spendable, playable = min(_useful(holds), _GOODS_A_CUBE * actions), min(holds.hand, actions)
            tiebreak = 0.01 * (holds.food + holds.ships + holds.tools)
            return Prospects(
                score,
                0,
                abilities,
                0.6 * spendable * GOOD + tiebreak,
                actions * ACTION,
                0.6 * playable * CARD,
            )
        income, civilization = Amounts(food, ships, tools), setup.civilizations[board.civilization]
        sector = sector_reached(after_gain(setup.rules, holds, income)[0])
        next_cubes = civilization.cubes(sector) * ACTION + points(civilization.mobilisation[sector].gain)
        price = GOOD * (0.8 + 0.1 * min(rounds, 7))  # goods are worth more while they can still buy income
        kept = min(holds.hand, setup.rules.hand_limit + actions)
        hand = _HAND_WEIGHT * CARD * (kept + 0.5 * min(kept, 2))
        return Prospects(
            score
            + _LOYALTY_DISCOUNT_A_ROUND * min(rounds, 7) * (setup.rules.starting_loyalty - holds.loyalty),
            _INCOME_WEIGHT * _useful(income) * price * (rounds - 0.3),
            abilities,
            _useful(holds) * price,
            actions * ACTION + _NEXT_CUBES_WEIGHT * next_cubes,
            hand,
        )

    def rounds_to_come(self, position: Position) -> int:
        if position.ended_by or (position.phase == "end" and endings_met(position)):
            return 0
        return max(0, self.setup.rules.rounds - position.round)

    def rivals(self, position: Position, seat: int, rounds: int) -> float:
        """The others' standing, in which the best of them counts most."""
        standings = [
            sum(self.prospects(board, rounds)) for other, board in enumerate(position.boards) if other != seat
        ]
        return (max(standings) + sum(standings) / len(standings)) / 2

    def lead(self, position: Position, seat: int, known_cards: Cards) -> float:
        rounds = self.rounds_to_come(position)
        return sum(self.prospects(position.boards[seat], rounds, known_cards)) - self.rivals(
            position, seat, rounds
        )


class ShortSighted(Appraiser):
    """Sees what a move brings at once, and income, but not later abilities or the next mobilisation."""

    def prospects(self, board: Board, rounds: int, known_cards: Cards = ()) -> Prospects:
        return (
            super()
            .prospects(board, rounds, known_cards)
            ._replace(abilities=0, cubes=board.holds.actions * ACTION)
        )
