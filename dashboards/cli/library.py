"""What `orion-companion games` and `export` do and print."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import CompanionError, StorageError
from companion.formats.files import write_whole
from companion.library.past import PastGame, read_past
from companion.library.salvage import export_all_readable
from companion.wording.words import words_in
from dashboards.cli.store import open_store
from dashboards.hosts.printing import complain, printable

PROGRESS_SECONDS = 1.0


class ProgressLine:
    """A line on standard error now and then. Quick work prints none."""

    def __init__(self, what: object) -> None:
        self._what, self._last = what, time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() - self._last >= PROGRESS_SECONDS:
            self._last = time.monotonic()
            complain(words_in()("importing.progress", name=self._what, done=done, total=total))


def list_games(*, as_json: bool) -> None:
    words = words_in()
    with open_store() as store:
        past = read_past(store.database, ProgressLine(store.database.path))
    if past.unreadable:
        complain(words("history.unreadable", count=past.unreadable))
    if as_json:
        print(json.dumps([_listed(game) for game in reversed(past.games)]))
    else:
        print("\n".join(map(_line, reversed(past.games))) or words("importing.no_games"))


def _listed(game: PastGame) -> dict[str, Any]:
    day = game.summary.date
    return {
        "id": game.id,
        "date": None if day is None else day.isoformat(),
        "players": [
            {"name": name, "total": seat.total, "winner": seat.winner}
            for name, seat in zip(game.names, game.summary.seats, strict=True)
        ],
        "kind": game.aside or "played",
        "has_moves": game.has_moves,
    }


def _line(game: PastGame) -> str:
    words = words_in()
    scores = ", ".join(
        f"{name} {'?' if seat.total is None else seat.total}" + f" ({words('history.winner')})" * seat.winner
        for name, seat in zip(game.names, game.summary.seats, strict=True)
    )
    aside = f"  [{words(f'history.kind.{game.aside}')}]" if game.aside else ""
    return printable(f"{game.summary.date or '?'!s:10}  {game.id:13}  {scores}{aside}")


def export_to(file: Path) -> None:
    if os.path.lexists(file):
        raise StorageError("exists", {"path": file})
    with suppress(StorageError), open_store():  # to say if the library is missing; damage is told below
        pass
    words, export = words_in(), export_all_readable(None, ProgressLine(file))
    write_whole(file, export.data)
    print(printable(words("importing.exported", count=export.games, path=file)))
    for loss in export.losses:
        complain(loss.sentence(words))
    if export.losses:
        raise CompanionError("history.not_exported")
