"""The two number formats that change what a workbook's cell means: 00123 is an ID, and 100% is not a count of 1."""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from posttest.reading.table import Cell

ROWS_SAMPLED = 1000  # formats are slow to read
TELLING = re.compile(r"00+|0%")


def apply_telling_formats(path: Path, sheets: Mapping[str, list[list[Cell]]]) -> None:
    """Replace each percentage, and each number with leading zeros, by the text that it shows."""
    if path.suffix.lower() not in {".xlsx", ".xlsm"}:
        return
    import openpyxl  # the quick reader of values does not give formats; a CSV file need not wait for this import

    # It warns of parts that it would not save, and refuses some exports whose values are perfectly readable.
    with (
        warnings.catch_warnings(action="ignore"),
        suppress(LookupError, TypeError, ValueError),
        path.open("rb") as file,
    ):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for name, rows in sheets.items():
            _apply(book[name], rows)


def _apply(sheet: Any, rows: list[list[Cell]]) -> None:
    """The first rows go by each cell's own format, and the rest by their column's, if it has only one."""
    seen = defaultdict(set)
    sheet.reset_dimensions()
    for row, cells in zip(rows, sheet.iter_rows(max_row=ROWS_SAMPLED), strict=False):
        for index, cell in enumerate(cells):
            if cell.data_type == "n" and cell.value is not None:
                number_format = "0%" if cell.number_format.endswith("%") else cell.number_format
                seen[index].add(number_format)
                row[index] = _as_shown(row[index], number_format)
    for index, (number_format, *others) in seen.items():
        if not others and TELLING.fullmatch(number_format):
            for row in rows[ROWS_SAMPLED:]:
                row[index] = _as_shown(row[index], number_format)


def _as_shown(cell: Cell, number_format: str) -> Cell:
    """A number as the text that its format shows, with none of its digits lost."""
    if isinstance(cell, bool) or not isinstance(cell, int | float) or not TELLING.fullmatch(number_format):
        return cell
    if number_format.endswith("%"):
        return f"{cell * 100:.15g}%"
    return f"{cell:0{len(number_format)}.15g}"
