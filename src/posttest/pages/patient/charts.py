"""The Report's three charts, from the points that the workbook also draws."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from posttest import palette, wording
from posttest.pages import marks
from posttest.pages.pictures import HALF_WIDTH, Picture, drawing
from posttest.patient.report import Charts, Interval, Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEADER = {"arrowstyle": "-", "color": palette.MUTED, "linewidth": 0.7}
ROW_GAP = 0.2  # Between the bars under the curves, whose height is 1.
# The nomogram's scales reach odds of 10 to this power either way: as usual, or further for a rare condition.
USUAL_REACH, FAR_REACH = 3, 6
BELOW_EVEN = {USUAL_REACH: (0.001, 0.01, 0.05, 0.2), FAR_REACH: (1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1)}


def before_and_after(report: Report, points: Charts, picture_name: str, width: float) -> Picture:
    rows = [("Before", points.before.interval, palette.MUTED)]
    if points.after:
        rows.append(("After", points.after.interval, palette.ACCENT))
    if points.wider:
        rows.append(("Wider", points.wider, palette.ACCENT))
    alt = " ".join(f"{name}: {interval.texts[0]}, {interval.limits or 'known exactly'}." for name, interval, _ in rows)
    with drawing(picture_name, alt, width=width, height=1.2 + width / 4.5) as picture:
        axes = picture.figure.subplots()
        axes.plot(*zip(*points.before.points, strict=True), color=palette.MUTED, linestyle=":")
        if points.after:
            chances, heights = zip(*points.after.points, strict=True)
            axes.plot(chances, heights, color=palette.ACCENT)
            (area,) = axes.fill(chances, heights, color=palette.BAND, linewidth=0)
            area.set_clip_path(axes.axvspan(points.after.interval.lower, points.after.interval.upper, visible=False))
        levels = [-ROW_GAP * (row + 1) for row in range(len(rows))]
        for level, (name, interval, colour) in zip(levels, rows, strict=True):
            axes.hlines(level, interval.lower, interval.upper, color=colour, linewidth=1 if name == "Wider" else 2.5)
            axes.plot(interval.estimate, level, "o", color=colour, clip_on=False)
        pathway = report.case.pathway
        for name, threshold, colour in (
            ("Stop", pathway.stop_below, palette.GOOD),
            ("Treat", pathway.treat_above, palette.ALERT),
        ):
            if threshold is not None and points.view[0] <= threshold <= points.view[1]:
                marks.reference_line(axes, threshold, name, colour)
        axes.axhline(0, color=palette.RULE, linewidth=0.7, zorder=1)
        axes.set(xlim=points.view, ylim=(levels[-1] - 0.6 * ROW_GAP, 1.05))
        axes.set_yticks(levels, [name for name, _, _ in rows])
        axes.tick_params(axis="y", length=0, pad=7)
        axes.spines["left"].set_visible(False)
        marks.percent_axis(axes.xaxis, "Probability of the condition")
    return picture


def nomogram(report: Report, points: Charts) -> Picture:
    """Heights are log odds, upside down on the left, so that a line meets the middle scale at half its log ratio."""
    before, after = points.before.interval, report.outcome.answer.probability
    starts, ends = [_height(share) for share in (before.estimate, *points.base_limits)], _heights(after)
    ratios = [math.log10(ratio) for ratio in points.ratio]
    band = [start + ratio for start, ratio in zip(starts[1:], ratios[1:], strict=True)]
    reach = USUAL_REACH if max(map(abs, (*starts, *band))) <= USUAL_REACH + 0.1 else FAR_REACH
    alt = f"Nomogram: from {before.texts[0]}, by a ratio of {wording.ratio(points.ratio[0])}, to {after.texts[0]}."
    with drawing("nomogram", alt, width=HALF_WIDTH, height=3.9) as picture:
        axes = picture.figure.subplots()
        shares = [0.5, *BELOW_EVEN[reach], *(round(1 - share, 9) for share in BELOW_EVEN[reach])]
        chances = [(_height(share), wording.stated_percent(share)) for share in shares]
        powers = range(-4, 5) if reach == USUAL_REACH else range(-6, 7, 2)
        _scale(axes, 0, "Before", [(-height, text) for height, text in chances], "left")
        _scale(axes, 1, "Likelihood ratio", [(power / 2, _power_of_ten(power)) for power in powers], "right")
        _scale(axes, 2, "After", chances, "right")
        axes.fill([0, 2, 2, 0], [-starts[1], band[0], band[1], -starts[2]], color=palette.BAND, alpha=0.6, linewidth=0)
        axes.plot([0, 2], [-starts[0], ends[0]], "o-", color=palette.ACCENT)
        bars = [-starts[1], ratios[1] / 2, ends[1]], [-starts[2], ratios[2] / 2, ends[2]]
        axes.vlines([0, 1, 2], *bars, color=palette.ACCENT, linewidth=4)
        axes.set(xlim=(-0.06, 2.06), ylim=(-reach - 0.1, reach + 0.1))
        axes.set_axis_off()
    return picture


def by_base_rate(report: Report, points: Charts) -> Picture:
    before, after = points.before.interval, report.outcome.answer.probability
    alt = f"The probability after testing rises with the base rate. At {before.texts[0]} it is {after.texts[0]}."
    with drawing("by-base-rate", alt, width=HALF_WIDTH, height=3.9) as picture:
        axes = picture.figure.subplots()
        rates, estimates, lowers, uppers = zip(*points.by_base_rate, strict=True)
        axes.fill_between(rates, lowers, uppers, color=palette.BAND, alpha=0.6, linewidth=0)
        axes.plot(rates, estimates, color=palette.ACCENT)
        axes.plot(*points.dot, "o", color=palette.INK, markersize=7, clip_on=False)
        widest, highest = points.by_base_rate_view
        # Towards the middle of the chart, where there is room.
        across, up = 1 if points.dot[0] < widest / 2 else -1, 1 if points.dot[1] < highest / 4 else -1
        place: dict[str, Any] = {"textcoords": "offset points", "ha": "left" if across > 0 else "right"}
        axes.annotate("This patient", points.dot, (4 * across, 40 * up), arrowprops=LEADER, **place)
        axes.set(xlim=(0, widest), ylim=(0, highest))
        marks.percent_axis(axes.xaxis, "Base rate")
        marks.percent_axis(axes.yaxis, "Probability after testing")
    return picture


def _scale(axes: Axes, x: int, title: str, ticks: list[tuple[float, str]], side: marks.Side) -> None:
    axes.axvline(x, color=palette.MUTED, linewidth=0.7)
    axes.plot([x] * len(ticks), [height for height, _ in ticks], "_", color=palette.MUTED)
    marks.label(axes, x, 1, title, "above", xycoords=axes.get_xaxis_transform(), fontweight="bold")
    for height, text in ticks:
        marks.label(axes, x, height, text, side)


def _power_of_ten(power: int) -> str:
    return f"{10.0**power:,.{max(-power, 0)}f}"


def _heights(interval: Interval) -> list[float]:
    """The open end of a one-sided interval is drawn at the estimate."""
    limits = (limit if 0 < limit < 1 else interval.estimate for limit in (interval.lower, interval.upper))
    return [_height(share) for share in (interval.estimate, *limits)]


def _height(share: float) -> float:
    return math.log10(max(share, 1e-15) / max(1 - share, 1e-15))
