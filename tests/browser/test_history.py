import json
from contextlib import closing

import pytest

from companion.library.backups import rotate
from companion.library.store import Store
from tests.browser.device import PHONE
from tests.browser.history_tour import settled, show, upload
from tests.forked_server import ForkedServer
from tests.past_games import AMBIGUOUS_SHEET, AWKWARD_NAMES, CASES, SHEET, import_file, result
from tests.stored import zero_page


def test_a_long_upload_asks_its_question_and_comes_back_in_the_export(own_server, device):
    host = settled(device().open(own_server.url()).follow("home.history"))
    padded = AMBIGUOUS_SHEET + (b" " * 50_000 + b"\n") * 180  # more than one message can hold
    upload(host, "results.csv", padded)
    host["dates.dmy"].click()
    host["upload.confirm"].click()
    host.shows("upload", "1 game added")
    host.shows("history.view", "3 Apr 2026")
    (exported,) = json.loads(host.download("history.export").read_bytes())["results"]
    assert exported["play"]["date"] == "2026-04-03"


def test_a_sheet_is_previewed_corrected_imported_again_and_undone(own_server, device):
    phone = settled(device(PHONE).open(own_server.url("/history")))
    phone["history.import"].set_input_files([CASES / "column-per-player.csv", CASES / "play.json"])
    phone.shows("file.1", "1 game to add")
    assert own_server.store.results.all() == []
    phone.tap("upload.confirm")
    phone.shows("history.count", "3 of 3")
    corrected = (CASES / "column-per-player.csv").read_bytes().replace(b"28,41,69,Ben", b"48,41,89,Ada")
    upload(phone, "column-per-player.csv", corrected)
    phone.shows("file.0", "Ada 28 → 48; winner Ben → Ada")
    phone.tap("upload.confirm")
    phone.shows("history.view", "Ada48Ben41")
    phone.tap("upload.undo", "undo.confirm")
    phone.shows("history.view", "Ada28Ben41")


def test_a_damaged_library_is_exported_in_part_and_restored_from_the_page(tmp_path, device):
    with closing((store := Store(tmp_path / "home")).database):
        import_file(store, SHEET)
        rotate(store.database.path)
    zero_page(store.database.path, table="players")
    with ForkedServer(tmp_path / "home") as server:
        host = device().open(server.url("/pad")).follow("rescue.open")
        host["rescue.backup.0"].wait_for()
        assert len(json.loads(host.download("history.export").read_bytes())["results"]) == 2
        host.shows("export.losses", "names can't be read")
        host.tap("rescue.backup.0", "rescue.restore")
        settled(host.follow("rescue.home").follow("home.history")).shows("history.count", "2 of 2")


def test_charts_fit_a_phone_and_show_names_as_text(own_server, device):
    own_server.store.results.add(result(1, **dict(zip(AWKWARD_NAMES, (3, 2, 1), strict=True))))
    phone = settled(device(PHONE).open(own_server.url("/history")))
    for view in ("players", "ratings"):
        show(phone, view)
        canvas = phone.page.locator("[data-chart] canvas").first
        canvas.wait_for()
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        for name in AWKWARD_NAMES:
            phone.shows("history.view", name)
    assert phone.page.evaluate("typeof MathJax") == "undefined"


def test_a_score_pad_result_reaches_the_history(own_server, device):
    phone = device(PHONE).open(own_server.url("/pad"))
    phone.type("pad.0.name", "Ada")
    phone.type("pad.1.name", "Ben")
    phone.type("pad.date", "2026-03-07")
    phone.type("pad.1.vp", 0)
    phone.tap("pad.0.loyalty.less", "pad.save")
    phone.shows("result.headline", "Ben wins")
    settled(phone.follow("pad.history")).shows("history.view", "7 Mar 2026Ada-1Ben0")


@pytest.mark.parametrize("path", ["/history", "/pad", "/export"])
def test_only_the_host_has_the_history(server, device, path):
    assert device().page.goto(server.guest_url(path)).status == 403
