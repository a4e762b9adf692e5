"""The history's lists: games, and the figures behind each chart."""

from collections.abc import Mapping
from typing import Any

from babel.numbers import format_decimal, format_percent

from companion.library.past import PastGame
from companion.wording.words import Words
from dashboards.parts.marks import dotted
from dashboards.ui.nodes import Content, Node, h, icon


def number_text(words: Words, number: float | None) -> str:
    return "?" if number is None else format_decimal(number, "0.#", locale=words.locale)


def seat_facts(words: Words, name: str, total: float | None, *, winner: bool) -> Node:
    star = icon("vp", words("history.winner")) if winner else None
    return h("span", star, h("bdi", name), h("b", number_text(words, total)))


def game_facts(words: Words, game: PastGame) -> Content:
    summary = game.summary
    seats = (
        seat_facts(words, name, seat.total, winner=seat.winner)
        for name, seat in zip(game.names, summary.seats, strict=True)
    )
    details = [
        summary.title,
        None if game.has_moves else words("history.result_only"),
        words(f"report.tracked.{summary.tracking}") if summary.tracking in ("rounds", "mixed") else None,
        words(f"history.kind.{game.aside}") if game.aside else None,
    ]
    return [
        h("strong", words.date(summary.date) if summary.date else words("history.undated")),
        h("span.facts", seats),
        h("small", " · ".join(filter(None, details))) if any(details) else None,
    ]


def verdict_of(row: Mapping[str, Any]) -> str | None:
    if "rating" in row:
        return None if row["settled"] else "too_few"
    return row.get("verdict")


def figure_row(words: Words, view: str, row: Mapping[str, Any], *, judged: bool) -> Node:
    """A row of any frame, told by the columns that it has. An unknown value has no column."""

    def shown(column: str) -> str:
        return number_text(words, row.get(column))

    def percent(column: str) -> str:
        return format_percent(row[column], locale=words.locale)

    games = words("history.games", count=row["n"])
    verdict = verdict_of(row) if judged else None
    if "rating" in row:
        value = shown("rating")
        facts = [games, words("history.likely", low=shown("low"), high=shown("high"))]
    elif "per_game" in row:
        value = shown("per_game")
        facts = [
            games,
            words("history.likely", low=shown("low"), high=shown("high")),
            f"{words('history.group')}: {shown('group_per_game')}",
        ]
    elif not row["n"]:
        value, facts = "?", []
    else:
        rate, count = ("share", "games") if "share" in row else ("win_rate", "wins")
        value = percent(rate)
        facts = [
            words("history.out_of", some=shown(count), all=row["n"]),
            words("history.likely", low=percent("low"), high=percent("high")),
        ]
        if view == "leads":
            facts.append(f"{words('history.group')}: {percent('chance')}")
        elif "chance" in row:
            facts.append(words("history.chance", rate=percent("chance")))
    record = None
    if "streak" in row:
        record = [
            words("history.games", count=row["games"]),
            words("history.average", points=shown("average")),
            words("history.best", points=shown("best")),
            words("history.streak", now=row["streak"], longest=row["longest_streak"]),
        ]
    own = f"history.verdict.{view}_{verdict}"
    return h(
        "li",
        h("strong", h("bdi", row["label"]), h("b", value)),
        (h("small", dotted(line)) for line in (facts, record) if line),
        verdict
        and h(f"small.verdict.{verdict}", words(own if words.has(own) else f"history.verdict.{verdict}")),
    )
