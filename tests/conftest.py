import gc
import os
import socket
from pathlib import Path

import pytest

from tests.forked_server import ForkedServer
from tests.live_server import GUEST_ADDRESS

SLOW = ("browser", "pocket", "dashboards/hosts/notebook/test_notebooks.py")


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out the tests that need a browser or a notebook"
    )


def pytest_ignore_collect(collection_path, config):
    is_slow = collection_path in (Path(__file__).parent / name for name in SLOW)
    return True if is_slow and config.getoption("--quick") else None


def pytest_collection_modifyitems(items):
    """Whole evenings head each worker's share, or one would run alone at the end."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    evenings = [item for item in items if item.path.match("test_*evening*.py")]
    items[:] = [item for item in items if item not in evenings]
    for number, item in enumerate(evenings):
        items.insert(len(items) * (number % workers) // workers + workers, item)


def pytest_collection_finish():
    """Or all that is imported would be searched for garbage again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not skip this test")
    pytest.skip(f"NOT TESTED: {reason}")


@pytest.fixture(autouse=True)
def _never_the_users_own_library(tmp_path, monkeypatch):
    monkeypatch.setenv("ORION_COMPANION_HOME", str(tmp_path / "default-home"))


@pytest.fixture(scope="session")
def second_address():
    try:
        socket.create_server((GUEST_ADDRESS, 0)).close()
    except OSError:
        unavailable(f"this machine has no {GUEST_ADDRESS} (macOS: sudo ifconfig lo0 alias {GUEST_ADDRESS})")


@pytest.fixture(scope="session")
def server(tmp_path_factory, second_address):
    """Shared, so a test keeps to games of its own and leaves it running."""
    with ForkedServer(tmp_path_factory.mktemp("shared") / "home", "--lan") as running:
        yield running


@pytest.fixture
def own_server(tmp_path, second_address):
    with ForkedServer(tmp_path / "home", "--lan") as running:
        yield running
