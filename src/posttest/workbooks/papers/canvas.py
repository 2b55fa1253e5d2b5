"""A scatter chart used as a drawing board: its own axes are fixed and hidden, and scales are lines and labels."""

from collections.abc import Sequence

from posttest.workbooks import charts
from posttest.workbooks.book import Sheet
from posttest.workbooks.charts import Options
from posttest.workbooks.papers.phrases import say
from posttest.workbooks.papers.plots import NO_MARKER
from posttest.workbooks.papers.workings import Table, Workings

OFF_THE_BOARD = -9  # Where what is not wanted goes, as #N/A would show in Workings.
MARGIN_PIXELS = 4
BARE_AXIS = {"line": charts.NONE, "label_position": "none", "major_tick_mark": "none", "minor_tick_mark": "none"}
LABEL_PARTS = {"categories": "x", "values": "y", "name": "text"}

Point = tuple[str | float, str | float]
Span = tuple[float, float]


class Canvas:
    """Collects strokes, the first at the back, and is then placed on a sheet."""

    def __init__(self, workings: Workings, x: Span, y: Span, alt_text: str) -> None:
        self.workings, self.x, self.y, self.alt_text = workings, x, y, alt_text
        self._strokes: list[Options] = []
        self._labels: list[Options] = []

    def path(self, what: str, points: Sequence[Point], line: Options, shown: str | None = None) -> None:
        if shown:
            points = [(f"IF({shown},{x},{OFF_THE_BOARD})", f"IF({shown},{y},{OFF_THE_BOARD})") for x, y in points]
        table = self._points(what, points)
        self._strokes.append({"categories": "=" + table.cells("x"), "values": "=" + table.cells("y"), "line": line})

    def comb(self, what: str, teeth: Sequence[tuple[Point, Point]], line: Options) -> None:
        """Parallel lines in one stroke, which comes back along each and runs from start to start."""
        self.path(what, [point for start, end in teeth for point in (start, end, start)], line)

    def labels(self, what: str, labels: Sequence[tuple[float, float, str]], side: str) -> None:
        """Text, as the names of one-point series."""
        table = self._points(what, [(x, y) for x, y, _ in labels], "text")
        table.fill("text", [say(text) for _, _, text in labels])
        look = {"series_name": True, "value": False, "position": side, "fill": charts.NONE, "font": charts.FONT}
        for row in range(len(labels)):
            cells = {key: "=" + table.cells(column, row, 1) for key, column in LABEL_PARTS.items()}
            self._labels.append(cells | {"line": charts.NONE, "data_labels": look})

    def place(self, sheet: Sheet, row: int, column: int, size: tuple[int, int]) -> None:
        chart = charts.new_chart(sheet.book, "scatter", subtype="straight_with_markers")
        # Excel draws the last series on top, and Calc the first.
        for series in (*self._strokes[:0:-1], *self._strokes, *self._labels):
            chart.add_series(series | {"marker": NO_MARKER})
        chart.set_x_axis(charts.axis(min=self.x[0], max=self.x[1]) | BARE_AXIS)
        chart.set_y_axis(charts.axis(min=self.y[0], max=self.y[1]) | BARE_AXIS)
        left, bottom = MARGIN_PIXELS / size[0], MARGIN_PIXELS / size[1]
        chart.set_plotarea({"layout": {"x": left, "y": 0.01, "width": 0.99 - left, "height": 0.99 - bottom}})
        charts.place(sheet, row, column, chart, size, self.alt_text)

    def _points(self, what: str, points: Sequence[Point], *more: str) -> Table:
        table = self.workings.table(what, len(points), "x", "y", *more)
        for column, values in zip("xy", zip(*points, strict=True), strict=True):
            table.fill(column, values)
        return table
