"""`orion-companion learn`: copies the notebooks to the user's folder and opens JupyterLab on it."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_documents_path

from companion.bundled import JUPYTER_SETTINGS, NOTEBOOKS
from companion.errors import CompanionError
from companion.wording.words import words_in

_OPTIONS = (
    "--ip=127.0.0.1",
    "--LabApp.extension_manager=readonly",  # the usual one asks the internet for extensions
    "--ServerApp.allow_root=True",  # or it won't start in a container
)


def copy_notebooks(folder: Path) -> tuple[list[str], list[str]]:
    """The names copied, and those kept. A file that is there is never written to."""
    copied, kept = [], []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(NOTEBOOKS.glob("*.ipynb")):
            try:
                with (folder / source.name).open("xb") as target:
                    target.write(source.read_bytes())
                copied.append(source.name)
            except FileExistsError:
                kept.append(source.name)
    except OSError as error:
        raise CompanionError("lesson.folder", {"path": folder, "cause": error.strerror}) from None
    return copied, kept


def _become(command: list[str]) -> int:
    # These settings turn off the search for news and updates, which has no option of its own.
    folders = filter(None, [str(JUPYTER_SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")])
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(folders)}
    if os.name != "nt":  # so that whatever stops this stops JupyterLab
        os.execve(command[0], command, environment)
    with subprocess.Popen(command, env=environment) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:  # JupyterLab had it too, and decides
                continue


def open_course(folder: Path | None, *, port: int | None, browser: bool) -> int:
    words = words_in()
    folder = (folder or user_documents_path() / "Orion Companion").expanduser().absolute()
    copied, kept = copy_notebooks(folder)
    print(words("learn.cli.copied", count=len(copied), path=folder))
    if kept:
        print(words("learn.cli.kept", count=len(kept)))
    if find_spec("jupyterlab") is None:
        raise CompanionError("lesson.no_jupyter", {"python": sys.executable})
    print(words("learn.cli.opening"), flush=True)
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder}", *_OPTIONS]
    if not kept:  # later, JupyterLab reopens whatever was open
        command.append(f"--LabApp.default_url=/lab/tree/{copied[0]}")
    command += [] if port is None else [f"--port={port}"]
    return _become(command if browser else [*command, "--no-browser"])
