"""A chart of the answer and its intervals against the thresholds, on the pathway's scale."""

from posttest import palette, wording
from posttest.lookup import Lookup
from posttest.workbooks import charts
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Sheet

HEIGHT = 132  # Pixels. Calc wraps a label that is wider than a third of this.
# Heights on the chart. With no answer, its marks lie out of sight.
TICK, AXIS, BAR, TOP, OUT_OF_SIGHT = 0.15, 0, 0.9, 1.8, -9


def draw(sheet: Sheet, row: int, workings: Workings, lookup: Lookup, width: int) -> None:
    chart = charts.new_chart(sheet.book, "scatter", subtype="straight_with_markers")

    def series(points: list[tuple[str | float, str | float]], **look: object) -> None:
        rows = [workings.line("Chart point", *point) for point in points]
        x, y = ("=" + workings.sheet.reference(rows[0], column, len(rows)) for column in (1, 2))
        chart.add_series({"categories": x, "values": y, "line": charts.NONE, "marker": {"type": "none"}} | look)

    def label(x: float, y: float, text: str, position: str, colour: str) -> None:
        """As the name of a series of one point."""
        font = charts.FONT | {"color": colour}
        series([(x, y)], name=text, data_labels={"series_name": True, "position": position, "font": font})

    def marks(*names: str) -> list[tuple[str | float, str | float]]:
        return [(f"=IF(Outcome=0,0,{workings.find(name)})", f"=IF(Outcome=0,{OUT_OF_SIGHT},{BAR})") for name in names]

    series([(0, AXIS), (100, AXIS)], line=charts.line(palette.MUTED, 0.75))
    for place, text in lookup.scale.ticks():
        series([(place, AXIS), (place, AXIS - TICK)], line=charts.line(palette.MUTED, 0.75))
        label(place, AXIS - TICK, text, "below", palette.MUTED)
    for words, threshold, colour, side in (
        ("Stop", lookup.pathway.stop_below, palette.GOOD, "left"),
        ("Treat", lookup.pathway.treat_above, palette.ALERT, "right"),
    ):
        if threshold is not None:
            place = lookup.scale.place(threshold)
            series([(place, AXIS), (place, TOP)], line=charts.line(colour, 1.25, "dash"))
            label(place, TOP, wording.stated_percent(threshold), "above", colour)
            label(place, TOP - 2 * TICK, words, side, colour)
    series(marks("wide_lower", "wide_upper"), line=charts.line(width=1.25))
    series(marks("lower", "upper"), line=charts.line(width=9) | {"transparency": 60})
    series(marks("at"), marker=charts.marker(size=8))
    hidden = {"visible": False, "major_gridlines": {"visible": False}}
    chart.set_x_axis(hidden | {"min": -6, "max": 106})
    chart.set_y_axis(hidden | {"min": AXIS - 0.7, "max": TOP + 0.6})
    sheet.set_row_pixels(row, HEIGHT + 6)
    alt_text = "The probability and its intervals on a scale with the thresholds. The rows above give its figures."
    charts.place(sheet, row, 0, chart, (width, HEIGHT), alt_text)
