"""Games with no cardboard: a box of our own, a dealer, bots and a coach. `__all__` is kept stable."""

from companion.practice.bots import Bot, GreedyBot, RandomBot, SearchBot
from companion.practice.moves import Discard, Swap
from companion.practice.reviewing.frame import review
from companion.practice.simulation import Results, simulate
from companion.practice.view import View

__all__ = [
    "Bot",
    "Discard",
    "GreedyBot",
    "RandomBot",
    "Results",
    "SearchBot",
    "Swap",
    "View",
    "review",
    "simulate",
]
