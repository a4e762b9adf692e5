"""A lesson in real JupyterLab, started by the real command, with no internet."""

import os
import re
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+\S*token=\w+\s")


def listening_on(pid):
    return {
        each.laddr.ip for each in psutil.Process(pid).net_connections() if each.status == psutil.CONN_LISTEN
    }


@pytest.fixture
def jupyter(tmp_path):
    """The process, and the address that it printed."""
    log = tmp_path / "jupyter.log"
    private = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "dashboards", "learn", tmp_path / "course", "--no-browser", "--port=0"]
    with log.open("w") as output:
        process = subprocess.Popen(command, env=os.environ | private, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 90
        # Jupyter prints its address a moment before it listens.
        while not ((found := ADDRESS.search(log.read_text("utf-8"))) and listening_on(process.pid)):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield process, found[0].strip()
    finally:
        process.terminate()
        process.wait(60)


def run_all_cells(page):
    """As the notebook's first lines say."""
    page.locator("strong", has_text="To start, choose Run").wait_for()
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()


def test_a_newcomer_fails_an_exercise_reads_why_and_solves_it(jupyter, device):
    process, address = jupyter
    assert listening_on(process.pid) == {"127.0.0.1"}
    laptop = device({"viewport": {"width": 1024, "height": 768}})
    laptop.page.goto(address)
    run_all_cells(laptop.page)
    laptop.type("dial.0.vp", 20)
    laptop.shows("readout.total", 33)
    assert (
        laptop["page.title"].bounding_box()["width"] > 200
    )  # beside a side column, it broke every two letters
    laptop.tap("learn.next", "learn.next", "pad.build", "build.sky-bridge.1")
    laptop.shows("verdict.no", "Ada needs 2 tools but has 1 tool")
    laptop.tap("pad.build", "build.moss-terraces.1")
    laptop.shows("verdict.no", "The goal needs at least 11")
    laptop.tap("task.reset", "pad.build", "build.dew-collectors.1")
    expect(laptop["verdict.yes"]).to_be_in_viewport()
    expect(laptop.page.get_by_text("Jupyter news")).to_have_count(0)
