"""The sheet of ROC curves: one that follows the sheet of scores, or several that are fixed."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from xlsxwriter.chart import Chart

from posttest import palette
from posttest.analyses.expressions import Term
from posttest.analyses.validation.study import RocCurve
from posttest.analyses.validation.study_exhibits import area_text
from posttest.core.distributions import Floats
from posttest.reading import HEADING_ROW
from posttest.workbooks import charts, styles
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import FIRST_ROW, enter

SHEET = "ROC curve"
ARGUMENTS = "Scores,Statuses,Condition,Direction"
MOST_POINTS, MOST_MARKS = 1000, 12  # more cannot be told apart on a page
SIZE = (600, 580)
DASHES = "solid", "dash", "round_dot", "dash_dot", "long_dash"
# Columns, right of the chart: the curve's points with their Youden index, then the cut-offs that are marked.
POINTS, MARKS, FIRST_FREE_COLUMN = 11, 15, 19
AXES = "1 - specificity", "Sensitivity"
OFF_THE_CHART = -9

# A curve, and the cut-offs to mark on it.
MarkedCurve = tuple[RocCurve, Floats]


class CountColumns(NamedTuple):
    """Five columns of a sheet: rising cut-offs, true positives, n with, true negatives and n without."""

    sheet: Sheet
    left: int
    height: int

    def cell(self, row: int, column: int) -> str:
        return self.sheet.reference(FIRST_ROW + row, self.left + column)

    def point(self, row: int, otherwise: object) -> list[str]:
        tp, n_with, tn, n_without = (self.cell(row, column) for column in range(1, 5))
        return [f'=IF({tp}="",{otherwise},{share})' for share in (f"1-{tn}/{n_without}", f"{tp}/{n_with}")]


def head(sheet: Sheet, column: int, heading: str) -> None:
    sheet.set_column(column, column, 14)
    sheet.put(HEADING_ROW, column, heading, styles.HEADER, looks.WORKING_HEADER, styles.RIGHT)


def draw_live(sheet: Sheet, name: str, every: CountColumns, chosen: CountColumns | None, meaning: Term) -> None:
    """Cut-offs rise, so the curve runs from one corner to the other, where the rows with no cut-off also lie."""
    # With no counts, nothing is drawn: the two corners alone would look like a useless test.
    first, last = (f'IF({every.cell(0, 1)}="",0,IF(Direction=">=",{high},{1 - high}))' for high in (1, 0))
    points = [[f"={first}"] * 2, *(every.point(row, last) for row in range(every.height)), [f"={last}"] * 2]
    for column, heading in (*enumerate((*AXES, "Youden index"), POINTS), *enumerate((*AXES, "Label"), MARKS)):
        head(sheet, column, heading)
    for row, point in enumerate(points, FIRST_ROW):
        for column, formula in enumerate(point, POINTS):
            sheet.formula(row, column, formula, styles.HINT, styles.PERCENT)
    # Rounded, so that of equal indices the first is found.
    for row in range(FIRST_ROW + 1, FIRST_ROW + 1 + every.height):
        x, y = (sheet.reference(row, column) for column in (POINTS, POINTS + 1))
        sheet.formula(row, POINTS + 2, f"=ROUND({y}-{x},12)", styles.HINT, styles.PERCENT)
    indices = sheet.reference(FIRST_ROW + 1, POINTS + 2, every.height)

    def at_best(cells: str) -> str:
        return f"INDEX({cells},MATCH(MAX({indices}),{indices},0))"

    best = at_best(every.sheet.reference(FIRST_ROW, every.left, every.height))
    if chosen:
        rows = range(min(chosen.height, MOST_MARKS))
        marks = [[*chosen.point(row, OFF_THE_CHART), f'=Direction&" "&{chosen.cell(row, 0)}'] for row in rows]
    else:
        point = [at_best(sheet.reference(FIRST_ROW + 1, column, every.height)) for column in (POINTS, POINTS + 1)]
        marks = [[*(f'=IF(Scores_problem="",{each},{OFF_THE_CHART})' for each in point), f'=Direction&" "&{best}']]
    for row, mark in enumerate(marks, FIRST_ROW):
        for column, formula in enumerate(mark, MARKS):
            sheet.formula(row, column, formula, styles.HINT, styles.RIGHT, styles.PERCENT)

    enter(sheet, 1, 0, meaning, Edition(), styles.TEXT)
    named = name.replace('"', '""')[:60]
    area = f'"{named}, n = "&COUNT(Scores)&": AUC "&ROC_AUC({ARGUMENTS},Level,"short")&"."'
    sheet.formula(2, 0, f'=IF(Scores_problem="",{area},"")', styles.TEXT, styles.BOLD)
    optimistic = f'"Highest Youden index at "&Direction&" "&{best}&": chosen on these people, so optimistic."'
    sheet.formula(3, 0, f'=IF(Scores_problem="",{optimistic},"")', styles.TEXT)
    chart = _chart(sheet.book)
    _add_curve(chart, sheet, name, POINTS, len(points), charts.line())
    _add_marks(chart, sheet, MARKS, len(marks), palette.ACCENT, "above")
    _place(sheet, chart, FIRST_ROW)


def draw_fixed(sheet: Sheet, curves: Sequence[MarkedCurve]) -> None:
    is_starred = not all(len(curve.test.cutoffs) for curve, _ in curves)
    star = " * The highest Youden index: chosen on these people, so optimistic." * is_starred
    sheet.put(1, 0, f"Fixed values.{star}", styles.HINT)
    chart = _chart(sheet.book)
    for number, ((curve, cutoffs), colour, dash) in enumerate(zip(curves, cycle(palette.SERIES), cycle(DASHES))):
        name, left = curve.test.name, POINTS + 6 * number
        area = f"{name}, n = {sum(curve.sizes):,}: AUC {area_text(curve)}."
        sheet.put(2 + number, 0, area, styles.TEXT, styles.BOLD, {"font_color": colour})
        points = curve.points(MOST_POINTS).T.tolist()
        marks = [
            [*line.point, line.rule + " *" * (not len(curve.test.cutoffs))]
            for line in curve.lines(cutoffs[:MOST_MARKS])
        ]
        for column, heading in enumerate((*AXES, *AXES, f"Cut-offs of {name}"), left):
            head(sheet, column, heading)
        for start, rows in ((left, points), (left + 2, marks)):
            for row, values in enumerate(rows, FIRST_ROW):
                for column, value in enumerate(values, start):
                    sheet.put(row, column, value, styles.HINT, styles.RIGHT, styles.PERCENT)
        _add_curve(chart, sheet, name, left, len(points), charts.line(colour, dash=dash))
        _add_marks(chart, sheet, left + 2, len(marks), colour, ("below", "above")[number % 2])
    _place(sheet, chart, 3 + len(curves))


def _chart(book: Book) -> Chart:
    chart = charts.new_chart(book, "scatter", subtype="straight_with_markers")
    scale = {"min": 0, "max": 1, "major_unit": 0.2, "num_format": "0%"}
    title = "False positives among those without the condition (1 - specificity)"
    chart.set_x_axis(charts.axis(title, grid=True, **scale))
    chart.set_y_axis(charts.axis("Sensitivity", grid=True, **scale))
    return chart


def _add_curve(chart: Chart, sheet: Sheet, name: str, left: int, count: int, line: charts.Options) -> None:
    x, y = ("=" + sheet.reference(FIRST_ROW, column, count) for column in (left, left + 1))
    plain = {"categories": x, "marker": {"type": "none"}}
    if not chart.series:
        chart.add_series(plain | {"name": "Chance", "values": x, "line": charts.line(palette.RULE, 1)})
    # XlsxWriter takes a name such as =A!B1 for a reference.
    chart.add_series(plain | {"name": f"ROC of {name}".replace("!", ""), "values": y, "line": line})


def _add_marks(chart: Chart, sheet: Sheet, left: int, count: int, colour: str, side: str) -> None:
    """A series for each, since a series' name is the only label that Calc lets follow a cell."""
    label = {"series_name": True, "position": side, "font": charts.FONT | {"color": colour}}
    label["fill"] = {"color": "#FFFFFF"}
    for row in range(FIRST_ROW, FIRST_ROW + count):
        x, y, name = ("=" + sheet.reference(row, column) for column in range(left, left + 3))
        look = {"line": charts.NONE, "marker": charts.marker(size=8, colour=colour), "data_labels": label}
        chart.add_series({"name": name, "categories": x, "values": y} | look)


def _place(sheet: Sheet, chart: Chart, row: int) -> None:
    sheet.hide_gridlines(2)
    alt_text = "ROC curve: sensitivity against 1 - specificity, with cut-offs marked, and the line of chance."
    charts.place(sheet, row, 0, chart, SIZE, alt_text)
    sheet.print_area(0, 0, row + SIZE[1] // 20, POINTS - 2)
