"""Walks the history and the score pad, pausing at each view and sheet."""

from dashboards.pages.history.views import SECTIONS
from tests.browser.tour import LONG_NAMES
from tests.past_games import AMBIGUOUS_SHEET, AWKWARD_NAMES, real_evening, result


def settled(device):
    device.page.locator('[data-id="history"][aria-busy="false"]').wait_for()
    return device


def show(device, view):
    section = next(name for name, views in SECTIONS.items() if view in views)
    device.tap(f"section.{section}")
    if view != SECTIONS[section][0]:
        settled(device).tap(f"view.{view}")
    return settled(device)


def upload(device, name, data):
    device["history.import"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    device["upload"].wait_for()


def history_tour(server, device):
    game = server.add(real_evening())
    for day in range(1, 15):
        totals = {LONG_NAMES[0]: 30 + day % 5, "Ada": 33 + day % 3, AWKWARD_NAMES[day % 3]: 26 + day % 11}
        latest, _ = server.store.results.add(result(day, **totals))
    server.store.results.add(result(1, Adele=30, **{LONG_NAMES[0]: 28}))  # someone whom Ada has never met
    settled(device.open(server.url("/history")))
    for view in (view for views in SECTIONS.values() for view in views):
        show(device, view)
        yield f"history-{view}"
    show(device, "games")
    for name, key in (
        ("filters", "history.filters"),
        ("mark", f"mark.{game.id}"),
        ("result", f"game.{latest}"),
    ):
        while not device.has(key):
            device.tap("history.more")
            settled(device)
        device.tap(key)
        yield f"history-{name}"
        device.tap("dialog.back")
    players = {name: player for player, name in server.store.players.names().items()}
    device.tap("history.players", f"player.{players['Ada']}", "rename.merge")
    device.pick("merge.into", str(players["Adele"]))
    yield "history-merge"
    device.tap("dialog.back", "dialog.back", "dialog.back")
    upload(device, "results.csv", AMBIGUOUS_SHEET)
    device["dates.dmy"].wait_for()
    yield "history-dates"
    device.tap("dates.dmy")
    upload(device, "club.csv", b"Date,Ada,Bea,Cy\n2026-03-07,34,30,0\n2026-03-08,1,2,x1\n2026-03-09,9,8,7")
    device["file.1.reading"].wait_for()
    yield "history-preview"
    for name in ("reading", "names"):
        device.tap(f"file.1.{name}")
        yield f"history-preview-{name}"
        device.tap("dialog.back")
    device.open(server.url("/rescue"))["history.export"].wait_for()
    yield "rescue"

    settled(device.open(server.url("/history")))
    device.follow("history.pad")
    yield "score-pad"
    for seat, name in enumerate(LONG_NAMES[:2]):
        device.type(f"pad.{seat}.name", name)
        device.type(f"pad.{seat}.vp", 20)
        device.type(f"pad.{seat}.loyalty", 5)
    device.type("pad.0.resources", 4)
    device.type("pad.1.resources", 2)
    yield "score-pad-tie"
    device.tap("pad.save")
    yield "score-pad-saved"
