"""The addresses of a game's report and of its files."""

from urllib.parse import urlencode

from dashboards.server.site import game_path


def report_path(game_id: str, key: str = "") -> str:
    return game_path(game_id, key).replace("/game", "/report", 1)


def download_path(game_id: str, key: str, file: str) -> str:
    """`file` is report.html, report.xlsx, result.bgsplay, or a frame's name and .csv."""
    return "/download?" + urlencode({"id": game_id, "key": key, "file": file})
