"""The values of a call's references, as their owner sees them.

Calc's own way of handing them over turns TRUE into 1, and fails the whole call for one error.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, product
from typing import Any

from . import errors

LAST_ROW = 1_048_575
ANY_CONTENT = 1 | 2 | 4 | 16  # Of CellFlags: numbers, dates, texts and formulas.
# Calc has no truth values, only a number format that shows them. Each locale's is at the same place among its own.
FORMATS_OF_A_LOCALE, TRUTH_FORMAT = 10_000, 99


def read(cells: Sequence[Any]) -> list[Any]:
    """The arguments, with rows of values for each reference. Whole columns are all cut at the last row of any."""
    areas = {i: cell for i, cell in enumerate(cells) if not isinstance(cell, (int, float, str, tuple))}
    addresses = {i: area.getRangeAddress() for i, area in areas.items()}
    whole = [i for i, address in addresses.items() if address.EndRow - address.StartRow >= LAST_ROW]
    used = (block for i in whole for block in areas[i].queryContentCells(ANY_CONTENT).getRangeAddresses())
    last_row = max((block.EndRow for block in used), default=0)
    for i in whole:
        areas[i] = areas[i].getCellRangeByPosition(0, 0, addresses[i].EndColumn - addresses[i].StartColumn, last_row)
    return [_values(areas[i]) if i in areas else _calculated(cell) for i, cell in enumerate(cells)]


def _calculated(cell: Any) -> Any:
    if not isinstance(cell, tuple) or all(value == value for row in cell for value in row):
        return cell
    return [[value if value == value else errors.text_of_value(value) for value in row] for row in cell]


def _values(area: Any) -> Any:
    rows = area.getDataArray()
    found = set(chain.from_iterable(rows))
    if found.isdisjoint((None, 0, 1)):
        return rows
    rows = [list(row) for row in rows]
    for r, c in product(range(len(rows)), range(len(rows[0]))) if None in found else ():
        if rows[r][c] is None:
            rows[r][c] = errors.text_of_code(area.getCellByPosition(c, r).getError())
    alike, corner = area.getUniqueCellFormatRanges(), area.getRangeAddress()
    for cells in map(alike.getByIndex, range(alike.getCount())):
        if cells.getPropertyValue("NumberFormat") % FORMATS_OF_A_LOCALE == TRUTH_FORMAT:
            for block in cells.getRangeAddresses():
                for row in rows[block.StartRow - corner.StartRow : block.EndRow - corner.StartRow + 1]:
                    across = slice(block.StartColumn - corner.StartColumn, block.EndColumn - corner.StartColumn + 1)
                    row[across] = [bool(value) if value in (0, 1) else value for value in row[across]]
    return rows
