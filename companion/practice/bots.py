"""The bots that come with the companion."""

from collections.abc import Callable
from typing import Protocol

from companion.errors import CompanionError
from companion.formats.validation import quoted
from companion.practice import dealer
from companion.practice.appraisal import Appraiser, ShortSighted
from companion.practice.lookahead import BUDGET, at_a_glance, best_lines
from companion.practice.moves import PracticeMove
from companion.practice.view import Sight, View, sight_in


class Bot(Protocol):
    """Any object with this one method can play."""

    def choose(self, view: View) -> PracticeMove:
        """One of `view.moves`."""


class RandomBot:
    """Makes any legal move."""

    def choose(self, view: View) -> PracticeMove:
        """One of `view.moves`, by `view.chance`."""
        sight = sight_in(view)
        moves = sight.candidates()
        while True:  # as fair as picking from `view.moves`, without asking the referee about them all
            move = moves.pop(int(view.chance.random() * len(moves)))
            if dealer.is_legal(sight.position, move):
                return move


class GreedyBot:
    """Makes the move that leaves it standing best, with no thought for abilities or mobilisation."""

    _outlook: type[Appraiser] = ShortSighted
    _appraiser: Appraiser | None = None

    def _appraiser_for(self, sight: Sight) -> Appraiser:
        if self._appraiser is None or self._appraiser.setup is not sight.position.setup:
            self._appraiser = self._outlook(sight.position.setup)
        return self._appraiser

    def choose(self, view: View) -> PracticeMove:
        """The best of `view.moves` at a glance."""
        sight = sight_in(view)
        return at_a_glance(self._appraiser_for(sight), sight)[0].move


class SearchBot(GreedyBot):
    """Plans ahead over sampled hidden cards. `budget` is about how many moves it tries for a decision.

    With a budget of 0 it looks one move ahead, and is as quick as `GreedyBot` but stronger.
    """

    _outlook = Appraiser

    def __init__(self, budget: int = BUDGET) -> None:
        self._budget = budget

    def choose(self, view: View) -> PracticeMove:
        """The first move of the best line found."""
        sight = sight_in(view)
        return best_lines(self._appraiser_for(sight), sight, view.chance, self._budget)[0].move


BOTS: dict[str, Callable[[], Bot]] = {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}


def bot_named(name: str) -> Bot:
    if name not in BOTS:
        raise CompanionError("practice.no_such_bot", {"name": quoted(name), "known": ", ".join(BOTS)})
    return BOTS[name]()
