"""A sheet of the papers workbook, written from top to bottom: words, checked inputs, results and charts."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.papers import form
from posttest.workbooks.papers.phrases import NOTHING, first, say, when
from posttest.workbooks.papers.workings import Workings
from posttest.workbooks.styles import Style

COLUMNS = 12
LABEL_PIXELS, COLUMN_PIXELS, ROW_PIXELS = 270, 78, 20
LINE_LETTERS = 165
STATUS_ROW = 1
MOST_LANDSCAPE_ROWS = 42

NO_ADD_IN = (
    "The posttest add-in does not answer. In Excel, choose Repair formulas on the posttest tab. If that fails, run "
    "posttest doctor."
)

DECIMAL: Style = {"num_format": "[=1]0;[>0.999]0.0000;0.000"}
CHANCE = form.percentage("Type a percentage, such as 75%.", least=0.001, most=0.999)
SHARE = form.percentage("Type a percentage, such as 75%.")
SPREAD = form.percentage("Type a standard deviation, such as 4%.", least=0.001, most=0.28)
LEVEL = form.percentage("Type the interval's level, such as 95%.", least=0.5, most=0.999)
COUNT, TOTAL = form.count(0), form.count(1)
RATIO = form.number(
    "Type a likelihood ratio, such as 10.",
    0.001,
    1000,
    {},
    ("OR(@<0.001,@>1000)", "This ratio must be from 0.001 to 1000."),
)


@dataclass(frozen=True)
class Input:
    value: float
    kind: form.Number


@dataclass(frozen=True)
class Calculated:
    """A formula, shown only while the sheet's inputs are sound. # stands for its own row's number, as in B#."""

    formula: str
    style: Style = field(default_factory=DECIMAL.copy)


@dataclass(frozen=True)
class Note:
    """Words beside the results, such as what the paper printed."""

    text: str


class Cells(NamedTuple):
    """A block on a sheet."""

    sheet: Sheet
    row: int
    column: int
    height: int = 1
    width: int = 1

    def __str__(self) -> str:
        return self.sheet.reference(self.row, self.column, self.height, self.width)

    def each(self) -> list[str]:
        """The cells' addresses, for formulas on their own sheet."""
        return [
            xl_rowcol_to_cell(self.row + r, self.column + c, True, True)
            for r in range(self.height)
            for c in range(self.width)
        ]

    def part(self, index: int) -> "Cells":
        """One column."""
        return self._replace(column=self.column + index, width=1)


class Lesson:
    def __init__(self, sheet: Sheet, workings: Workings) -> None:
        self.sheet, self.workings = sheet, workings
        self.row = STATUS_ROW + 1
        self.bottom = 0
        self._prefix = sheet.name.title().replace(" ", "")
        self.ready = self._prefix + "Ready"
        self._problems = [("AddinMissing", say(NO_ADD_IN))]

    def __enter__(self) -> Self:
        self.sheet.set_column_pixels(0, 0, LABEL_PIXELS)
        self.sheet.set_column_pixels(1, COLUMNS - 1, COLUMN_PIXELS)
        self.sheet.hide_gridlines(2)
        self.sheet.freeze_panes(STATUS_ROW + 1, 0)
        self.workings.heading(self.sheet.name)
        return self

    def __exit__(self, *exception: object) -> None:
        problem = self._prefix + "Problem"
        self.sheet.formula(STATUS_ROW, 0, "=" + first(*self._problems), styles.PROBLEM, styles.BOLD, name=problem)
        self.workings.let(self.ready, "The sheet's inputs are sound", f"{problem}={NOTHING}")
        self.sheet.print_area(0, 0, max(self.row, self.bottom), COLUMNS - 1)
        self.sheet.fit_to_pages(1, 1)
        if self.row <= MOST_LANDSCAPE_ROWS:
            self.sheet.set_landscape()

    def text(self, words: str, *style: Style) -> None:
        """A paragraph, a line to a row, since a cell wraps only within its own column."""
        for line in textwrap.wrap(words, LINE_LETTERS):
            self.sheet.put(self.row, 0, line, styles.TEXT, *style)
            self.row += 1

    def introduce(self, words: str, experiment: str, formula: str) -> None:
        self.text(words)
        self.text("Try this: " + experiment, {"italic": True})
        self.text("In a workbook of your own: " + formula, styles.HINT)

    def header(self, *titles: str | Calculated, lines: int = 1) -> None:
        """Start a table, after an empty row."""
        self.row += 1
        for column, title in enumerate(titles):
            side = styles.CENTRE if column and titles[-1] else styles.LEFT
            if isinstance(title, Calculated):
                self.sheet.formula(self.row, column, "=" + title.formula, styles.HEADER, side, title.style)
            else:
                self.sheet.put(self.row, column, title, styles.HEADER, side)
        self.sheet.set_row_pixels(self.row, lines * ROW_PIXELS)
        self.row += 1

    def line(self, *cells: object, name: str | None = None) -> Cells:
        """Write a row of Input, Calculated, Note, text or None. Returns, and can name, B to its last number."""
        for column, cell in enumerate(cells):
            self._write(column, cell)
        last = max((column for column, cell in enumerate(cells) if isinstance(cell, Input | Calculated)), default=1)
        if name:
            self.sheet.define(name, self.row, 1, 1, last)
        self.row += 1
        return Cells(self.sheet, self.row - 1, 1, 1, last)

    def lines(self, rows: Iterable[Iterable[object]], name: str) -> Cells:
        """Write and name like rows. Returns them from column B on."""
        written = [self.line(*cells) for cells in rows]
        block = written[0]._replace(height=len(written))
        self.sheet.define(name, *block[1:])
        return block

    def ask(self, name: str, label: str, value: float, kind: form.Number) -> None:
        self.line(label, Input(value, kind), name=name)

    def refuse(self, condition: str, sentence: str) -> None:
        """Show `sentence` and no results while `condition` holds. It is tried only if the inputs above are sound."""
        self._problems.append((condition, say(sentence)))

    def refuse_problem(self, call: str) -> None:
        """Show what the add-in finds wrong, if anything. `call` asks for the output "problem"."""
        self._problems.append((f"{call}<>{NOTHING}", call))

    def leave_room(self, pixels: int) -> int:
        """Skip rows for charts that will be drawn from the tables below. Returns the first."""
        top = self.row + 1
        self.row = top + -(-pixels // ROW_PIXELS)
        return top

    def _write(self, column: int, cell: object) -> None:
        side = styles.CENTRE if column else styles.LEFT
        if isinstance(cell, Input):
            self.sheet.put(self.row, column, cell.value, styles.INPUT, side, styles.PLAIN, cell.kind.style)
            cell.kind.validate(self.sheet, self.row, column)
            self._check(column, cell.kind)
        elif isinstance(cell, Calculated):
            formula = when(self.ready, cell.formula.replace("#", str(self.row + 1)))
            self.sheet.formula(self.row, column, "=" + formula, styles.TEXT, styles.RULED, side, cell.style)
        elif isinstance(cell, Note):
            self.sheet.put(self.row, column, cell.text, styles.HINT, styles.RULED, side)
        else:
            self.sheet.put(self.row, column, cell, styles.TEXT, styles.RULED)

    def _check(self, column: int, kind: form.Number) -> None:
        address, cell = xl_rowcol_to_cell(self.row, column), self.sheet.reference(self.row, column)
        rules = [
            (condition.replace("@", cell), say(f"Cell {address}: {sentence}")) for condition, sentence in kind.rules
        ]
        name = f"{self._prefix}Check_{address}"
        self.workings.let(name, f"Check of cell {address}", first(*rules))
        self._problems.append((f"{name}<>{NOTHING}", name))


def interval(call: str, style: Style = DECIMAL, outputs: str = "estimate lower upper") -> list[Calculated]:
    """A cell for each output of `call`, which has {} where its output argument goes."""
    return [Calculated(call.format(f'"{output}"'), style) for output in outputs.split()]
