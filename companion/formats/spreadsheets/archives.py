"""Zip files, workbooks among them, opened only if they unpack to a bearable size."""

import copy
import io
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from companion.formats.json_text import MEGABYTE
from companion.formats.spreadsheets.slips import UnusableFile

MEGABYTES = 100
MOST_MEMBERS = 10_000
_DAMAGE = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)


def require_bearable(size: int) -> None:
    if size > MEGABYTES * MEGABYTE:
        raise UnusableFile("spreadsheet.too_large", {"limit": MEGABYTES})


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_archive(data: bytes) -> ZipFile:
    """An archive whose every member is known to be readable."""
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:  # each entry's mark; ZipFile would build them all first
        raise UnusableFile("spreadsheet.too_many_members", {"limit": MOST_MEMBERS})
    try:
        archive = ZipFile(io.BytesIO(data))
        members = archive.infolist()
        require_bearable(sum(member.file_size for member in members))
        # Only these two methods can be unpacked a piece at a time.
        if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
            raise UnusableFile("spreadsheet.locked_zip")
        overlapping = sum(member.compress_size for member in members) > len(data)
        if not overlapping and all(_is_as_declared(archive, member) for member in members):
            return archive
    except _DAMAGE:
        pass
    raise UnusableFile("spreadsheet.damaged")


def _is_as_declared(archive: ZipFile, member: ZipInfo) -> bool:
    """`testzip` stops at the declared size, but `read` unpacks up to 1 GB before it cuts to that."""
    longer = copy.copy(member)
    longer.file_size += 1
    with archive.open(longer) as file:
        return sum(map(len, iter(lambda: file.read(MEGABYTE), b""))) == member.file_size
