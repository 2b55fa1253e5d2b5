"""The ROC curve, through the share of each group that is positive at each cut-off."""

import numpy as np
from xlsxwriter.chart import Chart

from posttest.analyses.counts import N_WITH, N_WITHOUT, TN, TP
from posttest.analyses.expressions import Column, If, Setting, Term, equal, is_given, minus, over
from posttest.reading import HEADING_ROW
from posttest.workbooks import charts, styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.sheet import FIRST_ROW, RowSheet, enter

MOST_POINTS = 2500  # more than can be told apart on a page
SIZE = (600, 580)
POINTS = 11  # the first of the two columns of points, right of the chart


def draw_roc(book: Book, title: str, table: RowSheet, direction: Setting, caption: Term) -> None:
    sheet = book.sheet("ROC curve", title)
    sheet.hide_gridlines(2)
    enter(sheet, 1, 0, caption, table.edition, styles.TEXT)
    count = _draw_points(sheet, table, direction)
    alt_text = "ROC curve: sensitivity against 1 - specificity, with a point for each cut-off, and the line of chance."
    charts.place(sheet, HEADING_ROW, 0, _chart(sheet, count), SIZE, alt_text)
    sheet.print_area(0, 0, HEADING_ROW + SIZE[1] // 20, POINTS - 2)


def _draw_points(sheet: Sheet, table: RowSheet, direction: Setting) -> int:
    """Cut-offs rise, so the curve runs from one corner to the other, where the rows with no cut-off also lie."""
    analysis = table.analysis

    def cell(column: Column, row: int) -> Setting:
        value = analysis.inputs[column][row] if row < len(analysis) else ""
        return Setting(table.sheet.reference(FIRST_ROW + row, table.index[column]), value)

    # With no counts, nothing is drawn: the two corners alone would look like a useless test.
    has_counts = is_given(cell(analysis.roles[TP], 0))
    first_corner, last_corner = (If(has_counts, If(equal(direction, ">="), high, 1 - high), 0) for high in (1, 0))
    points: list[tuple[Term, Term]] = [(first_corner, first_corner)]
    for row in np.linspace(0, table.height - 1, min(table.height, MOST_POINTS)).round().astype(int).tolist():
        tp, n_with, tn, n_without = (cell(analysis.roles[role], row) for role in (TP, N_WITH, TN, N_WITHOUT))
        x, y = minus(1, over(tn, n_without)), over(tp, n_with)
        points.append((If(is_given(tp), x, last_corner), If(is_given(tp), y, last_corner)))
    points.append((last_corner, last_corner))

    sheet.set_column(POINTS, POINTS + 1, 14)
    for column, heading in enumerate(("1 - specificity", "Sensitivity"), POINTS):
        sheet.put(HEADING_ROW, column, heading, styles.HEADER, looks.WORKING_HEADER, styles.RIGHT)
    for row, point in enumerate(points, FIRST_ROW):
        for column, term in enumerate(point, POINTS):
            enter(sheet, row, column, term, table.edition, styles.HINT, styles.PERCENT)
    return len(points)


def _chart(sheet: Sheet, count: int) -> Chart:
    x, y = ("=" + sheet.reference(FIRST_ROW, column, count) for column in (POINTS, POINTS + 1))
    chart = charts.new_chart(sheet.book, "scatter", subtype="straight_with_markers")
    chance = charts.line(styles.MUTED, 1, "dash")
    chart.add_series({"name": "Chance", "categories": x, "values": x, "line": chance, "marker": {"type": "none"}})
    marker = charts.marker(size=5) if count < MOST_POINTS / 4 else {"type": "none"}
    chart.add_series({"name": "Cut-offs", "categories": x, "values": y, "line": charts.line(), "marker": marker})
    scale = {"min": 0, "max": 1, "major_unit": 0.2, "num_format": "0%"}
    chart.set_x_axis(
        charts.axis("False positives among those without the condition (1 - specificity)", grid=True, **scale)
    )
    chart.set_y_axis(charts.axis("Sensitivity", grid=True, **scale))
    return chart
