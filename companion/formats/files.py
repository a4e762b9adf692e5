"""Writing a file whole or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from companion.errors import StorageError


def scratch_beside(path: Path) -> Path:
    return path.parent / f".{path.name[:40]}.{secrets.token_hex(4)}.part"


def write_whole(path: Path, data: bytes) -> None:
    scratch = scratch_beside(path)
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise StorageError("cannot_write", {"path": path, "cause": error.strerror}) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
