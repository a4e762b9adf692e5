"""A phone whose browser keeps its storage in a folder, so that it can be closed, killed and opened again."""

import contextlib
import copy
import json

import psutil
from playwright.sync_api import Error

from tests.browser.chromium import launch
from tests.browser.device import PHONE, Device
from tests.conftest import unavailable


class Phone(Device):
    ROOT = "document.querySelector('.orion')"

    def __init__(self, playwright, profile, **options):
        self._playwright, self.profile = playwright, profile
        self._options = {"locale": "en-GB", **PHONE, **options}
        self.taps, self.faults, self.outside_requests = 0, [], []
        self.start_browser()

    def start_browser(self):
        context = launch(self._playwright, self.profile, **self._options)
        if context is None:
            unavailable("no Chrome or Chromium was found or could be installed (set ORION_COMPANION_CHROME)")
        self.open_tab(context)
        self.page.on("console", self._note_python_fault)
        return self

    def _note_python_fault(self, message):
        if "Traceback" in message.text:
            self.faults.append(message.text)

    def close_browser(self):
        with contextlib.suppress(Error):
            self.context.close()

    def processes(self):
        """Those of this phone's browser, among the ones that we started."""
        flag = f"--user-data-dir={self.profile}"
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if flag in " ".join(process.cmdline()).split():  # the first is the parent of the others
                    return [process, *process.children(recursive=True)]
        raise AssertionError("the browser isn't running")

    def another_tab(self):
        tab = copy.copy(self)
        tab.open_tab(self.context)
        return tab

    @contextlib.contextmanager
    def next_page(self):
        """Around whatever leads to another page. All are drawn in one document."""
        old = self.rested() and self.surface.element_handle()
        yield
        self._when("root !== arg && root.dataset.connection === 'live'", old)

    def follow(self, key):
        with self.next_page():
            self[key].click()
        return self

    def go(self, address):
        """As if it were typed into the address bar."""
        with self.next_page():
            self.page.evaluate("address => { location.hash = address }", address)
        return self

    def back(self):
        self.page.evaluate("setTimeout(() => history.back())")

    def reload(self):
        self.page.reload()
        return self.wait_until_live()

    def open_record(self, record):
        file = {"name": "a.game.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
        with self.next_page():
            self["home.open"].set_input_files(file)
        return self

    @property
    def address(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def revision(self):
        return int(self.surface.get_attribute("data-view_version").rpartition(".")[2])
