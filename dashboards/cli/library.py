"""What `orion-companion import`, `games` and `export` do and print."""

import json
import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from companion.errors import CompanionError, Refused, StorageError, failure_sentence
from companion.formats.files import write_whole
from companion.library.exporting import export_library
from companion.library.import_files import load_import
from companion.library.importing import import_file
from companion.library.past import PastGame, read_past
from companion.library.store import Store
from companion.results.files import DateOrder
from companion.wording.words import words_in
from dashboards.cli.exit_status import REFUSED, UNUSABLE
from dashboards.hosts.printing import printable

PROGRESS_SECONDS = 1.0


def _complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


class _Progress:
    """A line on standard error now and then. Quick work prints none."""

    def __init__(self, what: object) -> None:
        self._what, self._last = what, time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() - self._last >= PROGRESS_SECONDS:
            self._last = time.monotonic()
            _complain(words_in()("importing.progress", name=self._what, done=done, total=total))


def import_files(files: Sequence[str], date_order: DateOrder | None) -> int:
    """Returns the exit status."""
    store = Store()
    with closing(store.database):
        return max([_import(store, file, date_order) for file in files])


def _import(store: Store, file: str, date_order: DateOrder | None) -> int:
    words = words_in()
    try:
        report = import_file(store, load_import(Path(file)), date_order, _Progress(file))
    except CompanionError as error:
        for line in failure_sentence(words, error).splitlines():
            _complain(f"{file}: {line}")
        return REFUSED if isinstance(error, Refused) else UNUSABLE
    if not report.nothing_usable:
        print(printable(f"{file}: {report.headline(words)}"))
    for remark in report.remarks(words):
        print(printable(f"{file}: {remark}"), file=sys.stderr if report.nothing_usable else sys.stdout)
    statuses = [REFUSED if isinstance(error, Refused) else UNUSABLE for _, error in report.failures]
    return UNUSABLE if report.nothing_usable else max(statuses, default=0)


def list_games(*, as_json: bool) -> None:
    words, store = words_in(), Store()
    with closing(store.database):
        past = read_past(store.database, _Progress(store.database.path))
    if past.unreadable:
        _complain(words("history.unreadable", count=past.unreadable))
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
    words, store = words_in(), Store()
    with closing(store.database):
        export = export_library(store, _Progress(file))
    write_whole(file, export.data)
    print(printable(words("importing.exported", count=export.games, path=file)))
    if export.unreadable:
        raise CompanionError("history.not_exported", {"ids": ", ".join(export.unreadable)})
