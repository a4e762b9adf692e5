"""Notebooks in real JupyterLab, started by the real command, with no internet."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from companion import Game, Library, Research
from tests.browser.panel_app import cursors_reach, listening_on, moves_charted, tap, tap_chart

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+\S*token=\w+\s")
TALL = {"viewport": {"width": 1280, "height": 2400}}


class Lab(NamedTuple):
    process: subprocess.Popen
    address: str  # as it was printed
    folder: Path

    def url(self, path):
        return urlsplit(self.address)._replace(path=path).geturl()

    def opened(self, device, name, *cells):
        """A new notebook, in a workspace of its own."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "course" / f"{name}.ipynb")
        device.page.goto(self.url(f"/lab/workspaces/{name}/tree/{name}.ipynb"))
        return device.page


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jupyter")
    log = folder / "jupyter.log"
    private = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    private["ORION_COMPANION_HOME"] = str(folder / "home")
    command = [sys.executable, "-m", "dashboards", "learn", folder / "course", "--no-browser", "--port=0"]
    with log.open("w") as output:
        process = subprocess.Popen(command, env=os.environ | private, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 90
        # Jupyter prints its address a moment before it listens.
        while not ((found := ADDRESS.search(log.read_text("utf-8"))) and listening_on(process.pid)):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield Lab(process, found[0].strip(), folder)
    finally:
        kernels = psutil.Process(process.pid).children()
        process.terminate()
        process.wait(60)
        psutil.wait_procs(kernels, 10)


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def run_all_cells(page):
    page.get_by_text("| Idle").wait_for()
    choose(page, "Run", "Run All Cells")


def test_a_newcomer_reads_the_rule_fails_an_exercise_and_solves_it(lab, device):
    assert listening_on(lab.process.pid) == {"127.0.0.1"}
    page = device({"viewport": {"width": 1024, "height": 768}}).page
    page.goto(lab.address)
    page.locator("strong", has_text="To start, choose Run").wait_for()
    expect(page.locator(".jp-RenderedMarkdown", has_text="Raise your total to 11")).to_be_attached()
    run_all_cells(page)
    page.get_by_text("| Idle").wait_for()
    exercise = page.locator(".jp-CodeCell", has_text='page="first-build")')
    exercise.scroll_into_view_if_needed()
    exercise.locator('[data-id="pad.build"]').wait_for()
    tap(exercise, "task.hint", "pad.build", "build.sky-bridge.1")
    expect(exercise.locator('[data-id="verdict.no"]')).to_contain_text("Ada needs 2 tools but has 1 tool")
    tap(exercise, "pad.build", "build.moss-terraces.1")
    expect(exercise.locator('[data-id="verdict.no"]')).to_contain_text("The goal needs at least 11")
    tap(exercise, "task.reset", "pad.build", "build.dew-collectors.1")
    expect(exercise.locator('[data-id="verdict.yes"]')).to_be_in_viewport()
    with_two_tools = page.locator(".jp-CodeCell", has_text='page="first-build", what_if')
    with_two_tools.scroll_into_view_if_needed()
    tap(with_two_tools, "pad.build", "build.sky-bridge.1")
    expect(with_two_tools.locator('[data-id="verdict.yes"]')).to_be_visible()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    expect(exercise.locator(".unanswered")).to_have_count(0)


def test_a_slider_steps_a_view_and_a_move_at_any_table_changes_a_chart_in_another_cell(lab, device):
    with Library(lab.folder / "home") as library:
        stored = library.add(Game.example().branch(4))
    page = lab.opened(
        device(TALL),
        "views",
        "import panel as pn\nfrom companion import Library\nfrom dashboards import GameView, charts, table",
        f"game = Library().open({stored!r})\nview = GameView(game=game)",
        "pn.Column(pn.widgets.IntSlider.from_param(view.param.move), view)",
        "table(game)",
        "pn.panel(pn.bind(charts.loyalty, view.param.game))",
    )
    run_all_cells(page)
    view, table = (page.locator(".jp-CodeCell").nth(cell) for cell in (2, 3))
    caption = view.locator('[data-id="replay.move"]')
    expect(caption).to_contain_text("Move 4 of 4")
    moves_charted(page, "Loyalty", 4)

    view.locator(".noUi-handle").drag_to(view.locator(".noUi-base"))  # to its middle
    expect(caption).to_contain_text("Move 2 of 4")
    expect(view.locator('[data-id="board.0.ships"] .value')).to_have_text("2")  # before Ada's attack
    cursors_reach(page, 2)
    tap_chart(page, view, 4)
    expect(view.locator(".bk-slider-title")).to_contain_text("4")
    expect(view.locator('[data-id="board.0.ships"] .value')).to_have_text("0")

    tap(table, "pad.research")
    moves_charted(page, "Loyalty", 5)
    moves_charted(page, "Points", 5)
    expect(caption).to_contain_text("Move 5 of 5")

    with Library(lab.folder / "home") as library:
        real_table = library.open(stored)
        real_table.play(Research(real_table.now.turn))
    moves_charted(page, "Loyalty", 6)
    cursors_reach(page, 6)
    expect(table.locator(".log .number").first).to_have_text("6")
    expect(page.locator(".unanswered")).to_have_count(0)
    expect(page.locator(".orion-undrawn:visible")).to_have_count(0)


def test_a_saved_lesson_that_is_opened_with_no_kernel_says_what_to_do_and_that_works(lab, device):
    page = lab.opened(device(), "saved", "from dashboards import lesson\nlesson(5, page='arm')")
    for run in (1, 2):  # the second run clears the scripts that the first put in the notebook
        run_all_cells(page)
        expect(page.locator(".jp-InputPrompt").first).to_have_text(f"[{run}]:")
    tap(page, "task.hint")
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url):
        choose(page, "File", "Save Notebook")
    choose(page, "Kernel", "Shut Down Kernel")
    page.get_by_text("No Kernel").first.wait_for()
    page.reload()
    expect(page.locator(".unanswered")).to_contain_text("Run ▸ Run All Cells")
    run_all_cells(page)
    expect(page.locator(".unanswered")).to_have_count(0)
    tap(page, "task.solution")
    expect(page.locator('[data-id="verdict.tip"]')).to_contain_text("You gained 2 and Ben lost 1")


def test_without_jupyterlabs_extension_a_cell_says_what_to_install(lab, device):
    settings = lab.folder / "CONFIG" / "labconfig" / "page_config.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"disabledExtensions": {"@pyviz/jupyterlab_pyviz": True}}))
    try:
        page = lab.opened(device(), "bare", "from dashboards import lesson\nlesson(5)")
        run_all_cells(page)
        expect(page.locator(".unanswered")).to_contain_text("install `pyviz_comms`")
    finally:
        settings.unlink()
