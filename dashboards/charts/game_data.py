"""What one chart of a game is drawn from: its frames, the players' colours, and its words."""

from functools import lru_cache
from typing import Any

import pandas as pd

from companion.analytics.finding_sentences import describe_limit
from companion.analytics.frames import frame_of
from companion.analytics.rows import PlottedRow
from companion.analytics.tallies import TABLES, Tallies
from companion.api.game import Game, steps_of
from companion.game.steps import Step
from dashboards.charts.chart_types import Tooltips
from dashboards.charts.looks import Chart, Look, excuse
from dashboards.pages.report.chart_list import CHARTS, can_draw

_ROWS = TABLES | {"plotted": PlottedRow}
_LABELS = {
    "player": "result.player",
    "total": "result.total",
    "card_vp": "result.cards",
    "name": "report.piece",
    "paid": "report.axis.spent",
    "cubes": "quantity.actions",
    "previous": "report.axis.takes_over",
    "held": "report.axis.resources",
    "criterion": "charts.ladder.criterion",
    "value": "charts.ladder.value",
}


@lru_cache(maxsize=1)
def tallies_of(steps: tuple[Step, ...], language: str) -> Tallies:
    """Charts are mostly drawn several at a time, of the same game."""
    return Tallies(steps, language)


class GameData:
    def __init__(self, game: Game, name: str, language: str, theme: str) -> None:
        """`name` is the chart's in the report."""
        if not isinstance(game, Game):
            raise TypeError(f"expected a Game, such as Game.example(), got {type(game).__name__}")
        self.look, self._name = Look(language, theme), name
        self.words = self.look.words
        self.tallies = tallies_of(steps_of(game), language)
        self.colours = {player.name: player.colour for player in self.tallies.setup.players}

    def frame(self, name: str) -> pd.DataFrame:
        return frame_of(getattr(self.tallies, name), _ROWS[name])

    @property
    def is_empty(self) -> bool:
        return not can_draw(self._name, self.tallies)

    @property
    def _limit(self) -> str:
        is_limited = self._name in CHARTS and CHARTS[self._name].needs_moves
        return describe_limit(self.words, self.tallies) if is_limited else ""

    @property
    def _title(self) -> str:
        return self.words(f"report.chart.{self._name}.title")

    def nothing(self, *columns: str) -> Chart:
        """The chart that says why there is none. "Nobody attacked" is true only if every move was tracked."""
        own = f"report.chart.{self._name}.empty"
        is_true = self.words.has(own) and not self._limit
        sentence = self.words(own) if is_true else self._limit or self.words("charts.unknown")
        return excuse(sentence, columns, self.look, self._title)

    def label(self, column: str) -> str:
        column = column.removesuffix("_label")
        keys = (_LABELS.get(column, ""), f"report.axis.{column}", f"quantity.{column}")
        return self.words(next(filter(self.words.has, keys), keys[1]))

    def tips(self, *columns: str) -> Tooltips:
        return {column: self.label(column) for column in ("player", *columns)}

    def axes(self, x: str, y: str) -> dict[str, Any]:
        """With the title, which says so if the chart covers only some of the rounds."""
        return {"title": f"{self._title}\n{self._limit}".strip(), "x": self.label(x), "y": self.label(y)}

    def seats(self, names: "pd.Series[str]") -> list[int]:
        return [list(self.colours).index(name) for name in names]
