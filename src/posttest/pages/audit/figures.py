"""The funnel and the control chart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from posttest import palette, wording
from posttest.analyses.audit import sentences
from posttest.analyses.audit.results import Breakdown, Share, Trend
from posttest.core.distributions import Floats
from posttest.pages import marks
from posttest.pages.pictures import Picture, drawing
from posttest.wording.audit import printed_target

if TYPE_CHECKING:
    from matplotlib.axes import Axes

HEIGHT = 2.25  # inches
MOST_NAMED, LONGEST_NAME = 10, 24
ALL_NAMED = 8  # units, or fewer
HALO = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.6}  # so that no line strikes a name out
MOST_TICKS = 7
LINE = 0.08  # of the plot's height, that a label needs


def funnel(name: str, standard: str, breakdown: Breakdown) -> Picture:
    assert breakdown.funnel
    units = [group for group in breakdown.groups if group.limits]
    totals, shares = np.array([(unit.total, unit.observed) for unit in units]).T
    is_logarithmic = totals.max() > 30 * totals.min() and totals.max() > 1000
    if is_logarithmic:
        sizes = np.geomspace(totals.min() / 1.3, totals.max() * 1.3, 200)
    else:
        sizes = np.linspace(totals.min() / 2, totals.max() * 1.15, 200)
    lower, upper = breakdown.funnel.limits(sizes)
    alt = f"Funnel plot of {standard}. {sentences.outliers_in(breakdown, MOST_NAMED)}"
    with drawing(name, alt, height=HEIGHT) as picture:
        axes = picture.figure.subplots()
        axes.fill_between(sizes, lower, upper, color=palette.ACCENT_TINT, edgecolor=palette.BAND, linewidth=0.8)
        if is_logarithmic:
            marks.ratio_axis(axes)
        else:
            axes.xaxis.set_major_formatter(lambda total, _: wording.count(total))
            axes.locator_params(axis="x", nbins=6, integer=True)
        axes.set_xlim(sizes[0], sizes[-1])
        axes.set_xlabel("Size of the group (out of)")
        _mark(axes, totals, units)
        _frame(axes, units, breakdown.funnel.centre, lower[sizes > np.median(totals)], upper[sizes > np.median(totals)])
        furthest = sorted(breakdown.outliers, key=lambda unit: -abs(unit.observed - shares.mean()))[:MOST_NAMED]
        _name(axes, furthest + [unit for unit in units if not unit.side and len(units) <= ALL_NAMED])
    return picture


def control_chart(name: str, standard: str, trend: Trend) -> Picture:
    chart, periods, places = trend.chart, trend.counted, np.array(trend.positions)
    assert chart
    alt = f"Control chart of {standard}. {sentences.signals_in(periods) or 'No period is unusual.'}"
    with drawing(name, alt, height=HEIGHT) as picture:
        axes = picture.figure.subplots()
        edges = np.column_stack([places - 0.5, places + 0.5]).ravel()
        band = (chart.lower.repeat(2), chart.upper.repeat(2))
        axes.fill_between(edges, *band, color=palette.ACCENT_TINT, edgecolor=palette.BAND, linewidth=0.8)
        axes.plot(places, [period.observed for period in periods], color=palette.ACCENT, linewidth=1.1)
        _mark(axes, places, periods)
        ticks: list[int] = []
        for at, place in enumerate(places):
            if not ticks or place - places[ticks[-1]] > np.ptp(places) / MOST_TICKS:
                ticks.append(at)
        axes.set_xticks(places[ticks], [_short(periods[at].label.removeprefix("Week of "), 12) for at in ticks])
        axes.set_xlim(edges[0], edges[-1])
        _frame(axes, periods, chart.centre, chart.lower, chart.upper)
    return picture


def _mark(axes: Axes, places: Floats, shares: Sequence[Share]) -> None:
    """Beyond the limits a triangle, in a long run a square, and otherwise a dot."""
    kinds = np.array([{1: "^", -1: "v"}.get(share.side, "s" if share.shift else "o") for share in shares])
    observed = np.array([share.observed for share in shares])
    colours = np.array(list(map(_colour, shares)))
    for kind, size in {"o": 16, "s": 20, "^": 42, "v": 42}.items():
        if (here := kinds == kind).any():
            look = {"linewidths": 0, "zorder": 3, "clip_on": False, "rasterized": here.sum() > 2000}
            axes.scatter(places[here], observed[here], size, colours[here].tolist(), marker=kind, **look)


def _colour(share: Share) -> str:
    if share.side:
        return palette.GOOD if share.stands_out_well else palette.ALERT
    return palette.CAUTION if share.shift else palette.ACCENT


def _frame(axes: Axes, shares: Sequence[Share], centre: float, lower: Floats, upper: Floats) -> None:
    """Fit the axis to the shares and those limits, and draw and name the average and any one target."""
    lines = [(centre, f"Average {wording.percent(centre, places=0, observed=True)}", palette.MUTED)]
    axes.axhline(centre, color=palette.MUTED, linewidth=0.9)
    if len({share.target for share in shares}) == 1 and (target := shares[0].target):
        axes.axhline(target.share, color=palette.INK, linewidth=1, linestyle=(0, (4, 2)))
        lines.append((target.share, f"Target {printed_target(target)}", palette.INK))
    lines += [(upper[-1], "Upper limit", palette.ACCENT), (lower[-1], "Lower limit", palette.ACCENT)]
    shown = [*(share.observed for share in shares), *(height for height, _, _ in lines), *lower, *upper]
    reach = max(shown) - min(shown) or 0.1
    axes.set_ylim(max(min(shown) - 0.1 * reach, -0.02 * reach), min(max(shown) + 0.1 * reach, 1 + 0.02 * reach))
    marks.percent_axis(axes.yaxis)
    lines.sort()
    heights = _apart([_up(axes, height) for height, _, _ in lines])
    for height, (_, text, colour) in zip(heights, lines, strict=True):
        marks.label(axes, 1, height, text, xycoords="axes fraction", color=colour)


def _up(axes: Axes, share: float) -> float:
    bottom, top = axes.get_ylim()
    return (share - bottom) / (top - bottom)


def _apart(heights: Sequence[float]) -> Floats:
    """Rising heights, each moved as little as gives its label room."""
    steps = LINE * np.arange(len(heights))
    upward = np.maximum.accumulate(heights - steps)
    downward = np.minimum.accumulate((heights - steps)[::-1])[::-1]
    return (upward + downward) / 2 + steps


def _name(axes: Axes, units: Sequence[Share]) -> None:
    """Put each name in the nearest free place beside its mark, with a line to it if that is not close."""
    to_fraction = axes.transData + axes.transAxes.inverted()
    points = [tuple(to_fraction.transform((unit.total, unit.observed))) for unit in units]
    taken = [(x - 0.006, x + 0.006, y) for x, y in points]
    for unit, (x, y) in zip(units, points, strict=True):
        text = _short(unit.label, LONGEST_NAME)
        width = 0.0125 * len(text)
        places = [
            (left, y + rise * LINE)
            for rise in (0, 1, -1, 2, -2, 3, -3, 4, -4)
            for left in (x + 0.015, x - 0.015 - width)
            if 0 < left < 1 - width and (not rise or 0.02 < y + rise * LINE < 1)
        ]
        free = (
            (left, up)
            for left, up in places
            if all(left > end or left + width < start or abs(up - at) > 0.99 * LINE for start, end, at in taken)
        )
        if place := next(free, None):
            left, up = place
            taken.append((left, left + width, up))
            colour, is_right = _colour(unit), left > x
            near = left if is_right else left + width
            axes.text(
                near,
                up,
                text,
                transform=axes.transAxes,
                ha="left" if is_right else "right",
                va="center",
                c=colour,
                bbox=HALO,
            )
            if up != y:
                axes.plot([x, near], [y, up], transform=axes.transAxes, color=colour, linewidth=0.5)


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
