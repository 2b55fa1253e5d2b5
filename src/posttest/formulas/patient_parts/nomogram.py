"""The board of Fagan's nomogram, with the band of Srinivasan, Westover and Bianchi (2012).

Heights are log odds, upside down on the left, so that a straight line meets the middle scale at half the log of the
likelihood ratio.
"""

from math import log10

from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import Parts, comb, to_and_fro
from posttest.patient.report import Charts

# The scales reach odds of 10 to this power either way: as usual, or further for a rare condition.
USUAL, FAR = 3, 6
PERCENTS = {
    USUAL: (0.1, 1, 2, 5, 10, 20, 50, 80, 90, 95, 98, 99, 99.9),
    FAR: (0.0001, 0.001, 0.01, 0.1, 1, 10, 50, 90, 99, 99.9, 99.99, 99.999, 99.9999),
}
# Each scale's place, and how many ticks it has.
SCALES = {"before": (0, len(PERCENTS[USUAL])), "ratio": (1, 7), "after": (2, len(PERCENTS[USUAL]))}
FAN_LINES = 41


def parts(reading: Reading) -> Parts:
    return points(reading.charts)


def points(charts: Charts | None) -> Parts:
    if charts is None or charts.after is None:
        return _scales(USUAL)
    before, after = charts.before.interval, charts.after.interval
    # The band needs both ends, whatever sides were asked for.
    starts = [_height(chance) for chance in charts.base_limits]
    ratios = [log10(min(max(limit, 1e-15), 1e15)) for limit in charts.ratio[1:]]
    ends = [start + ratio for start, ratio in zip(starts, ratios, strict=True)]
    reach = FAR if max(map(abs, starts + ends)) > USUAL + 0.1 else USUAL

    def on_scale(height: float) -> float:
        return min(max(height / reach, -1), 1)

    def between(limits: list[float], step: int) -> float:
        return on_scale(limits[0] + (limits[1] - limits[0]) * step / (FAN_LINES - 1))

    return _scales(reach) | {
        "band": to_and_fro(((0, -between(starts, step)), (2, between(ends, step))) for step in range(FAN_LINES)),
        "before bar": [(0, -on_scale(start)) for start in starts],
        "ratio bar": [(1, on_scale(ratio / 2)) for ratio in ratios],
        "after bar": [(2, on_scale(_height(limit))) for limit in (after.lower, after.upper)],
        "line": [(0, -on_scale(_height(before.estimate))), (2, on_scale(_height(after.estimate)))],
    }


def _height(chance: float) -> float:
    return log10(max(chance, 1e-15) / max(1 - chance, 1e-15))


def _scales(reach: int) -> Parts:
    percents = [(_height(value / 100) / reach, f"{value:g}%") for value in PERCENTS[reach]]
    ratios = [(step / 6, f"{10.0 ** (step * reach / 3):,.6f}".rstrip("0").rstrip(".")) for step in range(-3, 4)]
    scales: Parts = {}
    for (name, (x, _)), ticks in zip(
        SCALES.items(), ([(-y, text) for y, text in percents], ratios, percents), strict=True
    ):
        out = x + (0.025 if x else -0.025)
        scales[f"{name} scale"] = comb(((x, y), (out, y)) for y, _ in ticks)
        scales[f"{name} ticks"] = [(out, y, text) for y, text in ticks]
    return scales
