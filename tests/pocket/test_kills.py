"""Kills the browser at random moments. ORION_COMPANION_KILLS=100 is the full run."""

import contextlib
import os
import random

import psutil
from playwright.sync_api import Error

from companion import Library
from tests.command_line import run
from tests.dashboards.small_game import small_game

KILLS = int(os.environ.get("ORION_COMPANION_KILLS", "3"))
# Taps as soon as the last tap is answered, so that most kills meet a move on its way into storage.
# It tells of each move before the frame that shows it.
KEEP_TAPPING = """root => {
  const tap = () => {
    console.log(`shown ${root.dataset.view_version.split(".").at(-1)}`);
    root.removeAttribute("data-resting");
    root.querySelectorAll("[data-resting]").forEach((each) => each.removeAttribute("data-resting"));
    root.querySelector('[data-id="pad.research"]').click();
  };
  new MutationObserver(tap).observe(root, { attributeFilter: ["data-serial"] });
  tap();
}"""


def kill_after(phone, seconds):
    processes = phone.processes()
    phone.page.wait_for_timeout(seconds * 1000)
    for process in [*processes, *processes[0].children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    with contextlib.suppress(Error):
        phone.context.wait_for_event("close")
    phone.close_browser()


def tap_until_killed(phone, seconds):
    """The last move that the page showed."""
    shown = [phone.revision]
    phone.page.on("console", lambda said: said.text.startswith("shown ") and shown.append(int(said.text[6:])))
    phone.surface.evaluate(KEEP_TAPPING)
    kill_after(phone, seconds)
    return max(shown)


def test_no_move_that_was_shown_is_lost_and_the_library_always_opens(phone, web, tmp_path):
    chance, stored, unshown = random.Random(7), {}, 0
    web.stop()
    for kill in range(KILLS):
        if kill % 10 == 0:  # before the cubes run out
            game = (phone.follow("bar.home") if kill else phone).open_record(small_game(cubes=900)).address
        shown = tap_until_killed(phone, chance.uniform(0.05, 0.8))
        if kill % 5 == 1:  # and once more while it starts
            phone.start_browser().page.goto(web.url(game))
            kill_after(phone, chance.uniform(0, 3))
        stored[game] = phone.start_browser().open(web.url(game)).revision
        assert stored[game] in (shown, shown + 1)
        unshown += stored[game] - shown
    export = phone.follow("bar.home").download("storage.copy")  # which checks the whole file
    assert run("import", export, home=tmp_path / "laptop").status == 0
    with Library(tmp_path / "laptop") as library:
        moves = [len(library.open(game_id).to_dict()["moves"]) for game_id in library.ids()]
    assert sorted(moves) == sorted(stored.values())
    assert sum(stored.values()) > 0
    print(f"{KILLS} kills, {sum(stored.values())} moves, none lost; {unshown} were stored but not yet shown")
