"""Plays from and for other apps: BG Stats, BoardGameGeek and sheets of results."""

from companion.results.files.bgstats_writing import bgstats_link, write_bgsplay
from companion.results.files.choices import Choices
from companion.results.files.dates import AmbiguousDate, DateOrder
from companion.results.files.imported import Imported, Skipped
from companion.results.files.reading import read_import

__all__ = [
    "AmbiguousDate",
    "Choices",
    "DateOrder",
    "Imported",
    "Skipped",
    "bgstats_link",
    "read_import",
    "write_bgsplay",
]
