"""A forest plot: labels and figures in cells, and beside them charts whose rows line up with the sheet's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.analyses.expressions import Column, Term
from posttest.reading import HEADING_ROW, Kind, as_text
from posttest.workbooks import charts, styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.looks import RESULT_LOOKS, TIMES, WORKING_HEADER, alignment
from posttest.workbooks.rows.sheet import RowSheet, enter

MOST_SHOWN = 60
ROWS_BELOW_THE_TABLE = 1000  # that the chart still finds, when the user adds them
HEADER, AXIS, TOP = 4, 5, 6  # rows; the chart covers the axis row, the plotted rows and one more
AXIS_PIXELS, ROW_PIXELS, PLOT_PIXELS, MARGIN_PIXELS = 32, 22, 320, 20
OFF_THE_CHART = -9
TARGET_COLOUR = "#E08A1E"  # light beside the estimate, in greyscale too


@dataclass(frozen=True)
class Panel:
    heading: str
    interval: Sequence[Column]  # estimate, lower, upper
    figures: Sequence[Column]  # shown in cells to its left
    target: Column | None = None


class Forest:
    def __init__(self, book: Book, name: str, title: str, source: RowSheet) -> None:
        self.sheet: Sheet = book.sheet(name, title)
        self.source = source
        # Values cannot be paged through, so they are all shown.
        self.count = min(source.height, MOST_SHOWN) if source.edition.is_live else source.height
        self.rows = range(TOP, TOP + self.count)
        self._number = self._free = 0  # the columns of the rows' numbers, and of the next working

    def draw(self, caption: Term, panels: Sequence[Panel]) -> None:
        sheet, edition = self.sheet, self.source.edition
        sheet.hide_gridlines(2)
        enter(sheet, 1, 0, caption, edition, styles.TEXT)
        width = 1 + sum(len(panel.figures) + 1 for panel in panels)
        self._free = width + 1
        self._number = self._working("Row of the table", lambda row: f"First_plotted+{row - TOP}")
        self._draw_paging()
        self._draw_labels()
        column = 1
        for panel in panels:
            for figure in panel.figures:
                self._draw_figures(column, figure)
                column += 1
            self._draw_panel(column, panel)
            column += 1
        sheet.set_row_pixels(AXIS, AXIS_PIXELS)
        # Calc would refit any row of the default height, and the charts would slip.
        for row in (*range(1, HEADER), *range(TOP, TOP + self.count + 1)):
            sheet.set_row_pixels(row, ROW_PIXELS)
        sheet.set_row(HEADER, 2.2 * styles.LINE_HEIGHT)
        sheet.print_area(0, 0, TOP + self.count, width - 1)
        sheet.fit_to_pages(1, math.ceil(self.count / MOST_SHOWN))

    def _draw_paging(self) -> None:
        if not self.source.edition.is_live:
            self.sheet.book.define_name("First_plotted", "=1")
            return
        self.sheet.put(2, 0, f"Shows {self.count} rows, from number", styles.HINT)
        self.sheet.put(2, 1, 1, styles.INPUT, styles.CENTRE, name="First_plotted")
        prompt = f"1 starts at the first row of {self.source.sheet.name}. Type a higher number to see later rows."
        rule = {"validate": "integer", "criteria": ">=", "value": 1, "input_message": prompt, "error_message": prompt}
        self.sheet.data_validation(2, 1, 2, 1, rule)

    def _cell(self, column: Column, row: int) -> str:
        """The table's cell for that row of the plot. Counted from the heading, it survives sorting and deleting."""
        source = self.source
        cells = source.sheet.reference(HEADING_ROW, source.index[column], source.height + ROWS_BELOW_THE_TABLE)
        return f"INDEX({cells},{xl_rowcol_to_cell(row, self._number, col_abs=True)}+1)"

    def _shown(self, column: Column, row: int) -> str:
        return f'IF({self._cell(column, row)}="","",{self._cell(column, row)})'

    def _draw_labels(self) -> None:
        analysis = self.source.analysis
        label = next((column for role, column in analysis.roles.items() if role.kind is Kind.LABEL), None)
        label = label or next((column for column in analysis.own if column not in analysis.inputs), None)
        texts = [as_text(cell) for cell in analysis.cells[label]] if label else []
        self.sheet.set_column(0, 0, min(max([26, *(len(text) + 2 for text in texts)]), 50))
        self.sheet.put(HEADER, 0, label.heading if label else "Row", styles.HEADER)
        counted = next(iter(analysis.inputs))
        # A date keeps its format; the text format would show the formula in place of its result.
        shown = TIMES.get(type(analysis.cells[label][0]), {}) if label and texts else {}
        for row in self.rows:
            formula = f'IF({self._cell(counted, row)}="","","Row "&{xl_rowcol_to_cell(row, self._number)})'
            if label:
                formula = f'IF({self._cell(label, row)}="",{formula},{self._cell(label, row)})'
            self.sheet.formula(row, 0, f"={formula}", styles.TEXT, styles.RULED, styles.LEFT, {"shrink": True}, shown)

    def _draw_figures(self, at: int, column: Column) -> None:
        style, width = RESULT_LOOKS[column.shows]
        self.sheet.set_column(at, at, width)
        self.sheet.put(HEADER, at, column.heading, styles.HEADER, alignment(style))
        for row in self.rows:
            self.sheet.formula(row, at, "=" + self._shown(column, row), styles.TEXT, styles.RULED, style)

    def _draw_panel(self, at: int, panel: Panel) -> None:
        sheet = self.sheet
        sheet.set_column_pixels(at, at, PLOT_PIXELS)
        sheet.put(HEADER, at, panel.heading, styles.HEADER, styles.CENTRE)
        estimate, lower, upper = panel.interval
        chart = charts.new_chart(sheet.book, "scatter")
        if panel.target:
            chart.add_series(self._points(panel.target) | {"marker": charts.marker("diamond", 7, TARGET_COLOUR)})
        whiskers = {
            "type": "custom",
            "minus_values": self._gap("Below", estimate, lower),
            "plus_values": self._gap("Above", upper, estimate),
            "line": charts.line(width=1.25),
            "end_style": 0,
        }
        chart.add_series(self._points(estimate) | {"marker": charts.marker("square"), "x_error_bars": whiskers})
        chart.set_x_axis(charts.axis(grid=True, min=0, max=1, major_unit=0.2, num_format="0%"))
        chart.set_y_axis(charts.axis(min=0, max=self.count, reverse=True, visible=False))
        height = AXIS_PIXELS + (self.count + 1) * ROW_PIXELS
        margin = MARGIN_PIXELS / PLOT_PIXELS
        layout = {
            "x": margin,
            "y": AXIS_PIXELS / height,
            "width": 1 - 2 * margin,
            "height": self.count * ROW_PIXELS / height,
        }
        chart.set_plotarea({"layout": layout, "fill": charts.NONE})
        chart.set_chartarea({"border": charts.NONE, "fill": charts.NONE})
        for row in self.rows:
            sheet.put(row, at, None, styles.RULED)
        alt_text = f"{panel.heading}: each row's estimate and interval, level with its label and figures."
        charts.place(sheet, AXIS, at, chart, (PLOT_PIXELS, height), alt_text)

    def _points(self, column: Column) -> charts.Options:
        """A series with a point on each row that has a number. Charts take text for 0, so the others lie outside."""
        x = self._working(column.heading, lambda row: self._if_number(column, row, self._cell(column, row), 0))
        y = self._working("Height", lambda row: self._if_number(column, row, row - TOP + 0.5, OFF_THE_CHART))
        return {"name": column.heading, "categories": self._range(x), "values": self._range(y)}

    def _gap(self, heading: str, high: Column, low: Column) -> str:
        def gap(row: int) -> str:
            return self._if_number(high, row, f"{self._cell(high, row)}-{self._cell(low, row)}", 0)

        return self._range(self._working(heading, gap))

    def _if_number(self, column: Column, row: int, then: object, otherwise: object) -> str:
        return f"IF(ISNUMBER({self._cell(column, row)}),{then},{otherwise})"

    def _working(self, heading: str, formula: Callable[[int], str]) -> int:
        """Fill the next free column, to the right of what is printed, and return its index."""
        column, self._free = self._free, self._free + 1
        self.sheet.set_column(column, column, 11)
        self.sheet.put(HEADER, column, heading, styles.HEADER, WORKING_HEADER, styles.RIGHT)
        for row in self.rows:
            self.sheet.formula(row, column, "=" + formula(row), styles.HINT)
        return column

    def _range(self, column: int) -> str:
        return "=" + self.sheet.reference(TOP, column, self.count)
