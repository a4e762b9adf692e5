"""The first visit, and updates."""

import gzip
import io
import json
import tarfile
import threading

from playwright.sync_api import expect

from companion.library.schema import MIGRATIONS
from dashboards.hosts.pocket.building.static_site import write_site
from tests.dashboards.small_game import small_game

ONE_MORE_MIGRATION = b"""
from companion.library import schema
schema.MIGRATIONS += (("UPDATE players SET name = 'Adele' WHERE name = 'Ada'",),)
"""
STORED_FILES = """async () => {
  const folder = document.querySelector("link[href$='.css']").href;
  const { libraryStorage } = await import(new URL("storage.js", folder));
  return (await libraryStorage(`orion ${location.pathname} `).read()).map(([name]) => name);
}"""


def listed(web):
    return {file["name"]: file for file in json.loads((web.folder / "release.json").read_text())["files"]}


def path_of(web, name):
    return f"/files/{listed(web)[name]['sha256']}.bin"


def publish(web, name, change):
    """A new release, in which one file is changed. Gives its version."""
    files = {
        each: gzip.decompress((web.folder / path_of(web, each)[1:]).read_bytes()) for each in listed(web)
    }
    return write_site(web.folder, files | {name: change(files[name])}).version


def with_a_migration(packages):
    with tarfile.open(
        fileobj=(data := io.BytesIO(packages)), mode="a", format=tarfile.USTAR_FORMAT
    ) as archive:
        entry = tarfile.TarInfo("sitecustomize.py")
        entry.size = len(ONE_MORE_MIGRATION)
        archive.addfile(entry, io.BytesIO(ONE_MORE_MIGRATION))
    return data.getvalue()


def running(phone):
    return phone.page.locator("link[href$='style.css']").get_attribute("href").split("/")[-2]


def look_for_update(phone):
    """As when the phone is picked up again."""
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def wait_until_fetched(phone, version):
    noted = "async () => (await caches.match(new URL('next', location.href)))?.text()"
    for _ in range(300):
        if phone.page.evaluate(noted) == version:
            return
        look_for_update(phone)
        phone.page.wait_for_timeout(200)
    raise AssertionError("the update wasn't fetched")


def test_a_first_visit_shows_its_progress_takes_up_where_it_broke_off_and_is_8_mb_at_most(new_phone, web):
    phone, largest, go_on = new_phone(light=False), path_of(web, "pyodide.asm.wasm"), threading.Event()
    web.on_the_way = lambda path, data: go_on.wait(90) and b"" if path == largest else data
    phone.page.goto(web.url())
    expect(phone.page.get_by_role("status")).to_contain_text("Fetching the app")
    rest = sum(file["size"] for name, file in listed(web).items() if name != "pyodide.asm.wasm")
    expect(phone.page.locator("progress")).to_have_attribute("value", str(rest))
    go_on.set()
    expect(phone.page.get_by_role("alert")).to_contain_text("couldn't be fetched")
    first_try, web.bytes_sent = web.bytes_sent, 0
    assert first_try + listed(web)["pyodide.asm.wasm"]["size"] <= 8_000_000

    web.on_the_way = lambda path, data: data
    phone.page.get_by_role("button", name="Try again").click()
    phone.wait_until_live()
    assert web.asked.count(path_of(web, "main.js")) == 1
    assert phone.context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors") == {
        "installabilityErrors": []
    }


def test_an_update_waits_until_it_is_whole_and_the_game_is_over_and_then_migrates_the_library(phone, web):
    game, old = phone.open_record(small_game(rounds=1)).address, running(phone)
    phone.tap("pad.research")
    new = publish(web, "packages.tar", with_a_migration)
    changed = path_of(web, "packages.tar")

    web.on_the_way = lambda path, data: data[:-1000] if path == changed else data
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith(changed)):
        look_for_update(phone)
    web.stop()
    assert (phone.reload().revision, running(phone)) == (1, old)

    web.on_the_way, web.asked = lambda path, data: data, []
    web.start()
    wait_until_fetched(phone, new)
    assert {path for path in web.asked if path.startswith("/files/")} == {changed}
    web.stop()
    phone.follow("bar.home").reload()
    assert (running(phone), phone.has("storage.update")) == (old, False)

    phone.go(game).tap("pad.research", "pad.end-round")
    phone.follow("bar.home")
    with phone.page.expect_navigation():
        phone["storage.update"].click()
    phone.wait_until_live().go(game).shows("result.headline", "Adele")
    assert running(phone) == new
    backup, library = sorted(phone.page.evaluate(STORED_FILES))
    assert backup.startswith(f"backups/before-version-{len(MIGRATIONS) + 1}-")
    assert library == "library.sqlite3"


def test_a_release_that_the_browser_cannot_run_says_so_and_gives_way_to_the_next(new_phone, web):
    good = gzip.decompress((web.folder / path_of(web, "pyodide.asm.wasm")[1:]).read_bytes())
    publish(web, "pyodide.asm.wasm", lambda data: b"\0asm from the future")
    phone = new_phone()
    phone.page.goto(web.url())
    expect(phone.page.get_by_role("alert")).to_contain_text("too old for the app")
    publish(web, "pyodide.asm.wasm", lambda data: good)
    phone.page.reload()
    expect(phone["home.new"]).to_be_visible()


def test_a_browser_that_cannot_read_the_loader_is_told_that_it_is_too_old(new_phone, web):
    web.on_the_way = lambda path, data: data.replace(b"async function load()", b"async function load((")
    phone = new_phone(locale="cs-CZ")
    phone.page.goto(web.url())
    expect(phone.page.get_by_role("status")).to_contain_text("příliš starý")
    phone.faults.clear()
