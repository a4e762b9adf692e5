"""Finds a Chrome or Chromium, or installs Playwright's."""

import contextlib
import os
import shutil
import subprocess
import sys
from functools import partial

from playwright.sync_api import Error

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def launch(playwright, profile=None, *, light=False, **options):
    """A browser, or None if there is none to be had. With a `profile` folder, the context that it keeps.

    A `light` one has no windows of its own to draw, which halves the cost of a new device.
    """
    chromium = playwright.chromium
    start = partial(chromium.launch_persistent_context, profile) if profile else chromium.launch
    names = ("chromium-headless-shell", *NAMES) if light else NAMES
    paths = filter(None, [os.environ.get("ORION_COMPANION_CHROME"), *map(shutil.which, names)])
    for way in [*({"executable_path": path} for path in paths), {"channel": "chrome"}, {}]:
        with contextlib.suppress(Error):
            return start(args=[*QUIET, OFFLINE], **way, **options)
    with contextlib.suppress(Error, subprocess.SubprocessError):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True, timeout=300)
        return start(args=[*QUIET, OFFLINE], **options)
    return None
