"""What a move did or why it was refused, as text that prints and draws itself."""

from dataclasses import dataclass
from html import escape

from companion.rules.refusals import Refusal
from companion.rules.values import Rules
from companion.wording.refusals import explain
from companion.wording.rule_texts import TOPIC_OF, rule_paragraphs
from companion.wording.words import Words

_MADE, _REFUSED = "#4c8df6", "#e5544f"


@dataclass(frozen=True, repr=False)
class Explanation:
    """A move in words. `print` it, or let a notebook draw it.

    `headline` (str) names the move. `changes`, `reasons` and `rules` (tuples of str) say what it changed,
    why, and what the rules behind it are.
    """

    headline: str
    changes: tuple[str, ...]
    reasons: tuple[str, ...]
    rules: tuple[str, ...]
    _words: Words
    _is_refusal: bool = False

    def _sections(self) -> list[tuple[str, tuple[str, ...]]]:
        named = {"changes": self.changes, "reasons": self.reasons, "rules": self.rules}
        return [(self._words(f"explain.{name}"), lines) for name, lines in named.items() if lines]

    def __repr__(self) -> str:
        sections = ("\n  ".join((f"{title}:", *lines)) for title, lines in self._sections())
        return "\n".join((self.headline, *sections))

    def _repr_html_(self) -> str:
        sections = "".join(
            f'<div style="margin-top:.5em;font-size:.85em;font-weight:600">{escape(title)}</div>'
            + "".join(f'<div style="margin:.15em 0">{escape(line)}</div>' for line in lines)
            for title, lines in self._sections()
        )
        edge = _REFUSED if self._is_refusal else _MADE
        # The classes keep Jupyter from reading a name with dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" lang="{self._words.locale.language}" '
            f'style="max-width:48em;padding:.2em .8em;border-left:.3em solid {edge}">'
            f"<strong>{escape(self.headline)}</strong>{sections}</div>"
        )


def rule_lines(words: Words, rules: Rules, topics: list[str]) -> tuple[str, ...]:
    """Each paragraph names its topic and its origin, so that our reading never passes for the book's."""
    return tuple(
        f"{words(f'rules.{topic}.title')} ({origin}): {text}"
        for topic in dict.fromkeys(topics)
        for origin, text in rule_paragraphs(words, rules, topic)
    )


def explained_refusal(words: Words, refusals: tuple[Refusal, ...], rules: Rules | None) -> Explanation:
    """Without the game's `rules` their text is left out, since its numbers may be other than the usual."""
    reasons = tuple(explain(words, refusal) for refusal in refusals)
    lines = () if rules is None else rule_lines(words, rules, [TOPIC_OF[each.code] for each in refusals])
    return Explanation(words("learn.refused_title"), (), reasons, lines, words, _is_refusal=True)
