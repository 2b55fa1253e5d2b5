"""The chart on the sheet of ROC curves."""

from xlsxwriter.chart import Chart

from posttest import palette
from posttest.workbooks import charts
from posttest.workbooks.book import Book, Sheet
from posttest.workbooks.rows.sheet import FIRST_ROW

SIZE = (600, 580)
COLUMNS_COVERED = 10


def new(book: Book) -> Chart:
    chart = charts.new_chart(book, "scatter", subtype="straight_with_markers")
    scale = {"min": 0, "max": 1, "major_unit": 0.2, "num_format": "0%"}
    title = "False positives among those without the condition (1 - specificity)"
    chart.set_x_axis(charts.axis(title, grid=True, **scale))
    chart.set_y_axis(charts.axis("Sensitivity", grid=True, **scale))
    return chart


def add_curve(chart: Chart, sheet: Sheet, name: str, left: int, count: int, line: charts.Options) -> None:
    x, y = ("=" + sheet.reference(FIRST_ROW, column, count) for column in (left, left + 1))
    plain = {"categories": x, "marker": {"type": "none"}}
    if not chart.series:
        chart.add_series(plain | {"name": "Chance", "values": x, "line": charts.line(palette.RULE, 1)})
    # XlsxWriter takes a name such as =A!B1 for a reference.
    chart.add_series(plain | {"name": f"ROC of {name}".replace("!", ""), "values": y, "line": line})


def add_marks(chart: Chart, sheet: Sheet, left: int, count: int, colour: str, side: str) -> None:
    """A series for each, since a series' name is the only label that Calc lets follow a cell."""
    label = {"series_name": True, "position": side, "font": charts.FONT | {"color": colour}}
    label["fill"] = {"color": "#FFFFFF"}
    for row in range(FIRST_ROW, FIRST_ROW + count):
        x, y, name = ("=" + sheet.reference(row, column) for column in range(left, left + 3))
        look = {"line": charts.NONE, "marker": charts.marker(size=8, colour=colour), "data_labels": label}
        chart.add_series({"name": name, "categories": x, "values": y} | look)


def place(sheet: Sheet, chart: Chart, row: int) -> None:
    sheet.hide_gridlines(2)
    alt_text = "ROC curve: sensitivity against 1 - specificity, with cut-offs marked, and the line of chance."
    charts.place(sheet, row, 0, chart, SIZE, alt_text)
    sheet.print_area(0, 0, row + SIZE[1] // 20, COLUMNS_COVERED - 1)
