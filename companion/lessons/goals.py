"""Whether an exercise is over, and how it falls short of its goal."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.lessons.pages import LEARNER, Bound, Exercise, Goal
from companion.lessons.situation import Situation
from companion.rules.definitions import Card
from companion.rules.position import Position
from companion.rules.scoring import ranking_of
from companion.wording.log import describe_ending
from companion.wording.names import piece_name
from companion.wording.results import describe_rung, headline
from companion.wording.words import Words


class Shortfall(NamedTuple):
    code: str
    facts: dict[str, object]

    def sentence(self, words: Words, position: Position) -> str:
        if self.code == "ended":
            return describe_ending(words, position)
        if self.code == "not_won":
            ranking = ranking_of(position)
            return f"{headline(words, ranking, over=True)}. {describe_rung(words, ranking.ladder[-1])}"
        facts = dict(self.facts)
        if "measure" in facts:
            facts["measure"] = words(f"learn.measure.{facts['measure']}")
        if isinstance(card := facts.get("card"), Card):
            facts["card"] = piece_name(words, card)
        return words(f"learn.short.{self.code}", **facts)


def _missed(position: Position, bound: Bound) -> Iterator[Shortfall]:
    seat = LEARNER if bound.player is None else position.seat_of(bound.player)
    board = position.boards[seat]
    if bound.of == "total":
        have = ranking_of(position).scores[seat].total
    else:
        have = len(board.built) if bound.of == "cards" else board.holds[bound.of]
    facts: dict[str, object] = {"player": board.name, "measure": bound.of, "have": have}
    if bound.at_least is not None and have < bound.at_least:
        yield Shortfall("too_few", facts | {"need": bound.at_least})
    if bound.at_most is not None and have > bound.at_most:
        yield Shortfall("too_many", facts | {"need": bound.at_most})


def shortfalls(goal: Goal, position: Position) -> Iterator[Shortfall]:
    board = position.boards[LEARNER]
    if goal.outcome == "play_on" and position.ended_by:
        yield Shortfall("ended", {})
    if goal.outcome == "win" and not position.ended_by:
        yield Shortfall("not_over", {})
    elif goal.outcome == "win" and ranking_of(position).leaders != (board.name,):
        yield Shortfall("not_won", {})
    for bound in goal.reach:
        yield from _missed(position, bound)
    for card in goal.on_top:
        if ("card", card) not in board.sources.values():
            code = "covered" if card in board.built else "not_built"
            yield Shortfall(code, {"card": position.setup.cards[card]})


def verdict(exercise: Exercise, situation: Situation) -> bool | None:
    """Whether the goal was reached, or None while there is more to play."""
    if exercise.moves is None and not situation.round_ended:
        return None
    if next(shortfalls(exercise.goal, situation.position), None) is None:
        return True
    return False if situation.round_ended or situation.made == exercise.moves else None
