"""Uses a page without a browser: the same pictures and taps, straight through its painter."""

from urllib.parse import parse_qsl, urlsplit

import msgspec

from dashboards.routes import ROUTES
from dashboards.site import Visitor
from dashboards.ui.screen import Preferences


def walk(node):
    ahead = [node]
    while ahead:
        if not isinstance(each := ahead.pop(), str):
            yield each
            ahead += each[2][::-1]


def texts_in(node):
    return [child for each in walk(node) for child in each[2] if isinstance(child, str)]


class PageDriver:
    """One browser tab. It sees only what was last painted, so it is stale until it looks again."""

    def __init__(self, site, address, *, host=True, language="en", cookies=None):
        self.site, self._host, self._language = site, host, language
        self._open_tab(cookies)
        self.visit(address)

    def _open_tab(self, cookies=None):
        self.cookies = {} if cookies is None else cookies  # tabs of one browser share them
        self._memories, self._parts, self._cookies_set = {}, {}, {}
        self.address, self._page, self.taps = "", None, 0

    def visit(self, address, *, reloaded=False):
        parts = urlsplit(address)
        arguments = dict(parse_qsl(parts.query))
        visitor = Visitor(self._host, "http://table.test", arguments, dict(self.cookies))
        self.painter = ROUTES[parts.path].build(self.site, visitor, Preferences(self._language))
        self.screen, self.address = self.painter.screen, address
        self._page, self._cookies_set = (parts.path, arguments.get("id")), {}
        if memory := self._memories.get(self._page):
            self.painter.paint()
            self.painter.hear({"memory": memory, "reloaded": reloaded})
        return self.look()

    def reload(self):
        return self.visit(self.address, reloaded=True)

    def look(self):
        return self.show(self.painter.paint())

    def show(self, picture):
        self.picture = msgspec.json.decode(picture)
        self.nodes = {}
        self._take_in(self.picture["tree"], self.nodes)
        self._memories[self._page] = self.picture["memory"]
        self.address = self.picture["address"] or self.address
        for name, value in self.picture["cookies"].items():
            if self._cookies_set.get(name) != value:
                held = self.cookies.get(name, "").split(".")
                self.cookies[name] = value if isinstance(value, str) else ".".join(filter(None, held + value))
        self._cookies_set = self.picture["cookies"]
        return self

    def _take_in(self, node, named):
        """Notes the nodes that have a name, and puts back the parts that weren't sent again."""
        tag, attributes, children = node
        if tag == "part":
            if children:
                self._parts[attributes["name"]] = (children, inside := {})
                self._take_in(children[0], inside)
            node[2], inside = self._parts[attributes["name"]]
            return named.update(inside)
        if "data-id" in attributes:
            named[attributes["data-id"]] = node
        for child in children:
            if type(child) is list:
                self._take_in(child, named)
        return None

    @property
    def dialog(self):
        return next((node for node in self.picture["tree"][2] if node[0] == "dialog"), None)

    def value(self, key):
        return self.nodes[key][1]["value"]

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
        self.show(self.painter.paint(whole=self.painter._serial != self.picture["serial"]))

    def _use(self, key, value=None):
        in_reach = walk(self.dialog) if self.dialog else filter(None, [self.nodes.get(key)])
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
