"""Every touch that a game costs, from the first table screen to the winner, through the real pages."""

import tempfile
from contextlib import closing
from pathlib import Path

from companion import Game
from companion.library.store import Store
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.plain_host import PlainHost
from tests.samples import sample
from tests.scorekeeper import enter_by_rounds, set_up_by_rounds

MOST_BY_ROUNDS = 110


class CountingDriver(PageDriver):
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
    right = Game(record)
    wanted = [right.standings().headline, *(str(player.total) for player in right.now.players.values())]
    keys = ["result.headline", *(f"result.{seat}.total" for seat in range(len(record["players"])))]
    if (shown := [table.text(key) for key in keys]) != wanted:
        raise AssertionError(f"the pages ended on {shown}, and the record on {wanted}")
    return table.taps


def figures():
    return {"by_rounds": by_rounds(sample("rounds-evening"))}


def rows():
    touches = figures()["by_rounds"]
    yield (
        "touches for four players' eight rounds, by rounds",
        str(touches),
        "",
        "",
        f"{MOST_BY_ROUNDS} or fewer",
    )
