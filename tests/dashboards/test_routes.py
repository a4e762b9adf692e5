import subprocess
import sys

from dashboards.routes import ROUTES
from tests.command_line import ROOT

WITHOUT_A_SERVER = """
import sys, threading
sys.modules.update(dict.fromkeys(["panel", "tornado", "bokeh", "pandas", "holoviews", "param"]))
threading.Thread.start = None

from companion.formats.record import record_from
from companion.library.store import Store
from dashboards.routes import ROUTES
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.plain_host import PlainHost
from tests.samples import sample

site = Site(Store(), PlainHost())
game = site.store.add(record_from(sample("evening")))
for path in ROUTES:
    address = f"{path}?id={game.id}" if ROUTES[path].access == "watch" else path
    print(path, not PageDriver(site, address).has("failure"))
practice = PageDriver(site, "/practice")
practice.tap("practice.start")
print("bots", PageDriver(site, practice.picture["destination"]).has("pad.swap"))
"""


def test_every_page_is_drawn_with_no_panel_tornado_bokeh_pandas_or_threads():
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_SERVER], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout.splitlines(), done.stderr) == ([f"{name} True" for name in (*ROUTES, "bots")], "")
