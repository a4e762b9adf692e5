"""The score's course as a few SVG paths, from the rows that the dashboard's charts use."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

from companion.analytics.tallies import Tallies
from dashboards.parts.dashes import DASHES
from dashboards.ui.nodes import Node, h

_MOST_GRID_LINES = 5


class _Scale(NamedTuple):
    """Places in percent of the plot."""

    width: float
    low: int
    high: int

    def x(self, place: float) -> float:
        return round(100 * place / self.width, 2)

    def y(self, total: int) -> float:
        return round(100 * (self.high - total) / (self.high - self.low), 2)

    def dot(self, place: float, total: int) -> str:
        return f"M{self.x(place)} {self.y(total)}h0"


def _grid(totals: Sequence[int]) -> range:
    """Round numbers that reach past the least and the greatest."""
    least, most = min(totals, default=0), max(totals, default=0)
    strides = (digit * 10**power for power in count() for digit in (5, 10, 20))
    grids = (range((least - 1) // each * each, (most // each + 2) * each, each) for each in strides)
    return next(grid for grid in grids if grid[_MOST_GRID_LINES + 1 :] == range(0))


def _round_marks(tallies: Tallies) -> dict[float, int]:
    """Where each round starts among the moves, or where it ends if the axis counts rounds."""
    steps = tallies.steps
    if tallies.tracking != "moves":
        return {number: number for number in range(1, steps[-1].position.round + 1)}
    starts = (after for before, after in pairwise(steps) if after.position.round != before.position.round)
    return {step.number: step.position.round for step in (steps[0], *starts)}


def _line(scale: _Scale, places: Sequence[float], totals: Sequence[int | None]) -> str:
    """An unknown total leaves a gap."""
    return "".join(
        f"{'M' if before is None else 'L'}{scale.x(place)} {scale.y(total)}"
        for place, (before, total) in zip(places, pairwise((None, *totals)), strict=True)
        if total is not None
    )


def trajectory_chart(tallies: Tallies, *, cursor: int | None = None) -> Node:
    """With the `cursor` at a move, it is the report's, which also rings each new leader."""
    points, marks = tallies.course.points, _round_marks(tallies)
    numbers = [point.step.number for point in points]
    # A step that comes twice adds the card points, a place further on.
    places = [tallies.places[number] + (number == before) for before, number in pairwise((-1, *numbers))]
    grid = _grid([total for point in points for total in point.totals if total is not None])
    scale = _Scale(max(4, *places, *marks), grid[0], grid[-1])
    rules = [*(f"M0 {scale.y(total)}H100" for total in grid), *(f"M{scale.x(at)} 0V100" for at in marks)]
    paths = [h("path.grid", d="".join(rules))]
    for seat, player in enumerate(tallies.setup.players):
        totals = [point.totals[seat] for point in points]
        dashes = " ".join(map(str, DASHES[player.colour])) or None
        paths.append(
            h(f"path.course.c-{player.colour}", d=_line(scale, places, totals), stroke_dasharray=dashes)
        )
        known = [(place, total) for place, total in zip(places, totals, strict=True) if total is not None]
        dotted = known[-1:] if tallies.tracking == "moves" else known  # a round between two gaps has no line
        paths.append(h(f"path.dots.c-{player.colour}", d="".join(scale.dot(*each) for each in dotted)))
    rings: list[Node] = []
    if cursor is not None:
        paths.append(h("path.cursor", d=f"M{scale.x(tallies.places[cursor])} 0V100"))
        for change in tallies.lead_changes:
            seat = tallies.setup.names.index(change.player)
            place = next(
                place
                for place, point in zip(places, points, strict=True)
                if (point.step.number, point.totals[seat]) == (change.move, change.total)
            )
            rings.append(h("span.ring", style=f"left:{scale.x(place)}%;top:{scale.y(change.total)}%"))
    return h(
        ".trajectory",
        h("svg", paths, viewBox="0 0 100 100", preserveAspectRatio="none"),
        rings,
        (h("span.total", total, style=f"top:{scale.y(total)}%") for total in grid),
        (h("span.round", number, style=f"left:{scale.x(place)}%") for place, number in marks.items()),
        aria_hidden="true",  # its place in the page has the label
    )
