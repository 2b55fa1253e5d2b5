"""A scatter chart used as a drawing board.

A chart's own axes cannot follow the cells, so they are fixed and hidden. Each picture is scaled to them, and its
scales are drawn as lines and labels. What is not wanted is moved off the board.
"""

from typing import NamedTuple

from posttest.workbooks import charts
from posttest.workbooks.book import Sheet
from posttest.workbooks.charts import Options
from posttest.workbooks.patient.workings import Part

TITLE_PIXELS = 26
NO_MARKER = {"type": "none"}


class Axis(NamedTuple):
    low: float
    high: float
    title: str | None = None

    def options(self) -> Options:
        bare = {"line": charts.NONE, "label_position": "none", "major_tick_mark": "none", "minor_tick_mark": "none"}
        return charts.axis(self.title, min=self.low, max=self.high) | bare


class Canvas:
    """Collects strokes, the first at the back, and can then be placed on any number of sheets."""

    def __init__(self, x: Axis, y: Axis, alt_text: str) -> None:
        self.x, self.y, self.alt_text = x, y, alt_text
        self._strokes: list[Options] = []
        self._on_top: list[Options] = []

    def stroke(self, points: Part, line: Options = charts.NONE, marker: Options = NO_MARKER) -> None:
        self._strokes.append(_series(points) | {"line": line, "marker": marker})

    def icons(self, xs: str, ys: str, marker: Options) -> None:
        """Markers that nothing overlaps."""
        self._on_top.append({"categories": "=" + xs, "values": "=" + ys, "line": charts.NONE, "marker": marker})

    def labels(self, labels: Part, side: str, fill: Options = charts.NONE, **font: object) -> None:
        """Live text, as the names of one-point series: the only kind that Calc keeps up to date."""
        look = {"series_name": True, "value": False, "position": side, "fill": fill, "font": charts.FONT | font}
        for row in range(labels.height):
            point = {key: "=" + labels.cell(row, column) for column, key in enumerate(("categories", "values", "name"))}
            self._on_top.append(point | {"line": charts.NONE, "marker": NO_MARKER, "data_labels": look})

    def place(self, sheet: Sheet, row: int, column: int, size: tuple[int, int]) -> None:
        chart = charts.new_chart(sheet.book, "scatter", subtype="straight_with_markers")
        # Excel draws the last series on top, and Calc the first.
        for series in (*self._strokes[:0:-1], *self._strokes, *self._on_top):
            chart.add_series(series)
        chart.set_x_axis(self.x.options())
        chart.set_y_axis(self.y.options())
        chart.show_hidden_data()
        left, bottom = (TITLE_PIXELS if self.y.title else 4) / size[0], (TITLE_PIXELS if self.x.title else 4) / size[1]
        chart.set_plotarea({"layout": {"x": left, "y": 0.01, "width": 0.99 - left, "height": 0.99 - bottom}})
        charts.place(sheet, row, column, chart, size, self.alt_text)


def _series(points: Part) -> Options:
    return {"categories": "=" + points.cells(0), "values": "=" + points.cells(1)}
