"""Finds data/ and notebooks/: inside the package once installed, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TRANSLATIONS = _ROOT / "data" / "translations"
EXAMPLE_GAME = _ROOT / "data" / "examples" / "evening.game.json"
CLOSE_EXAMPLE = _ROOT / "data" / "examples" / "close.game.json"
LESSONS = _ROOT / "data" / "lessons"
JUPYTER_SETTINGS = _ROOT / "data" / "jupyter"
NOTEBOOKS = _ROOT / "notebooks"
PRACTICE = _ROOT / "data" / "practice"
