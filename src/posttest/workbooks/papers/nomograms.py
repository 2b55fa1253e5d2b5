"""Srinivasan, Westover and Bianchi (2012): Figure 1, ranges on Fagan's nomogram."""

from collections.abc import Sequence
from math import log10

from posttest.workbooks import charts, styles
from posttest.workbooks.papers.lesson import CHANCE, RATIO, ROW_PIXELS, Calculated, Cells, Input, Lesson, interval
from posttest.workbooks.papers.phrases import say
from posttest.workbooks.patient.canvas import Axis, Canvas
from posttest.workbooks.patient.workings import Part

# The base rate's range and the likelihood ratio's, and the column where the panel's nomogram starts.
PANELS = {
    "A: the base rate is in doubt": ((0.05, 0.15), (10, 10), 0),
    "B: the ratio is in doubt": ((0.1, 0.1), (5, 15), 2),
    "C: both are in doubt": ((0.05, 0.15), (5, 15), 7),
}
PERCENTS = (0.1, 1, 2, 5, 10, 20, 50, 80, 90, 95, 98, 99, 99.9)
RATIOS = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
SIZE = (350, 420)
OFF_THE_BOARD = -9  # Where what is not wanted goes, as #N/A would show in Workings.
SCALE_LINE = charts.line(styles.MUTED, 0.75)


def figure_1(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's Figure 1. On a nomogram, a straight line from the probability before the test, through the "
        "result's likelihood ratio, ends at the probability after it. With ranges, one line joins the low ends and "
        "another the high ends. That is a worst case, not a credible interval: both inputs are rarely extreme at once. "
        "The paper's text gives the values of C, and we take those of A and B from it.",
        "in A, move the base rate to 60% to 70%. It is as wide as before, but an expected result shrinks the doubt.",
        "=PTP_RANGE(5%,15%,5,15)",
    )
    lesson.header(
        "Panel", "Before, from", "Before, to", "Ratio, from", "Ratio, to", "After, from", "After, to", "Width"
    )
    call = "PTP_RANGE(B#,C#,D#,E#,{})"
    results = *interval(call, styles.PROBABILITY, "lower upper"), Calculated("G#-F#", styles.PERCENT)
    rows = (
        (title, *(Input(end, CHANCE) for end in before), *(Input(end, RATIO) for end in ratio), *results)
        for title, (before, ratio, _) in PANELS.items()
    )
    table = lesson.lines(rows, "NomogramResults")
    top = lesson.leave_room(SIZE[1] + 2 * ROW_PIXELS)
    for offset, (title, (_, _, column)) in enumerate(PANELS.items()):
        panel = table._replace(row=table.row + offset, height=1)
        lesson.refuse_problem(f'PTP_RANGE({",".join(panel.each()[:4])},"problem")')
        lesson.sheet.put(top, column, title, styles.TEXT, styles.BOLD)
        draw_panel(lesson, title, panel).place(lesson.sheet, top + 1, column, SIZE)


def height(chance: str) -> str:
    return f"LOG10(MAX({chance},1E-15)/MAX(1-{chance},1E-15))"


def points(lesson: Lesson, what: str, rows: Sequence[Sequence[str | float]]) -> Part:
    """Each point's x, y and perhaps label, written in Workings as a Canvas takes them."""
    values = [value for column in zip(*rows, strict=True) for value in column]
    table = lesson.workings.table(what, len(values), "every x, then every y")
    table.fill("every x, then every y", values)
    return Part(table.sheet, table.top, 1, len(rows))


def draw_scales(lesson: Lesson, canvas: Canvas) -> None:
    """Heights are log odds, upside down on the left, so a straight line meets the middle at half the log ratio."""
    percents = [(round(log10(value / (100 - value)), 4), f"{value:g}%") for value in PERCENTS]
    for x, title, ticks, side, top in (
        (0, "Before", [(-y, text) for y, text in reversed(percents)], "left", 3.1),
        (1, "Likelihood ratio", [(log10(value) / 2, f"{value:g}") for value in RATIOS], "right", 1.7),
        (2, "After", percents, "right", 3.1),
    ):
        out = x + (0.03 if side == "right" else -0.03)
        # One stroke, which comes back along each tick.
        comb = [(across, y) for y, _ in ticks for across in (x, out, x)]
        canvas.stroke(points(lesson, f"Scale: {title}", comb), SCALE_LINE)
        canvas.labels(points(lesson, "Its labels", [(out, y, say(text)) for y, text in ticks]), side)
        canvas.labels(points(lesson, "Its title", [(x, top, say(title))]), "above")


def draw_panel(lesson: Lesson, title: str, panel: Cells) -> Canvas:
    canvas = Canvas(Axis(-0.5, 2.5), Axis(-3.2, 3.6), f"Nomogram {title}. Its figures are in the table above.")
    draw_scales(lesson, canvas)

    def join(what: str, ends: Sequence[tuple[int, str]], line: charts.Options) -> None:
        shown = [[f"IF({lesson.ready},{value},{OFF_THE_BOARD})" for value in end] for end in ends]
        canvas.stroke(points(lesson, what, shown), line)

    before = ["-" + height(str(panel.part(index))) for index in (0, 1)]
    after = [height(str(panel.part(index))) for index in (4, 5)]
    for start, end, dash in zip(before, after, ("dash", "solid"), strict=True):
        join("End to end", [(0, start), (2, end)], charts.line(dash=dash, width=1.5))
    ratio = [f"LOG10({panel.part(index)})/2" for index in (2, 3)]
    for x, ends in enumerate((before, ratio, after)):
        join("A range", [(x, end) for end in ends], charts.line(styles.INK, 4))
    return canvas
