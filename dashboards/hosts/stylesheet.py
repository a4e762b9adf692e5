"""The look: every folder's styles as one stylesheet."""

from functools import cache
from pathlib import Path

from companion.api.drawing import PALETTE

# Later ones override earlier ones.
_FILES = (
    "ui/base.css",
    "ui/controls.css",
    "ui/dialogs.css",
    "parts/editor/style.css",
    "pages/table/dialogs/style.css",
    "parts/board.css",
    "pages/table/style.css",
    "pages/table/rounds/style.css",
    "parts/page.css",
    "pages/home/style.css",
    "pages/setup/style.css",
    "pages/table/big_screen.css",
    "pages/box/style.css",
    "pages/report/style.css",
    "pages/history/style.css",
    "pages/score_pad/style.css",
    "pages/learn/style.css",
    "pages/practice/style.css",
)


@cache
def stylesheet() -> str:
    folder = Path(__file__).parents[1]
    colours = "".join(f".c-{name}{{--c:{colour}}}" for name, colour in PALETTE.items())
    return "\n".join([*((folder / name).read_text(encoding="utf-8") for name in _FILES), colours])
