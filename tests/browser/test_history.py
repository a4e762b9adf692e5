import json

import pytest

from tests.browser.device import PHONE
from tests.browser.history_tour import settled, show, upload
from tests.past_games import AMBIGUOUS_SHEET, AWKWARD_NAMES, result


def test_a_long_upload_asks_its_question_and_comes_back_in_the_export(own_server, device):
    host = settled(device().open(own_server.url()).follow("home.history"))
    padded = AMBIGUOUS_SHEET + (b" " * 50_000 + b"\n") * 180  # more than one message can hold
    upload(host, "results.csv", padded)
    host["dates.dmy"].click()
    host.shows("upload", "1 game added")
    host.shows("history.view", "3 Apr 2026")
    (exported,) = json.loads(host.download("history.export").read_bytes())["results"]
    assert exported["play"]["date"] == "2026-04-03"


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
