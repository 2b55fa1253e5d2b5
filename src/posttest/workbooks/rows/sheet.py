"""A sheet with a row for each of a table's: the user's columns, then results, remarks and workings."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from posttest.analyses.analysis import Analysis, Part, Step
from posttest.analyses.expressions import Column, Expression, Place, Rows, Term, formula_of, values_of
from posttest.reading import HEADING_ROW, NUMERIC, Cell, Role, TableError
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition

FIRST_ROW = HEADING_ROW + 1
MOST_COLUMNS_UPRIGHT = 6
FIXED = "The rows of this sheet are fixed: you can change a value, but cannot add, sort or delete rows."
EDITABLE = "Type in the boxed cells. You can sort, filter and delete rows. For more rows, copy a row and insert it."


class RowSheet:
    """Draws the sheet, and then tells other sheets where its columns are."""

    def __init__(self, book: Book, name: str, title: str, analysis: Analysis, edition: Edition, spare: int) -> None:
        self.analysis, self.edition = analysis, edition
        self.height = len(analysis) + (spare if edition.is_editable else 0)
        self.steps = analysis.added(idle=edition.is_live, up_to=Part.WORKINGS if edition.is_live else Part.DETAILS)
        columns = [*analysis.own, *(column for step in self.steps for column in step.columns)]
        self.index = {column: index for index, column in enumerate(columns)}
        self.sheet: Sheet = book.sheet(name, title, landscape=len(columns) > MOST_COLUMNS_UPRIGHT)
        if len(columns) >= self.sheet.xls_colmax:
            raise TableError(f"{len(columns):,} columns are more than a sheet holds. Write a .csv file instead.")

    def draw(self, caption: Term, rules: Mapping[Role, dict[str, Any]] | None = None) -> None:
        """`rules` are added to a role's usual data validation."""
        self.say(1, caption)
        if self.edition.is_live:
            self.sheet.put(2, 0, FIXED if self.edition.is_large else EDITABLE, styles.HINT)
        self.draw_own_columns(rules or {})
        self.store_results()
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
            for row, cell in enumerate([*cells, *repeat("", self.height - len(cells))], FIRST_ROW):
                self.sheet.put(row, index, cell, look, aligned, shown, looks.cell_style(cell, role))
            if role and role.prompt and self.edition.is_live:
                rule = looks.rule_for(role) | rules.get(role, {})
                self.sheet.data_validation(FIRST_ROW, index, HEADING_ROW + self.height, index, rule)

    def draw_steps(self, *, as_ranges: bool) -> None:
        for step in self.steps:
            for column in step.columns:
                style, width = looks.RESULT_LOOKS[column.shows]
                working = looks.WORKING_HEADER if step.part is Part.WORKINGS else {}
                self.head(column, width, looks.alignment(style) | working)
            if not self.edition.is_live:
                self._draw_values(step)
            elif as_ranges and not step.by_row:
                self._draw_range_formula(step)
            else:
                self._draw_row_formulas(step)
            self.edition.advance(len(self.analysis) / len(self.steps))

    def store_results(self) -> None:
        """Give a large sheet's formulas their values, which the builder finds for itself in a small one."""
        if self.edition.is_live and self.edition.is_large:
            analysis = self.analysis
            carried = analysis.cells.keys() - analysis.inputs.keys()
            columns = [repeat(None) if column in carried else analysis.whole(column).tolist() for column in self.index]
            self.sheet.results = [[]] * FIRST_ROW + list(map(list, zip(*columns, strict=False)))

    def head(self, column: Column, width: int, style: styles.Style) -> None:
        self.sheet.put(HEADING_ROW, self.index[column], self.analysis.heading(column), styles.HEADER, styles.TOP, style)
        self.sheet.set_column(self.index[column], self.index[column], width)

    def finish(self, *, can_filter: bool) -> None:
        sheet, last_row = self.sheet, HEADING_ROW + self.height
        sheet.set_row(HEADING_ROW, 3.2 * styles.LINE_HEIGHT)  # two lines, above the filter buttons
        self._make_room_for_remarks()
        sheet.freeze_panes(FIRST_ROW, 1)
        sheet.repeat_rows(HEADING_ROW)
        sheet.ignore_errors({"number_stored_as_text": f"A1:{xl_col_to_name(len(self.index) - 1)}{last_row + 1}"})
        if can_filter:
            sheet.autofilter(HEADING_ROW, 0, last_row, len(self.index) - 1)
        printed = sum(len(step.columns) for step in self.steps if step.part <= Part.REMARKS) + len(self.analysis.own)
        sheet.print_area(0, 0, last_row, printed - 1)

    def define_names(self, beyond: int = 0) -> None:
        """Name the columns that other sheets use, with `beyond` more cells for rows that the user adds below."""
        for name, column in self.analysis.names.items() if self.edition.is_live else ():
            self.sheet.define(name, FIRST_ROW, self.index[column], self.height + beyond)

    def style(self, step: Step, column: Column) -> styles.Style:
        if step.part is Part.WORKINGS:
            return styles.HINT | looks.RESULT_LOOKS[column.shows][0]
        return styles.TEXT | styles.RULED | looks.RESULT_LOOKS[column.shows][0]

    def _make_room_for_remarks(self) -> None:
        """Calc does not fit a row to a formula's wrapped text when it opens a file."""
        width = looks.RESULT_LOOKS["sentence"][1]
        for column in filter(None, (self.analysis.problem, self.analysis.caution)):
            remarks = self.analysis.whole(column)
            for row in np.flatnonzero(remarks != "").tolist():
                if (lines := len(textwrap.wrap(remarks[row], width))) > 1:
                    self.sheet.set_row(FIRST_ROW + row, lines * styles.LINE_HEIGHT)

    def _own_cells(self, column: Column) -> tuple[Sequence[Cell], styles.Style]:
        for row, cell in enumerate(self.analysis.cells[column]):
            if isinstance(cell, str) and len(cell) > self.sheet.xls_strmax:
                where = f'"{column.heading}" in {self.analysis.row_name(row)}'
                raise TableError(f"{where} is longer than a cell holds. Shorten it, or write a .csv file instead.")
        if column in self.analysis.inputs:
            return self.analysis.inputs[column].tolist(), {}
        return looks.own_column(self.analysis.cells[column], from_text=self.analysis.found.table.separator is not None)

    def _draw_values(self, step: Step) -> None:
        for column in step.columns:
            style = self.style(step, column)
            for row, value in enumerate(self.analysis.whole(column).tolist(), FIRST_ROW):
                self.sheet.put(row, self.index[column], value, style)

    def _draw_row_formulas(self, step: Step) -> None:
        for output, column in enumerate(step.columns):
            # Written once with a mark for the row's number, which no formula has for any other reason.
            typed = f"A\0:{xl_col_to_name(len(self.analysis.own) - 1)}\0"
            place = Place(self._address("{0}\0"), typed, output if len(step.columns) > 1 else None)
            formula, style = "=" + formula_of(step.term, place), self.style(step, column)
            for row in range(FIRST_ROW, FIRST_ROW + self.height):
                self.sheet.formula(row, self.index[column], formula.replace("\0", str(row + 1)), style)

    def _draw_range_formula(self, step: Step) -> None:
        place = Place(self._address(f"{{0}}{FIRST_ROW + 1}:{{0}}{FIRST_ROW + self.height}"), None)
        left, formula = self.index[step.columns[0]], "=" + formula_of(step.term, place)
        self.sheet.array(FIRST_ROW, left, self.height, len(step.columns), formula, self.style(step, step.columns[0]))
        for column in step.columns:
            if column.shows != step.columns[0].shows:
                index, style = self.index[column], self.sheet.book.style(self.style(step, column))
                for row in range(FIRST_ROW, FIRST_ROW + self.height):
                    self.sheet.table[row][index] = self.sheet.table[row][index]._replace(format=style)

    def _address(self, pattern: str) -> Callable[[Column], str]:
        return lambda column: pattern.format(xl_col_to_name(self.index[column]))


def enter(sheet: Sheet, row: int, column: int, term: Term, edition: Edition, *style: styles.Style) -> None:
    """Write one cell that follows the settings or other cells: its formula, or in an edition of values, its value."""
    is_formula = edition.is_live and isinstance(term, Expression)
    value = None if is_formula and not edition.is_large else values_of(term, Rows.all({}, 1))
    if is_formula:
        sheet.formula(row, column, "=" + formula_of(term, Place(str, typed_cells="")), *style, stored=value)
    else:
        sheet.put(row, column, value, *style)
