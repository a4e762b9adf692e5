"""A verdict in words."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.game.steps import Step
from companion.practice.reviewing.reasons import Reason
from companion.practice.reviewing.verdicts import Verdict
from companion.rules.setup import Setup
from companion.wording.log import describe_aimed
from companion.wording.names import piece_name
from companion.wording.words import Words


class Told(NamedTuple):
    made: str
    other: str
    why: str


def _reason(words: Words, setup: Setup, reason: Reason, tense: str) -> str:
    piece = piece_name(words, setup.of(reason.piece[0])[reason.piece[1]]) if reason.piece else ""
    phrase = f"review.{tense}.{reason.kind}"
    if reason.kind == "points" and not (reason.count > 0 and reason.against):
        phrase += "_alone" if reason.count > 0 else "_kept"
    return words(
        phrase,
        count=reason.count - reason.against if phrase.endswith("_kept") else reason.count,
        against=reason.against,
        round=reason.round,
        amounts=words.amounts(reason.amounts),
        piece=piece,
        player=setup.names[reason.seat],
    )


def told(words: Words, steps: Sequence[Step], verdict: Verdict) -> Told:
    """`why` is about the better of the two moves: what it would have done, or what it did."""
    setup, made = steps[-1].position.setup, steps[verdict.move].move
    before, tense = (
        replace(steps[verdict.move - 1].position, setup=setup),
        "would" if verdict.loss > 0 else "did",
    )
    assert made is not None
    why = [_reason(words, setup, reason, tense) for reason in verdict.reasons] or [
        words(f"review.{tense}.plan")
    ]
    if verdict.is_half_known:
        why.append(words("review.half_known"))
    return Told(
        describe_aimed(words, before, made), describe_aimed(words, before, verdict.other), " ".join(why)
    )
