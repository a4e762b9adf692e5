import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.device import LAPTOP, Device
from tests.conftest import unavailable


@pytest.fixture(scope="module")  # Playwright runs an event loop, which other modules mustn't inherit
def browser():
    with sync_playwright() as playwright:
        found = launch(playwright, light=True)
        if found is None:
            unavailable("no Chrome or Chromium was found or could be installed (set ORION_COMPANION_CHROME)")
        yield found
        found.close()


@pytest.fixture
def device(browser):
    """Makes devices. No test may leave one with a script error or a request to another host."""
    made = []

    def make(kind=LAPTOP, **options):
        made.append(Device(browser, kind, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults + each.outside_requests] == []
