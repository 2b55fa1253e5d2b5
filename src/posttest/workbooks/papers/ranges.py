"""Srinivasan, Westover and Bianchi (2012): Figures 2, 3 and 5, where ranges are carried end point through end point."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from xlsxwriter.chart import Chart

from posttest.workbooks import charts, styles
from posttest.workbooks.charts import Options
from posttest.workbooks.papers import form, plots
from posttest.workbooks.papers.lesson import CHANCE, RATIO, Calculated, Cells, Input, Lesson
from posttest.workbooks.styles import Style

DOUBT = form.percentage("Type a share of the value, such as 20%.", most=0.99)
CHART_PIXELS = 300
ENDS = {"Estimate": "", "Lower end": "lower", "Upper end": "upper"}
BEFORE = charts.axis("Probability before the test") | plots.WHOLE_SCALE
AFTER = charts.axis("Probability after the test", grid=True) | plots.WHOLE_SCALE
OUR_GRID = "The paper's text does not list the values along its axes, so these are ours."
PANELS = {"A": 10, "B": 2, "C": 0.5, "D": 0.1}
# Up a bar: the table's rows from the widest range's lower end to its upper end, and the shade between each two.
STACK = (4, 2, 0, 1, 3, 5)
SHADES = (styles.RULE, "#7B848D", styles.INK, "#7B848D", styles.RULE)


class Dimension(NamedTuple):
    """One input of a surface: its values along the table, and the value at which the other's slice is cut."""

    label: str
    kind: form.Number
    values: Sequence[float]
    cut: float
    axis: Options


def around(value: str, doubt: str, cap: str = "") -> str:
    """The two ends of a range that is a share of its value wide on each side."""
    high = f"{value}*(1+{doubt})"
    return f"{value}*(1-{doubt})," + (f"MAX({value},MIN({high},{cap}))" if cap else high)


def echo(cells: Cells, style: Style) -> list[Calculated]:
    return [Calculated(cell, style) for cell in cells.each()]


def figure_2(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's Figure 2. The probability before the test is exact here, and only the likelihood ratio is in "
        "doubt. The bars are longest when the result is a surprise: a positive in an unlikely patient (the left of A) "
        f"or a negative in a likely one (the right of D). {OUR_GRID}",
        "give panel A a ratio of 100. Even the widest doubt then matters only at the lowest base rates.",
        "=PTP_RANGE(10%,10%,8,12)",
    )
    lesson.header("Inputs", *[""] * 11)
    ratios = lesson.line(
        "Likelihood ratio in panels A, B, C and D", *(Input(r, RATIO) for r in PANELS.values()), name="PanelRatios"
    )
    doubts = lesson.line(
        "Doubt, \u00b1: black, mid-grey and pale bars", *(Input(d, DOUBT) for d in (0.2, 0.5, 0.8)), name="RatioDoubts"
    )
    narrow, middle, wide = doubts.each()
    lesson.refuse(f"OR({narrow}>{middle},{middle}>{wide})", "Put the three doubts in order, the smallest first.")
    values = (0.01, *(tenth / 10 for tenth in range(1, 10)), 0.99)
    before = lesson.line("Probability before the test", *(Input(value, CHANCE) for value in values))
    top = lesson.leave_room(2 * CHART_PIXELS)

    def row(label: Calculated | str, ratio_range: str, output: str) -> list[Calculated | str]:
        return [
            label,
            *(Calculated(f'PTP_RANGE({p},{p},{ratio_range},"{output}")', styles.PROBABILITY) for p in before.each()),
        ]

    for index, (panel, ratio) in enumerate(zip(PANELS, ratios.each(), strict=True)):
        lesson.header(Calculated(f'"{panel}: after a ratio of "&{ratio}&", from"', {}), *echo(before, CHANCE.style))
        estimates = lesson.line(*row("Estimate", f"{ratio},{ratio}", "lower"), name=f"Panel{panel}Estimates")
        rows = (
            row(Calculated(f'"\u00b1"&ROUND(100*{doubt},1)&"%, {end} end"'), around(ratio, doubt), end)
            for doubt in doubts.each()
            for end in ("lower", "upper")
        )
        table = lesson.lines(rows, f"Panel{panel}Ranges")
        chart = stacked_bars(lesson, f"{panel} (in the paper, a ratio of {PANELS[panel]})", before, estimates, table)
        alt_text = f"Panel {panel}: the probability after the test, with a bar for each range of the ratio."
        plots.place_in_grid(lesson, chart, top, index, CHART_PIXELS, alt_text)


def stacked_bars(lesson: Lesson, title: str, before: Cells, estimates: Cells, ranges: Cells) -> Chart:
    """Nested ranges as a stack of their differences on an unseen foot, with a white dot for the estimate."""
    x = charts.axis("Probability before the test", num_format="0%")
    chart = plots.new_plot(lesson, title, x, AFTER, stacked=True)
    ends = [ranges._replace(row=ranges.row + row, height=1) for row in STACK]
    categories = {"categories": f"={before}", "gap": 110}
    chart.add_series(categories | {"values": f"={ends[0]}", "fill": charts.NONE})
    for (lower, upper), shade in zip(pairwise(ends), SHADES, strict=True):
        values = plots.gaps(lesson, f"{title}: a part of its bars", lower, upper)
        chart.add_series(categories | {"values": values, "fill": {"color": shade}})
    dots = lesson.sheet.book.add_chart({"type": "line"})
    dot = charts.marker(size=5, colour=styles.INK) | {"fill": {"color": "#FFFFFF"}}
    plots.plot(dots, before, estimates, charts.NONE, marker=dot)
    chart.combine(dots)
    return chart


def figure_3(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's Figure 3, a surface, as two slices and as tables. The likelihood ratio of a positive result is "
        "sensitivity / (1 - specificity). As specificity nears 100% the divisor nears 0, so a little doubt about it "
        f"makes a vast range, while the same doubt about sensitivity hardly matters. {OUR_GRID} We read its "
        "\u00b110% as a share of each value, as in its other figures.",
        "set the doubt about specificity to 0%, and see how little is left.",
        '=LR_RANGE("positive",72%,88%,81%,99%)',
    )
    lesson.header("Settings", "Value")
    lesson.ask("SensitivityDoubt", "Doubt about sensitivity, \u00b1", 0.1, DOUBT)
    lesson.ask("SpecificityDoubt", "Doubt about specificity, \u00b1", 0.1, DOUBT)
    lesson.ask("AccuracyCap", "Cut each range off at", 0.99, CHANCE)

    def ratio(specificity: str, sensitivity: str, end: str) -> str:
        if not end:
            return f'LR_RANGE("positive",{sensitivity},{sensitivity},{specificity},{specificity},"lower")'
        ranges = (
            around(sensitivity, "SensitivityDoubt", "AccuracyCap"),
            around(specificity, "SpecificityDoubt", "AccuracyCap"),
        )
        return f'LR_RANGE("positive",{",".join(ranges)},"{end}")'

    def accuracy(label: str, values: Sequence[float]) -> Dimension:
        return Dimension(label, CHANCE, values, 0.8, charts.axis(label, max=1, num_format="0%"))

    across = accuracy("Specificity", [percent / 100 for percent in range(50, 100, 5)])
    down = accuracy("Sensitivity", (0.5, 0.6, 0.7, 0.8, 0.9, 0.95))
    # One fixed scale for both slices: the lesson is in comparing them.
    y = charts.axis("Likelihood ratio (log scale)", grid=True, min=0.1, max=100) | plots.LOG_SCALE
    surface(lesson, "RatioSurface", (across, down), ratio, styles.RATIO, y)


def figure_5(lesson: Lesson) -> None:
    lesson.introduce(
        "Srinivasan's Figure 5, a surface, as two slices and as tables. With the base rate and the likelihood ratio "
        "each known to within a fifth, the probability after the test stays in a modest range: a realistic aim for a "
        f"bedside estimate. Near 100% the bars reach further down than up. {OUR_GRID}",
        "raise the doubt about the base rate to 50%.",
        "=PTP_RANGE(16%,24%,4,6)",
    )
    lesson.header("Settings", "Value")
    lesson.ask("BaseRateDoubt", "Doubt about the base rate, \u00b1", 0.2, DOUBT)
    lesson.ask("RatioDoubt", "Doubt about the ratio, \u00b1", 0.2, DOUBT)
    lesson.ask("BaseRateCap", "Cut the base rate's range off at", 0.99, CHANCE)

    def after(before: str, ratio: str, end: str) -> str:
        if not end:
            return f'PTP_RANGE({before},{before},{ratio},{ratio},"lower")'
        return f'PTP_RANGE({around(before, "BaseRateDoubt", "BaseRateCap")},{around(ratio, "RatioDoubt")},"{end}")'

    across = Dimension("Base rate", CHANCE, (0.01, 0.05, *(tenth / 10 for tenth in range(1, 10))), 0.2, BEFORE)
    down = Dimension("Likelihood ratio", RATIO, (1, 2, 5, 10, 15, 20), 5, charts.axis("Likelihood ratio", min=0))
    surface(lesson, "ProbabilitySurface", (across, down), after, styles.PROBABILITY, AFTER)


def surface(
    lesson: Lesson,
    name: str,
    dimensions: tuple[Dimension, Dimension],
    formula: Callable[[str, str, str], str],
    style: Style,
    y_axis: Options,
) -> None:
    """A slice along each dimension, charted, then a table of each end. `formula` takes across, down and the end."""
    cuts = [lesson.line(f"{d.label}, when held still", Input(d.cut, d.kind)).each()[0] for d in dimensions]
    lesson.header("Values to try", *[""] * max(len(dimension.values) for dimension in dimensions))
    grids = [lesson.line(d.label, *(Input(value, d.kind) for value in d.values)) for d in dimensions]
    top = lesson.leave_room(CHART_PIXELS)
    for index, (dimension, grid) in enumerate(zip(dimensions, grids, strict=True)):
        title = f"Slice by {dimension.label.lower()}"
        lesson.header(title, *echo(grid, dimension.kind.style))
        points = [(cuts[0], value) if index else (value, cuts[1]) for value in grid.each()]
        ends = [
            lesson.line(label, *(Calculated(formula(*point, end), style) for point in points))
            for label, end in ENDS.items()
        ]
        chart = plots.new_plot(lesson, f"{title}: estimate (dot) and range (bar)", dimension.axis, y_axis)
        plots.estimates_with_bars(lesson, chart, grid, *ends)
        plots.place_in_grid(lesson, chart, top, index, CHART_PIXELS, f"{title}. Its figures are in the table below.")
    across, down = dimensions
    for label, end in ENDS.items():
        title = f"{label}: {down.label.lower()} down, {across.label.lower()} across"
        lesson.header(title, *echo(grids[0], across.kind.style), lines=2)
        rows = (
            [
                Calculated(y, down.kind.style | styles.BOLD),
                *(Calculated(formula(x, y, end), style) for x in grids[0].each()),
            ]
            for y in grids[1].each()
        )
        lesson.lines(rows, name + label.split()[0])
