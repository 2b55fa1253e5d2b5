"""Results as tables of text, which the terminal, the report and the workbook all show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from posttest import wording
from posttest.analyses.settings import COHORT, DEFAULT_LEVEL, POSTERIOR_METHODS, Settings
from posttest.analyses.validation.studies import MEASURES, OF_THE_TEST, RowAccuracy
from posttest.reading import as_text

COUNT_HEADINGS = "TP", "FN", "FP", "TN"
NO_VALUE = "\u2013"
PREDICTIVE = "ppv", "npv"


@dataclass(frozen=True)
class Exhibit:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]  # a row of one cell heads those below it
    note: str = ""
    labels: int = 1  # how many columns hold words, before those that hold figures


def level_of(settings: Settings) -> float:
    """A workbook's cell may be empty, or hold 95 for 95%."""
    level = settings.level if isinstance(settings.level, float) else DEFAULT_LEVEL
    return level / 100 if level > 1 else level


def tail_of(settings: Settings) -> float:
    return (1 - level_of(settings)) / 2


def method_of(settings: Settings) -> str:
    return as_text(settings.method).casefold()


def interval_name(settings: Settings, *, is_credible: bool | None = None) -> str:
    is_credible = method_of(settings) in POSTERIOR_METHODS if is_credible is None else is_credible
    return f"{wording.stated_percent(level_of(settings))} {'credible' if is_credible else 'confidence'} interval"


def base_rate_in_words(settings: Settings) -> str:
    value, total = settings.base_rate, settings.base_total
    if isinstance(value, str):
        return "each table's own prevalence" if value == COHORT else f"a prevalence of {value}"
    stated = f"{wording.count(value)} in {wording.count(float(total))}" if total else wording.stated_percent(value)
    return f"a prevalence of {stated}"


def count_texts(counts: Sequence[float]) -> list[str]:
    return [NO_VALUE if math.isnan(count) else wording.count(count) for count in counts]


def accuracy_exhibits(
    first_heading: str, rows: Sequence[tuple[str, RowAccuracy | None]], settings: Settings, note: str = ""
) -> list[Exhibit]:
    """Each row's counts and accuracy, then any predictive values. A row with only a label heads those below it."""

    def cells(measures: Sequence[str], *, with_counts: bool) -> list[list[str]]:
        return [
            [
                label,
                *count_texts(row.counts if with_counts else ()),
                *(row.texts.get(each, NO_VALUE) for each in measures),
            ]
            if row
            else [label]
            for label, row in rows
        ]

    exhibits = [
        Exhibit(
            f"Accuracy, with {interval_name(settings)}s",
            [first_heading, *COUNT_HEADINGS, *(heading for heading, _ in OF_THE_TEST.values())],
            cells(list(OF_THE_TEST), with_counts=True),
            "TP, FN, FP, TN: true positives, false negatives, false positives, true negatives. "
            f"LR+, LR-: likelihood ratios of a positive and a negative result. {note}".strip(),
        )
    ]
    if settings.base_rate != "":
        interval = interval_name(settings, is_credible=None if settings.base_rate == COHORT else True)
        exhibits.append(
            Exhibit(
                f"Predictive values at {base_rate_in_words(settings)}, with {interval}s",
                [first_heading, *(MEASURES[measure][0] for measure in PREDICTIVE)],
                cells(PREDICTIVE, with_counts=False),
                "PPV: the chance of the condition after a positive result. NPV: of its absence after a negative one.",
            )
        )
    return exhibits


def accuracy_topics(settings: Settings) -> list[str]:
    """What the methods paragraph must say of those tables."""
    is_known = isinstance(settings.base_rate, float) and not settings.base_total
    stated = "known base rate" if is_known else "uncertain base rate"
    predictive = {"": [], COHORT: ["cohort"]}.get(as_text(settings.base_rate), [stated])
    return [method_of(settings), *predictive]
