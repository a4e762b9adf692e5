"""Plays from and for other apps: BG Stats, BoardGameGeek and sheets of results."""

from companion.formats.plays.bgstats_writing import bgstats_link, write_bgsplay
from companion.formats.plays.dates import AmbiguousDate, DateOrder
from companion.formats.plays.outcome import Imported, Skipped
from companion.formats.plays.reading import read_import

__all__ = [
    "AmbiguousDate",
    "DateOrder",
    "Imported",
    "Skipped",
    "bgstats_link",
    "read_import",
    "write_bgsplay",
]
