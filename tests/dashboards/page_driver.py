"""Uses a page without a browser: the same pictures and taps, straight through its painter."""

import json
from urllib.parse import parse_qsl, urlsplit

from dashboards.routes import ROUTES
from dashboards.site import Visitor
from dashboards.ui.screen import Preferences


def walk(node):
    if not isinstance(node, str):
        yield node
        for child in node[2]:
            yield from walk(child)


def texts_in(node):
    return [child for each in walk(node) for child in each[2] if isinstance(child, str)]


class PageDriver:
    """It sees only what was last painted, so it goes stale like a real device until it looks again."""

    def __init__(self, site, address, *, host=True, language="en"):
        parts = urlsplit(address)
        visitor = Visitor(host, "http://table.test", dict(parse_qsl(parts.query)))
        self.painter = ROUTES[parts.path].build(site, visitor, Preferences(language))
        self.screen = self.painter.screen
        self.taps = 0
        self.look()

    def look(self):
        self.picture = json.loads(self.painter.paint())
        self.nodes = {node[1]["data-id"]: node for node in walk(self.picture["tree"]) if "data-id" in node[1]}
        return self

    def has(self, key):
        return key in self.nodes

    def text(self, key=None):
        return " ".join(texts_in(self.nodes[key] if key else self.picture["tree"]))

    def spoken(self, key):
        """As a screen reader has it: pictures by their labels."""

        def parts(node):
            if isinstance(node, str) or node[1].get("role") == "img":
                return [node if isinstance(node, str) else node[1]["aria-label"]]
            return [part for child in node[2] for part in parts(child)]

        return " ".join(" ".join(parts(self.nodes[key])).split())

    def key_of(self, prefix, name):
        found = (key for key, node in self.nodes.items() if key.startswith(prefix) and name in texts_in(node))
        return next(found, None)

    def is_dimmed(self, key):
        return "dimmed" in self.nodes[key][1].get("class", "")

    def send(self, key, value=None):
        """Whether or not such a control was drawn."""
        self.painter.receive(self.picture["view_version"], key, value)
        assert self.screen.notice != self.screen.words("error.unexpected")
        self.look()

    def _use(self, key, value=None):
        dialogs = [node for node in walk(self.picture["tree"]) if node[0] == "dialog"]
        in_reach = walk(dialogs[0] if dialogs else self.picture["tree"])
        assert any(node[1].get("data-id") == key and node[0] != "div" for node in in_reach), (
            key,
            self.text(),
        )
        self.send(key, value)

    def tap(self, *keys):
        for key in keys:
            self.taps += 1
            self._use(key)

    def type(self, key, text):
        self._use(key, str(text))

    def pick(self, key, option):
        self.taps += 1
        self._use(key, option)
