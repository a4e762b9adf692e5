"""Who won and why, in words."""

from companion.rules.scoring import Ranking, Rung
from companion.wording.words import Words


def headline(words: Words, ranking: Ranking, *, over: bool) -> str:
    """Such as "Ada wins on loyalty"."""
    stage = "won" if over else "leading"
    return words(f"result.{stage}.{ranking.decided_by}", names=words.all_of(ranking.leaders))


def describe_rung(words: Words, rung: Rung) -> str:
    criterion = words(f"result.criterion.{rung.criterion}")
    best, *others = sorted(rung.values.values(), reverse=True)
    if len(rung.best) > 1:
        return words("result.level", names=words.all_of(rung.best), criterion=criterion, best=best)
    return words("result.ahead", name=rung.best[0], criterion=criterion, best=best, second=others[0])
