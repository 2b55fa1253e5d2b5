"""What our figures share: axes that read as percentages or ratios, rows of intervals, and labels beside their marks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from posttest import palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

ROW_HEIGHT = 0.24  # Inches that a row of `intervals` needs.
Side = Literal["left", "right", "above", "below"]
# A label's offset from its point, in points, and its alignment.
PLACES: dict[Side, tuple[tuple[int, int], str, str]] = {
    "left": ((-5, 0), "right", "center"),
    "right": ((5, 0), "left", "center"),
    "above": ((0, 4), "center", "bottom"),
    "below": ((0, -5), "center", "top"),
}


def percent_axis(axis: Axis, title: str = "", *, ticks: int = 5) -> None:
    """Show shares, from 0 to 1, as round percentages, with grid lines. `axis` is `axes.xaxis` or `axes.yaxis`."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 10) + 0:g}%")
    axis.set_label_text(title)
    axis.grid(True)


def ratio_axis(axes: Axes, title: str = "") -> None:
    """A logarithmic x axis with plain numbers. Call it once the data are drawn."""
    from matplotlib.ticker import LogLocator, NullLocator

    axes.set_xscale("log")
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 200 else (1,)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,.10g}")
    axes.set_xlabel(title)
    axes.xaxis.grid(True)


def label(axes: Axes, x: float, y: float, text: str, side: Side = "right", **look: Any) -> None:
    """Name a point or the end of a curve, in place of a legend. `look` is matplotlib's, such as `color`."""
    offset, across, up = PLACES[side]
    axes.annotate(text, (x, y), offset, textcoords="offset points", ha=across, va=up, annotation_clip=False, **look)


def reference_line(axes: Axes, x: float, text: str = "", colour: str = palette.ALERT) -> None:
    """An upright dashed line, such as a target or a threshold, named at its top."""
    axes.axvline(x, color=colour, linewidth=1, linestyle=(0, (4, 2)))
    label(axes, x, 1, text, "above", xycoords=axes.get_xaxis_transform(), color=colour)


def intervals(
    axes: Axes,
    labels: Sequence[str],
    rows: Sequence[tuple[float, float, float] | None],
    *,
    colours: Sequence[str] | None = None,
    summaries: Sequence[int] = (),
) -> None:
    """A forest plot: row i, from the top, is at y = i and shows (estimate, lower, upper), or nothing for None.

    The rows numbered in `summaries` are diamonds with bold labels.
    """
    colours = colours or [palette.ACCENT] * len(rows)
    plain = [(y, *row, colours[y]) for y, row in enumerate(rows) if row and y not in summaries]
    if plain:
        ys, estimates, lowers, uppers, inks = zip(*plain, strict=True)
        axes.hlines(ys, lowers, uppers, colors=inks, linewidth=1.4)
        axes.scatter(estimates, ys, s=24, c=inks, linewidths=0, zorder=3, clip_on=False)
    axes.set_yticks(range(len(rows)), labels)
    for y in summaries:
        estimate, lower, upper = rows[y] or (math.nan,) * 3
        axes.fill([lower, estimate, upper, estimate], [y, y - 0.32, y, y + 0.32], color=colours[y], linewidth=0)
        if labels[y]:
            axes.get_yticklabels()[y].set_fontweight("bold")
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
