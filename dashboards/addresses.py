"""The addresses of the pages and files that take arguments."""

from urllib.parse import urlencode

BLANK_BOX = "blank"


def _of_game(page: str, game_id: str, key: str, **more: str) -> str:
    return f"{page}?" + urlencode({"id": game_id} | ({"key": key} if key else {}) | more)


def game_path(game_id: str, key: str = "", **more: str) -> str:
    return _of_game("/game", game_id, key, **more)


def new_game_path(like: str) -> str:
    """With the players and rules of that game."""
    return "/new?" + urlencode({"like": like})


def report_path(game_id: str, key: str = "", **more: str) -> str:
    return _of_game("/report", game_id, key, **more)


def record_path(game_id: str, key: str) -> str:
    return _of_game("/record", game_id, key)


def download_path(game_id: str, key: str, file: str) -> str:
    """`file` is report.html, report.xlsx, result.bgsplay, or a frame's name and .csv."""
    return _of_game("/download", game_id, key, file=file)


def practice_path(game_id: str) -> str:
    return _of_game("/practice", game_id, "")


def box_file_path(box: int | None, file_type: str) -> str:
    """Without a box, it is the blank template's."""
    return "/box-file?" + urlencode({"box": BLANK_BOX if box is None else box, "as": file_type})
