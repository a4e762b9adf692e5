"""A review for programs."""

from typing import TYPE_CHECKING

from companion.api.game import Game, steps_of
from companion.api.library import Library, box_in, catalogue_of
from companion.formats.validation import unknown
from companion.practice.reviewing.sentences import told
from companion.practice.reviewing.verdicts import review_of
from companion.practice.reviewing.whole_game import box_of
from companion.rules.setup import name_key
from companion.wording.words import DEFAULT_LANGUAGE, checked_language, words_in

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "move": "int",
    "round": "int",
    "made": "object",
    "better": "object",
    "loss": "float",
    "gain": "float",
    "uncertainty": "float",
    "stands_out": "bool",
    "reason": "str",
}


def review(
    game: Game,
    player: str,
    *,
    library: Library | None = None,
    box: str | None = None,
    language: str = DEFAULT_LANGUAGE,
) -> "pd.DataFrame":
    """One row for each of the player's actions that could be judged. It takes a few seconds.

    Columns: move, round, made, better (a move for `game.branch(move - 1)`, or None), loss (in points), gain
    (over the next best, if none was better), uncertainty (one standard error), stands_out (from the noise)
    and reason. Unseen cards come from the game's own box, or else from a `library` and its `box`.
    """
    import pandas as pd  # it is slow to import

    words, steps = words_in(checked_language(language)), steps_of(game)
    setup = steps[-1].position.setup
    seats = {name_key(name): seat for seat, name in enumerate(setup.names)}
    if name_key(player) not in seats:
        raise unknown("unknown_player", player, setup.names, ())
    if box is not None and library is None:
        raise ValueError("a box is one of a library's, so pass the library too")
    pieces = box_of(setup, catalogue_of(game)) if library is None else box_in(library, box)
    rows = []
    for each in review_of(steps, seats[name_key(player)], pieces).verdicts:
        step, said, is_loss = steps[each.move], told(words, steps, each), each.loss > 0
        reason = f"{words('review.better' if is_loss else 'review.next_best', move=said.other)} {said.why}"
        figures = (max(0, each.loss), max(0, -each.loss), each.uncertainty, each.stands_out)
        rows.append(
            (each.move, step.position.round, step.move, each.other if is_loss else None, *figures, reason)
        )
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
