"""A sheet with a row for each of a table's: the user's columns, then results, remarks and workings."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from xlsxwriter.utility import xl_col_to_name, xl_range

from posttest.analyses.analysis import Analysis, ResultStep, SheetPart
from posttest.analyses.expressions import Expression, Place, Rows, SheetColumn, Term, formula_of, values_of
from posttest.reading import HEADING_ROW, NUMERIC, Role, SeenCell, TableError
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.ranges import shortened, suits_an_array, without_errors
from posttest.workbooks.rows.streaming import ROW
from posttest.workbooks.rows.writers import FIRST_ROW as FIRST_ROW
from posttest.workbooks.rows.writers import CellWriter, StreamWriter

MOST_COLUMNS_UPRIGHT = 6
WIDEST_PAGE = 160  # characters that a page holds on its side, shrunk to no less than 9 points
FIXED = "The rows of this sheet are fixed: you can change a value, but cannot add, sort or delete rows."
NOT_COUNTED = (
    "What is typed below row {:,} is NOT counted. To include it, save this file and give it to posttest again."
)
ROWS_WATCHED = 1000  # below a table of fixed rows
EDITABLE = "Type in the boxed cells. You can sort, filter and delete rows. For more rows, copy a row and insert it."


class RowSheet:
    """Draws the sheet, and then tells other sheets where its columns are."""

    def __init__(self, book: Book, name: str, title: str, analysis: Analysis, edition: Edition, spare: int) -> None:
        self.analysis, self.edition = analysis, edition
        self.height = len(analysis) + (spare if edition.is_editable else 0)
        self.steps = analysis.added(
            idle=edition.is_live, up_to=SheetPart.WORKINGS if edition.is_live else SheetPart.DETAILS
        )
        columns = [*analysis.own, *(column for step in self.steps for column in step.columns)]
        self.index = {column: index for index, column in enumerate(columns)}
        self.sheet: Sheet = book.sheet(name, title, landscape=len(columns) > MOST_COLUMNS_UPRIGHT)
        self._require_room()
        self._widths: dict[int, float] = {}
        self._copies: dict[SheetColumn, SheetColumn] = {}  # of the inputs, without their errors
        self.writer = (StreamWriter if edition.is_large else CellWriter)(self.sheet, analysis, self.index, self.height)
        if isinstance(self.writer, StreamWriter):
            edition.bodies[self.sheet.index] = self.writer.body

    def draw(self, caption: Term, rules: Mapping[Role, dict[str, Any]] | None = None) -> None:
        """`rules` are added to a role's usual data validation."""
        self.say(1, caption)
        if self.edition.is_editable:
            self.sheet.put(2, 0, EDITABLE, styles.HINT)
        elif self.edition.is_live:
            self._say_that_rows_are_fixed()
            if self.analysis.names:
                self._copy_inputs()
        self.draw_own_columns(rules or {})
        self.draw_steps(as_ranges=self.edition.is_large)
        self.finish(can_filter=self.edition.is_editable or not self.edition.is_live)

    def say(self, row: int, term: Term) -> None:
        enter(self.sheet, row, 0, term, self.edition, styles.TEXT)

    def draw_own_columns(self, rules: Mapping[Role, dict[str, Any]]) -> None:
        roles = {column: role for role, column in self.analysis.roles.items()}
        look = styles.INPUT if self.edition.is_live else styles.TEXT | styles.RULED
        for column in self.analysis.own:
            role, index = roles.get(column), self.index[column]
            cells, shown = self._own_cells(column)
            is_numeric = (
                role.kind in NUMERIC if role and not cells else any(not isinstance(cell, str) for cell in cells[:100])
            )
            aligned = styles.RIGHT if is_numeric else styles.INDENT
            self.head(column, looks.width_of(column.heading, cells, role), aligned)
            self.writer.cells(column, cells, look | aligned | shown, partial(looks.cell_style, role=role))
            if role and role.prompt and self.edition.is_live:
                rule = looks.rule_for(role) | rules.get(role, {})
                self.sheet.data_validation(FIRST_ROW, index, HEADING_ROW + self.height, index, rule)

    def draw_steps(self, *, as_ranges: bool) -> None:
        if as_ranges and self.edition.is_live:
            self._shorten_steps()
        for step in self.steps:
            for column in step.columns:
                style, width = looks.RESULT_LOOKS[column.shows]
                working = looks.WORKING_HEADER if step.part is SheetPart.WORKINGS else {}
                self.head(column, width, looks.alignment(style) | working)
            column_styles = {column: self.style(step, column) for column in step.columns}
            if not self.edition.is_live:
                for column, style in column_styles.items():
                    self.writer.values(column, style)
            elif as_ranges and not step.by_row:
                self.writer.array(column_styles, self._range_formula(step.term, step.columns))
            else:
                self._draw_row_formulas(step)

    def head(self, column: SheetColumn, width: int, style: styles.Style) -> None:
        self.sheet.put(HEADING_ROW, self.index[column], self.analysis.heading(column), styles.HEADER, styles.TOP, style)
        self.set_width(column, width)

    def finish(self, *, can_filter: bool) -> None:
        sheet, last_row = self.sheet, HEADING_ROW + self.height
        sheet.set_row(HEADING_ROW, 3.2 * styles.LINE_HEIGHT)  # two lines, above the filter buttons
        self._make_room_for_remarks()
        sheet.freeze_panes(FIRST_ROW, 1)
        sheet.repeat_rows(HEADING_ROW)
        sheet.ignore_errors({"number_stored_as_text": f"A1:{xl_col_to_name(len(self.index) - 1)}{last_row + 1}"})
        if can_filter:
            sheet.autofilter(HEADING_ROW, 0, last_row, len(self.index) - 1)
        printed = sum(len(step.columns) for step in self.steps if step.part <= SheetPart.REMARKS) + len(
            self.analysis.own
        )
        self.print_columns(printed)

    def print_columns(self, count: int) -> None:
        """Print that many, on as many pages across as keep them legible."""
        self.sheet.print_area(0, 0, HEADING_ROW + self.height, count - 1)
        self.sheet.fit_to_pages(math.ceil(sum(self._widths[index] for index in range(count)) / WIDEST_PAGE), 0)
        self.sheet.repeat_columns(0)

    def set_width(self, column: SheetColumn, width: float) -> None:
        self.sheet.set_column(self.index[column], self.index[column], width)
        self._widths[self.index[column]] = width

    def define_names(self, beyond: int = 0) -> None:
        """Name the columns that other sheets use, with `beyond` more cells for rows that the user adds below."""
        for name, column in self.analysis.names.items() if self.edition.is_live else ():
            self.sheet.define(name, FIRST_ROW, self.index[column], self.height + beyond)

    def style(self, step: ResultStep, column: SheetColumn) -> styles.Style:
        if step.part is SheetPart.WORKINGS:
            return styles.HINT | looks.RESULT_LOOKS[column.shows][0]
        return styles.TEXT | styles.RULED | looks.RESULT_LOOKS[column.shows][0]

    def _make_room_for_remarks(self) -> None:
        """Calc does not fit a row to a formula's wrapped text when it opens a file."""
        width = looks.RESULT_LOOKS["sentence"][1]
        for column in filter(None, (self.analysis.problem, self.analysis.caution)):
            remarks = self.analysis.whole(column)
            lines = {remark: len(textwrap.wrap(remark, width)) for remark in set(remarks.tolist())}
            for row in np.flatnonzero(remarks != "").tolist():
                if (height := lines[remarks[row]] * styles.LINE_HEIGHT) > styles.LINE_HEIGHT:
                    self.writer.set_height(FIRST_ROW + row, height)

    def _require_room(self) -> None:
        if len(self.index) >= self.sheet.xls_colmax:
            raise TableError(f"{len(self.index):,} columns are more than a sheet holds. Write a .csv file instead.")

    def _say_that_rows_are_fixed(self) -> None:
        end = FIRST_ROW + self.height
        if end == self.sheet.xls_rowmax:
            self.sheet.put(2, 0, FIXED, styles.HINT)
            return
        below = xl_range(end, 0, min(end + ROWS_WATCHED, self.sheet.xls_rowmax) - 1, len(self.analysis.own) - 1)
        self.sheet.formula(
            2, 0, f'=IF(COUNTA({below})=0,"{FIXED}","{NOT_COUNTED.format(end)}")', styles.HINT, stored=FIXED
        )
        warning = {"type": "cell", "criteria": "!=", "value": f'"{FIXED}"'}
        self.sheet.conditional_format(2, 0, 2, 0, warning | {"format": self.sheet.book.add_format(looks.WARNING)})

    def _copy_inputs(self) -> None:
        for role, column in self.analysis.roles.items():
            if column in self.analysis.inputs:
                step = without_errors(column, role.kind)
                self._copies[column] = step.columns[0]
                self._add_working(step)
                self.steps.append(step)

    def _shorten_steps(self) -> None:
        steps, self.steps = self.steps, []
        for step, is_new in shortened(steps, lambda term: suits_an_array(self._range_formula(term))):
            if is_new:
                self._add_working(step)
            self.steps.append(step)

    def _add_working(self, step: ResultStep) -> None:
        self.index |= {column: index for index, column in enumerate(step.columns, len(self.index))}
        self._require_room()
        for _, columns in self.analysis.kept_blocks if self.edition.is_large else ():
            columns.add(step)

    def _own_cells(self, column: SheetColumn) -> tuple[Sequence[SeenCell], styles.Style]:
        cells = self.analysis.cells[column]
        for row, cell in enumerate(cells):
            if isinstance(cell, str) and len(cell) > self.sheet.xls_strmax:
                where = f'"{column.heading}" in {self.analysis.row_name(row)}'
                raise TableError(f"{where} is longer than a cell holds. Shorten it, or write a .csv file instead.")
        if column in self.analysis.inputs:
            return self.analysis.inputs[column].tolist(), {}
        return looks.own_column(cells, from_text=self.analysis.found.table.separator is not None)

    def _draw_row_formulas(self, step: ResultStep) -> None:
        typed = f"A{ROW}:{xl_col_to_name(len(self.analysis.own) - 1)}{ROW}"
        for output, column in enumerate(step.columns):
            place = Place(self._address("{0}" + ROW, step.columns), typed, output if len(step.columns) > 1 else None)
            self.writer.row_formulas(column, "=" + formula_of(step.term, place), self.style(step, column))

    def _range_formula(self, term: Term, within: Sequence[SheetColumn] = ()) -> str:
        """Its addresses are absolute, which is the shortest form in R1C1."""
        address = self._address(f"${{0}}${FIRST_ROW + 1}:${{0}}${FIRST_ROW + self.height}", within)
        return "=" + formula_of(term, Place(address, None))

    def _address(self, pattern: str, within: Sequence[SheetColumn]) -> Callable[[SheetColumn], str]:
        """For a formula in the columns `within`. An input is reached through its copy, except by that copy."""

        def address(column: SheetColumn) -> str:
            copy = self._copies.get(column, column)
            return pattern.format(xl_col_to_name(self.index[column if copy in within else copy]))

        return address


def enter(sheet: Sheet, row: int, column: int, term: Term, edition: Edition, *style: styles.Style) -> None:
    """Write one cell that follows the settings or other cells: its formula, or in an edition of values, its value."""
    is_formula = edition.is_live and isinstance(term, Expression)
    value = None if is_formula and not edition.is_large else values_of(term, Rows.all({}, 1))
    if is_formula:
        sheet.formula(row, column, "=" + formula_of(term, Place(str, typed_cells="")), *style, stored=value)
    else:
        sheet.put(row, column, value, *style)
