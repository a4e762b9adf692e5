"""A page whose scripts don't run: because the browser is too old for them, or because they didn't arrive."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import PHONE

BOKEH = re.compile(r"/bokeh\.min\.js")


@pytest.mark.parametrize(("locale", "cause"), [("en-GB", "too old"), ("cs-CZ", "příliš starý")])
def test_a_browser_that_cannot_parse_the_script_is_told_so_and_does_not_reload(server, device, locale, cause):
    phone, asked = device(PHONE, locale=locale), []
    phone.page.clock.install()
    phone.page.route(BOKEH, lambda route: route.fulfill(content_type="text/javascript", body="class { ?"))
    phone.page.goto(server.url())
    phone.page.on("request", lambda request: asked.append(request.url))
    expect(phone.page.locator("#loading")).to_contain_text(cause, timeout=5000)
    phone.page.clock.run_for(30_000)
    phone.page.wait_for_timeout(500)
    assert [url for url in asked if "/static/" not in url and "favicon" not in url] == []
    phone.faults.clear()


def test_a_script_that_failed_to_arrive_is_asked_for_again(server, device):
    phone = device(PHONE)
    phone.page.route(BOKEH, lambda route: route.abort(), times=1)
    phone.page.goto(server.url())
    assert "too old" not in phone.page.locator("#loading").inner_text()
    phone.wait_until_live()
    phone.faults.clear()


def test_the_script_that_tells_an_old_browser_uses_no_newer_syntax_itself(server, device):
    html = device().context.request.get(server.url()).text()
    script = re.search(r"<script>(.*?)</script>", html, re.DOTALL)[1]
    assert re.findall(r"=>|\?[.?]|`|\.\.\.|\b(?:let|const|async|await|class)\b", script) == []
