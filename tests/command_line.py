"""Runs `orion-companion` as a user would."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from dashboards.cli.commands import main

ROOT = Path(__file__).parent.parent


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, home):
    """In this process, which is quick."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["orion-companion", *map(str, arguments)]),
        patch.object(sys, "excepthook", sys.excepthook),  # Typer installs its own
        patch.dict(os.environ, ORION_COMPANION_HOME=str(home), COLUMNS="80"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code, out.getvalue(), err.getvalue())


def run_python(*arguments, home, **environment):
    """In a process of its own."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"ORION_COMPANION_HOME": str(home), "PYTHONIOENCODING": "utf-8"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    return Ran(done.returncode, done.stdout, done.stderr)
