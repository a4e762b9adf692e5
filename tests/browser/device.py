"""One person's browser. Controls go by their `data-id`."""

from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 45_000  # ms; only a failing test waits this long
# The middle of a control, if it is the only one of its name and nothing covers it.
SPOT = """(root, key) => {
  const [control, another] = root.querySelectorAll(`[data-id="${key}"]`);
  if (!control || another) return null;
  control.scrollIntoViewIfNeeded();
  const box = control.getBoundingClientRect(), spot = [box.x + box.width / 2, box.y + box.height / 2];
  return control.contains(root.getRootNode().elementFromPoint(...spot)) ? spot : null;
}"""

expect.set_options(timeout=PATIENCE)


class Device:
    ROOT = "window.Bokeh?.index.roots.map(view => view.shadow_el?.querySelector('.orion')).find(Boolean)"

    def __init__(self, browser, kind=LAPTOP, **options):
        self.taps = 0
        self.faults = []
        self.outside_requests = []
        self.open_tab(browser.new_context(**{"locale": "en-GB", **kind, **options}))

    def open_tab(self, context):
        self.context = context
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_blocked_request)
        self.context.on("request", self._note_outside_request)

    def _note_outside_request(self, request):
        """The browser is started so that it fails. Blocking it here would turn the cache off."""
        if not (urlsplit(request.url).hostname or "127.").startswith("127."):
            self.outside_requests.append(request.url)

    def _note_blocked_request(self, message):
        if "Content Security Policy" in message.text:  # stopped before it could become a request
            self.outside_requests.append(message.text)

    def __getitem__(self, key):
        return self.page.locator(f'[data-id="{key}"]')

    def has(self, key):
        return self[key].count() > 0

    def key_of(self, prefix, name):
        """The control that starts so and bears that name, if there is one."""
        found = self.page.locator(f'[data-id^="{prefix}"]', has=self.page.get_by_text(name, exact=True))
        return found.first.get_attribute("data-id") if found.count() else None

    @property
    def surface(self):
        return self.page.locator(".orion")

    def open(self, url):
        self.page.goto(url)
        return self.wait_until_live()

    def wait_until_live(self):
        self.page.locator('[data-connection="live"]').wait_for()
        return self

    def loses_connection(self):
        self.page.locator('[data-connection="lost"]').wait_for()

    @contextmanager
    def comes_back(self):
        """Around an outage: the page has to reload by itself."""
        with self.page.expect_navigation():
            yield
        self.wait_until_live()

    def sees_revision(self, revision):
        self._when("root.dataset.view_version.endsWith(arg)", f".{revision}")
        return self

    def download(self, key):
        self.rested()
        with self.page.expect_download() as started:
            self[key].click()
        return started.value.path()

    def _when(self, condition, arg=None):
        """A locator's own waiting backs off to half a second, and waiting by frames has them all drawn."""
        check = f"arg => {{ const root = {self.ROOT}; return root && {condition} }}"
        return self.page.wait_for_function(check, arg=arg, polling=15)

    def rested(self):
        """Waits until the page takes taps again after a move. Gives its picture's number."""
        ready = "root.matches('[data-connection=live]:not([data-resting], :has([data-resting]))')"
        return self._when(f"{ready} && root.dataset.serial")

    def answered(self, act):
        """Does something, and waits for the picture that answers it."""
        serial = self.rested()
        act()
        self._when("root.dataset.serial != arg && root.isAnswered()", serial)

    def tap(self, *controls):
        for control in controls:
            self.taps += 1
            self.answered(partial(self._click, control) if isinstance(control, str) else control.click)

    def _click(self, key):
        """A locator searches the whole page several times, so it only clicks what is out of reach."""
        if spot := self.page.evaluate(f"key => ({SPOT})({self.ROOT}, key)", key):
            self.page.mouse.click(*spot)
        else:
            self[key].click()

    def follow(self, key):
        """Taps something that leads to another page."""
        self.rested()
        with self.page.expect_navigation():
            self[key].click()
        return self.wait_until_live()

    def type(self, key, text):
        self.answered(lambda: self[key].fill(str(text)))

    def pick(self, key, option):
        self.taps += 1
        self.answered(lambda: self[key].select_option(option))

    def press(self, *keys):
        for key in keys:
            self.answered(lambda key=key: self.page.keyboard.press(key))

    def shows(self, key, text):
        expect(self[key]).to_contain_text(str(text))

    def holds(self, seat, quantity, value):
        expect(self[f"board.{seat}.{quantity}"].locator(".value")).to_have_text(str(value))
