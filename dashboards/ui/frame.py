"""One drawing of a page, and what each of its controls does."""

from collections.abc import Callable
from typing import Any

from companion.wording.words import Words
from dashboards.ui.nodes import Content, Node, h

OnTap = Callable[[], object]


class Frame:
    def __init__(self, words: Words, previous: "Frame | None" = None, *, whole: bool = True) -> None:
        """Unless it is to be `whole`, parts that the browser has from `previous` are left out."""
        self.words: Words = words
        self._parts: dict[str, tuple[object, Node, Frame]] = {}
        self._reusable = previous._parts if previous is not None and previous.words is words else {}
        self.whole = whole
        self.handlers: dict[str, Callable[[Any], object]] = {}
        self.committing: set[str] = set()
        self.begin_form({})

    def begin_form(self, unread: dict[str, str]) -> None:
        """What is drawn from here on is what the person can reach: the page, or a dialog over it."""
        self.unread = unread
        self.problems: list[str] = []  # with the fields whose text can't be read
        self.enter_key: str | None = None  # the button that Enter presses

    def part(self, name: str, depends_on: object, draw: Callable[["Frame"], Node]) -> Node:
        """A costly part of the page, drawn again only if what it depends on has changed.

        One that holds other parts depends on `whole`, since it may have left them out.
        """
        kept = self._reusable.get(name)
        if kept is None or kept[0] != depends_on:
            own = Frame(self.words, whole=self.whole)
            own._reusable, own.unread = self._reusable, self.unread
            kept = (depends_on, draw(own), own)
            own._reusable = {}  # or each drawing would keep all those before it alive
        self._parts[name] = kept
        self._parts |= kept[2]._parts
        self.handlers |= kept[2].handlers
        self.committing |= kept[2].committing
        is_known = kept is self._reusable.get(name) and not self.whole
        return Node("part", {"name": name}, [] if is_known else [kept[1]])

    def listen(self, key: str, handler: Callable[[Any], object]) -> str:
        assert key not in self.handlers, key
        self.handlers[key] = handler
        return key

    def button(
        self,
        key: str,
        content: Content,
        tap: OnTap | None,
        style: str = "",
        *,
        label: str | None = None,
        pressed: bool | None = None,
        commits: bool = False,
        guarded: bool = True,
        shortcut: str | None = None,
        why_not: str | None = None,
    ) -> Node:
        """Without `tap` it only shows its content.

        A tap that `commits` is judged against the position that was on screen, and is refused while a
        field can't be read. If `guarded`, the page then rests, so that a double tap is one move.
        `why_not` dims the button.
        """
        classes = f".{style}" * bool(style) + ".dimmed" * (why_not is not None)
        if tap is None:
            return h(f"div{classes}", content, data_id=key, role=label and "group", aria_label=label)
        if commits:
            self.committing.add(key)
        if shortcut == "Enter":
            self.enter_key = key
        return h(
            f"button{classes}",
            content,
            type="button",
            data_id=self.listen(key, lambda _: tap()),
            data_guard="" if commits and guarded else None,
            aria_label=label,
            aria_pressed=None if pressed is None else str(pressed).lower(),
            aria_keyshortcuts=shortcut,
            aria_description=why_not,
            title=label,
        )
