"""A review's tables for a manuscript."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from posttest import wording
from posttest.analyses.expressions import SheetColumn
from posttest.analyses.settings import COHORT, Settings
from posttest.analyses.validation.exhibits import (
    NO_VALUE,
    Exhibit,
    accuracy_exhibits,
    accuracy_topics,
    base_rate_in_words,
    interval_name,
    level_of,
    tail_of,
)
from posttest.analyses.validation.review import Review, StudyGroup
from posttest.analyses.validation.studies import OF_THE_TEST, STUDY, RowAccuracy
from posttest.core.pooling import Pooled, PooledInterval
from posttest.formulas import FORMULAS, run

POOLED_MEASURES = {name: heading for name, (heading, _) in OF_THE_TEST.items()} | {
    "odds_ratio": "Diagnostic odds ratio"
}
# By a field of the fit's `Parameters`, RevMan's name for it.
REVMAN = {
    "logit_sensitivity": "E(logitSe)",
    "logit_specificity": "E(logitSp)",
    "variance_sensitivity": "Var(logitSe)",
    "variance_specificity": "Var(logitSp)",
    "covariance": "Cov(logits)",
    "se_sensitivity": "SE(E(logitSe))",
    "se_specificity": "SE(E(logitSp))",
    "covariance_of_means": "Cov(Es)",
}
# A predictive value: its heading, the result that it follows, and the state that it is the chance of.
AFTER_A_RESULT = {"ppv": ("PPV", "positive", "present"), "npv": ("NPV", "negative", "absent")}
ON_THE_BOUNDARY = (
    "The fit is on the boundary (an SD of 0, or a correlation of 1 or -1), so it gives no interval for a new setting, "
    "and its other intervals may be too narrow. The Bayesian fit has neither fault."
)
GROUPS_ACROSS_A_PAGE = 4


def _figures(measure: str, interval: PooledInterval) -> tuple[str, str, str]:
    return wording.percents(*interval) if measure in ("sensitivity", "specificity") else wording.ratios(*interval)


def pooled_text(pooled: Pooled, measure: str, settings: Settings, *, new_setting: bool) -> str:
    """For a new setting only the limits: its median is the average's, or all but."""
    interval = pooled.interval(measure, tail_of(settings), new_setting=new_setting)
    if math.isnan(interval.estimate):
        return NO_VALUE
    figures = _figures(measure, interval)
    return f"{figures[1]} to {figures[2]}" if new_setting else wording.short(figures)


def has_stated_base_rate(settings: Settings) -> bool:
    return settings.base_rate not in ("", COHORT)


def predictive_value(
    review: Review, group: StudyGroup, settings: Settings, measure: str, output: str
) -> list[float | str]:
    """In a new setting. Always by the Bayesian fit, which allows for how uncertain the spread between settings is."""
    _, result, state = AFTER_A_RESULT[measure]
    counts = np.nan_to_num(review.studies.sound_counts()[:, group.rows])
    [[ratio]] = run(FORMULAS["LR_POOLED"], [result, *counts[:, counts.any(axis=0)], None, None, None, "distribution"])
    base_rate = settings.base_rate, settings.base_total
    return list(run(FORMULAS["PTP_LR"], [ratio, *base_rate, level_of(settings), None, f"{state},{output}"])[0])


def accuracy(review: Review, settings: Settings) -> list[Exhibit]:
    results = review.studies.accuracies()
    rows: list[tuple[str, RowAccuracy | None]] = []
    for group in review.sections:
        rows += [(group.name, None)] * (len(review.sections) > 1)
        rows += [(review.labels[row], results[row]) for row in np.flatnonzero(group.rows) if results[row].texts]
    return accuracy_exhibits("Study", rows, settings)


def pooled(review: Review, settings: Settings) -> list[Exhibit]:
    exhibits = [_pooled(review, group, fit, settings) for group, fit in review.pools]
    for start in range(0, len(review.pools) if review.method == "ml" else 0, GROUPS_ACROSS_A_PAGE):
        groups, fits = zip(*review.pools[start : start + GROUPS_ACROSS_A_PAGE], strict=True)
        rows = [
            [name, *(wording.decimal(getattr(fit.parameters, field), 4) for fit in fits)]
            for field, name in REVMAN.items()
        ]
        exhibits.append(
            Exhibit(
                "Parameters of the bivariate model, for RevMan",
                ["Parameter", *(group.name for group in groups)],
                [*rows, ["Studies", *(str(fit.studies) for fit in fits)]],
                "The first five draw the summary; the rest draw its confidence and prediction regions.",
            )
        )
    return exhibits


def _pooled(review: Review, group: StudyGroup, fit: Pooled, settings: Settings) -> Exhibit:
    rows = [
        [heading, *(pooled_text(fit, measure, settings, new_setting=scope) for scope in (False, True))]
        for measure, heading in POOLED_MEASURES.items()
    ]
    correlation = "not estimable" if math.isnan(fit.correlation) else wording.decimal(fit.correlation, 2)
    notes = [
        f"Between studies, on the logit scale: SD {wording.decimal(fit.sd_sensitivity, 2)} for sensitivity and "
        f"{wording.decimal(fit.sd_specificity, 2)} for specificity; correlation {correlation}.",
        ON_THE_BOUNDARY * fit.on_boundary,
    ]
    if has_stated_base_rate(settings):
        for measure, (heading, _, _) in AFTER_A_RESULT.items():
            rows.append([heading, "", str(predictive_value(review, group, settings, measure, "short")[0])])
        by = ", by the Bayesian fit" * (review.method == "ml")
        notes.append(f"PPV and NPV are those to expect in a new setting at {base_rate_in_words(settings)}{by}.")
    elif settings.base_rate == COHORT:
        notes.append("Pooled predictive values need a stated base rate.")
    people = f"{wording.count(fit.n_with)} people with the condition and {wording.count(fit.n_without)} without"
    return Exhibit(
        f"Pooled accuracy, {group.name if group.labels else group.name.lower()}: {fit.studies} studies, {people}",
        [
            "Measure",
            f"Average ({interval_name(settings, is_credible=review.method == 'bayes')})",
            f"In a new setting ({wording.stated_percent(level_of(settings))} prediction interval)",
        ],
        rows,
        " ".join(filter(None, notes)),
    )


def as_rows(review: Review, settings: Settings) -> Iterator[dict[SheetColumn, float | str]]:
    """The pooled figures in the columns of the studies' own table: the average, then a new setting."""
    studies, own = review.studies, list(review.studies.cells)
    for (group, fit), new_setting in product(review.pools, (False, True)):
        if new_setting and fit.on_boundary:
            continue
        label = f"Pooled, {group.name}: {'new setting' if new_setting else 'average'}"
        row: dict[SheetColumn, float | str] = {own[index]: name for index, name in group.labels.items()}
        row[studies.roles.get(STUDY, studies.caution)] = label
        for measure in OF_THE_TEST:
            interval = fit.interval(measure, tail_of(settings), new_setting=new_setting)
            row |= zip(studies.intervals[measure], interval, strict=True)
            row[studies.texts[measure]] = wording.short(_figures(measure, interval))
        for measure in AFTER_A_RESULT if new_setting and has_stated_base_rate(settings) else ():
            cells = predictive_value(review, group, settings, measure, "estimate,lower,upper,short")
            row |= zip([*studies.intervals[measure], studies.texts[measure]], cells, strict=True)
        yield row


def not_pooled(review: Review) -> list[str]:
    return [f"{group.name} was not pooled. {group.why_not}" for group in review.groups if group.why_not]


def left_out(review: Review) -> list[str]:
    """A sentence for each row that has a problem or a caution."""
    numbers = review.studies.found.table.row_numbers
    return [
        f"{label}{f' (row {number})' * (label != f'Row {number}')}{' was left out' * bool(row.problem)}. "
        f"{row.problem or row.caution}"
        for label, number, row in zip(review.labels, numbers, review.studies.accuracies(), strict=True)
        if row.problem or row.caution
    ]


def topics(review: Review, settings: Settings) -> list[str]:
    """What the methods paragraph must cover."""
    found = accuracy_topics(settings)
    if review.method:
        found += ["pooled", review.method]
        if has_stated_base_rate(settings):
            found += ["pooled predictive", *["pooled predictive by bayes"] * (review.method == "ml")]
    return found
