"""Native charts in one look, made only of what both Excel and Calc draw, and readable in greyscale."""

from typing import Any

from xlsxwriter.chart import Chart

from posttest import palette
from posttest.workbooks import styles
from posttest.workbooks.book import Book, Sheet

Options = dict[str, Any]

NONE: Options = {"none": True}
FONT: Options = {"name": "Calibri", "size": 9, "color": styles.INK, "bold": False}
GRID: Options = {"visible": True, "line": {"color": palette.GRID_LINE, "width": 0.5}}
BAND = palette.BAND


def new_chart(book: Book, kind: str, title: str | None = None, *, subtype: str | None = None) -> Chart:
    """A chart with no border or legend. Its title is literal, as Calc does not follow one linked to a cell."""
    chart = book.add_chart({"type": kind} | ({"subtype": subtype} if subtype else {}))
    chart.set_title({"name": title, "name_font": FONT | {"size": 11, "bold": True}} if title else NONE)
    chart.set_legend(NONE)
    chart.set_chartarea({"border": NONE})
    return chart


def axis(name: str | None = None, *, grid: bool = False, **options: Any) -> Options:
    """Options for `set_x_axis` or `set_y_axis`."""
    look = {"name": name, "name_font": FONT, "num_font": FONT, "line": {"color": styles.MUTED}}
    return look | {"major_gridlines": GRID if grid else {"visible": False}} | options


def line(colour: str = styles.ACCENT, width: float = 1.75, dash: str = "solid") -> Options:
    return {"color": colour, "width": width, "dash_type": dash}


def marker(shape: str = "circle", size: int = 6, colour: str = styles.ACCENT) -> Options:
    return {"type": shape, "size": size, "fill": {"color": colour}, "border": {"color": colour}}


def place(sheet: Sheet, row: int, column: int, chart: Chart, size: tuple[int, int], alt_text: str) -> None:
    """Put a chart's top left corner in a cell; `size` is its width and height in pixels."""
    chart.set_size({"width": size[0], "height": size[1]})
    sheet.insert_chart(
        row, column, chart, {"description": alt_text, "object_position": 2, "x_offset": 1, "y_offset": 3}
    )
