"""A test's accuracy in each of its forms. Each level names the public formula that gives its likelihood ratio."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from posttest import wording
from posttest.core import evidence
from posttest.core.distributions import Known, from_counts
from posttest.core.evidence import Ratio
from posttest.formulas import FORMULAS, CellError, run
from posttest.formulas.patient_form.entries import Entries, Entry, Tone, call, out_of, spelled
from posttest.formulas.patient_form.groups import published
from posttest.formulas.patient_form.layout import LEVEL_ROWS, LONGEST_NAME, AccuracyForm, Column
from posttest.formulas.patient_form.layout import TestRow as Row
from posttest.formulas.probabilities import describe
from posttest.formulas.ratio_text import read_ratio
from posttest.patient.case import Level, Measure

YES_NO = "Positive", "Negative"
# Each measure's name, the people it is measured in, and the result that is right for them.
MEASURES = {
    Row.SENSITIVITY: ("sensitivity", "with", "positive"),
    Row.SPECIFICITY: ("specificity", "without", "negative"),
}
LIMITS = Column.ESTIMATE, Column.LOWER, Column.UPPER
COUNTS = Column.WITH, Column.WITHOUT
DISTRIBUTION = "distribution"

Study = tuple[float, ...]  # True positives, false negatives, false positives and true negatives.


class Accuracy(NamedTuple):
    levels: tuple[Level, ...]
    measures: tuple[Measure, ...] = ()


class ReadMeasure(NamedTuple):
    measure: Measure
    share: float
    arguments: tuple[Entry, Entry]


def level_of(name: str, given: Ratio | Entry, formula: str, entered: str = "") -> Level:
    """From a ratio, or from a cell that holds one."""
    ratio = given if isinstance(given, Ratio) else read_ratio(given)
    [summary] = evidence.summaries([(ratio, 0.025)])
    return Level(name, ratio, ratio, entered, math.log(summary.estimate), formula=formula)


def yes_no(entries: Entries, form: AccuracyForm) -> Accuracy | None:
    reader = {AccuracyForm.COUNTS: _counted, AccuracyForm.PUBLISHED: _published, AccuracyForm.KNOWN: _known}[form]
    sensitivity, specificity = (reader(entries, row) for row in MEASURES)
    if sensitivity is None or specificity is None:
        return None
    arguments = *sensitivity.arguments, *specificity.arguments
    positive = sensitivity.share, 1 - specificity.share
    levels = []
    for name, formula, shares in zip(
        YES_NO, ("LR_POS", "LR_NEG"), (positive, (1 - positive[0], 1 - positive[1])), strict=True
    ):
        ratio = evidence.of_result(
            name == YES_NO[0], sensitivity.measure.distribution, specificity.measure.distribution
        )
        levels.append(replace(level_of(name, ratio, spelled(formula, *arguments)), shares=shares))
    return Accuracy(tuple(levels), (sensitivity.measure, specificity.measure))


def _counted(entries: Entries, row: Row) -> ReadMeasure | None:
    name, people, result = MEASURES[row]
    missing = f"Enter how many people {people} the condition tested {result}: for 75% of 80, type 60."
    count = entries.count(row, Column.WITH, missing)
    total = entries.count(row, Column.WITHOUT, f"Enter how many people {people} the condition were tested.", least=1)
    if count is None or total is None:
        return None
    if count > total:
        entries.refuse(row, f"The count is more than the number of people {people} the condition.", Column.WITH)
        return None
    entries.read_back(row, count, total, name)
    measure = Measure(name.capitalize(), from_counts(count, total), out_of(count, total))
    return ReadMeasure(measure, count / total, (count, total))


def _published(entries: Entries, row: Row) -> ReadMeasure | None:
    name = MEASURES[row][0]
    if _is_fraction(entries, row, Column.UPPER):
        return None
    figure = published(entries, name, *((row, column) for column in LIMITS))
    if figure is None:
        return None
    measure = Measure(name.capitalize(), figure.distribution, figure.entered)
    return ReadMeasure(measure, entries.share(row, Column.ESTIMATE) or 0, (describe(figure.distribution), None))


def _known(entries: Entries, row: Row) -> ReadMeasure | None:
    name = MEASURES[row][0]
    if entries.cells[row][Column.ESTIMATE] == 1:
        entries.refuse(row, "No study proves 100%. Give its counts, or its interval.", Column.ESTIMATE)
    share = entries.share(row, Column.ESTIMATE, f"Enter the {name}, as a percentage.", inner=True)
    if share is None or _is_fraction(entries, row, Column.ESTIMATE):
        return None
    entries.say(row, "Taken as exact, so the answer will look surer than with the study's counts.")
    measure = Measure(name.capitalize(), Known.of(share), f"{entries.stated(row, Column.ESTIMATE)}, known")
    return ReadMeasure(measure, share, (share, None))


def _is_fraction(entries: Entries, row: int, column: int) -> bool:
    value = entries.cells[row][column]
    if is_fraction := isinstance(value, float) and 0 < value <= 0.01:
        entries.refuse(row, "This is 1% or less. Type percentages: for 0.81, type 81%.", column)
    return is_fraction


def level_rows(entries: Entries, form: AccuracyForm) -> dict[int, str]:
    """The rows in use, each with its level's name."""
    columns = Column.TEXT, Column.FROM, *(COUNTS if form is AccuracyForm.LEVELS else LIMITS)
    rows = [row for row in LEVEL_ROWS if entries.has([row], columns)]
    spare = (row for row in LEVEL_ROWS if row not in rows)
    while len(rows) < (2 if form is AccuracyForm.LEVELS else 1):
        rows.append(next(spare))
    names: dict[int, str] = {}
    for row in sorted(rows):
        name = entries.text(row, LONGEST_NAME, missing="Enter a name for this result, such as Positive or Below 500.")
        if name and name.casefold() in map(str.casefold, names.values()):
            entries.refuse(row, "Another level has this name.")
        names[row] = name
    return names


def counted_levels(entries: Entries, names: dict[int, str]) -> Accuracy | None:
    columns = [
        [entries.count(row, column, f"Enter how many people {who} the condition had this result.") for row in names]
        for column, who in zip(COUNTS, ("with", "without"), strict=True)
    ]
    if any(None in column for column in columns):
        return None
    totals = [sum(filter(None, column)) for column in columns]
    for total, column, who in zip(totals, COUNTS, ("with", "without"), strict=True):
        if not total:
            entries.refuse(min(names), f"Nobody {who} the condition is counted at any level.", column)
            return None
    levels = []
    for (row, name), with_it, without in zip(names.items(), *columns, strict=True):
        assert with_it is not None and without is not None
        arguments = with_it, totals[0], without, totals[1]
        if (text := call("LR_BAND", *arguments, None, None, DISTRIBUTION)) is None:
            entries.refuse(row, "Too few people to tell what this result means. Merge it with its neighbour.")
            return None
        entered = f"{out_of(*arguments[:2])} with, {out_of(*arguments[2:])} without"
        level = level_of(name, text, spelled("LR_BAND", *arguments), entered)
        levels.append(replace(level, shares=(with_it / totals[0], without / totals[1])))
    return Accuracy(tuple(levels))


def published_ratios(entries: Entries, names: dict[int, str]) -> Accuracy | None:
    levels = [level for row, name in names.items() if (level := _published_ratio(entries, row, name))]
    return Accuracy(_with_implied_shares(levels)) if len(levels) == len(names) else None


def _published_ratio(entries: Entries, row: int, name: str) -> Level | None:
    if isinstance(pasted := entries.entry(row, Column.ESTIMATE), str):
        return _pasted_ratio(entries, row, name, pasted)
    ratio = entries.number(row, Column.ESTIMATE, "Enter this result's likelihood ratio.")
    is_exact = not entries.has([row], LIMITS[1:])
    missing = "" if is_exact else "Enter both limits of its 95% interval."
    lower, upper = (entries.number(row, column, missing) for column in LIMITS[1:])
    if ratio is None:
        return None
    if not 1e-9 <= ratio <= 1e9:
        entries.refuse(row, "A ratio must be above 0, and at most a billion. For 0, give the counts.", Column.ESTIMATE)
    elif is_exact:
        entries.say(row, "With no limits it is taken as exact. Enter its 95% interval if there is one.", Tone.WARNING)
        return level_of(name, ratio, f"{ratio:.12g}", f"{wording.count(ratio)}, known")
    elif lower is not None and upper is not None:
        if (text := call("LR_FROM_CI", ratio, lower, upper)) is not None:
            entered = "{} ({} to {})".format(*map(wording.count, (ratio, lower, upper)))
            return level_of(name, text, spelled("LR_FROM_CI", ratio, lower, upper), entered)
        entries.refuse(row, "The ratio must lie between its limits. Check all three for a typing slip.", Column.LOWER)
    return None


def _pasted_ratio(entries: Entries, row: int, name: str, text: str) -> Level | None:
    """The text that an LR_ formula gives, as a validation workbook has it."""
    if not any(map(str.isalpha, text)) or call("PTP_LR", text, 0.5) is None:
        entries.refuse(row, "Type the ratio as a number, or paste the whole text of an LR_ formula.", Column.ESTIMATE)
    elif entries.has([row], LIMITS[1:]):
        entries.refuse(row, "A pasted ratio has its own limits. Leave these empty.", Column.LOWER)
    else:
        return level_of(name, text, "as pasted", "pasted from an LR_ formula")
    return None


def pooled(entries: Entries, studies: Sequence[Study]) -> Accuracy | None:
    """Each level's ratio is that of the average setting, and its wide ratio that of a new one."""
    if len(studies) < 2:
        advice = "Enter its studies on the Studies sheet: two or more. For just one, choose Counts."
        entries.say(Row.FORM, advice, Tone.TO_DO)
        return None
    columns = [[[count] for count in column] for column in zip(*studies, strict=True)]
    entered = f"{len(studies)} studies, {wording.count(sum(map(sum, studies)))} patients"
    levels = []
    for name in YES_NO:
        average, new = (
            run(FORMULAS["LR_POOLED"], [name.lower(), *columns, scope, None, None, DISTRIBUTION])[0][0]
            for scope in ("average", "new setting")
        )
        if failure := next((each for each in (average, new) if isinstance(each, CellError)), None):
            entries.refuse(Row.FORM, f"Its studies cannot be pooled: {failure.reason}")
            return None
        level = level_of(name, average, f'LR_POOLED("{name.lower()}",...,"average")', entered)
        levels.append(replace(level, wide_ratio=read_ratio(new)))
    entries.say(Row.FORM, f"Pooled from the Studies sheet: {entered}.")
    return Accuracy(_with_implied_shares(levels))


def _with_implied_shares(levels: Sequence[Level]) -> tuple[Level, ...]:
    """A yes/no test's two ratios fix how often each result occurs."""
    if not is_yes_no(levels) or levels[0].direction * levels[1].direction >= 0:
        return tuple(levels)
    first, second = (math.exp(level.direction) for level in levels)
    without = (1 - second) / (first - second)
    shares = (first * without, without), (second * (1 - without), 1 - without)
    return tuple(replace(level, shares=each) for level, each in zip(levels, shares, strict=True))


def is_yes_no(levels: Sequence[Level]) -> bool:
    return sorted(level.name.capitalize() for level in levels) == sorted(YES_NO)


def is_worse_than_chance(levels: Sequence[Level]) -> bool:
    if not is_yes_no(levels):
        return False
    negative, positive = sorted(levels, key=lambda level: level.name.casefold())
    if positive.shares:
        return positive.shares[0] < positive.shares[1] - 1e-9
    return positive.direction < negative.direction
