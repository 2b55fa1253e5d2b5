"""The Report's three charts, from the points that the workbook also draws."""

from typing import Any

from posttest import palette, wording
from posttest.formulas.patient_parts.nomogram import points as nomogram_points
from posttest.pages import marks
from posttest.pages.pictures import HALF_WIDTH, Picture, drawing
from posttest.patient.report import Charts, Report

LEADER = {"arrowstyle": "-", "color": palette.MUTED, "linewidth": 0.7}
ROW_GAP = 0.2  # Between the bars under the curves, whose height is 1.
SCALE_TITLES = {"before": "Before", "ratio": "Likelihood ratio", "after": "After"}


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
        for name, threshold, colour, side in (
            ("Stop", pathway.stop_below, palette.GOOD, "right"),
            ("Treat", pathway.treat_above, palette.ALERT, "left"),
        ):
            if threshold is not None and points.view[0] <= threshold <= points.view[1]:
                # Named on their far sides, so that two close thresholds do not collide.
                marks.reference_line(axes, threshold, colour=colour)
                axes.text(threshold, 1.08, name, color=colour, ha=side)
        axes.axhline(0, color=palette.RULE, linewidth=0.7, zorder=1)
        axes.set(xlim=points.view, ylim=(levels[-1] - 0.6 * ROW_GAP, 1.05))
        axes.set_yticks(levels, [name for name, _, _ in rows])
        axes.tick_params(axis="y", length=0, pad=7)
        axes.spines["left"].set_visible(False)
        marks.percent_axis(axes.xaxis, "Probability of the condition")
    return picture


def nomogram(report: Report, points: Charts) -> Picture:
    before, after = points.before.interval.texts[0], report.outcome.answer.probability.texts[0]
    alt = f"Fagan's nomogram: from {before}, by a likelihood ratio of {wording.ratio(points.ratio[0])}, to {after}."
    board: dict[str, Any] = nomogram_points(points)
    with drawing("nomogram", alt, width=HALF_WIDTH, height=3.9) as picture:
        axes = picture.figure.subplots()
        edges = [sorted(edge) for edge in (board["band"][:2], board["band"][-2:])]
        axes.fill(*zip(*edges[0], *edges[1][::-1], strict=True), color=palette.BAND, alpha=0.6, linewidth=0)
        for x, (name, title) in enumerate(SCALE_TITLES.items()):
            axes.plot(*zip(*board[f"{name} scale"], strict=True), color=palette.MUTED, linewidth=0.7)
            axes.plot(*zip(*board[f"{name} bar"], strict=True), color=palette.ACCENT, lw=4, solid_capstyle="butt")
            marks.label(axes, x, 1.04, title, "above", fontweight="bold")
            for tick in board[f"{name} ticks"]:
                marks.label(axes, tick[0], tick[1], tick[2], "right" if x else "left")
        axes.plot(*zip(*board["line"], strict=True), "o-", color=palette.ACCENT)
        axes.set(xlim=(-0.06, 2.06), ylim=(-1.04, 1.04))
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
