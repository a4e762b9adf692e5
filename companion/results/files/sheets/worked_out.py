"""Numbers that a sheet works out from its scores, and that look just like scores."""

from collections.abc import Container, Mapping
from itertools import accumulate

from companion.results.plays import Points

Scores = Mapping[int, Points]  # a column's, by row


def worked_out(columns: Mapping[str, Scores], suspects: Container[str]) -> set[str]:
    """The columns that are always the sum, the best, the worst or the count of the others."""
    rows: dict[int, dict[str, Points]] = {}
    for letter, scores in columns.items():
        for row, score in scores.items():
            rows.setdefault(row, {})[letter] = score
    found: set[str] = set()
    # From the right, one at a time: whoever always wins is also the best of a column of best scores.
    for letter in reversed([*columns]):
        own = columns[letter]
        fewest = 1 if letter in suspects else 2  # one row may fit by chance, unless the heading is "Max"
        if len(own) >= fewest and _follows(letter, own, rows):
            found.add(letter)
            for row in own:
                del rows[row][letter]
    return found


def _follows(letter: str, own: Scores, rows: Mapping[int, Mapping[str, Points]]) -> bool:
    fitting = {"sum", "max", "min", "count"}
    for row, score in own.items():
        others = [each for other, each in rows[row].items() if other != letter]
        if len(others) < 2:
            return False
        figures = {"sum": sum(others), "max": max(others), "min": min(others), "count": len(others)}
        if not (fitting := {name for name in fitting if figures[name] == score}):
            return False
    return True


def is_running_total(totals: Scores, scores: Scores) -> bool:
    """Whether `totals` adds up `scores` row by row, down the sheet or up it."""
    return any(
        all(
            totals.get(row) == total
            for row, total in zip(rows, accumulate(map(scores.__getitem__, rows)), strict=True)
        )
        for rows in (sorted(scores), sorted(scores, reverse=True))
    )
