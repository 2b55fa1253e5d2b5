"""The sheet of ROC curves: one that follows the sheet of scores, or several that are fixed."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from posttest import palette
from posttest.analyses.expressions import Term
from posttest.analyses.validation.study import RocCurve
from posttest.analyses.validation.study_exhibits import area_text
from posttest.core.distributions import Floats
from posttest.reading import HEADING_ROW, as_text
from posttest.workbooks import charts, styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.rows import looks
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import FIRST_ROW, enter
from posttest.workbooks.validation import roc_chart
from posttest.workbooks.validation.counts import ARGUMENTS, CountColumns

SHEET = "ROC curve"
MOST_POINTS, MOST_MARKS = 1000, 12  # more cannot be told apart on a page
DASHES = "solid", "dash", "round_dot", "dash_dot", "long_dash"
# Columns, right of the chart: the curve's points with their Youden index, the cut-offs that are marked, and counts.
POINTS, MARKS, WORKINGS = (roc_chart.COLUMNS_COVERED + offset for offset in (1, 5, 9))
# Unlike those of the sheet Cut-offs, so that the command does not take these workings for a table of its own.
WORKING_HEADINGS = "Every cut-off", "Detected", "Of those with it", "Cleared", "Of those without"
OPTIMISTIC = "chosen on these people, so optimistic."
AXES = "1 - specificity", "Sensitivity"
OFF_THE_CHART = -9
LONGEST_NAME = 60

# A curve, and the cut-offs to mark on it.
MarkedCurve = tuple[RocCurve, Floats]


def workings(sheet: Sheet, height: int) -> CountColumns:
    for column, heading in enumerate(WORKING_HEADINGS, WORKINGS):
        _head(sheet, column, heading)
    return CountColumns(sheet, WORKINGS, height)


def draw_live(sheet: Sheet, name: str, every: CountColumns, chosen: CountColumns | None, meaning: Term) -> None:
    _head(sheet, POINTS + 2, "Youden index")
    # Rounded, so that of equal indices the first is found.
    for row in range(FIRST_ROW + 1, FIRST_ROW + 1 + every.height):
        x, y = (sheet.reference(row, column) for column in (POINTS, POINTS + 1))
        sheet.formula(row, POINTS + 2, f"=ROUND({y}-{x},12)", styles.HINT, styles.PERCENT)
    xs, ys, indices = (sheet.reference(FIRST_ROW + 1, POINTS + offset, every.height) for offset in range(3))
    *point, best = (f"INDEX({cells},MATCH(MAX({indices}),{indices},0))" for cells in (xs, ys, every.cutoffs))
    if chosen:
        marks = [_mark(chosen, row) for row in range(min(chosen.height, MOST_MARKS))]
    else:
        marks = [[*(f'=IF(Scores_problem="",{each},{OFF_THE_CHART})' for each in point), f'=Direction&" "&{best}']]
    enter(sheet, 1, 0, meaning, Edition(), styles.TEXT)
    optimistic = f'"Highest Youden index at "&Direction&" "&{best}&": {OPTIMISTIC}"'
    sheet.formula(3, 0, f'=IF(Scores_problem="",{optimistic},"")', styles.TEXT)
    _draw_curve(sheet, name, every, marks)


def draw_large(sheet: Sheet, curve: RocCurve, marked: Floats, meaning: Term) -> None:
    """The curve and its area follow the scores, at a fixed list of cut-offs. The marked ones end that list."""
    along, marked = curve.cutoffs_along(MOST_POINTS), marked[:MOST_MARKS]
    cutoffs = np.concatenate([along, marked])
    _store_results(sheet, curve, along, marked)
    counts = workings(sheet, len(cutoffs))
    for row, cutoff in enumerate(cutoffs.tolist(), FIRST_ROW):
        sheet.put(row, WORKINGS, cutoff, styles.HINT)
    counts.draw_counts(styles.HINT)
    enter(sheet, 1, 0, meaning, Edition(is_large=True), styles.TEXT)
    best = curve.test.scale.rule(curve.best_cutoffs[0])
    sheet.put(3, 0, f"When this file was made, the highest Youden index was at {best}: {OPTIMISTIC}", styles.TEXT)
    marks = [_mark(counts, row) for row in range(len(along), len(cutoffs))]
    _draw_curve(sheet, curve.test.name, counts._replace(height=len(along)), marks)


def _store_results(sheet: Sheet, curve: RocCurve, along: Floats, marked: Floats) -> None:
    """A large workbook is not recalculated while it is built, so its formulas' results are worked out here."""
    is_high = curve.test.scale.high_is_positive
    cutoffs = np.concatenate([along, marked])
    tp, fn, fp, tn = curve.counts(cutoffs)
    grid = np.full((FIRST_ROW + len(cutoffs) + 2, WORKINGS + len(WORKING_HEADINGS)), "", object)
    body = grid[FIRST_ROW:]
    body[: len(cutoffs), WORKINGS + 1 :] = np.transpose([tp, tp + fn, tn, fp + tn])
    body[: len(along) + 2, POINTS : POINTS + 2] = np.vstack(
        [[is_high] * 2, curve.points_at(along).T, [not is_high] * 2]
    )
    body[: len(marked), MARKS : MARKS + 2] = curve.points_at(marked).T
    body[: len(marked), MARKS + 2] = [f"{'>=' if is_high else '<='} {as_text(cutoff)}" for cutoff in marked.tolist()]
    grid[2, 0] = f"{curve.test.name[:LONGEST_NAME]}, n = {sum(curve.sizes)}: AUC {area_text(curve)}."
    sheet.results = grid.tolist()


def _mark(counts: CountColumns, row: int) -> list[str]:
    return [*counts.point(row, OFF_THE_CHART), f'=Direction&" "&{counts.cell(row, 0)}']


def _draw_curve(sheet: Sheet, name: str, every: CountColumns, marks: Sequence[Sequence[str]]) -> None:
    """Cut-offs rise, so the curve runs from one corner to the other, where the rows with no cut-off also lie."""
    # With no counts, nothing is drawn: the two corners alone would look like a useless test.
    first, last = (f'IF({every.cell(0, 1)}="",0,IF(Direction=">=",{high},{1 - high}))' for high in (1, 0))
    end = sheet.reference(FIRST_ROW + every.height + 1, POINTS)
    points = [[f"={first}"] * 2, *(every.point(row, end) for row in range(every.height)), [f"={last}"] * 2]
    for left, headings, rows in ((POINTS, AXES, points), (MARKS, (*AXES, "Label"), marks)):
        for column, heading in enumerate(headings, left):
            _head(sheet, column, heading)
        for row, formulas in enumerate(rows, FIRST_ROW):
            for column, formula in enumerate(formulas, left):
                sheet.formula(row, column, formula, styles.HINT, styles.RIGHT, styles.PERCENT)
    named = name[:LONGEST_NAME].replace('"', '""')
    area = f'"{named}, n = "&COUNT(Scores)&": AUC "&ROC_AUC({ARGUMENTS},Level,"short")&"."'
    sheet.formula(2, 0, f'=IF(Scores_problem="",{area},"")', styles.TEXT, styles.BOLD)
    chart = roc_chart.new(sheet.book)
    roc_chart.add_curve(chart, sheet, name, POINTS, len(points), charts.line())
    roc_chart.add_marks(chart, sheet, MARKS, len(marks), palette.ACCENT, "above")
    roc_chart.place(sheet, chart, FIRST_ROW)


def _head(sheet: Sheet, column: int, heading: str) -> None:
    sheet.set_column(column, column, 14)
    sheet.put(HEADING_ROW, column, heading, styles.HEADER, looks.WORKING_HEADER, styles.RIGHT)


def draw_fixed(sheet: Sheet, curves: Sequence[MarkedCurve]) -> None:
    is_starred = not all(len(curve.test.cutoffs) for curve, _ in curves)
    star = f" * The highest Youden index: {OPTIMISTIC}" * is_starred
    sheet.put(1, 0, f"Fixed values.{star}", styles.HINT)
    chart = roc_chart.new(sheet.book)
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
            _head(sheet, column, heading)
        for start, rows in ((left, points), (left + 2, marks)):
            for row, values in enumerate(rows, FIRST_ROW):
                for column, value in enumerate(values, start):
                    sheet.put(row, column, value, styles.HINT, styles.RIGHT, styles.PERCENT)
        roc_chart.add_curve(chart, sheet, name, left, len(points), charts.line(colour, dash=dash))
        roc_chart.add_marks(chart, sheet, left + 2, len(marks), colour, ("below", "above")[number % 2])
    roc_chart.place(sheet, chart, 3 + len(curves))
