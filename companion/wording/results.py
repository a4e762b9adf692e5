"""Who won and why, in words."""

from companion.rules.scoring import Ranking, Rung, Score
from companion.wording.words import Words


def headline(words: Words, ranking: Ranking, *, over: bool) -> str:
    """Such as "Ada wins on loyalty". Nobody wins on numbers that have yet to be stated."""
    if over and ranking.awaited:
        return words("result.awaited", names=words.all_of(ranking.awaited))
    stage = "won" if over else "leading"
    return words(f"result.{stage}.{ranking.decided_by}", names=words.all_of(ranking.leaders))


def describe_missing(words: Words, score: Score) -> str:
    """Such as "Ben has yet to state: VP, Card points"."""
    labels = (words("result.cards" if key == "card_vp" else f"quantity.{key}") for key in score.missing)
    return words("result.missing", player=score.name, values=", ".join(labels))


def describe_rung(words: Words, rung: Rung) -> str:
    criterion = words(f"result.criterion.{rung.criterion}")
    best, *others = sorted(rung.values.values(), reverse=True)
    if len(rung.best) > 1:
        return words("result.level", names=words.all_of(rung.best), criterion=criterion, best=best)
    return words("result.ahead", name=rung.best[0], criterion=criterion, best=best, second=others[0])
