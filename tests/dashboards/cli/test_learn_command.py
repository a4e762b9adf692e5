"""`orion-companion learn`, up to where it becomes JupyterLab. tests/browser/test_jupyter.py goes on."""

import pytest

import run as launcher
from companion.bundled import NOTEBOOKS
from dashboards.cli import learn as learn_command
from tests.command_line import run


@pytest.fixture
def started(monkeypatch):
    commands = []
    monkeypatch.setattr(learn_command, "_become", lambda command: commands.append(command) or 0)
    return commands


def test_it_copies_every_notebook_and_never_over_an_edit(tmp_path, started):
    folder, bundled = tmp_path / "my course", sorted(NOTEBOOKS.glob("*.ipynb"))
    assert run("learn", folder, home=tmp_path).status == 0
    edited, deleted = (folder / path.name for path in bundled[:2])
    edited.write_text("my notes")
    deleted.unlink()
    again = run("learn", folder, home=tmp_path)
    assert f"Copied 1 notebook to {folder}" in again.out and f"Left {len(bundled) - 1} " in again.out
    assert edited.read_text() == "my notes"
    assert [(folder / path.name).read_bytes() for path in bundled[1:]] == [
        p.read_bytes() for p in bundled[1:]
    ]
    assert f"--ServerApp.root_dir={folder}" in started[-1]


def test_without_jupyterlab_it_says_how_to_get_it(tmp_path, started, monkeypatch):
    monkeypatch.setattr(learn_command, "find_spec", lambda name: None)
    ran = run("learn", tmp_path / "course", home=tmp_path)
    assert (ran.status, "pip install jupyterlab" in ran.err, started) == (2, True, [])


def test_a_folder_that_cannot_be_made_is_one_sentence(tmp_path, started):
    (tmp_path / "file").touch()
    ran = run("learn", tmp_path / "file", home=tmp_path)
    assert (ran.status, ran.err.startswith("The notebooks can't be copied"), started) == (2, True, [])


def test_from_a_clone_it_installs_the_extra_first(monkeypatch):
    done = []
    monkeypatch.setattr(launcher, "install", done.append)
    monkeypatch.setattr(launcher, "run", lambda *arguments: done.append(arguments))
    launcher.main(["learn", "here"])
    assert done == ["learn", ("dashboards", "learn", "here")]
