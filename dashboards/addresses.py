"""The addresses of the pages that take arguments."""

from urllib.parse import urlencode

RESCUE_PATH = "/rescue"


def address_of(page: str, game_id: str, key: str, **more: str) -> str:
    return f"{page}?" + urlencode({"id": game_id} | ({"key": key} if key else {}) | more)


def game_path(game_id: str, key: str = "", **more: str) -> str:
    return address_of("/game", game_id, key, **more)


def new_game_path(like: str) -> str:
    """With the players and rules of that game."""
    return "/new?" + urlencode({"like": like})


def report_path(game_id: str, key: str = "", **more: str) -> str:
    return address_of("/report", game_id, key, **more)


def practice_path(game_id: str) -> str:
    return address_of("/practice", game_id, "")


def history_path(query: str) -> str:
    return f"/history?{query}" if query else "/history"


def score_pad_path(names: list[str]) -> str:
    return "/pad?" + urlencode(
        {f"player{number}": name for number, name in enumerate(names, 1) if name} | {"players": len(names)}
    )
