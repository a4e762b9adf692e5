"""Several views on one page, in a notebook or under `panel serve`."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import psutil
from playwright.sync_api import expect

from companion import Game, Library, Research

# Of what is on the page: a document keeps a chart that was replaced for a while longer.
MODELS = "[...(window.Bokeh?.index.all_views() ?? [])].map(view => view.model)"


def listening_on(pid):
    return {
        each.laddr.ip for each in psutil.Process(pid).net_connections() if each.status == psutil.CONN_LISTEN
    }


@contextmanager
def panel_serve(app, home, *options, python=sys.executable):
    """Gives the app's address, and the file that takes the server's output."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [python, "-m", "panel", "serve", app, "--address", "127.0.0.1", "--port", str(port), *options]
    command += ["--allow-websocket-origin", f"127.0.0.1:{port}"]
    log, environment = home / "panel.log", os.environ | {"ORION_COMPANION_HOME": str(home)}
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 90
        while not listening_on(process.pid):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/{app.stem}", log
    finally:
        process.kill()
        process.wait()


def tap(within, *keys):
    """Each after the page has taken the one before."""
    surface = within.locator(".orion")
    for key in keys:
        expect(within.locator("[data-resting]")).to_have_count(0)
        serial = surface.get_attribute("data-serial")
        within.locator(f'[data-id="{key}"]').click()
        expect(surface).not_to_have_attribute("data-serial", serial)


def cursors_reach(page, move):
    page.wait_for_function(
        f"""move => {{
            const cursors = {MODELS}.filter(model => model.name == "cursor" && model.tags[0] == "move");
            return cursors.length && cursors.every(cursor => cursor.location == move);
        }}""",
        arg=move,
    )


def moves_charted(page, axis, moves):
    """Waits until the lines of the chart with that upright axis end at that move."""
    page.wait_for_function(
        f"""([axis, moves]) => {MODELS}
            .filter(model => model.type == "Figure" && model.left[0]?.axis_label == axis)
            .some(figure => figure.renderers[0].data_source.data.move?.at(-1) == moves)""",
        arg=[axis, moves],
    )


def tap_chart(page, within, move):
    """Taps a view's chart of the score above that move."""
    canvas = within.locator('[data-id="chart.score_by_move"] .bk-events')
    across = page.evaluate(
        """move => [...Bokeh.index.all_views()]
            .find(view => view.model.name == "score_by_move").frame.x_scale.compute(move)""",
        move,
    )
    canvas.click(position={"x": across, "y": 40})


def use_the_dashboard(notebook, home, device, python=sys.executable):
    """Serves the notebook that builds one, as it says to, and follows an evening on it."""
    (code,) = (cell.source for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code")
    assert len(code.splitlines()) <= 30
    with Library(home) as library:
        library.add(Game.example())
        game = library.open(library.add(Game.example().branch(4)))
        with panel_serve(notebook, home, python=python) as (address, log):
            page = device.page
            page.goto(address)
            device.shows("replay.move", "Move 4 of 4")
            page.locator('[data-id="replay.slider"]').fill("2")
            device.shows("replay.move", "Move 2 of 4")
            expect(page.get_by_text("Move 2, round 1:")).to_be_visible()
            tap_chart(page, page, 4)
            expect(page.get_by_text("Move 4, round 1:")).to_be_visible()
            game.play(Research(game.now.turn))
            moves_charted(page, "Points", 5)
            expect(page.get_by_text("Move 5, round 1:")).to_be_visible()
            page.get_by_label("Game", exact=True).select_option(index=1)
            expect(page.get_by_text("Běla wins on loyalty")).to_be_visible()
            cursors_reach(page, len(Game.example().moves))
    assert device.faults + device.outside_requests == []
    assert "Traceback" not in log.read_text("utf-8")
