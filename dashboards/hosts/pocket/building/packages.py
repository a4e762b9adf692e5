"""Gathers what Python imports in the browser: our modules and data, and the wheels."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import companion
import dashboards
from companion.bundled import EXAMPLE_GAME, LESSONS, PRACTICE, TRANSLATIONS
from companion.wording.words import languages, words_in

_LEFT_OUT = re.compile(
    r"dashboards/(cli/|__main__|charts/|hosts/(server/|notebook/|plots/|pocket/building/))"
)


def our_files() -> Iterator[tuple[str, bytes]]:
    """Laid out as in an installed package."""
    for package in (companion, dashboards):
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("*.py")):
            if not _LEFT_OUT.match(name := path.relative_to(folder.parent).as_posix()):
                yield name, path.read_bytes()
    for folder in (TRANSLATIONS, LESSONS, PRACTICE, EXAMPLE_GAME.parent):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            yield f"companion/_bundled/data/{path.relative_to(folder.parent).as_posix()}", path.read_bytes()


def _is_needed(name: str) -> bool:
    """Babel's data is 30 MB, of which our locales and those that they inherit from are kept."""
    if not (found := re.fullmatch(r"babel/locale-data/(\w+)\.dat", name)):
        return not re.search(r"\.(dist-info|data)/|\.pyi$|^babel/messages/", name)
    locales = [words_in(language).locale for language in languages()]
    return found[1] == "root" or any(
        re.fullmatch(rf"{locale}|{locale.language}(_\d+)?", found[1]) for locale in locales
    )


def wheel_files(wheels: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for path in wheels:
        with zipfile.ZipFile(path) as wheel:
            names = (name for name in wheel.namelist() if not name.endswith("/") and _is_needed(name))
            yield from ((name, wheel.read(name)) for name in names)
