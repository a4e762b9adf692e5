"""Small marks used everywhere. Each colour has a shape, so that colour is never the only cue."""

from collections.abc import Iterable
from functools import lru_cache

from companion.rules.amounts import Amounts
from companion.rules.setup import Player
from companion.wording.words import Words
from dashboards.ui.nodes import Node, h, icon

RECENT_NAMES = 8  # offered where a player is named


def colour_mark(colour: str | None, label: str | None = None) -> Node:
    return h(f"span.mark.c-{colour or 'none'}", icon(colour or "none", label))


def player_name(player: Player) -> Node:
    return h("span.player", colour_mark(player.colour), h("bdi", player.name))


@lru_cache(maxsize=1024)
def amount_marks(words: Words, amounts: Amounts, *, signed: bool = False) -> Node | None:
    if not amounts:
        return None
    marks = (
        h("span", f"{count:+}" if signed else count, icon(quantity)) for quantity, count in amounts.items()
    )
    spoken = words.signed(amounts) if signed else words.amounts(amounts)
    return h("span.amounts", marks, role="img", aria_label=spoken, title=spoken)


def dotted(facts: Iterable[str]) -> str:
    """Short facts in a line that breaks only between them."""
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)


def total_text(total: int, incomplete: bool) -> str:
    return f"{total}*" if incomplete else str(total)


def doubt_mark(words: Words, is_doubtful: bool, *, is_starred: bool = False) -> Node | None:
    """A total that has its star already only changes colour."""
    label = words("doubt.mark")
    return (
        h("span.doubt" + ".starred" * is_starred, role="img", aria_label=label, title=label)
        if is_doubtful
        else None
    )
