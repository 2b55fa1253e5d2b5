"""The two kinds of picture in the papers: curves of density, and estimates with bars for their ranges."""

from collections.abc import Callable

from xlsxwriter.chart import Chart

from posttest.workbooks import charts
from posttest.workbooks.charts import Options
from posttest.workbooks.papers.lesson import COLUMN_PIXELS, COLUMNS, ROW_PIXELS, Cells, Lesson
from posttest.workbooks.papers.workings import Table

STEPS = 100
HALF_WIDTH = 545
RIGHT_HALF = 5
NO_MARKER: Options = {"type": "none"}
WHOLE_SCALE: Options = {"min": 0, "max": 1, "major_unit": 0.2, "num_format": "0%"}
LOG_SCALE: Options = {"log_base": 10, "num_format": "General", "crossing": "min"}
# Error bars from a curve down to the axis: Calc cannot put an area in a scatter chart.
SHADING: Options = {
    "type": "percentage",
    "value": 100,
    "direction": "minus",
    "end_style": 0,
    "line": charts.line(charts.BAND, 2.5),
}
OUTLINE = charts.line(width=2.5)
PLAUSIBILITY = charts.axis("How plausible (density)", min=0, num_format="General")


def new_plot(lesson: Lesson, title: str, x: Options, y: Options, *, stacked: bool = False) -> Chart:
    kind, subtype = ("column", "stacked") if stacked else ("scatter", None)
    chart = charts.new_chart(lesson.sheet.book, kind, title, subtype=subtype)
    chart.set_x_axis(x)
    chart.set_y_axis(y)
    return chart


def place(lesson: Lesson, chart: Chart, row: int, column: int, height: int, alt_text: str) -> None:
    width = min(HALF_WIDTH, (COLUMNS - column) * COLUMN_PIXELS - 4)
    charts.place(lesson.sheet, row, column, chart, (width, height), alt_text)
    lesson.bottom = max(lesson.bottom, row + height // ROW_PIXELS)


def place_in_grid(lesson: Lesson, chart: Chart, top: int, index: int, height: int, alt_text: str) -> None:
    """Two charts abreast, in reading order."""
    place(lesson, chart, top + index // 2 * height // ROW_PIXELS, index % 2 * RIGHT_HALF, height, alt_text)


def show_key(chart: Chart, *hidden: int) -> None:
    chart.set_legend({"position": "bottom", "font": charts.FONT, "delete_series": list(hidden)})


def plot(chart: Chart, xs: object, ys: object, line: Options, **options: object) -> None:
    chart.add_series({"categories": f"={xs}", "values": f"={ys}", "line": line, "marker": NO_MARKER} | options)


def density(lesson: Lesson, label: str, ends: tuple[str, str], above: Callable[[Table], None]) -> tuple[str, str]:
    """The ranges of a curve's x and y between two `ends`. `above` fills in the chance of exceeding each "edge"."""
    span = lesson.workings.table(label, 1, "from", "to")
    for column, end, otherwise in zip(("from", "to"), ends, (0, 1), strict=True):
        span.fill(column, [f"IF({lesson.ready},{end},{otherwise})"])
    low, high = span.cell("from", 0), span.cell("to", 0)
    table = lesson.workings.table("Its curve", STEPS + 1, "edge", "chance above", "density")
    table.fill("edge", [f"{low}+({high}-{low})*{step}/{STEPS}" for step in range(STEPS + 1)])
    above(table)
    pairs = [(max(step - 1, 0), min(step + 1, STEPS)) for step in range(STEPS + 1)]
    cell = table.cell
    falls = [
        f"({cell('chance above', a)}-{cell('chance above', b)})/({cell('edge', b)}-{cell('edge', a)})" for a, b in pairs
    ]
    table.fill("density", [f"IF(AND({lesson.ready},{high}>{low}),{fall},0)" for fall in falls])
    return table.cells("edge"), table.cells("density")


def beta_curve(lesson: Lesson, label: str, probability: str, ends: tuple[str, str] | None = None) -> tuple[str, str]:
    """The curve of an uncertain probability, given as BETA_CI's first two arguments."""
    shapes = lesson.workings.table(label + ", as a beta", 1, "a", "b")
    for shape in "ab":
        shapes.fill(shape, [f'IF({lesson.ready},BETA_CI({probability},,,"{shape}"),1)'])

    def above(table: Table) -> None:
        a, b = shapes.cell("a", 0), shapes.cell("b", 0)
        edges = (f"MEDIAN(0,{table.cell('edge', row)},1)" for row in range(table.height))
        table.fill("chance above", [f"1-BETADIST({edge},{a},{b})" for edge in edges])

    return density(lesson, label, ends or far_limits(f"BETA_CI({probability}"), above)


def post_test_curve(lesson: Lesson, label: str, six: str) -> tuple[str, str]:
    """The curve of the probability after a positive result, given PTP_POS's first six arguments."""

    def above(table: Table) -> None:
        table.array("chance above", f'IF({lesson.ready},PTP_ABOVE({table.cells("edge")},"positive",{six}),0)')

    return density(lesson, label, far_limits(f"PTP_POS({six}"), above)


def far_limits(call: str) -> tuple[str, str]:
    """The 99.9% limits of a call that is written up to its level."""
    return f'{call},0.999,,"lower")', f'{call},0.999,,"upper")'


def gaps(lesson: Lesson, label: str, lower: Cells, upper: Cells) -> str:
    """The range of the differences between two rows or columns, as a chart takes it."""
    sheet = str(lower).rpartition("!")[0]
    lengths = [f"{sheet}!{high}-{sheet}!{low}" for low, high in zip(lower.each(), upper.each(), strict=True)]
    table = lesson.workings.table(label, len(lengths), "length")
    table.fill("length", [f"IF({lesson.ready},{length},0)" for length in lengths])
    return "=" + table.cells("length")


def estimates_with_bars(lesson: Lesson, chart: Chart, xs: Cells, estimate: Cells, lower: Cells, upper: Cells) -> None:
    bars = {
        "type": "custom",
        "minus_values": gaps(lesson, "Bars below the estimates", lower, estimate),
        "plus_values": gaps(lesson, "Bars above the estimates", estimate, upper),
        "line": charts.line(width=1.25),
    }
    plot(chart, xs, estimate, charts.NONE, marker=charts.marker(), y_error_bars=bars)
