"""One game's frames, which a history also gives for all its games."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args, get_type_hints

import pandas as pd

from companion.analytics.finding_sentences import describe_finding
from companion.analytics.findings import findings_of
from companion.analytics.tallies import TABLES, Tallies
from companion.game.steps import Step
from companion.wording.words import words_in


def typed_frame(rows: Iterable[tuple[object, ...]], **columns: str) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns)).astype(columns)


def frame_of(rows: Sequence[tuple[object, ...]], kind: type[tuple[object, ...]]) -> pd.DataFrame:
    """A column of whole numbers becomes one of floats only where it has an unknown value."""
    columns = get_type_hints(kind)
    frame = pd.DataFrame(rows, columns=list(columns))
    types = {name: (get_args(hint) or [hint])[0] for name, hint in columns.items()}
    return frame.astype(types | dict.fromkeys(frame.columns[frame.isna().any()], float))


class FindingRow(NamedTuple):
    kind: str
    move: int
    text: str


ROWS = TABLES | {"findings": FindingRow}


def rows_of(tallies: Tallies, name: str) -> Sequence[tuple[object, ...]]:
    if name == "findings":
        return [
            FindingRow(each.kind, each.move, describe_finding(words_in(), tallies, each))
            for each in findings_of(tallies)
        ]
    rows: Sequence[tuple[object, ...]] = getattr(tallies, name)
    return rows


class MoveFrames(ABC):
    """The frames that are worked out from a game's moves."""

    @abstractmethod
    def _frame(self, name: str) -> pd.DataFrame: ...

    @property
    def trajectory(self) -> pd.DataFrame:
        """The score if the game had ended after each move: one row for each move and player.

        Columns: move (0 is the set-up), round, player, vp, loyalty, card_vp, total, rank.
        """
        return self._frame("trajectory")

    @property
    def rounds(self) -> pd.DataFrame:
        """The rows of `trajectory` at each round's last position, before the next round's income."""
        return self._frame("rounds")

    @property
    def chances(self) -> pd.DataFrame:
        """Each player's chance to win after each move: an estimate from practice games between bots.

        Columns: move, round, player, chance (from 0 to 1).
        """
        return self._frame("chances")

    @property
    def lead_changes(self) -> pd.DataFrame:
        """Each time that somebody new is alone ahead on points: on VP plus loyalty, if cards come at the end.

        Columns: move, round, player, previous (empty for the first leader), total.
        """
        return self._frame("lead_changes")

    @property
    def points(self) -> pd.DataFrame:
        """Where the points came from. A player's rows sum to their total.

        Columns: player, source, name (of the piece), points. A source is attack, card, advisor,
        civilization, loyalty, by_hand, transform, mobilisation, opponents (their abilities) or adjust;
        by rounds also set (VP that were stated) or card_vp (the stated card points).
        """
        return self._frame("points")

    @property
    def ladder(self) -> pd.DataFrame:
        """The tiebreak, down to the rung that decided, for those still level at each rung.

        Columns: criterion (total, loyalty, resources), player, value, best.
        """
        return self._frame("ladder")

    @property
    def resources(self) -> pd.DataFrame:
        """One row for each round, player and quantity (food, ships, tools, loyalty).

        Columns: round, player, quantity, held (at the round's end), income (before the cap),
        waste (what any gain had no room for).
        """
        return self._frame("resources")

    @property
    def mobilisation(self) -> pd.DataFrame:
        """Columns: round, player, sector (low, medium, high), cubes."""
        return self._frame("mobilisation")

    @property
    def actions(self) -> pd.DataFrame:
        """One row for each player and each of the eight actions. Columns: player, action, times."""
        return self._frame("actions")

    @property
    def attacks(self) -> pd.DataFrame:
        """One row for each attack. Columns: move, round, player, target."""
        return self._frame("attacks")

    @property
    def pieces(self) -> pd.DataFrame:
        """What each player's cards, advisors and civilization cost and returned.

        Columns: player, kind, name, move (when it came into play), copies, cost (resources paid for it
        and its abilities), returned (resources from its abilities, and its income before the cap),
        points (won in play and in the final count).
        """
        return self._frame("pieces")

    @property
    def times(self) -> pd.DataFrame:
        """The wait before each action, where it and the move before it both have a time.

        Columns: move, round, player, seconds, is_break (over ten minutes).
        """
        return self._frame("times")

    @property
    def corrections(self) -> pd.DataFrame:
        """Columns: move, round, player, kind (correction, forced), verb (the move's `do`), note."""
        return self._frame("corrections")

    @property
    def changes(self) -> pd.DataFrame:
        """Every change of a quantity. Summed, they give what each player holds.

        Columns: move, round, player, cause, piece (its name), quantity, change, waste.
        """
        return self._frame("changes")

    @property
    def findings(self) -> pd.DataFrame:
        """Up to five things worth saying about the game. Columns: kind, move, text (in English)."""
        return self._frame("findings")


class GameFrames(MoveFrames):
    """Text that doesn't apply to a row is empty, never missing.

    A number that wasn't stated in a round tracked by rounds is NaN. What needs moves covers the tracked ones.
    """

    def __init__(self, steps: tuple[Step, ...]) -> None:
        self._tallies = Tallies(steps)

    def _frame(self, name: str) -> pd.DataFrame:
        return frame_of(rows_of(self._tallies, name), ROWS[name])
