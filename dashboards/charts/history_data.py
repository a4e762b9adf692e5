"""What one chart of the history is drawn from: its frame, with a `label` for every row, and its words."""

from functools import cached_property

import pandas as pd

from companion.analytics.history import HistoryFrames, describe_hidden, every_game_of, spelling_of
from companion.analytics.history_rates import FEWEST_GAMES
from companion.analytics.piece_labels import piece_labels
from companion.wording.names import civilization_name
from companion.wording.words import words_in
from dashboards.charts.looks import Chart, Look, excuse

MOST_CHARTED = 12  # rows of a chart of rates
_OF_ONE_PLAYER = ("head_to_head", "style")


def busiest(table: pd.DataFrame) -> list[str]:
    """The players of a frame, whoever has the most rows first."""
    return list(table.groupby("player", sort=False).size().sort_values(ascending=False, kind="stable").index)


class HistoryData:
    def __init__(
        self, history: HistoryFrames, name: str, language: str, theme: str, player: str | None = None
    ) -> None:
        """`name` is the frame's."""
        if not isinstance(history, HistoryFrames):
            raise TypeError(
                f"expected a library's frames, as in Library().frames, got {type(history).__name__}"
            )
        self._history, self._name, self.look = history, name, Look(language, theme)
        self.words, self._player = self.look.words, "…"
        if name in _OF_ONE_PLAYER:
            self._player = spelling_of(history, player) if player else next(iter(busiest(history.seats)), "…")
        self.title = self.words(f"history.question.{name}", name=self._player)
        self.axis = self.words(f"history.axis.{name}")

    @cached_property
    def table(self) -> pd.DataFrame:
        """Of the ratings, only each player's latest."""
        table: pd.DataFrame = getattr(self._history, self._name)
        if self._name in _OF_ONE_PLAYER:
            table = table[table["player"] == self._player]
        if self._name == "ratings":
            table = table.drop_duplicates("player", keep="last")
            table = table.assign(settled=table["n"] >= FEWEST_GAMES)
            table = table.sort_values(["settled", "rating"], ascending=False)
        return table.assign(label=self._labels(table))

    def _labels(self, table: pd.DataFrame) -> list[str]:
        words = self.words
        match self._name:
            case "style":
                return [words(f"action.{action}") for action in table["action"]]
            case "endings" | "tiebreaks":
                return [words(f"history.{self._name}.{each}") for each in table.iloc[:, 0]]
            case "seat_order":
                seats = zip(table["order"], table["player_count"], strict=True)
                return [words("history.seat", order=order, players=players) for order, players in seats]
            case "civilizations":
                return [civilization_name(words, name) for name in table["civilization"]]
            case "advisors" | "cards":  # the frames label unnamed pieces in English
                games = every_game_of(self._history)
                english, own = piece_labels(words_in(), games), piece_labels(words, games)
                translated = {english[key]: label for key, label in own.items()}
                return [translated.get(name, name) for name in table.iloc[:, 0]]
        return list(table["opponent" if self._name == "head_to_head" else "player"])

    def nothing(self) -> Chart:
        """The chart that says why there is none."""
        cause = "charts.no_games" if self._history.games.empty else f"history.nothing.{self._name}"
        sentence = f"{self.words(cause)} {describe_hidden(self.words, self._history)}"
        return excuse(sentence, list(getattr(self._history, self._name)), self.look, self.title)
