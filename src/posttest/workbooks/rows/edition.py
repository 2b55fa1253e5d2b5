"""The forms in which a workbook of rows is written."""

from collections.abc import Callable
from dataclasses import dataclass, field

from xlsxwriter.worksheet import CellArrayFormulaTuple, CellFormulaTuple

from posttest.workbooks.book import Book, build
from posttest.workbooks.rows.streaming import Body, with_bodies


@dataclass(frozen=True)
class Edition:
    is_live: bool = True  # formulas, which need the add-in; otherwise values alone
    is_large: bool = False  # too many rows for a formula in each cell: range formulas, fixed rows, no chart of rows
    advance: Callable[[float], None] = lambda share: None  # told each share of a large workbook that is written
    bodies: dict[int, Body] = field(default_factory=dict)  # of a large workbook's sheets, while it is built

    @property
    def is_editable(self) -> bool:
        return self.is_live and not self.is_large

    def build(self, kind: str, draw: Callable[[Book], None]) -> bytes:
        """A large workbook stores the values that a CSV file would get: loading it to recalculate takes gigabytes."""

        def draw_this_edition(book: Book) -> None:
            draw(book)
            if not self.is_live:
                _keep_values_only(book)

        self.bodies.clear()
        workbook = build(kind, draw_this_edition, has_formulas=not self.is_large)
        return with_bodies(workbook, self.bodies, self.advance) if self.bodies else workbook


def _keep_values_only(book: Book) -> None:
    for sheet in book.worksheets():
        for row, cells in sheet.table.items() if sheet.results else ():
            for column, cell in cells.items():
                if isinstance(cell, CellFormulaTuple | CellArrayFormulaTuple):
                    value = sheet.results[row][column]
                    write = sheet.write_string if isinstance(value, str) else sheet.write
                    write(row, column, value, cell.format)
