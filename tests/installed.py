"""Checks the built package: `python -m tests.installed`, which CI runs.

It installs the last commit from its git URL, and the work tree as a wheel, and serves each from
another folder. Only the dependencies are borrowed from the environment that runs this.
"""

import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.device import Device
from tests.browser.panel_app import use_the_dashboard
from tests.live_server import LiveServer
from tests.pocket.phone import Phone
from tests.pocket.static_server import StaticServer

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def install(source, folder):
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = Path(paths["scripts"]) / Path(sys.executable).name
    subprocess.run([*PIP, "--python", python, "install", "--no-deps", source], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so the clone stays out of reach.
    (Path(paths["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = "import companion.bundled as b; print(b.NOTEBOOKS); assert any(b.NOTEBOOKS.glob('*.ipynb'))"
    found = subprocess.run([python, "-c", where], cwd=folder, check=True, capture_output=True, text=True)
    assert Path(found.stdout.strip()).resolve().is_relative_to(folder.resolve()), found.stdout
    return python, Path(found.stdout.strip())


def check(source, folder, browser):
    """Gives the Python that has it installed, and the folder of its notebooks."""
    python, notebooks = install(source, folder / "venv")
    server = LiveServer(folder / "home", command=[python.with_name("orion-companion")]).start(cwd=folder)
    try:
        device = Device(browser).open(server.url())
        device.follow("home.example").tap("past.end")
        device.shows("result.headline", "Běla wins on loyalty")
    finally:
        server.kill()
    print(f"Serves the dashboard: {source}")
    return python, notebooks


def check_pocket(python, folder, playwright):
    command = [python.with_name("orion-companion"), "pocket", "site"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with StaticServer(folder / "site") as web:
        phone = Phone(playwright, folder / "phone").open(web.url())
        phone.follow("home.example").tap("past.end")
        phone.shows("result.headline", "Běla wins on loyalty")
        phone.close_browser()
    print("The wheel builds the pocket edition")


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        scratch, browser = Path(scratch), launch(playwright)
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
        python, notebooks = check(next(scratch.glob("*.whl")), scratch / "wheel", browser)
        use_the_dashboard(notebooks / "12-build-a-dashboard.ipynb", scratch / "own", Device(browser), python)
        print("`panel serve` serves the notebook's dashboard from the wheel")
        check_pocket(python, scratch / "wheel", playwright)
        check(f"git+{ROOT.as_uri()}", scratch / "git", browser)


if __name__ == "__main__":
    main()
