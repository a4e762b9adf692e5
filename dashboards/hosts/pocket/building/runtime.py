"""Python for the browser: Pyodide's files, its standard library and our packages."""

import json
import tarfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from dashboards.hosts.pocket.building.fetching import program, run
from dashboards.hosts.pocket.building.packages import our_files, wheel_files

_AS_THEY_ARE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def stock_pyodide(archive: Path) -> dict[str, bytes]:
    with tarfile.open(archive) as package:
        found = {Path(member.name).name: package.extractfile(member) for member in package}
        return {name: file.read() for name, file in found.items() if file is not None}


def _write(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def runtime_files(pyodide: Path, wheels: Iterable[Path]) -> dict[str, bytes]:
    stock = stock_pyodide(pyodide)
    with TemporaryDirectory(prefix="orion-pocket-") as scratch:
        work = Path(scratch)
        _write(work / "pyodide", stock.items())
        _write(work / "packages", [*our_files(), *wheel_files(wheels)])
        run("node", [program("node"), Path(__file__).parent / "precompile.mjs"], work)
        compiled = {name: (work / name).read_bytes() for name in ("python_stdlib.zip", "packages.tar")}
    lock = json.loads(stock["pyodide-lock.json"]) | {"packages": {}}  # it lists none that we could fetch
    return (
        {name: stock[name] for name in _AS_THEY_ARE}
        | compiled
        | {"pyodide-lock.json": json.dumps(lock).encode()}
    )
