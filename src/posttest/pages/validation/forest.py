"""Coupled forest plots: each table's counts, with its sensitivity and specificity side by side."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from posttest import palette
from posttest.analyses.settings import Settings
from posttest.analyses.validation.counted import labelled
from posttest.analyses.validation.exhibits import COUNT_HEADINGS, count_texts, interval_name, tail_of
from posttest.analyses.validation.review import Review, StudyGroup
from posttest.analyses.validation.review_exhibits import pooled_text
from posttest.analyses.validation.studies import OF_THE_TEST, RowAccuracy
from posttest.analyses.validation.study import Study
from posttest.pages import marks, pictures
from posttest.pages.validation.figure import CaptionedFigure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHARES = "sensitivity", "specificity"
ROWS_ON_A_PAGE = 50
FONT_SIZE = 8
# In inches.
ROW, ABOVE, BELOW, GAP, PLOT_GAP, LETTER, NARROWEST_PLOT = 0.172, 0.36, 0.25, 0.1, 0.2, 0.059, 0.95
RIGHT = 0.14  # room for half of the last "100"
SHORTEST_LABEL, LONGEST_LABEL, LONGEST_HEADING = 22, 34, 70


class ForestRow(NamedTuple):
    label: str
    kind: str = "heading"  # or "table", "label" (run on from above), "average" or "new setting"
    counts: Sequence[str] = ("",) * 4
    texts: Mapping[str, str] = {}
    shares: Mapping[str, tuple[float, float, float]] = {}


def _abbreviation(settings: Settings) -> str:
    return interval_name(settings).replace("confidence interval", "CI").replace("credible interval", "CrI")


def _row(label: str, result: RowAccuracy) -> ForestRow:
    return ForestRow(label, "table", count_texts(result.counts), result.texts, result.shares)


def of_study(study: Study, settings: Settings) -> list[CaptionedFigure]:
    lines = study.lines()
    results = labelled(lines, settings).accuracies()
    rows = [_row(line.starred, each) for line, each in zip(lines, results, strict=True)]
    caption = f"Sensitivity and specificity, with {interval_name(settings)}s."
    caption += " * At the best cut-off in these people, so optimistic." * any(line.is_optimistic for line in lines)
    return list(_pages("Test", rows, caption, _abbreviation(settings))) if len(rows) > 1 else []


def of_review(review: Review, settings: Settings) -> list[CaptionedFigure]:
    results, rows = review.studies.accuracies(), list[ForestRow]()
    for group in review.groups:
        rows += [ForestRow(group.name)] * (len(review.groups) > 1)
        if group in review.sections:
            rows += [_row(review.labels[row], results[row]) for row in np.flatnonzero(group.rows) if results[row].texts]
        rows += _summary(group, settings)
    caption = f"Each study's sensitivity and specificity, with {interval_name(settings)}s."
    if review.method:
        interval = interval_name(settings, is_credible=review.method == "bayes")
        caption += f" Diamond: the pooled average and its {interval}. Bar: the prediction interval for a new setting."
    return list(_pages("Study", rows, caption, _abbreviation(settings)))


def _summary(group: StudyGroup, settings: Settings) -> Iterator[ForestRow]:
    if not (fit := group.pooled):
        return
    for kind, label in (("average", "Pooled average"), ("new setting", "New setting"))[: 2 - fit.on_boundary]:
        scope = kind == "new setting"
        texts = {measure: pooled_text(fit, measure, settings, new_setting=scope) for measure in SHARES}
        shares = {measure: fit.interval(measure, tail_of(settings), new_setting=scope) for measure in SHARES}
        yield ForestRow(label, kind, texts=texts, shares=shares)


def _pages(first_heading: str, rows: Sequence[ForestRow], caption: str, interval: str) -> Iterator[CaptionedFigure]:
    """Columns are fitted to all the rows, so that pages match. Long labels run on; long numbers widen the figure."""
    counts = [_width([name + " ", *(row.counts[at] for row in rows)]) + 0.02 for at, name in enumerate(COUNT_HEADINGS)]
    texts = [_width([OF_THE_TEST[each][0], *(row.texts.get(each, "") for row in rows)]) for each in SHARES]
    free = pictures.FULL_WIDTH - sum(counts) - sum(texts) - 2 * PLOT_GAP - RIGHT
    most = int(np.clip((free - 2 * NARROWEST_PLOT) / LETTER, SHORTEST_LABEL, LONGEST_LABEL))
    blocks = [_wrapped(row, LONGEST_HEADING if row.kind == "heading" else most) for row in rows]
    labels = _width([first_heading, *(row.label for block in blocks for row in block if row.kind != "heading")])
    widths = [labels, *counts, *texts, max((free - labels) / 2, NARROWEST_PLOT)]
    width = sum(widths) + widths[-1] + 2 * PLOT_GAP + RIGHT

    ends = np.cumsum([0, *map(len, blocks)])
    pages = math.ceil(ends[-1] / ROWS_ON_A_PAGE)
    # A heading goes with the row below it, and a summary with the row above.
    breaks = [
        at
        for at in range(len(rows))
        if at == 0 or (rows[at].kind in ("heading", "table") and rows[at - 1].kind != "heading")
    ]
    starts = [min(breaks, key=lambda at: abs(ends[at] - page * ends[-1] / pages)) for page in range(pages)]
    for number, (start, end) in enumerate(pairwise([*starts, len(rows)]), 1):
        part = [row for block in blocks[start:end] for row in block]
        if part[0].kind != "heading" and (above := [row.label for row in rows[:start] if row.kind == "heading"]):
            part.insert(0, ForestRow(f"{shortened(above[-1], LONGEST_HEADING - 12)} (continued)", "heading"))
        name, which = ("forest", "") if pages == 1 else (f"forest-{number}", f" Part {number} of {pages}.")
        height = ABOVE + ROW * len(part) + BELOW
        with pictures.drawing(name, f"Coupled forest plot. {caption}", height=height, width=width) as picture:
            picture.figure.set_layout_engine("none")
            _draw(picture.figure.add_axes((0, 0, 1, 1)), first_heading, interval, part, widths)
        yield CaptionedFigure(picture, caption + which)


def _wrapped(row: ForestRow, most: int) -> list[ForestRow]:
    first, *others = textwrap.wrap(
        row.label, most, max_lines=3, placeholder="\u2026", subsequent_indent="\xa0" * 2
    ) or [""]
    return [
        row._replace(label=first),
        *(ForestRow(line, "heading" if row.kind == "heading" else "label") for line in others),
    ]


def _draw(page: Axes, first_heading: str, interval: str, rows: Sequence[ForestRow], widths: Sequence[float]) -> None:
    """`page` measures inches across and rows down. The last of the columns' `widths` is each plot's."""
    width, height = np.array(page.bbox.size) / page.figure.dpi
    page.set(xlim=(0, width), ylim=(len(rows) - 0.5 + BELOW / ROW, -0.5 - ABOVE / ROW))
    page.set_axis_off()
    page.axhline(-0.6, color=palette.MUTED, linewidth=0.7)
    headings = [first_heading, *COUNT_HEADINGS, *(f"{OF_THE_TEST[each][0]}\n({interval})" for each in SHARES)]
    cells = [[row.label, *row.counts, *(row.texts.get(each, "") for each in SHARES)] for row in rows]
    *edges, _ = np.cumsum(widths)
    for at, heading in enumerate(headings):
        look: dict[str, Any] = {"fontsize": FONT_SIZE, "ha": "right" if at else "left"}
        x = edges[at] if at else 0.02
        page.text(x, -0.8, heading, fontweight="bold", va="bottom", **look)
        for y, row in enumerate(rows):
            weight = "bold" if row.kind in ("heading", "average") else "normal"
            page.text(x, y, cells[y][at], fontweight=weight, va="center_baseline", **look)
    for number, measure in enumerate(SHARES):
        x = edges[-1] + PLOT_GAP + number * (widths[-1] + PLOT_GAP)
        heading = f"{OF_THE_TEST[measure][0]}, %"
        page.text(x + widths[-1] / 2, -0.8, heading, fontsize=FONT_SIZE, fontweight="bold", ha="center", va="bottom")
        axes = page.inset_axes((x / width, BELOW / height, widths[-1] / width, ROW * len(rows) / height))
        _plot(axes, measure, rows)


def _width(texts: Sequence[str]) -> float:
    return LETTER * max(map(len, texts)) + GAP


def _plot(axes: Axes, measure: str, rows: Sequence[ForestRow]) -> None:
    points = [None if row.kind == "new setting" else row.shares.get(measure) for row in rows]
    averages = [y for y, row in enumerate(rows) if row.kind == "average"]
    colours = [palette.INK if row.kind == "average" else palette.ACCENT for row in rows]
    marks.intervals(axes, [""] * len(rows), points, colours=colours, summaries=averages)
    for dots in axes.collections[1:]:
        dots.set(sizes=[11])
    for y, row in enumerate(rows):
        if row.kind == "new setting":
            axes.hlines(y, *row.shares[measure][1:], color=palette.BAND, linewidth=4)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), yticks=[], facecolor="none")
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "", "50", "", "100"], fontsize=FONT_SIZE)
    axes.xaxis.grid(True)
