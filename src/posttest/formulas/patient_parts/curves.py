"""The boards that show curves: each group's base rate, before and after testing, and the answer by base rate."""

import numpy as np

from posttest.core import proportions
from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import TICKS, Label, Parts, tick_texts, to_and_fro
from posttest.patient.answers import interval
from posttest.patient.charts import curve_of
from posttest.patient.report import Curve, Point, StatedInterval

CURVE_POINTS, RATE_POINTS = 69, 83
GROUP_RUNGS, AFTER_RUNGS, BAND_POINTS = 48, 84, 221
SCALE_HEIGHT, BEFORE_HEIGHT, AFTER_HEIGHT, WIDER_HEIGHT = -0.52, -0.13, -0.27, -0.41

View = tuple[float, float]


def of_group(reading: Reading) -> Parts:
    """Of the first group: each has a call of its own, so that a change redraws only one."""
    group = next(iter(reading.setup.groups.values())).group
    if group is None:
        return {}
    [middle] = proportions.summaries([(group.base_rate, 0.25)])
    curve, view = curve_of(group.base_rate, interval(middle.estimate, middle.lower, middle.upper))
    shade = _shade(curve, view, GROUP_RUNGS)
    return {"curve": _line(curve, view), "shade": shade, "scale": [(0, 0), (1, 0)], "ticks": _ticks(view, 0)}


def before_and_after(reading: Reading) -> Parts:
    charts = reading.charts
    if charts is None or reading.case is None:
        return {}
    view, pathway = charts.view, reading.case.pathway
    parts: Parts = {"ticks": _ticks(view, SCALE_HEIGHT), "before": _line(charts.before, view)}
    parts |= _bar("before", "Before", charts.before.interval, view, BEFORE_HEIGHT)
    if charts.after:
        parts |= {"after": _line(charts.after, view), "shade": _shade(charts.after, view, AFTER_RUNGS)}
        parts |= _bar("after", "After", charts.after.interval, view, AFTER_HEIGHT)
    if charts.wider:
        parts |= _bar("wider", "Wider", charts.wider, view, WIDER_HEIGHT)
    places = {
        name: _x(threshold, view)
        for name, threshold in (("Stop", pathway.stop_below), ("Treat", pathway.treat_above))
        if threshold is not None and view[0] <= threshold <= view[1]
    }
    # Two labels that would collide move apart.
    nudge = max(0, 0.11 - (places.get("Treat", 9) - places.get("Stop", -9))) / 2
    for name, x in places.items():
        parts[name.lower()] = [(x, SCALE_HEIGHT), (x, 1.06)]
        parts[f"{name.lower()} label"] = [(x + (nudge if name == "Treat" else -nudge), 1.03, name)]
    return parts


def by_base_rate(reading: Reading) -> Parts:
    charts = reading.charts
    if charts is None or charts.after is None:
        return {}
    across, up = charts.by_base_rate_view
    rows = np.array([(0, 0, 0, 0), *charts.by_base_rate, (1, 1, 1, 1)]) / (across, up, up, up)
    xs = np.append(rows[rows[:, 0] < 1, 0], 1)
    even = np.linspace(0, 1, BAND_POINTS)

    def line(column: int, at: np.ndarray) -> list[Point]:
        return list(zip(at.tolist(), np.interp(at, rows[:, 0], rows[:, column]).tolist(), strict=True))

    x, answer = charts.dot[0] / across, charts.after.interval
    return {
        "estimate": line(1, xs),
        "shade": [pair[at % 2] for at, pair in enumerate(zip(line(2, even), line(3, even), strict=True))],
        "bar": [(x, min(1, limit / up)) for limit in (answer.lower, answer.upper)],
        "dot": [(x, charts.dot[1] / up)],
        "across": _ticks((0, across), 0),
        "up": [(0, y, text) for y, text in zip(TICKS, tick_texts(0, up), strict=True)],
    }


def _x(chance: float, view: View) -> float:
    return min(max((chance - view[0]) / (view[1] - view[0]), 0), 1)


def _ticks(view: View, height: float) -> list[Label]:
    return [(x, height, text) for x, text in zip(TICKS, tick_texts(*view), strict=True)]


def _line(curve: Curve, view: View) -> list[Point]:
    return [(_x(chance, view), height) for chance, height in curve.points if view[0] <= chance <= view[1]]


def _shade(curve: Curve, view: View, rungs: int) -> list[Point]:
    """A little inside the curve, as a stroke has width."""
    if not curve.interval.limits:
        return []
    chances, heights = np.array(curve.points).T
    ends = max(curve.interval.lower, chances[0], view[0]), min(curve.interval.upper, chances[-1], view[1])
    marked = np.linspace(*ends, rungs)
    tops = zip(marked.tolist(), np.interp(marked, chances, heights).tolist(), strict=True)
    return to_and_fro(((_x(chance, view), 0.01), (_x(chance, view), max(0.01, top - 0.01))) for chance, top in tops)


def _bar(name: str, label: str, marked: StatedInterval, view: View, height: float) -> Parts:
    """An interval under its curve and in the same line, which makes it the chart's key too."""
    return {
        f"{name} bar": [(_x(limit, view), height) for limit in (marked.lower, marked.upper)],
        f"{name} dot": [(_x(marked.estimate, view), height)],
        f"{name} label": [(-0.01, height, label)],
    }
