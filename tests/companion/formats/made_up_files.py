"""Zips and damaged files for the tests of the readers."""

import io
import random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(members):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 1)  # dated 1980, so every run makes the same
    return file.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def mangled(data, times):
    """The same damaged copies on every run."""
    chance = random.Random(1)
    for _ in range(times):
        copy = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(copy))
            copy[at : at + chance.randint(0, 3)] = chance.choice(
                [b"", b'"', b"\n", b"-", b"0", b"9" * 30, b",", b"\x00", chance.randbytes(2)]
            )
        yield bytes(copy)
