"""The licences of everything in the site, as one text."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path

from companion.bundled import TRANSLATIONS
from dashboards.hosts.pocket.building.fetching import PYODIDE

_IS_LICENCE = re.compile(r"(^|/)licen[cs]e[^/]*$", re.IGNORECASE)


def _our_own() -> str:
    if (clone := TRANSLATIONS.parents[1] / "LICENSE").exists():
        return clone.read_text(encoding="utf-8")
    return distribution("orion-companion").read_text("licenses/LICENSE") or "MIT"


def _texts(wheels: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    yield "Orion Companion", _our_own()
    for path in sorted((Path(__file__).parent / "licence_texts").iterdir()):  # npm's package has none
        yield f"Pyodide {PYODIDE}: {path.stem}", path.read_text(encoding="utf-8")
    for package, path in wheels.items():
        with zipfile.ZipFile(path) as wheel:
            for name in filter(_IS_LICENCE.search, wheel.namelist()):
                yield f"{package}: {name}", wheel.read(name).decode()


def licences(wheels: Mapping[str, Path]) -> bytes:
    """With a byte order mark, since a server may not say that it is UTF-8."""
    sections = (f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in _texts(wheels))
    return "\n\n".join(sections).encode("utf-8-sig")
