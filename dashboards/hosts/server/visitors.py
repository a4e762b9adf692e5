"""Reads who is asking from a request."""

from typing import Any

from dashboards.site import Visitor
from dashboards.ui.screen import Preferences


def local_address(request: Any) -> str:
    """The address of this machine that the request arrived at."""
    connection = request.connection.stream.socket
    return "" if connection is None else str(connection.getsockname()[0])


def _cookies(request: Any) -> dict[str, str]:
    return {name: getattr(cookie, "value", cookie) for name, cookie in request.cookies.items()}


def is_host(request: Any) -> bool:
    """Only this machine's own connections come from the very address that they go to."""
    return bool(request.remote_ip == local_address(request))


def visitor_of(request: Any) -> Visitor:
    return Visitor(
        is_host=is_host(request),
        origin=f"http://{request.host}",
        arguments={name: values[-1].decode(errors="replace") for name, values in request.arguments.items()},
        cookies=_cookies(request),
    )


def preferences_of(request: Any) -> Preferences:
    return Preferences.of_browser(_cookies(request), request.headers.get("Accept-Language", ""))
