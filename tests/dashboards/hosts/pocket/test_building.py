"""What the command says when it can't build, and what it keeps."""

import hashlib
import json
import sys

import pytest

from companion.errors import CompanionError
from dashboards.hosts.pocket.building import fetching
from dashboards.hosts.pocket.building.packages import our_files
from dashboards.hosts.pocket.building.static_site import write_site
from tests.command_line import run

FILES = dict.fromkeys(("index.html", "manifest.json", "licences.txt", "icon-192.png", "icon-512.png"), b"1")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Makes a line of shell the only npm, with an empty cache. Gives the file that counts its runs."""
    if sys.platform == "win32":
        pytest.skip("NOT TESTED: the stand-in for npm is a shell script")
    monkeypatch.setenv("ORION_COMPANION_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def make(line):
        (tmp_path / "npm").write_text(f"#!/bin/sh\necho ran >> '{tmp_path}/runs'\n{line}\n")
        (tmp_path / "npm").chmod(0o755)
        return tmp_path / "runs"

    return make


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (None, "needs npm, which isn't on the path"),
        ("echo no network >&2; exit 1", "because npm failed: no network"),
        ("echo other > pyodide.tgz", f"pyodide@{fetching.PYODIDE} doesn't have its pinned hash"),
    ],
)
def test_a_build_that_cannot_fetch_pyodide_says_why_and_writes_nothing(npm, tmp_path, line, said):
    if line:
        npm(line)
    ran = run("pocket", tmp_path / "site", home=tmp_path / "home")
    assert (ran.status, said in ran.err, "Traceback" in ran.err) == (2, True, False), ran
    assert not (tmp_path / "site").exists()
    assert list((tmp_path / "cache").glob("pocket/*")) == []


def test_pyodide_is_fetched_once_and_again_only_if_the_cache_is_damaged(npm, monkeypatch):
    runs = npm("echo right > pyodide.tgz")
    monkeypatch.setattr(fetching, "_PYODIDE_SHA256", hashlib.sha256(b"right\n").hexdigest())
    assert fetching.pyodide_archive() == fetching.pyodide_archive()
    assert runs.read_text() == "ran\n"
    fetching.pyodide_archive().write_bytes(b"torn")
    assert fetching.pyodide_archive().read_bytes() == b"right\n"


@pytest.mark.parametrize("target", [".", "index.html"])
def test_a_folder_of_the_persons_own_is_not_written_to(tmp_path, target):
    (tmp_path / "index.html").write_text("mine")
    ran = run("pocket", tmp_path / target, home=tmp_path / "home")
    assert (ran.status, "Name a new folder" in ran.err) == (2, True)
    with pytest.raises(CompanionError):
        write_site(tmp_path / target, FILES)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.html": "mine"}


def test_a_new_release_replaces_the_last_and_leaves_other_files(tmp_path):
    first = write_site(tmp_path, FILES | {"main.js": b"old"})
    (tmp_path / "CNAME").write_text("mine")
    assert write_site(tmp_path, FILES | {"main.js": b"old"}) == first
    second = write_site(tmp_path, FILES | {"main.js": b"new"})
    release = json.loads((tmp_path / "release.json").read_text())
    assert first.version != second.version == release["version"]
    assert {path.stem for path in (tmp_path / "files").iterdir()} == {f["sha256"] for f in release["files"]}
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_the_site_holds_the_pages_and_their_words_but_no_other_host():
    names = {name for name, _ in our_files()}
    assert {"dashboards/pages/home/page.py", "companion/_bundled/data/translations/cs/pocket.toml"} <= names
    assert [name for name in names if "/server/" in name or "/building/" in name] == []
