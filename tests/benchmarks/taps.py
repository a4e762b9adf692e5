"""Every touch that a game costs, from the first table screen to the winner, through the real pages."""

import tempfile
from contextlib import closing
from pathlib import Path

from companion import Game
from companion.formats.record import record_from
from companion.game.ledger import Ledger
from companion.library.store import Store
from dashboards.addresses import game_path
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.plain_host import PlainHost
from tests.onlooker import Onlooker
from tests.samples import sample
from tests.scorekeeper import enter_by_rounds, set_up_by_rounds

MOST = {"by_rounds": 110, "first_evening": 800, "second_evening": 455}


class CountingDriver(PageDriver):
    def __init__(self, *arguments):
        self.used = []  # each control with its text
        super().__init__(*arguments)

    def send(self, key, value=None):
        self.used.append((key, value))
        super().send(key, value)

    def type(self, key, text):
        self.taps += 1 + len(str(text))  # the focus, and each character
        super().type(key, text)


def by_rounds(record):
    """From an empty library. Raises unless the screen ends on the record's totals and winner."""
    with tempfile.TemporaryDirectory() as folder, closing((store := Store(Path(folder))).database):
        form = PageDriver(Site(store, PlainHost()), "/new")
        set_up_by_rounds(form, record)
        form.tap("start")
        table = CountingDriver(form.site, form.picture["destination"])
        enter_by_rounds(table, record)
    require_result(table, record)
    return table.taps


def require_result(table, record):
    right = Game(record)
    wanted = [right.standings().headline, *(str(player.total) for player in right.now.players.values())]
    keys = ["result.headline", *(f"result.{seat}.total" for seat in range(len(record["players"])))]
    if (shown := [table.text(key) for key in keys]) != wanted:
        raise AssertionError(f"the pages ended on {shown}, and the record on {wanted}")


def with_only_boards(record):
    """The same game before its first move, knowing no card and no advisor."""
    return record_from(
        {key: record[key] for key in record if key not in ("cards", "advisors", "offer", "id")}
        | {"moves": []}
    )


def evenings(records, *, strict=True):
    """A group's games by moves, from a box that holds only boards. Yields each one's table and its player."""
    with tempfile.TemporaryDirectory() as folder, closing((store := Store(Path(folder))).database):
        site, onlooker = Site(store, PlainHost()), Onlooker(strict=strict)
        for record in records:
            game = store.add(with_only_boards(record))
            table = CountingDriver(site, game_path(game.id))
            onlooker.enter(table, game, Ledger(record_from(record)))
            require_result(table, record)
            yield table, onlooker


def figures():
    first, second = (table.taps for table, _ in evenings([sample("first-evening")] * 2))
    return {
        "by_rounds": by_rounds(sample("rounds-evening")),
        "first_evening": first,
        "second_evening": second,
    }


def rows():
    for key, touches in figures().items():
        yield f"touches, {key}", str(touches), "", "", f"{MOST[key]} or fewer"
