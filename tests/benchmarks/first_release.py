"""The first release's files, as a yardstick. It needs a clone with its history."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT, RELEASE = Path(__file__).parents[2], "f25f973"


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout


def released_file(path):
    return _git("show", f"{RELEASE}:{path}")


def unpack_release(folder):
    with tarfile.open(fileobj=io.BytesIO(_git("archive", RELEASE))) as archive:
        archive.extractall(folder, filter="data")
    return folder
