import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.command_line import run
from tests.conftest import unavailable
from tests.pocket.phone import Phone
from tests.pocket.static_server import StaticServer


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built by the command, once for all of pytest's workers."""
    if not shutil.which("npm"):
        unavailable("the pocket edition is built with npm, which isn't on the path")
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with closing(sqlite3.connect(shared / "pocket.lock", timeout=500)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "pocket" / "release.json").exists():
            built = run("pocket", shared / "pocket", home=own / "unused")
            assert (built.status, built.err) == (0, "")
    return shared / "pocket"


@pytest.fixture
def web(site, tmp_path):
    """Serves a copy, which a test may change."""
    with StaticServer(shutil.copytree(site, tmp_path / "site")) as server:
        yield server


@pytest.fixture(scope="module")  # Playwright runs an event loop, which other modules mustn't inherit
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture
def new_phone(playwright, tmp_path):
    """No test may leave one with a script error, a traceback or a request to another host."""
    made = []

    def make(**options):
        made.append(Phone(playwright, tmp_path / f"phone-{len(made)}", **{"light": True} | options))
        return made[-1]

    yield make
    for each in made:
        each.close_browser()
    assert [fault for each in made for fault in each.faults + each.outside_requests] == []


@pytest.fixture
def phone(new_phone, web):
    """At the home page, after its first visit."""
    return new_phone().open(web.url())
