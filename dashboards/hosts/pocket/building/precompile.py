"""Runs in Pyodide. It imports every page, and packs the modules that this needed as bytecode.

Compiling is most of a start. What is seldom imported stays as source, which is smaller.
"""

import io
import marshal
import pkgutil
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Tools for developers, and clients of protocols that a browser can't speak.
_UNUSED = {
    *("_pyrepl", "bdb", "cProfile", "dbm", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing"),
    *("optparse", "pdb", "pickletools", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver"),
    *("trace", "unittest", "wsgiref", "xmlrpc"),
}


def _import_pages(packages: Path) -> None:
    sys.path.insert(0, str(packages))
    for package in ("dashboards.pages", "dashboards.hosts.pocket"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    words = import_module("companion.wording.words")
    for language in words.languages():  # fails here, and not on a phone, if a locale's data is missing
        words.words_in(language).all_of("abc")
    for name in ("encodings.utf_8_sig", "_strptime"):  # imported on first use
        import_module(name)


def _packed(folder: str, name: str, source: bytes, imported: set[str], optimize: int) -> tuple[str, bytes]:
    if not name.endswith(".py") or f"{folder}/{name}" not in imported:
        return name, source
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _standard_library(path: str, imported: set[str]) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as stock:
        for name in stock.namelist():
            if name.partition("/")[0].removesuffix(".py") in _UNUSED:
                assert f"{path}/{name}" not in imported, f"{name} is needed after all"
            else:  # Pyodide reads its own docstrings
                yield _packed(path, name, stock.read(name), imported, 0 if "pyodide" in name else 2)


def main(work: Path) -> None:
    sys.dont_write_bytecode = True
    packages = work / "packages"
    _import_pages(packages)
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    imported = {spec.origin for spec in specs if spec and spec.origin}
    import tarfile  # only now, or it would count as needed

    with zipfile.ZipFile(work / "python_stdlib.zip", "w") as library:  # gzipped whole later, which is smaller
        stock = next(path for path in sys.path if path.endswith(".zip"))
        for name, data in _standard_library(stock, imported):
            library.writestr(zipfile.ZipInfo(name), data)
    with tarfile.open(work / "packages.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(filter(Path.is_file, packages.rglob("*"))):
            relative = path.relative_to(packages).as_posix()
            name, data = _packed(str(packages), relative, path.read_bytes(), imported, 0)
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    main(Path("/work"))
