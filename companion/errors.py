"""What can go wrong. Each error can say so in any language; `str()` gives English."""

from typing import Any

from companion.rules.refusals import Refusal
from companion.rules.values import Rules
from companion.wording.explanation import Explanation, explained_refusal
from companion.wording.refusals import explain, named_facts
from companion.wording.words import DEFAULT_LANGUAGE, Words, checked_language, words_in


class CompanionError(Exception):
    """The base of every error that a user can cause or mend."""

    def __init__(self, problem: str, facts: dict[str, Any] | None = None) -> None:
        super().__init__(problem, facts)
        self.problem = problem
        self._facts = facts or {}

    def sentence(self, words: Words) -> str:
        return words(f"error.{self.problem}", **self._facts)

    def __str__(self) -> str:
        return self.sentence(words_in())


class Refused(CompanionError):
    """The rules don't allow a move. It draws itself in a notebook.

    `rule` (str) is the stable code, `facts` (dict) the numbers involved and `move` (int or None) its number.
    """

    def __init__(
        self, refusals: tuple[Refusal, ...], move: int | None = None, rules: Rules | None = None
    ) -> None:
        super().__init__("refused")
        self.args = (refusals, move)
        self._rules = rules
        self.refusals = refusals
        self.move = move
        self.rule: str = refusals[0].code
        self.facts = named_facts(words_in(), refusals[0])

    def sentence(self, words: Words) -> str:
        return explain(words, self.refusals[0])

    def explain(self, language: str = DEFAULT_LANGUAGE) -> Explanation:
        """Every rule that stands in the way, in words and with the numbers."""
        return explained_refusal(words_in(checked_language(language)), self.refusals, self._rules)

    def __repr__(self) -> str:
        return f"<Refused ({self.rule}): {self}>"

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()


class InvalidRecord(CompanionError):
    """A file, or a value made in Python, is not what the record format describes."""

    rule = "record.invalid"

    def __init__(
        self, problem: str, facts: dict[str, Any] | None = None, path: tuple[str | int, ...] = ()
    ) -> None:
        super().__init__(f"record.{problem}", facts)
        self.args = (problem, facts, path)
        self.path = path
        in_move = len(path) > 1 and path[0] == "moves" and isinstance(path[1], int)
        self.move = int(path[1]) + 1 if in_move else None

    def sentence(self, words: Words) -> str:
        cause = super().sentence(words)
        if nearest := self._facts.get("nearest"):
            cause += " " + words("error.did_you_mean", nearest=nearest)
        if self._facts.get("is_far"):
            cause += " " + words("error.keys_here", known=self._facts["known"])
        keys = self.path if self.move is None else self.path[2:]
        place = [".".join(str(key + 1 if isinstance(key, int) else key) for key in keys)] if keys else []
        if self.move is not None:
            place.insert(0, words("error.move", number=self.move))
        return f"{', '.join(place)}: {cause}" if place else cause


class Stale(CompanionError):
    """The game moved on between seeing it and changing it. Nothing was changed."""

    def __init__(self, problem: str = "stale", facts: dict[str, Any] | None = None) -> None:
        super().__init__(problem, facts)


class StorageError(CompanionError):
    """The library or a file can't be read or written. Nothing was changed."""


def failure_sentence(words: Words, error: CompanionError) -> str:
    """For an error in a file: a refusal also gets its move and its code."""
    if isinstance(error, Refused):
        return f"{words('error.move', number=error.move)}: {error.sentence(words)} ({error.rule})"
    return error.sentence(words)
