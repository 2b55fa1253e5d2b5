"""One study's tables for a manuscript."""

import math
from collections.abc import Sequence

import numpy as np

from posttest import wording
from posttest.analyses.settings import POSTERIOR_METHODS, Settings
from posttest.analyses.validation.coding import Finding
from posttest.analyses.validation.counted import labelled
from posttest.analyses.validation.exhibits import (
    NO_VALUE,
    Exhibit,
    accuracy_exhibits,
    accuracy_topics,
    interval_name,
    level_of,
    method_of,
)
from posttest.analyses.validation.study import Comparison, RocCurve, Study
from posttest.core import observed, roc
from posttest.formulas import FORMULAS, CellError, run

OPTIMISTIC = "chosen on these people, so its accuracy is optimistic: expect it to do worse in new patients"


def area_text(curve: RocCurve) -> str:
    if not all(curve.sizes):
        return NO_VALUE
    estimate, _, lower, upper = curve.area
    # There is no interval for a group of one, nor where everyone has the same score.
    return wording.short(wording.decimals(estimate, lower, upper)) if lower < upper else wording.decimal(estimate, 2)


def curve_name(curve: RocCurve) -> str:
    return ", ".join(filter(None, (curve.test.name, curve.subgroup)))


def accuracy(study: Study, settings: Settings) -> list[Exhibit]:
    lines = study.lines()
    labels = [line.starred for line in lines]
    notes = [f"* This cut-off was {OPTIMISTIC}."] * any(line.is_optimistic for line in lines)
    if any(line.case for line in lines):
        notes.append("Indeterminate results are left out, then all counted as right (best case) and as wrong (worst).")
    rows = list(zip(labels, labelled(lines, settings).accuracies(), strict=True))
    return accuracy_exhibits("Test", rows, settings, " ".join(notes))


def indeterminate(study: Study) -> list[Exhibit]:
    def share(tally: Sequence[int]) -> str:
        tested = sum(tally) - tally[Finding.MISSING]
        percent = f" ({wording.percent(tally[Finding.INDETERMINATE] / tested, observed=True)})" if tested else ""
        return f"{tally[Finding.INDETERMINATE]:,} of {tested:,}{percent}"

    rows = [
        [", ".join(filter(None, (test.name, subgroup))), *map(share, study.tally(test, subgroup))]
        for test in study.tests
        if any(group[Finding.INDETERMINATE] for group in study.tally(test))
        for subgroup in study.subgroups
    ]
    return [Exhibit("Indeterminate results", ["Test", "With the condition", "Without"], rows)] if rows else []


def areas(study: Study, settings: Settings) -> list[Exhibit]:
    rows, notes = [], [f"* The cut-off with the highest Youden index. It was {OPTIMISTIC}."]
    for test, curves in study.curves.items():
        best, *tied = [test.scale.rule(cutoff) for cutoff in curves[0].best_cutoffs.tolist()] or [NO_VALUE]
        rows += [
            [curve_name(curve), *map(wording.count, curve.sizes), area_text(curve), "" if curve.subgroup else best]
            for curve in curves
        ]
        if tied:
            notes.append(f"For {test.name}, {', '.join(tied[:3])}{' and more' * (len(tied) > 3)} did equally well.")
        if len(curves[0].cohort.distinct_scores()) == 1:
            notes.append(f"Everyone has the same {test.name}, so it tells nothing.")
        if curves[0].area.estimate < 0.5:
            notes.append(f"{test.name} does worse than chance: check the direction and the condition.")
        notes += filter(None, map(_too_narrow, curves))
    title = f"Area under the ROC curve, with {interval_name(settings, is_credible=False)}s"
    headings = ["Score", "With the condition", "Without", "AUC", "Best cut-off *"]
    return [Exhibit(title, headings, rows, " ".join(notes))] if rows else []


def _too_narrow(curve: RocCurve) -> str:
    """Near 1, DeLong's variance rests on the very few people who overlap."""
    if not all(curve.sizes) or curve.area.upper != 1:
        return ""
    limit = roc.limit_without_overlap(*curve.sizes, curve.tail)
    if curve.area.estimate == 1 or curve.area.lower < limit + 0.01:
        return ""
    return (
        f"So near 1, DeLong's interval for {curve_name(curve)} is too narrow: with this many people, even an AUC of 1 "
        f"has a lower limit of {wording.decimal(limit, 2)}."
    )


def bands(study: Study, settings: Settings, *, for_a_pathway: bool = False) -> list[Exhibit]:
    exhibits = []
    for curve in (curve for test, curves in study.curves.items() if len(test.band_edges) for curve in curves):
        if not all(curve.sizes):
            continue
        counts, (n_with, n_without) = curve.bands(), curve.sizes
        columns = [
            curve.test.scale.band_names(curve.test.band_edges),
            *(
                [_count_and_share(count, total) for count in row]
                for row, total in zip(counts, curve.sizes, strict=True)
            ),
            _band_ratios(curve, settings),
        ]
        headings = ["Band", f"With the condition (n = {n_with:,})", f"Without (n = {n_without:,})", "Likelihood ratio"]
        if for_a_pathway:
            columns.append(_of_each_band(curve, settings, "distribution"))
            headings.append("For a pathway")
        title = f"Bands of {curve_name(curve)}, with {interval_name(settings)}s"
        note = "A band with nobody from one group says little: join it to its neighbour." * (not counts.all())
        exhibits.append(Exhibit(title, headings, list(zip(*columns, strict=True)), note))
    return exhibits


def _count_and_share(count: float, total: float) -> str:
    return f"{wording.count(count)} ({wording.percent(count / total, places=0, observed=True)})"


def _band_ratios(curve: RocCurve, settings: Settings) -> list[str]:
    if method_of(settings) in POSTERIOR_METHODS:
        return _of_each_band(curve, settings, "short")
    (with_it, without), (n_with, n_without) = curve.bands(), np.array(curve.sizes, dtype=float)
    limits = np.array(observed.share_ratios(with_it, n_with, without, n_without, np.array(curve.tail))).T
    return [NO_VALUE if math.isnan(row[0]) else wording.short(wording.ratios(*row)) for row in limits.tolist()]


def _of_each_band(curve: RocCurve, settings: Settings, output: str) -> list[str]:
    (with_it, without), (n_with, n_without) = curve.bands(), map(float, curve.sizes)
    prior = method_of(settings) if method_of(settings) in POSTERIOR_METHODS else None
    cells = run(FORMULAS["LR_BAND"], [with_it, n_with, without, n_without, level_of(settings), None, output, prior])
    return ["too few to tell" if isinstance(cell, CellError) else str(cell) for (cell,) in cells]


def comparisons(study: Study, settings: Settings) -> list[Exhibit]:
    interval = interval_name(settings, is_credible=False)
    shares = [
        [_pair(each), each.measure.capitalize(), *map(wording.count, (each.people, *each.discordant)), *_figures(each)]
        for each in study.comparisons
        if each.discordant
    ]
    of_areas = [[_pair(each), f"{each.people:,}", *_figures(each)] for each in study.comparisons if not each.discordant]
    exhibits = [
        Exhibit(
            f"Differences between tests on the same people, with {interval}s",
            ["First minus second", "Measure", "People", "Only first right", "Only second right", "Difference", "p"],
            shares,
            "Differences are in percentage points, with Tango's intervals. P-values are from McNemar's exact test.",
            labels=2,
        ),
        Exhibit(
            f"Differences in AUC on the same people, with {interval}s",
            ["First minus second", "People", "Difference", "p"],
            of_areas,
            "By DeLong's method.",
        ),
    ]
    return [exhibit for exhibit in exhibits if exhibit.rows]


def _pair(comparison: Comparison) -> str:
    return ", ".join(filter(None, (f"{comparison.first} minus {comparison.second}", comparison.subgroup)))


def _figures(comparison: Comparison) -> tuple[str, str]:
    scale, places = (100, 1) if comparison.discordant else (1, 3)
    *limits, p_value = comparison.difference
    if math.isnan(p_value):
        return wording.decimal(limits[0], places), NO_VALUE
    return wording.short(wording.decimals(*(scale * each for each in limits), places=places)), wording.p_value(p_value)


def beyond_accuracy(study: Study, settings: Settings, *, for_a_pathway: bool = False) -> list[Exhibit]:
    """All that a table of 2x2 tables does not hold."""
    in_bands = bands(study, settings, for_a_pathway=for_a_pathway)
    return [*indeterminate(study), *areas(study, settings), *in_bands, *comparisons(study, settings)]


def topics(study: Study, settings: Settings) -> list[str]:
    """What the methods paragraph must cover."""
    curves = [curve for curves in study.curves.values() for curve in curves if all(curve.sizes)]
    applies = {
        "left out": any(sentence.startswith("Left out") for sentence in study.left_out()),
        "indeterminate": bool(indeterminate(study)),
        "limits": any(test.scale.stand_ins for test in study.scored),
        "auc": bool(curves),
        "separated": any(curve.area.estimate in (0, 1) for curve in curves),
        "youden": bool(curves),
        "bands": any(len(test.band_edges) for test in study.scored),
        "paired shares": any(each.discordant for each in study.comparisons),
        "paired areas": not all(each.discordant for each in study.comparisons),
        "p-values": bool(study.comparisons),
    }
    return [*accuracy_topics(settings), *(topic for topic, holds in applies.items() if holds)]
