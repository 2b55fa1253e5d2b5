"""The Workings sheet: every calculation, labelled and named, from top to bottom."""

from collections.abc import Sequence

import formualizer
from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.papers.phrases import when

COLUMNS = 9
VALUE = styles.LEFT | {"font_size": 10, "valign": "top"}
IN_TABLE = VALUE | styles.SHRINK
HEADER = VALUE | styles.BOLD | styles.RULED


class Table:
    """Rows under named columns, starting in column B."""

    def __init__(self, sheet: Sheet, top: int, height: int, columns: Sequence[str]) -> None:
        self.sheet, self.top, self.height = sheet, top, height
        self.columns = {column: index for index, column in enumerate(columns, 1)}

    def cell(self, column: str, row: int) -> str:
        """For a formula on Workings."""
        address: str = xl_rowcol_to_cell(self.top + row, self.columns[column])
        return address

    def cells(self, column: str, first: int = 0, count: int | None = None) -> str:
        """For a chart, or a formula on any sheet."""
        return self.sheet.reference(self.top + first, self.columns[column], count or self.height - first)

    def fill(self, column: str, values: Sequence[str | float]) -> None:
        """A formula or a constant number for each row."""
        for row, value in zip(range(self.top, self.top + self.height), values, strict=True):
            if isinstance(value, str):
                self.sheet.formula(row, self.columns[column], "=" + value, IN_TABLE)
            else:
                self.sheet.put(row, self.columns[column], value, IN_TABLE)

    def array(self, column: str, formula: str) -> None:
        """Fill a column from one array formula, which stands to the right of the table.

        Calc opens an array as still to be calculated, and passes no change through it until something has read it:
        what depends on it would keep its stored value. So the table's copies depend on the array's inputs too.
        """
        watch = COLUMNS + 2
        tokens = formualizer.tokenize("=" + formula).tokens()
        inputs = dict.fromkeys(token.value for token in tokens if token.subtype == formualizer.TokenSubType.Range)
        self.sheet.put(self.top - 1, watch, "inputs in use", HEADER)
        self.sheet.formula(self.top, watch, f"=COUNTA({','.join(inputs)})", IN_TABLE)
        self.sheet.put(self.top - 1, watch + 1, "from the add-in", HEADER)
        self.sheet.array(self.top, watch + 1, self.height, 1, "=" + formula, IN_TABLE)
        for row in range(self.top, self.top + self.height):
            copy = when(f"{xl_rowcol_to_cell(self.top, watch)}>=0", xl_rowcol_to_cell(row, watch + 1))
            self.sheet.formula(row, self.columns[column], "=" + copy, IN_TABLE)


class Workings:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.row = 2
        sheet.put(1, 0, "The calculations behind the other sheets. There is nothing to fill in here.", styles.HINT)
        sheet.set_column(0, 0, 62)
        sheet.set_column(1, 2 * COLUMNS + 2, 18)

    def heading(self, text: str) -> None:
        for column in range(COLUMNS + 1):
            self.sheet.put(self.row + 1, column, None if column else text, styles.HEADING)
        self.row += 2

    def let(self, name: str, label: str, formula: str) -> None:
        self.sheet.put(self.row, 0, label, VALUE)
        self.sheet.formula(self.row, 1, "=" + formula, VALUE, name=name)
        self.row += 1

    def table(self, label: str, height: int, *columns: str) -> Table:
        for column, text in enumerate((label, *columns)):
            self.sheet.put(self.row, column, text, HEADER)
        table = Table(self.sheet, self.row + 1, height, columns)
        self.row += height + 1
        return table

    def end_print_area(self) -> None:
        """What follows, the charts' points, would only waste paper."""
        self.sheet.print_area(0, 0, self.row, COLUMNS)
