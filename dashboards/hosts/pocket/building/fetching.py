"""Fetches Pyodide with npm and the wheels with pip, once, and checks each against its pinned hash."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from companion.errors import CompanionError

PYODIDE = "314.0.7"
_PYODIDE_SHA256 = "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_REQUIREMENTS = Path(__file__).parent / "requirements.txt"


def cache_folder() -> Path:
    chosen = os.environ.get("ORION_COMPANION_CACHE") or user_cache_path("orion-companion", appauthor=False)
    return Path(chosen).expanduser() / "pocket"


def program(name: str) -> str:
    if (found := shutil.which(name)) is None:
        raise CompanionError("pocket.missing_program", {"name": name})
    return found


def run(name: str, command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        cause = " ".join((done.stderr or done.stdout).strip().splitlines()[-4:])[-600:]
        raise CompanionError("pocket.program_failed", {"name": name, "cause": cause})


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _cached(hashes: Mapping[str, str], fetch: Callable[[Path], None]) -> dict[str, Path]:
    """Each name's file. One that has been damaged in the cache is fetched again."""
    cache = cache_folder()
    paths = {name: cache / digest for name, digest in hashes.items()}
    if all(path.is_file() and _sha256(path) == path.name for path in paths.values()):
        return paths
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as scratch:
        fetch(Path(scratch))
        arrived = {_sha256(path): path for path in Path(scratch).iterdir() if path.is_file()}
        for name, path in paths.items():
            if path.name not in arrived:
                raise CompanionError("pocket.wrong_hash", {"name": name})
            arrived[path.name].replace(path)
    return paths


def pyodide_archive() -> Path:
    package = f"pyodide@{PYODIDE}"

    def fetch(folder: Path) -> None:
        run("npm", [program("npm"), "pack", package, "--ignore-scripts", "--pack-destination=."], folder)

    return _cached({package: _PYODIDE_SHA256}, fetch)[package]


def wheels() -> dict[str, Path]:
    """By name and version."""

    def fetch(folder: Path) -> None:
        options = ("--no-deps", "--only-binary=:all:", "--disable-pip-version-check", *_PLATFORM)
        run("pip", [sys.executable, "-m", "pip", "download", *options, "-r", _REQUIREMENTS], folder)

    pins = re.findall(r"^(\S+)==(\S+) --hash=sha256:(\w+)", _REQUIREMENTS.read_text("utf-8"), re.MULTILINE)
    return _cached({f"{name} {version}": digest for name, version, digest in pins}, fetch)
