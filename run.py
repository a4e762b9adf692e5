"""Runs Orion Companion from a clone, with nothing installed but Python 3.11 or newer.

python run.py              start the dashboard
python run.py --lan        start it, and let phones on the home network join
python run.py --port 9000  use that port; add --no-browser to open no window
python run.py learn        open the course's notebooks in JupyterLab
python run.py test         run the tests; --quick leaves out browsers and notebooks
python run.py benchmark    measure the speed beside its yardsticks; add taps to count touches
python run.py score FILE   any other `orion-companion` command
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def install(extra: str) -> None:
    """Does nothing, and needs no internet, while the last install still fits."""
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and works("-c", ""):
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not works("-m", "pip", "--version"):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{VENV} can't be made ({error}). On Debian and Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run(
        [*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr
    ).returncode:
        sys.exit("The install failed. It needs the internet this once; pip's reason is above.")
    for done in {stamp, VENV / "installed-app"}:
        done.write_text(wanted)


def run(*arguments: str, folder: Path | None = None) -> int:
    command = [str(PYTHON), "-P", "-m", *arguments]  # -P: import nothing from the user's folder
    if os.name != "nt":  # become the program, so that whatever stops this stops it
        os.chdir(folder or Path.cwd())
        os.execv(PYTHON, command)
    with subprocess.Popen(command, cwd=folder) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child had it too, and is closing
            return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Orion Companion needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["test"]:
        install("test")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server that a test starts compiles anew
        return run("pytest", "--numprocesses=3", "--dist=worksteal", *arguments[1:], folder=ROOT)
    if arguments[:1] == ["benchmark"]:
        install("benchmark")
        return run("tests.benchmarks", *arguments[1:], folder=ROOT)
    install("learn" if arguments[:1] == ["learn"] else "")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    return run("dashboards", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
