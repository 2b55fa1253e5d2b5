"""Figures in the ROC plane: one study's curves, and a review's studies with their summary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from posttest import palette, wording
from posttest.analyses.settings import Settings
from posttest.analyses.validation.exhibits import interval_name, level_of, tail_of
from posttest.analyses.validation.review import Review, StudyGroup
from posttest.analyses.validation.study import RocCurve, Study
from posttest.analyses.validation.study_exhibits import area_text, curve_name
from posttest.core.distributions import Floats
from posttest.pages import marks, pictures
from posttest.pages.validation.figure import CaptionedFigure, file_name, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH, HEIGHT, KEY_LINE = 5.0, 4.1, 0.18  # inches
MOST_CURVES, MOST_GROUPS, MOST_POINTS = 6, 3, 2000
DASHES: list[Any] = ["solid", (0, (5, 2)), (0, (1, 1.2)), (0, (6, 1.5, 1, 1.5)), (0, (3, 1)), (0, (9, 2))]
MARKERS = "osD^vP"
LARGEST_STUDY, SMALLEST_STUDY = 420, 9  # square points
BOX = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.6}


@contextmanager
def _plane(name: str, alt: str, key_lines: int) -> Iterator[tuple[pictures.Picture, Axes]]:
    """The key goes under the plot, where it can hide no curve."""
    with pictures.drawing(name, alt, height=HEIGHT + KEY_LINE * key_lines, width=WIDTH) as picture:
        axes = picture.figure.subplots()
        axes.set(xlim=(-0.015, 1.015), ylim=(-0.015, 1.015), aspect="equal")
        marks.percent_axis(axes.xaxis, "1 - specificity (false positive rate)", ticks=6)
        marks.percent_axis(axes.yaxis, "Sensitivity", ticks=6)
        axes.axline((0, 0), slope=1, color=palette.RULE, linewidth=1)
        yield picture, axes
        picture.figure.legend(*_key(axes), loc="outside lower center", handlelength=3, labelspacing=0.4)


def _key(axes: Axes) -> tuple[list[Any], list[str]]:
    """Each entry is a line with a `gid`, since matplotlib would skip a user's label that starts with "_"."""
    lines = [line for line in axes.lines if line.get_gid()]
    return lines, [str(line.get_gid()) for line in lines]


def curves(study: Study, settings: Settings) -> list[CaptionedFigure]:
    """All the scores among everyone; then each score in its subgroups."""
    sets = [[each[0] for each in study.curves.values()]]
    sets += [[curve for curve in each[1:] if all(curve.sizes)] for each in study.curves.values()]
    parts = [each[start : start + MOST_CURVES] for each in sets for start in range(0, len(each), MOST_CURVES)]
    return [
        _curves(file_name("roc", number, len(parts), _subject(part)), part, study, settings)
        for number, part in enumerate(parts, 1)
    ]


def _subject(shown: Sequence[RocCurve]) -> str:
    return f"{shown[0].test.name} by subgroup" if shown[0].subgroup else ", ".join(each.test.name for each in shown)


def _curves(name: str, shown: Sequence[RocCurve], study: Study, settings: Settings) -> CaptionedFigure:
    keys = [f"{shortened(curve_name(each), 30)} (n = {sum(each.sizes):,}): AUC {area_text(each)}" for each in shown]
    with _plane(name, f"ROC curves. {'. '.join(keys)}.", len(keys)) as (picture, axes):
        lines = [curve.points(MOST_POINTS) for curve in shown]
        taken = [_evenly_along(points) for points in lines]
        labels = []
        for curve, points, key, colour, dash, marker in zip(
            shown, lines, keys, palette.SERIES, DASHES, MARKERS, strict=False
        ):
            axes.plot(*points, color=colour, linestyle=dash, gid=key)
            for line in curve.lines(study.featured_cutoffs(curve.test)):
                axes.plot(*line.point, marker=marker, color=colour, markersize=6.5, markeredgecolor="white", zorder=4)
                labels.append((line.point, line.rule + " *" * (not len(curve.test.cutoffs)), colour))
        spots = np.array([point for point, _, _ in labels])
        # Those nearest the top left corner have the least room, so they choose first.
        for point, text, colour in sorted(labels, key=lambda label: label[0][0] - label[0][1]):
            taken.append(_label(axes, np.array(point), text, colour, taken, spots))
    caption = (
        f"ROC curve{'s' * (len(shown) > 1)} of {_subject(shown)}, with the area under the curve (AUC) and its "
        f"{interval_name(settings, is_credible=False)}. Points mark the cut-offs, and the diagonal is chance."
    )
    if not all(len(curve.test.cutoffs) for curve in shown):
        caption += " * The best cut-off in the whole sample by Youden's index, so optimistic."
    return CaptionedFigure(picture, caption)


def _evenly_along(points: Floats) -> Floats:
    travelled = points.sum(axis=0)
    return np.array([np.interp(np.linspace(0, 2, 500), travelled, each) for each in points])


def _label(axes: Axes, point: Floats, text: str, colour: str, taken: Sequence[Floats], spots: Floats) -> Floats:
    """Label one of the `spots`: near it, nearer than to any other, and clear of the points `taken`.

    Returns points that cover the label, so densely that another would rather hide a curve.
    """
    half = np.array([0.01 * len(text) + 0.005, 0.022])
    others = np.column_stack(taken).T
    turns = np.array([[-1, 1], [1, -1], [-1, 0], [1, 0], [0, 1], [0, -1], [1, 1], [-1, -1]])
    places = [point + turn * (half + reach) for reach in (0.012, 0.035, 0.07, 0.11) for turn in turns]

    def crowding(place: Floats) -> float:
        is_outside = (np.abs(place - 0.5) + half > 0.515).any()
        covered = (np.abs(others - place) < half + 0.006).all(axis=1).sum()
        distance = np.linalg.norm(place - point)
        is_mistakable = np.linalg.norm(spots - place, axis=1).min() < distance - 1e-9
        return float(np.inf if is_outside else covered + 20 * is_mistakable + 100 * distance)

    place = min(places, key=crowding)
    is_far = (np.abs(place - point) - half).max() > 0.02
    pointer = {"arrowstyle": "-", "color": colour, "linewidth": 0.6, "shrinkA": 0} if is_far else None
    axes.annotate(
        text, tuple(point), tuple(place), ha="center", va="center", color=colour, bbox=BOX, arrowprops=pointer
    )
    return place[:, None] + half[:, None] * np.mgrid[-1:1:30j, -1:1:12j].reshape(2, -1)


def summaries(review: Review, settings: Settings) -> list[CaptionedFigure]:
    """A few groups share a plot, so that they can be compared. More would hide each other."""
    counts = review.studies.sound_counts()
    has_both_arms = (np.nan_to_num(counts).reshape(2, 2, -1).sum(axis=1) > 0).all(axis=0)
    groups = [group for group in review.groups if np.count_nonzero(group.rows & has_both_arms) > 1]
    shares_a_plot = len(groups) <= MOST_GROUPS and len(review.groups) == len(review.sections)
    sets = [groups] if shares_a_plot and groups else [[group] for group in groups]
    counts[:, ~has_both_arms] = np.nan
    return [
        _summary(file_name("sroc", number, len(sets), each[0].name), each, counts, review, settings)
        for number, each in enumerate(sets, 1)
    ]


def _summary(
    name: str, groups: Sequence[StudyGroup], counts: Floats, review: Review, settings: Settings
) -> CaptionedFigure:
    level = wording.stated_percent(level_of(settings))
    regions = {False: f"{level} {'credible' if review.method == 'bayes' else 'confidence'} region"}
    regions[True] = f"{level} prediction region for a new setting"
    is_pooled = any(group.pooled for group in groups)
    sizes = counts.sum(axis=0)
    areas = np.maximum(LARGEST_STUDY * sizes / np.nanmax(sizes), SMALLEST_STUDY)
    caption = "Summary ROC plot" if is_pooled else "The studies in the ROC plane"
    caption += f": {'; '.join(group.name for group in groups)}" * (len(review.groups) > 1)
    caption += ". Each open symbol is a study, and its area shows how many people it had."
    if any(group.pooled and group.pooled.studies > np.isfinite(sizes[group.rows]).sum() for group in groups):
        caption += " A study with only one arm is pooled, but cannot be drawn."
    drawn: dict[str, Any] = {}
    with _plane(name, caption, len(groups) + 3 * is_pooled) as (picture, axes):
        for group, colour, marker in zip(groups, palette.SERIES, cycle(MARKERS), strict=False):
            rows = group.rows & ~np.isnan(sizes)
            tp, fn, fp, tn = counts[:, rows]
            look: dict[str, Any] = {"marker": marker, "facecolors": "none", "edgecolors": colour, "linewidths": 0.8}
            axes.scatter(fp / (fp + tn), tp / (tp + fn), areas[rows], alpha=0.7, clip_on=False, **look)
            key = f"{shortened(group.name, 45)} ({np.count_nonzero(rows)} studies)"
            axes.plot([], [], marker, color=colour, markerfacecolor="none", markersize=7, gid=key)
            if not (fit := group.pooled):
                continue
            y, x = (fit.interval(measure, tail_of(settings)).estimate for measure in ("sensitivity", "specificity"))
            axes.plot(1 - x, y, marker, color=colour, markersize=7, markeredgecolor="white", zorder=5)
            drawn["Pooled average"] = {"marker": "o", "linestyle": "none"}
            for new_setting, label in regions.items():
                if (region := fit.region(level_of(settings), new_setting=new_setting)) is not None:
                    drawn[label] = {"linestyle": DASHES[new_setting], "linewidth": 1.2}
                    axes.plot(1 - region[1], region[0], color=colour, zorder=4, **drawn[label])
                    axes.fill(1 - region[1], region[0], color=colour, alpha=0.05 if new_setting else 0.18, linewidth=0)
            if fit.on_boundary:
                caption += f" The fit of {group.name} is on the boundary, and has no prediction region."
        if axes.dataLim.x1 < 0.5:
            axes.set(xlim=(-0.0075, 0.5075), aspect=0.5)
            caption += " The horizontal axis ends at 50%."
        for label, look in drawn.items():
            axes.plot([], [], color=palette.INK if len(groups) > 1 else palette.SERIES[0], gid=label, **look)
    return CaptionedFigure(picture, caption)
