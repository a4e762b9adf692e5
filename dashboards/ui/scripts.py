"""The scripts that draw a picture in the browser."""

import json
from pathlib import Path

from dashboards.ui.icons import ICON_PATHS


def script(*names: str) -> str:
    """`patch.js`, with the icons that it needs, and then the named files of `browser/`."""
    files = (
        (Path(__file__).parent / "browser" / name).read_text(encoding="utf-8")
        for name in ("patch.js", *names)
    )
    return "\n".join([f"const ICONS = {json.dumps(ICON_PATHS)};", *files])
