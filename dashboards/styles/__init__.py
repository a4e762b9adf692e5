"""The look: every .css file here as one stylesheet."""

from functools import cache
from pathlib import Path

from companion.api.drawing import PALETTE

_FILES = (
    "base",
    "controls",
    "sheets",
    "board",
    "table",
    "pages",
    "big_screen",
    "box",
    "report",
    "history",
    "learn",
    "practice",
)


@cache
def stylesheet() -> str:
    folder = Path(__file__).parent
    colours = "".join(f".c-{name}{{--c:{colour}}}" for name, colour in PALETTE.items())
    return "\n".join([*((folder / f"{name}.css").read_text(encoding="utf-8") for name in _FILES), colours])
