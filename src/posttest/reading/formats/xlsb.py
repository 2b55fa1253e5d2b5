"""Excel's binary workbooks. calamine gives the values; formats and what is hidden come from [MS-XLSB]'s records."""

import posixpath
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

from openpyxl.styles.numbers import BUILTIN_FORMATS
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.reading.cells import SeenCell
from posttest.reading.formats import StoredSheet, is_struck_out
from posttest.reading.formats.number_formats import as_seen, is_telling
from posttest.reading.formats.xlsx import merges_in, seen_value
from posttest.reading.grid import Gatherer, SheetGrid

ROW, FONT, NUMBER_FORMAT, STYLE, COLUMNS, SHEET, CELL_STYLES = 0, 43, 44, 47, 60, 156, 617
FILLED_CELLS = range(2, 12)
ROW_IS_HIDDEN, COLUMN_IS_HIDDEN, FONT_IS_STRUCK = 0x1000, 1, 8
POINT, CHARACTER = 20, 256  # in a row's height, and in a column's width
# calamine keeps room for every cell up to the last, be that a stray one a million rows down.
MOST_EMPTY_CELLS = 5_000_000


@dataclass
class Looks:
    """What calamine does not tell of a sheet."""

    formats: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column, where they tell something
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def sheets(path: Path) -> list[StoredSheet]:
    with CalamineWorkbook.from_path(path) as book:
        return [
            StoredSheet(each.name, each.visible != SheetVisibleEnum.Visible, partial(_load, path, each.name))
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]


def _load(path: Path, name: str) -> SheetGrid:
    with zipfile.ZipFile(path) as archive:
        looks = _looks(archive.read(_part_of(archive, name)), *_styles(archive))
    cells = Gatherer()
    with CalamineWorkbook.from_path(path) as book:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    cells.add_rows(
        [_seen(value, looks.formats.get((number, column))) for column, value in enumerate(row)]
        for number, row in enumerate(rows, 1)
    )
    hidden_rows, hidden_columns = frozenset(looks.hidden_rows), frozenset(looks.hidden_columns)
    return replace(cells.grid(), hidden_rows=hidden_rows, hidden_columns=hidden_columns, merges=merges_in(sheet))


def _seen(value: SeenCell | CellError, number_format: str | None) -> SeenCell:
    cell = value.value if isinstance(value, CellError) else seen_value(value)
    return as_seen(cell, number_format) if number_format and isinstance(cell, float) else cell


def _looks(sheet: bytes, formats: dict[int, str], struck_styles: set[int]) -> Looks:
    looks, row, filled, last_row, last_column = Looks(), 0, 0, 0, 0
    strikes: dict[int, list[bool]] = {}
    for kind, record in _records(sheet):
        if kind in FILLED_CELLS:
            column, style = struct.unpack_from("<II", record)
            filled, last_row, last_column = filled + 1, row, max(last_column, column)
            if number_format := formats.get(style & 0xFFFFFF):
                looks.formats[row + 1, column] = number_format
            if struck_styles:
                strikes.setdefault(row + 1, []).append(style & 0xFFFFFF in struck_styles)
        elif kind == ROW:
            row, _, height, flags = struct.unpack_from("<IIHH", record)
            if flags & ROW_IS_HIDDEN or height < POINT:
                looks.hidden_rows.add(row + 1)
        elif kind == COLUMNS:
            left, right, width, _, flags = struct.unpack_from("<IIIIH", record)
            if flags & COLUMN_IS_HIDDEN or width < CHARACTER:
                looks.hidden_columns.update(range(left, right + 1))
    if (last_row + 1) * (last_column + 1) - filled > MOST_EMPTY_CELLS:
        raise ValueError(f"stray cells reach as far as {xl_rowcol_to_cell(last_row, last_column)}")
    looks.hidden_rows.update(number for number, cells in strikes.items() if is_struck_out(cells))
    return looks


def _part_of(archive: zipfile.ZipFile, name: str) -> str:
    links = {
        link.attrib["Id"]: link.attrib["Target"] for link in fromstring(archive.read("xl/_rels/workbook.bin.rels"))
    }
    listed = (_texts(record[8:]) for kind, record in _records(archive.read("xl/workbook.bin")) if kind == SHEET)
    link = next(link for link, sheet, *_ in listed if sheet == name)
    return posixpath.join("xl", links[link]).lstrip("/")


def _styles(archive: zipfile.ZipFile) -> tuple[dict[int, str], set[int]]:
    """The number formats that tell something, by style; and the styles that are struck out."""
    known, used, font_flags = dict(BUILTIN_FORMATS), list[tuple[int, ...]](), list[int]()
    for kind, record in _records(archive.read("xl/styles.bin") if "xl/styles.bin" in archive.namelist() else b""):
        if kind == NUMBER_FORMAT:
            known[int.from_bytes(record[:2], "little")] = next(_texts(record[2:]))
        elif kind == FONT:
            font_flags.append(record[2])
        elif kind == CELL_STYLES:  # those before were named styles
            used.clear()
        elif kind == STYLE:
            used.append(struct.unpack_from("<2xHH", record))
    struck = {font for font, flags in enumerate(font_flags) if flags & FONT_IS_STRUCK}
    return (
        {style: known[number] for style, (number, _) in enumerate(used) if is_telling(known.get(number, "General"))},
        {style for style, (_, font) in enumerate(used) if font in struck},
    )


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(part):
        kind, at = _varint(part, at)
        size, at = _varint(part, at)
        yield kind, part[at : (at := at + size)]


def _varint(part: bytes, at: int) -> tuple[int, int]:
    """A number written seven bits to the byte, and where it ends."""
    if part[at] < 0x80:
        return part[at], at + 1
    rest, end = _varint(part, at + 1)
    return part[at] & 0x7F | rest << 7, end


def _texts(record: bytes) -> Iterator[str]:
    while record:
        end = 4 + 2 * int.from_bytes(record[:4], "little")
        yield record[4:end].decode("utf-16-le", "replace")
        record = record[end:]
