"""Building a workbook with XlsxWriter, its stored values taken from evaluating its own formulas."""

import io
import re
import warnings
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.utility import quote_sheetname, xl_range_abs
from xlsxwriter.worksheet import CellErrorTuple, Worksheet

from posttest.formulas import CellError
from posttest.hosts.embedded import Rows, Value, recalculate
from posttest.workbooks import styles
from posttest.workbooks.styles import Style

LONGEST_FORMULA = 8192
LONGEST_LITERAL = 255
LITERAL = re.compile(r'"((?:[^"]|"")*)"')
LIKE_AN_ADDRESS = re.compile(r"[A-Za-z]{1,3}\d+")
A4 = 9


def refuse_what_excel_would(formula: str) -> None:
    """Calc and the embedded host take these, but Excel calls the file damaged."""
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(f"A formula is longer than {LONGEST_FORMULA} characters: {formula[:60]}...")
    if len(formula) > LONGEST_LITERAL and max(map(len, LITERAL.findall(formula)), default=0) > LONGEST_LITERAL:
        raise ValueError(f"A text in a formula is longer than {LONGEST_LITERAL} characters: {formula[:60]}...")


class EmptyText(str):
    """XlsxWriter stores a result equal to "" as no result at all, which previews show as 0."""

    def __eq__(self, other: object) -> bool:
        return False

    __hash__ = str.__hash__


class Sheet(Worksheet):  # type: ignore[misc]
    """XlsxWriter's worksheet, with methods that take styles and store results. Rows and columns count from 0."""

    book: "Book"
    results: Rows | None

    def put(self, row: int, column: int, value: object, *style: Style, name: str | None = None) -> None:
        """Write a constant. Text stays text, whatever it looks like; None leaves a styled empty cell."""
        cell_format = self.book.style(*style)
        if isinstance(value, str) and value:
            status = self.write_string(row, column, value, cell_format)
        else:
            status = self.write(row, column, value, cell_format)
        if status:
            raise ValueError(f"Row {row + 1}, column {column + 1} of {self.name} is more than a sheet can hold.")
        if name:
            self.define(name, row, column)

    def formula(
        self, row: int, column: int, formula: str, *style: Style, name: str | None = None, stored: Value = None
    ) -> None:
        """Write a one-cell formula. `stored` replaces its result, for a cell that reports on the add-in itself."""
        refuse_what_excel_would(formula)
        result = self._result(row, column) if stored is None else stored
        if self.write_formula(row, column, formula, self.book.style(*style), EmptyText() if result == "" else result):
            raise ValueError(f"Row {row + 1}, column {column + 1} of {self.name} is more than a sheet can hold.")
        if name:
            self.define(name, row, column)

    def array(
        self, row: int, column: int, height: int, width: int, formula: str, *style: Style, name: str | None = None
    ) -> None:
        """Write a Ctrl+Shift+Enter formula over `height` rows and `width` columns."""
        refuse_what_excel_would(formula)
        cell_format = self.book.style(*style)
        bottom, right = row + height - 1, column + width - 1
        first = self._result(row, column)
        if self.write_array_formula(
            row, column, bottom, right, formula, cell_format, EmptyText() if first == "" else first
        ):
            raise ValueError(f"{height} rows are more than {self.name} can hold.")
        for r in range(row, bottom + 1) if self.results else ():
            for c in range(column + (r == row), right + 1):
                result = self._result(r, c)
                if isinstance(result, CellError):
                    self.table[r][c] = CellErrorTuple(str(result), cell_format, None)
                elif isinstance(result, str):
                    self.write_string(r, c, result, cell_format)
                else:
                    self.write(r, c, result, cell_format)
        if name:
            self.define(name, row, column, height, width)

    def reference(self, row: int, column: int, height: int = 1, width: int = 1) -> str:
        """An absolute reference with the sheet's name, for a formula or a chart."""
        return f"{quote_sheetname(self.name)}!{xl_range_abs(row, column, row + height - 1, column + width - 1)}"

    def define(self, name: str, row: int, column: int, height: int = 1, width: int = 1) -> None:
        if name.casefold() in self.book.names or LIKE_AN_ADDRESS.fullmatch(name):
            raise ValueError(f"The name {name} is taken, by another name or by a cell's address.")
        self.book.names.add(name.casefold())
        self.book.define_name(name, "=" + self.reference(row, column, height, width))

    def _result(self, row: int, column: int) -> Value:
        return 0.0 if self.results is None else self.results[row][column]


class Book(xlsxwriter.Workbook):  # type: ignore[misc]
    """XlsxWriter's workbook, in memory, with our defaults."""

    def __init__(self, kind: str, format_version: int, results: dict[str, Rows] | None) -> None:
        self.content = io.BytesIO()
        options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
        super().__init__(self.content, options | {"default_date_format": styles.DATE["num_format"]})
        self.names: set[str] = set()
        self._results = results
        self._styles: dict[tuple[tuple[str, Any], ...], Format] = {}
        # A fixed date makes a rebuilt workbook the same, byte for byte.
        self.set_properties({"title": f"posttest {kind} workbook", "created": datetime(2000, 1, 1, tzinfo=UTC)})
        self.set_custom_property("posttest kind", kind)
        self.set_custom_property("posttest format", format_version)

    def sheet(self, name: str, title: str | None = None, *, landscape: bool = False) -> Sheet:
        """Add a sheet that prints one page wide, with `title` in A1."""
        sheet: Sheet = self.add_worksheet(name, worksheet_class=Sheet)
        sheet.book = self
        sheet.results = None if self._results is None else self._results[name]
        sheet.set_paper(A4)
        sheet.set_margins(left=0.55, right=0.55, top=0.55, bottom=0.6)
        sheet.fit_to_pages(1, 0)
        if landscape:
            sheet.set_landscape()
        if title:
            sheet.put(0, 0, title, styles.TITLE)
            sheet.set_row(0, styles.TITLE_HEIGHT)
        return sheet

    def style(self, *style: Style) -> Format | None:
        """The one Format for these styles laid over each other, the last on top."""
        if not style:
            return None
        key = tuple(item for layer in style for item in layer.items())
        if key not in self._styles:
            self._styles[key] = self.add_format(dict(key))
        return self._styles[key]


def build(kind: str, draw: Callable[[Book], None], *, format_version: int = 1, has_formulas: bool = True) -> bytes:
    """The .xlsx file that `draw` fills in.

    `draw` runs twice and must do the same each time: once to get the formulas' results, and again to store them in
    the cells and the charts. With `has_formulas` false it runs once.

    `format_version` is recorded in the file. Raise a kind's when a defined name or an input changes its meaning.
    """
    draft = _write(kind, format_version, draw, None)
    if not has_formulas:
        return draft
    calculated = recalculate(draft)
    return _write(kind, format_version, draw, {name: calculated.rows(name) for name in calculated.sheet_names})


def _write(kind: str, format_version: int, draw: Callable[[Book], None], results: dict[str, Rows] | None) -> bytes:
    with warnings.catch_warnings():
        # XlsxWriter only warns when it drops a name, a validation or a chart option.
        warnings.simplefilter("error", UserWarning)
        book = Book(kind, format_version, results)
        draw(book)
        book.close()
    return book.content.getvalue()
