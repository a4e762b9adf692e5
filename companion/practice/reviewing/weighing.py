"""Weighs a move against others, by playing each to the round's end on the same samples of hidden cards."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.practice import dealer
from companion.practice.appraisal import Appraiser
from companion.practice.deal import NO_CARD, Cards, Deal
from companion.practice.lookahead import Planner, cards_kept, idea_of
from companion.practice.reviewing.decisions import Decision
from companion.rules.moves import AnyAction, Build
from companion.rules.referee import Outcome

_LARGEST_HAND = 20  # that is sampled; a legal one has no limit


def _imagined(decision: Decision, chance: Random) -> Deal:
    """The rest of the player's own hand is hidden too."""
    position, seat = decision.position, decision.position.turn
    seen = [*decision.held, *(card for board in position.boards for card in board.built)]
    unseen = list((Counter(decision.deck) - Counter(seen)).elements())
    chance.shuffle(unseen)

    def dealt(count: int) -> Cards:
        # Where only part of the box is known, the rest is taken to be like it.
        more = decision.deck or (NO_CARD,)
        return tuple(unseen.pop() if unseen else chance.choice(more) for _ in range(count))

    sizes = [min(board.holds.hand, _LARGEST_HAND) for board in position.boards]
    hands = [
        (*decision.held, *dealt(size - len(decision.held))) if each == seat else dealt(size)
        for each, size in enumerate(sizes)
    ]
    hands = [
        hand + (NO_CARD,) * (board.holds.hand - len(hand))
        for hand, board in zip(hands, position.boards, strict=True)
    ]
    return Deal(position, tuple(hands), dealt(_LARGEST_HAND), (), (), chance.getrandbits(64))


def promising(decision: Decision, most: int) -> list[AnyAction]:
    """The other moves that look best at a glance, with only the best way to make each."""
    position, appraiser = decision.position, Appraiser(decision.position.setup)
    seat = position.seat_of(decision.made.player)

    def glance(move: AnyAction) -> float:
        outcome = dealer.as_seen(position, move)
        assert isinstance(outcome, Outcome)
        return appraiser.lead(outcome.position, seat, cards_kept(decision.held, move))

    ideas: dict[object, AnyAction] = {}
    for move in sorted([decision.made, *decision.others], key=glance, reverse=True):
        ideas.setdefault(
            idea_of(position, replace(move, system=0) if isinstance(move, Build) else move), move
        )
    return [move for move in ideas.values() if move != decision.made][:most]


def gains_over_made(
    decision: Decision, moves: Sequence[AnyAction], samples: int, seed: str
) -> list[list[float]]:
    """For each move and sample, how much better its player stands than after the move made."""
    position, chance = decision.position, Random(f"{seed} {decision.number}")
    planner = Planner(Appraiser(position.setup), position, position.seat_of(decision.made.player))
    gains: list[list[float]] = [[] for _ in moves]
    for _ in range(samples):
        world = _imagined(decision, chance)
        made = planner.plan(world, decision.made).value
        for found, move in zip(gains, moves, strict=True):
            found.append(planner.plan(world, move).value - made)
    return gains
