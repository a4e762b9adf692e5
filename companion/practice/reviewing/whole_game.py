"""The reviews of all a game's players, kept in the library until the game changes."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from companion.errors import StorageError
from companion.game.made_up import uses_practice_box
from companion.game.steps import Step
from companion.library.catalogue import Catalogue
from companion.library.database import Database
from companion.library.summaries import Progress, unwatched
from companion.practice.box import practice_box
from companion.practice.reviewing.verdicts import VERSION, Review, Weighed, here, review_of
from companion.rules.setup import NO_PIECES, Pieces, Setup

Reviews = tuple[Review, ...]  # in seat order
Run = Callable[[Callable[[], Weighed]], Weighed]


def box_of(setup: Setup, catalogue: Catalogue | None) -> Pieces:
    """What the future is sampled from, besides the game's own cards."""
    if uses_practice_box(setup):
        return practice_box()
    return NO_PIECES if catalogue is None else catalogue.pieces()


def reviews_of(
    steps: Sequence[Step], box: Pieces, progress: Progress = unwatched, run: Run = here
) -> Reviews:
    seats = len(steps[0].position.boards)

    def of_seat(seat: int) -> Review:
        def tell(done: int, total: int) -> None:
            progress(100 * seat + 100 * done // total, 100 * seats)

        return review_of(steps, seat, box, progress=tell, run=run)

    return tuple(map(of_seat, range(seats)))


def _stamp(steps: Sequence[Step]) -> str:
    game = [VERSION, steps[-1].position.setup, [step.move for step in steps]]
    return hashlib.sha256(msgspec.json.encode(game)).hexdigest()


def kept_reviews(database: Database, game_id: str, steps: Sequence[Step]) -> Reviews | None:
    with suppress(StorageError, msgspec.DecodeError):  # it is only a cache
        for (kept,) in database.run(
            "SELECT reviews FROM reviews WHERE game = ? AND stamp = ?", game_id, _stamp(steps)
        ):
            return msgspec.json.decode(kept, type=Reviews)
    return None


def stored_games_reviews(
    library: Path, game_id: str, steps: Sequence[Step], progress: Progress = unwatched, run: Run = here
) -> Reviews:
    """It opens the library only briefly, so that a backup can be restored meanwhile."""
    with closing(Database(library)) as database:
        if kept := kept_reviews(database, game_id, steps):
            return kept
        box = box_of(steps[-1].position.setup, Catalogue.of_game(database, game_id))
    reviews = reviews_of(steps, box, progress, run)
    with suppress(StorageError), closing(Database(library)) as database:
        row = {"game": game_id, "stamp": _stamp(steps), "reviews": msgspec.json.encode(reviews).decode()}
        database.put("reviews", row)
    return reviews
