"""The tree that the browser draws. Strings become text nodes, so no text is ever read as HTML."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct


class Node(Struct, frozen=True, array_like=True, gc=False):
    """Never changed once made, so that one can be cached and shared between pictures."""

    tag: str
    attributes: dict[str, Any]
    children: list["Node | str"]


Content: TypeAlias = "Node | str | int | Iterable[Content] | None"


def _collect(content: Iterable[Any], into: list[Node | str]) -> None:
    for item in content:
        if type(item) is Node or isinstance(item, str):
            into.append(item)
        elif isinstance(item, int):
            into.append(str(item))
        elif item is not None:
            _collect(item, into)


@lru_cache(maxsize=2048)
def _tag_and_classes(selector: str) -> tuple[str, str]:
    tag, _, classes = selector.partition(".")
    return tag or "div", classes.replace(".", " ")


def h(selector: str, *content: Content, **attributes: Any) -> Node:
    """An element: `h("p.hint", "text", aria_live="polite")`. None is left out, and lists are spread."""
    tag, classes = _tag_and_classes(selector)
    if attributes:
        attributes = {
            name.replace("_", "-"): value for name, value in attributes.items() if value is not None
        }
    if classes:
        attributes["class"] = classes
    children: list[Node | str] = []
    _collect(content, children)
    return Node(tag, attributes, children)


@lru_cache(maxsize=512)
def icon(name: str, label: str | None = None) -> Node:
    """Decoration, unless it has a label."""
    return h(f"i.icon.i-{name}", role=label and "img", aria_label=label, title=label)


def hint(text: str) -> Node:
    return h("p.hint", text)
