"""Puts a release together, and writes it to a folder."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.formats.files import write_whole
from companion.library.failures import storage_errors
from companion.wording.words import languages, phrases_of, words_in
from dashboards.hosts.pocket.building import fetching
from dashboards.hosts.pocket.building.licences import licences
from dashboards.hosts.pocket.building.runtime import runtime_files
from dashboards.hosts.stylesheet import stylesheet
from dashboards.ui.scripts import script

_BROWSER = Path(__file__).parents[1] / "browser"
_SCRIPTS = ("main.js", "navigation.js", "device-facts.js", "worker.js", "python.js", "storage.js")
_ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
_BEFORE_INSTALLING = ("index.html", "manifest.json", "licences.txt", *_ICONS)  # the server's own copies
_WORKER, _RELEASE = "service-worker.js", "release.json"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class Release(NamedTuple):
    version: str
    size: int  # bytes that a first visit fetches


def _text(name: str) -> str:
    return (_BROWSER / name).read_text(encoding="utf-8")


def _index() -> str:
    """It holds the phrases that are needed before Python runs."""
    phrases = {
        language: {"starting": words_in(language)("app.loading")}
        | {
            key.removeprefix("pocket.start."): phrase
            for key, phrase in phrases_of(language).items()
            if key.startswith("pocket.start.")
        }
        for language in languages()
    }
    page = _text("index.html").replace("%LOADER%", _text("releases.js") + _text("loader.js"))
    return page.replace("%PHRASES%", json.dumps(phrases).replace("<", r"\u003c"))


def _manifest() -> str:
    words = words_in()
    icons = [
        {"src": name, "sizes": sizes, "type": "image/png", "purpose": purpose}
        for name, sizes in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    names = {"name": words("app.name"), "short_name": "Orion", "description": words("home.tagline")}
    look = {"display": "standalone", "background_color": "#0c1120", "theme_color": "#0c1120", "icons": icons}
    return json.dumps(names | {"start_url": "./", "scope": "./"} | look, indent=1)


def app_files() -> dict[str, bytes]:
    """Everything that a device keeps, by name."""
    fetching.program("npm")  # said first, and also where an earlier build has left all that it fetches
    pyodide, wheels = fetching.pyodide_archive(), fetching.wheels()
    page = script("fields.js", "keys.js", "back.js", "device.js", "page.js")
    texts = {name: _text(name) for name in _SCRIPTS} | {
        "index.html": _index(),
        "manifest.json": _manifest(),
        "page.js": f"{page}\nexport {{ cookieValue, patch }};\n",
        "style.css": f"{stylesheet()}\n{_text('style.css')}",
    }
    return (
        {name: text.encode() for name, text in texts.items()}
        | {name: (_BROWSER / name).read_bytes() for name in _ICONS}
        | {"licences.txt": licences(wheels)}
        | runtime_files(pyodide, wheels.values())
    )


def require_usable(folder: Path) -> None:
    """It must be new, empty or an earlier site, so that nothing of the person's is overwritten."""
    with storage_errors(folder):
        if not folder.exists() or ((folder / _WORKER).exists() and (folder / "files").is_dir()):
            return
        if not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir()):
            raise CompanionError("pocket.folder_in_use", {"path": folder})


def write_site(folder: Path, files: Mapping[str, bytes]) -> Release:
    """The list of files is written last, so a folder that is being served always holds a whole release."""
    require_usable(folder)
    listed, packed, size = [], set(), 0
    with storage_errors(folder):
        (folder / "files").mkdir(parents=True, exist_ok=True)
        write_whole(folder / _WORKER, (_BROWSER / _WORKER).read_bytes())
        for name, data in sorted(files.items()):
            digest, small = hashlib.sha256(data).hexdigest(), gzip.compress(data, 7, mtime=0)
            write_whole(path := folder / "files" / f"{digest}.bin", small)
            media_type = _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")
            listed.append({"name": name, "sha256": digest, "size": len(small), "type": media_type})
            packed.add(path)
            size += len(small)
        for name in _BEFORE_INSTALLING:
            write_whole(folder / name, files[name])
        version = hashlib.sha256(json.dumps(sorted(path.name for path in packed)).encode()).hexdigest()[:12]
        write_whole(folder / _RELEASE, json.dumps({"version": version, "files": listed}, indent=1).encode())
        for path in set((folder / "files").glob(f"{'[0-9a-f]' * 64}.bin")) - packed:
            path.unlink()
    return Release(version, size)
