"""One game's frames."""

import pandas as pd

from companion.steps import Step


class GameFrames:
    def __init__(self, steps: tuple[Step, ...]) -> None:
        self._steps = steps

    @property
    def trajectory(self) -> pd.DataFrame:
        """The score if the game had ended after each move: one row for each move and player.

        Columns: move (0 is the set-up), round, player, vp, loyalty, card_vp, total, rank.
        """
        rows = [
            (
                step.number,
                step.position.round,
                score.name,
                score.vp,
                score.loyalty,
                score.card_vp,
                score.total,
                rank,
            )
            for step in self._steps
            for score, rank in zip(step.ranking.scores, step.ranking.ranks, strict=True)
        ]
        return pd.DataFrame(
            rows, columns=["move", "round", "player", "vp", "loyalty", "card_vp", "total", "rank"]
        )
