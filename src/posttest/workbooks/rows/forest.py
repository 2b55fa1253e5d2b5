"""A forest plot: labels and figures in cells, and beside them charts whose rows line up with the sheet's.

A chart's axis cannot follow a cell. So every chart runs from 0 to 1, the marks are scaled to that in working columns,
and the axis is labelled in cells, which also lets it repeat on each printed page.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.analyses.expressions import SheetColumn, Term
from posttest.reading import HEADING_ROW, ColumnKind, as_text
from posttest.workbooks import charts, styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.looks import RESULT_LOOKS, TIMES, WORKING_HEADER, alignment
from posttest.workbooks.rows.sheet import RowSheet, enter

MOST_SHOWN = 60
ROWS_BELOW_THE_TABLE = 200  # that the chart still finds, when the user adds them
HEADER, AXIS, TOP = 4, 5, 6  # rows
STEPS = 5  # of an axis, each of whose labels has a column
TICK_PIXELS, LINE_PIXELS, CHARACTER_PIXELS = 52, 19, 7
PAGE_PIXELS = 1150  # the widest that prints at 9 points on A4 or Letter, sideways
MOST_LINES = 5
LETTER_WIDTH = 0.9  # on average, in the digits by which a column is measured
OFF_THE_CHART = -9
TARGET_COLOUR = "#E08A1E"  # light beside the estimate, in greyscale too


@dataclass(frozen=True)
class ShownColumn:
    """A column of the table, as the plot shows it."""

    column: SheetColumn
    heading: str
    style: styles.Style
    width: int
    special: Mapping[str, styles.Style] = field(default_factory=dict)  # by a value, as a formula writes it

    @classmethod
    def of(cls, column: "SheetColumn | ShownColumn") -> "ShownColumn":
        return column if isinstance(column, ShownColumn) else cls(column, column.heading, *RESULT_LOOKS[column.shows])


@dataclass(frozen=True)
class Panel:
    heading: str
    interval: Sequence[SheetColumn]  # estimate, lower, upper
    figures: Sequence[SheetColumn | ShownColumn]  # shown in cells to its left
    target: SheetColumn | None = None
    is_fitted: bool = False  # to what is shown; otherwise it runs from 0% to 100%


class Forest:
    def __init__(
        self, book: Book, name: str, title: str, source: RowSheet, *, spare: int = ROWS_BELOW_THE_TABLE
    ) -> None:
        self.sheet: Sheet = book.sheet(name, title, landscape=True)
        self.source, self.analysis = source, source.analysis
        # Values cannot be paged through, so they are all shown.
        self.count = min(source.height, MOST_SHOWN) if source.edition.is_live else source.height
        self.searched = source.height + (spare if source.edition.is_live else 0)
        self.rows = range(TOP, TOP + self.count)
        self._number = self._free = 0  # the columns of the rows' numbers, and of the next working
        self._copies: dict[SheetColumn, str] = {}

    def draw(
        self,
        caption: Term,
        panels: Sequence[Panel],
        labels: Sequence[SheetColumn] = (),
        highest_first: SheetColumn | None = None,
    ) -> None:
        """Rows of totals are left out. With no `labels` the table's first is used."""
        sheet, labels = self.sheet, labels or self._first_label()
        sheet.hide_gridlines(2)
        enter(sheet, 1, 0, caption, self.source.edition, styles.TEXT)
        figures = [list(map(ShownColumn.of, panel.figures)) for panel in panels]
        left = max(1, len(labels))
        width = left + sum(len(each) + STEPS + 1 for each in figures)
        self._free = width + 1
        self._draw_order(labels, highest_first, self._draw_paging(left))
        taken = sum((STEPS + 1) * TICK_PIXELS + sum(_pixels(one.width) for one in each) for each in figures)
        row_pixels = 3 + LINE_PIXELS * self._draw_labels(labels, PAGE_PIXELS - taken)
        column = left
        for panel, each in zip(panels, figures, strict=True):
            for figure in each:
                self._draw_figure(column, figure)
                column += 1
            self._draw_panel(column, panel, row_pixels)
            column += STEPS + 1
        # Calc would refit any row of the default height, and the charts would slip.
        for row in range(1, TOP + self.count):
            sheet.set_row_pixels(row, row_pixels if row >= TOP else (2 if row == HEADER else 1) * LINE_PIXELS + 3)
        sheet.set_row_pixels(HEADER - 1, 6)
        sheet.freeze_panes(TOP, 0)
        sheet.repeat_rows(HEADER, AXIS)
        sheet.print_area(0, 0, TOP + self.count - 1, width - 1)

    def _first_label(self) -> list[SheetColumn]:
        named = (column for role, column in self.analysis.roles.items() if role.kind is ColumnKind.LABEL)
        return [*named, *(column for column in self.analysis.own if column not in self.analysis.inputs)][:1]

    def _draw_paging(self, at: int) -> str:
        """Returns how a formula refers to the number of the first row shown."""
        if self.count == self.searched:
            return "1"
        name = "First_plotted" if "first_plotted" not in self.sheet.book.names else f"First_plotted_{self.sheet.index}"
        self.sheet.put(2, 0, f"Shows up to {self.count} rows, from number", styles.HINT)
        self.sheet.put(2, at, 1, styles.INPUT, styles.CENTRE, name=name)
        prompt = "Type a higher number to see later rows."
        rule = {"validate": "integer", "criteria": ">=", "value": 1, "input_message": prompt, "error_message": prompt}
        self.sheet.data_validation(2, at, 2, at, rule)
        return name

    def _draw_order(self, labels: Sequence[SheetColumn], highest_first: SheetColumn | None, first: str) -> None:
        """Give each row of the table a key, and each row of the plot the number of the row with the next lowest."""
        anchor = self.analysis.problem if highest_first else next(iter(self.analysis.inputs))
        marks = self._marks_of_totals(labels)

        def key(row: int) -> str:
            def cell(column: SheetColumn) -> str:
                return f"INDEX({self._cells(column)},{row - TOP + 2})"

            number = row - TOP + 1
            if highest_first:  # the row's number breaks ties; a row with a problem comes last
                ranked = f"{number}-10000*ROUND(1000000*{cell(highest_first)},0)"
                formula = f'IF(ISNUMBER({cell(highest_first)}),{ranked},IF({cell(anchor)}="","",{number}))'
            else:
                formula = f'IF({"&".join(map(cell, (anchor, *labels)))}="","",{number})'
            for column, mark in marks:
                formula = f'IF({cell(column)}={mark},"",{formula})'
            return formula

        keys = self.sheet.reference(TOP, self._working("Order", key, self.searched), self.searched)
        self._number = self._working(
            "Row of the table",
            lambda row: f'IF({first}+{row - TOP}>COUNT({keys}),"",MATCH(SMALL({keys},{first}+{row - TOP}),{keys},0))',
        )

    def _marks_of_totals(self, labels: Sequence[SheetColumn]) -> list[tuple[SheetColumn, str]]:
        """Rows may be sorted, so a row of totals is known by a label that no other row has."""
        totals, marks = self.analysis.found.table.totals, []
        for column in labels if totals else ():
            cells = self.analysis.cells[column]
            only = {cells[row] for row in totals} - {cell for row, cell in enumerate(cells) if row not in totals}
            texts = sorted(cell for cell in only if isinstance(cell, str) and len(cell) < 200)
            marks += [(column, '"' + text.replace('"', '""') + '"') for text in texts]
        return marks

    def _cells(self, column: SheetColumn) -> str:
        """The table's column from its heading down, so that a reference survives sorting and deleting."""
        source = self.source
        if column in source.index:
            return source.sheet.reference(HEADING_ROW, source.index[column], self.searched + 1 + ROWS_BELOW_THE_TABLE)
        if column not in self._copies:  # a workbook of values has no workings of its own
            at = self._working(column.heading, str, 0)
            for row, value in enumerate(self.analysis.whole(column).tolist(), TOP):
                self.sheet.put(row, at, value, styles.HINT)
            self._copies[column] = self.sheet.reference(TOP - 1, at, self.searched + 1)
        return self._copies[column]

    def _shown(self, column: SheetColumn, row: int, otherwise: str = '""') -> str:
        number = xl_rowcol_to_cell(row, self._number, col_abs=True)
        cell = f"INDEX({self._cells(column)},{number}+1)"
        return f'IF({number}="","",IF({cell}="",{otherwise},{cell}))'

    def _draw_labels(self, labels: Sequence[SheetColumn], room: int) -> int:
        """Share `room` pixels between them, and return how many lines a row needs."""
        longest = (max([len(as_text(cell)) for cell in self.analysis.cells[label]] or [34]) for label in labels)
        lengths = [round(LETTER_WIDTH * letters) + 2 for letters in longest]
        widths = [max(length, 11) for length in lengths] or [11]
        while sum(map(_pixels, widths)) > room and max(widths) > 11:
            widths[widths.index(max(widths))] -= 1
        widths[0] += max(0, 32 - sum(widths))  # room for the words about paging
        for at, width in enumerate(widths):
            self.sheet.set_column(at, at, width)
            self._head(at, labels[at].heading if labels else "Row", styles.LEFT)
            cells = self.analysis.cells[labels[at]] if labels else ()
            # A date keeps its format; the text format would show the formula in place of its result.
            shown = TIMES.get(type(cells[0]), {}) if len(cells) else {}
            for row in self.rows:
                number = xl_rowcol_to_cell(row, self._number)
                unnamed = '""' if at else f'"Row "&{number}'
                formula = self._shown(labels[at], row, unnamed) if labels else f'IF({number}="","",{unnamed})'
                self.sheet.formula(row, at, f"={formula}", styles.TEXT, styles.LEFT, styles.WRAP, shown)
        # Words do not break evenly, so a wrapped label needs a little more than its length.
        needs = [length / width for length, width in zip(lengths, widths, strict=False)]
        return min(MOST_LINES, max([1, *(math.ceil(1.15 * need) for need in needs if need > 1)]))

    def _head(self, at: int, heading: str | None, style: styles.Style) -> None:
        self.sheet.put(HEADER, at, heading, styles.HEADER, style)
        self.sheet.put(AXIS, at, None, styles.HEADER)
        has_row = f'={xl_rowcol_to_cell(TOP, self._number, col_abs=True)}<>""'
        self._when(at, {"type": "formula", "criteria": has_row}, styles.RULED)

    def _when(self, at: int, rule: dict[str, str], style: styles.Style) -> None:
        look = {"format": self.sheet.book.add_format(style)}
        self.sheet.conditional_format(TOP, at, TOP + self.count - 1, at, rule | look)

    def _draw_figure(self, at: int, figure: ShownColumn) -> None:
        self.sheet.set_column(at, at, figure.width)
        for value, style in figure.special.items():  # Calc applies only the first rule that holds
            self._when(at, {"type": "cell", "criteria": "==", "value": value}, style | styles.RULED)
        self._head(at, figure.heading, alignment(figure.style))
        for row in self.rows:
            self.sheet.formula(row, at, "=" + self._shown(figure.column, row), styles.TEXT, figure.style)

    def _draw_panel(self, at: int, panel: Panel, row_pixels: int) -> None:
        sheet = self.sheet
        plotted = [*panel.interval, *filter(None, [panel.target])]
        for column in plotted:
            self._cells(column)  # any copies come first, so that the next workings are side by side
        shown = [self._working(column.heading, partial(self._shown, column)) for column in plotted]
        start, step = self._scale(shown) if panel.is_fitted else ("0", str(1 / STEPS))
        sheet.set_column_pixels(at, at + STEPS, TICK_PIXELS)
        for tick in range(STEPS + 1):
            self._head(at + tick, None if tick else panel.heading, {"text_wrap": False, "align": "center_across"})
            label = f'=ROUND(100*({start}+{tick}*{step}),8)&"%"'
            sheet.formula(AXIS, at + tick, label, styles.HEADER, styles.CENTRE, styles.SHRINK, {"text_wrap": False})

        def scaled(heading: str, high: int, low: int | None = None) -> str:
            def formula(row: int) -> str:
                cell, origin = xl_rowcol_to_cell(row, high), start if low is None else xl_rowcol_to_cell(row, low)
                return f"IF(ISNUMBER({cell}),({cell}-{origin})/({STEPS}*{step}),0)"

            return self._range(self._working(heading, formula))

        def points(name: str, column: int) -> charts.Options:
            """Charts take text for 0, so rows with no number lie outside."""
            heights = self._working(
                "Height",
                lambda row: f"IF(ISNUMBER({xl_rowcol_to_cell(row, column)}),{row - TOP + 0.5},{OFF_THE_CHART})",
            )
            return {"name": name, "categories": scaled("Across", column), "values": self._range(heights)}

        chart = charts.new_chart(sheet.book, "scatter")
        estimate, lower, upper, *target = shown
        if target:
            chart.add_series(points("Target", *target) | {"marker": charts.marker("diamond", 9, TARGET_COLOUR)})
        whiskers = {
            "type": "custom",
            "minus_values": scaled("Below", estimate, lower),
            "plus_values": scaled("Above", upper, estimate),
            "line": charts.line(width=1.25),
            "end_style": 0,
        }
        chart.add_series(points("Estimate", estimate) | {"marker": charts.marker("square"), "x_error_bars": whiskers})
        unlabelled: charts.Options = {"label_position": "none", "major_tick_mark": "none", "line": charts.NONE}
        chart.set_x_axis(charts.axis(grid=True, min=0, max=1, major_unit=1 / STEPS, **unlabelled))
        chart.set_y_axis(charts.axis(min=0, max=self.count, reverse=True, visible=False))
        margin = 0.5 / (STEPS + 1)
        layout = {"x": margin, "y": 1e-4, "width": 1 - 2 * margin, "height": 1 - 2e-4}
        chart.set_plotarea({"layout": layout, "fill": charts.NONE})
        chart.set_chartarea({"border": charts.NONE, "fill": charts.NONE})
        chart.set_size({"width": (STEPS + 1) * TICK_PIXELS - 1, "height": self.count * row_pixels - 1})
        alt_text = f"{panel.heading}: each row's estimate and interval, level with its label and figures."
        sheet.insert_chart(TOP, at, chart, {"description": alt_text, "object_position": 1})

    def _scale(self, columns: Sequence[int]) -> tuple[str, str]:
        """The cells that hold a round start and step, for an axis that covers all that those columns show."""
        shown = self.sheet.reference(TOP, columns[0], self.count, len(columns))
        at = self._free
        least, most, power, rough, tried, step, start = (xl_rowcol_to_cell(TOP + n, at, True, True) for n in range(7))

        def round_step(steps: int) -> str:
            formula = "20"
            for multiple in (10, 5, 2.5, 2, 1):
                formula = f"IF(({most}-{least})/{steps}/{power}<={multiple},{multiple},{formula})"
            return f"MIN({1 / STEPS},{power}*{formula})"

        def round_start(size: str) -> str:
            return f"MAX(0,MIN(ROUND({least}/{size}-0.499999,0)*{size},1-{STEPS}*{size}))"

        formulas = [
            f"MIN({shown})",
            f"IF(MAX({shown})>{least},MAX({shown}),1)",
            f"10^ROUND(LOG10(({most}-{least})/{STEPS})-0.499999,0)",
            round_step(STEPS),
            round_start(rough),
            # Rounding the start down can leave the highest mark past the end.
            f"IF({tried}+{STEPS}*{rough}+1E-12>={most},{rough},{round_step(STEPS - 1)})",
            round_start(step),
        ]
        self._working("Scale", lambda row: formulas[row - TOP], len(formulas))
        return start, step

    def _working(self, heading: str, formula: Callable[[int], str], height: int | None = None) -> int:
        """Fill the next free column, to the right of what is printed, and return its index."""
        column, self._free = self._free, self._free + 1
        self.sheet.set_column(column, column, 11)
        self.sheet.put(HEADER, column, heading, styles.HEADER, WORKING_HEADER, styles.RIGHT)
        for row in self.rows if height is None else range(TOP, TOP + height):
            self.sheet.formula(row, column, "=" + formula(row), styles.HINT)
        return column

    def _range(self, column: int) -> str:
        return "=" + self.sheet.reference(TOP, column, self.count)


def _pixels(characters: int) -> int:
    return CHARACTER_PIXELS * characters + 5
