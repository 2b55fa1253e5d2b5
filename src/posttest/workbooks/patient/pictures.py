"""How each board's strokes look. Their points come from the Report's parts."""

from collections.abc import Callable

from posttest.formulas.patient_parts import curves, nomogram
from posttest.formulas.patient_parts.boards import TICKS, comb
from posttest.workbooks import charts, styles
from posttest.workbooks.patient.canvas import Axis, Canvas
from posttest.workbooks.patient.workings import Part, Workings

Finder = Callable[..., Part]

SCALE, GRID = charts.line(styles.MUTED, 0.75), charts.GRID["line"]
SHADE, BAR = charts.line(charts.BAND, 3.25), charts.line(styles.INK, 3)
LINES = {
    "before": charts.line(styles.MUTED, 1.5, "round_dot"),
    "after": charts.line(),
    "wider": charts.line(styles.ACCENT, 0.75),
}
WHITE = {"color": "#FFFFFF"}
# For each crowd of icons: their size, columns and share of the board's width, and how many can be dark, in whole rows.
CROWDS = {100: (16, 10, 0.44, 100), 1000: (7, 50, 1, 50)}


def _strokes_and_labels(source: Callable[[str, int, int], Part], topic: str) -> tuple[Finder, Finder]:
    def finder(width: int) -> Finder:
        return lambda name, height=1: source(f"{topic}.{name}", height, width)

    return finder(2), finder(3)


def base_rate(workings: Workings, number: int, inputs: str) -> Canvas:
    part, labels = _strokes_and_labels(workings.call(f"Group{number}", inputs).part, "group")
    alt_text = "The curve of the base rate, with its middle half shaded. Its figures are in the cells below."
    canvas = Canvas(Axis(-0.08, 1.08), Axis(-0.13, 1.05), alt_text)
    canvas.stroke(part("shade", 2 * curves.GROUP_RUNGS), SHADE)
    canvas.stroke(part("scale", 2), SCALE)
    canvas.stroke(part("curve", curves.CURVE_POINTS), charts.line())
    canvas.labels(labels("ticks", len(TICKS)), "below")
    return canvas


def before_and_after(workings: Workings) -> Canvas:
    part, labels = _strokes_and_labels(workings.part, "curves")
    bottom = curves.SCALE_HEIGHT
    alt_text = "Curves of the probability of the condition before and after testing, with their credible intervals."
    canvas = Canvas(Axis(-0.16, 1.08, "Probability that the condition is present"), Axis(-0.7, 1.22), alt_text)
    canvas.stroke(workings.fixed(comb(((x, bottom), (x, 1.03)) for x in TICKS)), GRID)
    canvas.stroke(part("shade", 2 * curves.AFTER_RUNGS), SHADE)
    for height in (bottom, 0):
        canvas.stroke(workings.fixed([(0, height), (1, height)]), SCALE)
    canvas.labels(labels("ticks", len(TICKS)), "below")
    for name, line in LINES.items():
        if name != "wider":
            canvas.stroke(part(name, curves.CURVE_POINTS), line)
        canvas.stroke(part(f"{name} bar", 2), line)
        canvas.stroke(part(f"{name} dot"), marker=charts.marker(colour=line["color"]))
        canvas.labels(labels(f"{name} label"), "left", color=line["color"], bold=True)
    for name in ("stop", "treat"):
        canvas.stroke(part(name, 2), charts.line(styles.ALERT, 1, "long_dash_dot"))
        canvas.labels(labels(f"{name} label"), "above", color=styles.ALERT)
    return canvas


def fagan(workings: Workings) -> Canvas:
    part, labels = _strokes_and_labels(workings.part, "nomogram")
    alt_text = "Fagan's nomogram: a line and a band from the base rate, through the likelihood ratio, to the answer."
    canvas = Canvas(Axis(-0.36, 2.36), Axis(-1.06, 1.17), alt_text)
    canvas.stroke(part("band", 2 * nomogram.FAN_LINES), SHADE)
    for name, (x, ticks) in nomogram.SCALES.items():
        canvas.stroke(part(f"{name} scale", 3 * ticks), SCALE)
        canvas.labels(labels(f"{name} ticks", ticks), "right" if x else "left", WHITE if x == 1 else charts.NONE)
        canvas.stroke(part(f"{name} bar", 2), BAR)
    titles = (0, 1.03, "Before"), (1, 0.55, "Likelihood ratio"), (2, 1.03, "After")
    canvas.labels(workings.fixed(titles), "above", bold=True)
    canvas.stroke(part("line", 2), charts.line(), charts.marker(size=7) | {"fill": WHITE})
    return canvas


def by_base_rate(workings: Workings) -> Canvas:
    part, labels = _strokes_and_labels(workings.part, "rates")
    alt_text = "The probability after testing for each base rate, with a credible band. A dot marks this patient."
    canvas = Canvas(Axis(-0.12, 1.06, "Base rate"), Axis(-0.09, 1.04, "Probability after testing"), alt_text)
    canvas.stroke(workings.fixed(comb(((x, 0), (x, 1)) for x in TICKS)), GRID)
    canvas.stroke(workings.fixed(comb(((0, y), (1, y)) for y in TICKS)), GRID)
    canvas.stroke(part("shade", curves.BAND_POINTS), SHADE)
    canvas.stroke(workings.fixed([(0, 1), (0, 0), (1, 0)]), SCALE)
    canvas.labels(labels("across", len(TICKS)), "below")
    canvas.labels(labels("up", len(TICKS)), "left")
    canvas.stroke(part("estimate", curves.RATE_POINTS), charts.line())
    canvas.stroke(part("bar", 2), BAR | {"width": 2})
    canvas.stroke(part("dot"), marker=charts.marker(size=8, colour=styles.INK))
    return canvas


def icon_array(workings: Workings) -> Canvas:
    alt_text = "A crowd of dots, one for each person. Those with the condition are dark."
    canvas = Canvas(Axis(0, 1), Axis(0, 1), alt_text)
    for total, (size, columns, width, can_fill) in CROWDS.items():
        rows, dark = total // columns, charts.marker(size=size)
        pale = dark | {"fill": {"color": styles.RULE}, "border": charts.NONE}
        xs = [width * (at % columns + 0.5) / columns for at in range(total)]
        ys = [[1 - (at // columns + 0.5) / rows] for at in range(total)]
        heights = workings.fixed(ys[:can_fill]).cells()
        for marker, test in ((dark, "<="), (pale, ">")):
            canvas.icons(workings.chosen(xs[:can_fill], f"(IconsTotal={total})*(@{test}IconsFilled)"), heights, marker)
        # The rows that are always pale share their cells, since each of those takes time at every change.
        if can_fill < total:
            shared = workings.chosen(xs[:columns], f"(IconsTotal={total})*(@>0)")
            for start in range(can_fill, total, columns):
                canvas.icons(shared, workings.fixed(ys[start : start + columns]).cells(), pale)
    return canvas
