"""The rows of a large sheet, written straight into the file a few at a time.

XlsxWriter writes all the rest. It would keep an object for each cell, and then the whole sheet's XML twice over:
nearly a gigabyte for 100,000 rows. Its constant-memory mode needs temporary files, which would hold patients' rows.
"""

import io
import math
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from xlsxwriter.utility import _datetime_to_excel_datetime, xl_col_to_name
from xlsxwriter.xmlwriter import XMLwriter

from posttest.formulas import CellError

ROWS_AT_A_TIME = 2000
# Fewer cells than this stay under the 2 GB that a part may have without ZIP64, which older programs cannot read.
MOST_CELLS_IN_PLAIN_ZIP = 15_000_000
END_OF_ROWS = b"</sheetData>"
ROW = "\0"  # stands for the row's number, and cannot occur in XML


@dataclass(frozen=True)
class Stripe:
    """One column's cells."""

    cells: Callable[[slice], Sequence[Any]]
    style: Callable[[Any], int]  # the number of a cell's format
    is_uniform: bool  # whether all its numbers have one format
    is_result: bool = False  # of a formula
    first_formula: str = ""  # as XML
    later_formula: str = ""


@dataclass
class Body:
    """The rows under a sheet's headings."""

    top: int
    height: int
    stripes: dict[int, Stripe] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)  # of the rows that are not of the usual height

    def parts(self) -> Iterator[tuple[str, int]]:
        """XML, with how many rows it holds. The first row comes alone, as it has the formulas."""
        starts = [0, *range(1, self.height, ROWS_AT_A_TIME), self.height] if self.height else []
        for start, stop in pairwise(starts):
            columns = [_column(index, self.stripes[index], slice(start, stop)) for index in sorted(self.stripes)]
            rows = []
            for row, cells in enumerate(zip(*columns, strict=True), self.top + start):
                height = f' ht="{self.heights[row]}" customHeight="1"' if row in self.heights else ""
                rows.append(f'<row r="{ROW}"{height}>{"".join(cells)}</row>'.replace(ROW, str(row + 1)))
            yield "".join(rows), stop - start


def array_formula(cells: str, formula: str) -> str:
    return f'<f t="array" ref="{cells}">{escape(formula.removeprefix("="))}</f>'


def shared_formula(cells: str, number: int, formula: str) -> tuple[str, str]:
    """As Excel stores a formula that is filled down: for its first cell, and for each of the others."""
    return (
        f'<f t="shared" ref="{cells}" si="{number}">{escape(formula.removeprefix("="))}</f>',
        f'<f t="shared" si="{number}"/>',
    )


def with_bodies(workbook: bytes, bodies: Mapping[int, Body], advance: Callable[[float], None]) -> bytes:
    """Put each body at the end of its sheet, counted from 0. `advance` is told each share of the work that is done."""
    parts, content = {f"xl/worksheets/sheet{index + 1}.xml": body for index, body in bodies.items()}, io.BytesIO()
    cells = sum(body.height * len(body.stripes) for body in bodies.values())
    # The lightest compression takes a third of the time, for a file a quarter larger.
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            if name not in parts:
                new.writestr(old.getinfo(name), old.read(name))
                continue
            start, end = old.read(name).split(END_OF_ROWS)
            is_huge = parts[name].height * len(parts[name].stripes) > MOST_CELLS_IN_PLAIN_ZIP
            with new.open(name, "w", force_zip64=is_huge) as part:
                part.write(start)
                for xml, rows in parts[name].parts():
                    part.write(xml.encode())
                    advance(rows * len(parts[name].stripes) / cells)
                part.write(END_OF_ROWS + end)
    return content.getvalue()


def _column(index: int, stripe: Stripe, rows: slice) -> list[str]:
    cells, formula = stripe.cells(rows), stripe.later_formula if rows.start else stripe.first_formula
    start = f'<c r="{xl_col_to_name(index)}{ROW}" s="'
    if stripe.is_uniform and set(map(type, cells)) == {float} and math.isfinite(sum(cells)):
        number = f'{start}{stripe.style(cells[0])}">{formula}<v>'
        return [f"{number}{cell!r}</v></c>" for cell in cells]
    written = {cell: f'{start}{stripe.style(cell)}"{_content(cell, stripe, formula)}' for cell in set(cells)}
    return list(map(written.__getitem__, cells))


def _content(cell: Any, stripe: Stripe, formula: str) -> str:
    """What follows a cell's address and style."""
    if isinstance(cell, float) and not math.isfinite(cell):
        cell = str(cell)
    if not isinstance(cell, str):
        number = cell if isinstance(cell, float | int) else _datetime_to_excel_datetime(cell, False, True)
        return f">{formula}<v>{str(number).removesuffix('.0')}</v></c>"
    text = escape(cell if cell.isprintable() and "_x" not in cell else XMLwriter._escape_control_characters(cell))
    if stripe.is_result:
        return f' t="{"e" if isinstance(cell, CellError) else "str"}">{formula}<v>{text}</v></c>'
    return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else "/>"
