"""The real dashboard in a process of its own."""

import os
import re
import subprocess
import sys
import time
from functools import cached_property

from companion.formats.record import record_from
from companion.library.store import Store

# Loopback too, but not the address that connections come from, so the server sees another device.
GUEST_ADDRESS = "127.0.0.2"


class LiveServer:
    def __init__(self, home, *flags, command=(sys.executable, "-m", "dashboards")):
        self.home, self._flags, self._command = home, flags, command
        self.port = 0
        self._process = None
        self._log = home.with_name(f"{home.name}.log")

    def _launch(self, arguments, environment, **options):
        with self._log.open("w") as log:
            command = [*self._command, *arguments]
            return subprocess.Popen(command, env=environment, stdout=log, stderr=log, **options)

    def start(self, **options):
        arguments = ["serve", "--no-browser", "--port", str(self.port), *self._flags]
        environment = os.environ | {"ORION_COMPANION_HOME": str(self.home), "PYTHONUTF8": "1"}
        self._process = self._launch(arguments, environment, **options)
        self.port = int(self.wait_for_output(r"http://127\.0\.0\.1:(\d+)")[1])
        return self

    @property
    def pid(self):
        return self._process.pid

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for_output(self, pattern):
        deadline = time.monotonic() + 90
        while not (found := re.search(pattern, self.output)):
            assert self._process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.03)
        return found

    def stop(self, signal):
        """Returns the exit status."""
        self._process.send_signal(signal)
        return self._process.wait(90)

    def kill(self):
        self._process.kill()
        self._process.wait()
        assert "Traceback" not in self.output, self.output

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}{path}"

    def guest_url(self, path):
        return f"http://{GUEST_ADDRESS}:{self.port}{path}"

    @cached_property
    def store(self):
        return Store(self.home)

    def add(self, record):
        """Puts a game in the library, as another program would."""
        return self.store.add(record_from(record))

    def __enter__(self):
        return self.start()

    def __exit__(self, *details):
        if "store" in self.__dict__:
            self.store.database.close()
        self.kill()
