"""Workbooks of Excel 97 to 2003, through xlrd, the one library that gives their formats."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import time
from functools import partial
from pathlib import Path

import xlrd

from posttest.reading.cells import SeenCell
from posttest.reading.formats import StoredSheet, is_struck_out
from posttest.reading.formats.number_formats import as_seen
from posttest.reading.grid import Gatherer, SheetGrid

CHARACTER = 256  # in a column's width


def sheets(path: Path) -> list[StoredSheet]:
    book = xlrd.open_workbook(path, logfile=io.StringIO(), formatting_info=True, ragged_rows=True)
    return [StoredSheet(sheet.name, bool(sheet.visibility), partial(_load, sheet)) for sheet in book.sheets()]


def _load(sheet: xlrd.sheet.Sheet) -> SheetGrid:
    cells = Gatherer()
    cells.add_cells(_cells(sheet))
    hidden = [row for row, info in sheet.rowinfo_map.items() if info.hidden]
    return replace(
        cells.grid(),
        hidden_rows=frozenset(row + 1 for row in (*hidden, *_struck_rows(sheet))),
        hidden_columns=frozenset(
            column for column, info in sheet.colinfo_map.items() if info.hidden or info.width < CHARACTER
        ),
        merges=[(range(top + 1, end + 1), range(left, right)) for top, end, left, right in sheet.merged_cells],
    )


def _struck_rows(sheet: xlrd.sheet.Sheet) -> Iterator[int]:
    fonts = {index for index, font in enumerate(sheet.book.font_list) if font.struck_out}
    styles = {index for index, style in enumerate(sheet.book.xf_list) if style.font_index in fonts}
    for row in range(sheet.nrows if styles else 0):
        if is_struck_out([cell.xf_index in styles for cell in sheet.row(row) if cell.value != ""]):
            yield row


def _cells(sheet: xlrd.sheet.Sheet) -> Iterator[tuple[int, int, SeenCell]]:
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.value != "":
                yield row + 1, column, _seen(cell, sheet.book)


def _seen(cell: xlrd.sheet.Cell, book: xlrd.Book) -> SeenCell:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return as_seen(float(cell.value), (number_format and number_format.format_str) or "General")
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment.date() if moment.time() == time() else moment
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
    return cell.value
