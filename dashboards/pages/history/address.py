"""The history's view and filters live in its address, so that Back and a reload keep them."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlencode

import msgspec

from companion.library.past import Selection
from dashboards.pages.history.views import SECTIONS, Request


def query_of(request: Request) -> str:
    filters = msgspec.to_builtins(request.selection) | {
        "include": ",".join(sorted(request.selection.include))
    }
    named = {"view": request.view != "games" and request.view, "focus": request.focus, **filters}
    return urlencode({name: value for name, value in named.items() if value})


def request_in(arguments: Mapping[str, str]) -> Request:
    """What can't be understood is left out."""
    filters: dict[str, object] = {}
    for name in arguments.keys() & Selection.__struct_fields__:
        value = arguments[name].split(",") if name == "include" else arguments[name]
        with suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, Selection, strict=False)
            filters[name] = value
    view = arguments.get("view", "")
    is_view = any(view in views for views in SECTIONS.values())
    return Request(
        view if is_view else "games",
        msgspec.convert(filters, Selection, strict=False),
        arguments.get("focus"),
    )
