"""CSV and xlsx files as people save them, whatever their columns mean."""

from companion.formats.spreadsheets.csv_text import write_csv
from companion.formats.spreadsheets.grid import Cell, CellValue, Row, Sheet
from companion.formats.spreadsheets.headers import HeadedRows, Line, find_table, folded
from companion.formats.spreadsheets.reading import read_sheets, read_table
from companion.formats.spreadsheets.slips import SheetSlips, Slip, UnusableFile
from companion.formats.spreadsheets.workbook import write_xlsx

__all__ = [
    "Cell",
    "CellValue",
    "HeadedRows",
    "Line",
    "Row",
    "Sheet",
    "SheetSlips",
    "Slip",
    "UnusableFile",
    "find_table",
    "folded",
    "read_sheets",
    "read_table",
    "write_csv",
    "write_xlsx",
]
