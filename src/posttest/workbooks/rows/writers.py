"""Two ways to fill the columns under a sheet's headings: cell by cell, or, in a large workbook, as a stream."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat

from xlsxwriter.utility import xl_range

from posttest.analyses.analysis import Analysis
from posttest.analyses.expressions import SheetColumn
from posttest.reading import HEADING_ROW, SeenCell
from posttest.workbooks.book import Sheet, refuse_what_excel_would
from posttest.workbooks.rows.streaming import ROW, Body, Stripe, array_formula, shared_formula
from posttest.workbooks.styles import Style

FIRST_ROW = HEADING_ROW + 1


class CellWriter:
    """The builder calculates such a sheet's formulas, to store their results."""

    def __init__(self, sheet: Sheet, analysis: Analysis, index: Mapping[SheetColumn, int], height: int) -> None:
        self.sheet, self.analysis, self.index = sheet, analysis, index
        self.rows = range(FIRST_ROW, FIRST_ROW + height)

    def cells(
        self, column: SheetColumn, cells: Sequence[SeenCell], style: Style, more: Callable[[SeenCell], Style]
    ) -> None:
        """`more` adds to the style of each cell."""
        for row, cell in zip(self.rows, chain(cells, repeat("")), strict=False):
            self.sheet.put(row, self.index[column], cell, style, more(cell))

    def values(self, column: SheetColumn, style: Style) -> None:
        self.cells(column, self.analysis.whole(column).tolist(), style, lambda cell: {})

    def array(self, columns: Mapping[SheetColumn, Style], formula: str) -> None:
        """One formula over these adjacent columns, each in its style."""
        (first, style), *others = columns.items()
        self.sheet.array(FIRST_ROW, self.index[first], len(self.rows), len(columns), formula, style)
        for column, its_style in others:
            index, look = self.index[column], self.sheet.book.style(its_style)
            for row in self.rows if its_style != style else ():
                self.sheet.table[row][index] = self.sheet.table[row][index]._replace(format=look)

    def row_formulas(self, column: SheetColumn, formula: str, style: Style) -> None:
        """`formula` has ROW for its row's number."""
        for row in self.rows:
            self.sheet.formula(row, self.index[column], formula.replace(ROW, str(row + 1)), style)

    def set_height(self, row: int, height: float) -> None:
        self.sheet.set_row(row, height)


class StreamWriter(CellWriter):
    """Notes what `body` is to hold. Formulas store the analysis's own results."""

    def __init__(self, sheet: Sheet, analysis: Analysis, index: Mapping[SheetColumn, int], height: int) -> None:
        super().__init__(sheet, analysis, index, height)
        self.body = Body(FIRST_ROW, height)

    def cells(
        self, column: SheetColumn, cells: Sequence[SeenCell], style: Style, more: Callable[[SeenCell], Style]
    ) -> None:
        def extra(cell: SeenCell) -> tuple[tuple[str, object], ...]:
            return tuple(more(cell).items())

        # The book must know each format before it is closed, which is before the rows are written.
        numbers = {each: self._number(style | dict(each)) for each in dict.fromkeys(map(extra, cells))}
        self._add(column, Stripe(cells.__getitem__, lambda cell: numbers[extra(cell)], len(numbers) == 1))

    def values(self, column: SheetColumn, style: Style, *formulas: str) -> None:
        number, cells = self._number(style), partial(self.analysis.part, column)
        self._add(column, Stripe(cells, lambda cell: number, True, bool(formulas), *formulas))

    def array(self, columns: Mapping[SheetColumn, Style], formula: str) -> None:
        refuse_what_excel_would(formula)
        for place, (column, style) in enumerate(columns.items()):
            self.values(column, style, "" if place else array_formula(self._range(column, len(columns)), formula), "")

    def row_formulas(self, column: SheetColumn, formula: str, style: Style) -> None:
        refuse_what_excel_would(formula := formula.replace(ROW, str(FIRST_ROW + 1)))
        number = sum(bool(stripe.later_formula) for stripe in self.body.stripes.values())
        self.values(column, style, *shared_formula(self._range(column, 1), number, formula))

    def set_height(self, row: int, height: float) -> None:
        self.body.heights[row] = height

    def _add(self, column: SheetColumn, stripe: Stripe) -> None:
        self.body.stripes[self.index[column]] = stripe
        self.sheet._check_dimensions(self.rows.stop - 1, self.index[column])  # which records the sheet's extent

    def _number(self, style: Style) -> int:
        return self.sheet.book.style(style)._get_xf_index()  # type: ignore[union-attr]

    def _range(self, first: SheetColumn, width: int) -> str:
        return xl_range(FIRST_ROW, self.index[first], self.rows.stop - 1, self.index[first] + width - 1)
