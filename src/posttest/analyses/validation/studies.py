"""The accuracy of tests from their 2x2 tables: a row per study or test."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from posttest.analyses.analysis import INTERVAL, Analysis, ResultStep, SheetPart
from posttest.analyses.counts import FN, FP, TN, TP, WITH, WITHOUT, WORSE_THAN_CHANCE, Counts, check_counts
from posttest.analyses.expressions import (
    Argument,
    Expression,
    FormulaCall,
    If,
    SheetColumn,
    Term,
    all_of,
    equal,
    first_of,
    is_empty,
    is_given,
    is_number,
    less,
    negation,
    plus,
    reworded,
    times,
)
from posttest.analyses.settings import BASE_RATE_NAMES, COHORT, Settings
from posttest.core.distributions import Floats
from posttest.formulas.intervals import UNDEFINED
from posttest.reading import ColumnKind, Found, Role, TableKind

STUDY = Role(
    "label", "Study or test", ColumnKind.LABEL, "study,author,study name,first author,reference,name,study id,test,id"
)
YEAR = Role("year", "Year", ColumnKind.LABEL, "publication year,year of publication,published")
ARMS = {TP: WITH, FN: WITH, FP: WITHOUT, TN: WITHOUT}
CELLS = tuple(ARMS)
STUDIES = TableKind(
    "2x2 tables",
    (STUDY, YEAR, *WITH.roles, *WITHOUT.roles),
    (((TP, FN), *WITH.pairs), ((FP, TN), *WITHOUT.pairs)),
    "Each 2x2 table takes one row, not a grid. "
    "For a row for each person, give --status and --condition, with --test or with --score and --direction.",
)

# DIAG_TABLE's name for a measure: our heading, and how its numbers are shown.
OF_THE_TEST = {
    "sensitivity": ("Sensitivity", "probability"),
    "specificity": ("Specificity", "probability"),
    "lr_pos": ("LR+", "ratio"),
    "lr_neg": ("LR-", "ratio"),
}
WITH_INTERVAL = " with interval"
MEASURES = OF_THE_TEST | {"ppv": ("PPV", "probability"), "npv": ("NPV", "probability")}
# What journals ask for.
DEFAULTS = Settings(method="exact")
FOR_A_PATHWAY = " for a pathway"
AS_USED = " as used"
TO_POOL = "To pool"


class RowAccuracy(NamedTuple):
    """One row's results, by measure. A measure that the row does not have is left out."""

    counts: list[float]  # TP, FN, FP and TN, with NaN for any that is missing
    texts: dict[str, str]
    shares: dict[str, tuple[float, float, float]]  # of sensitivity and specificity
    problem: str
    caution: str


class Studies(Analysis):
    worse_than_chance = WORSE_THAN_CHANCE
    most_rows_with_row_formulas = 200
    may_lack_an_arm = True

    def __init__(self, found: Found, settings: Settings) -> None:
        super().__init__(found)
        self.counts = tp, fn, fp, tn = self._checked_counts()
        self.texts: dict[str, SheetColumn] = {}
        self.intervals: dict[str, list[SheetColumn]] = {}
        base_rate = settings.cell("base_rate")
        options = [settings.cell(field) for field in ("base_total", "level", "method")]

        def call(*measures: str) -> FormulaCall:
            arguments: list[Argument] = [tp, fn, fp, tn, base_rate, *options[:2], ..., options[2]]
            return FormulaCall("DIAG_TABLE", arguments, [*INTERVAL, "short"], measures)

        of_the_test = call(*OF_THE_TEST)
        self._add_problem_of(of_the_test)
        has_counts = negation(all_of(is_empty(tp), is_empty(tn))) if self.may_lack_an_arm else is_given(tp)
        self.is_sound = is_sound = all_of(is_empty(self.problem), has_counts)
        self._add_measures(of_the_test, is_sound)
        self._has_both_arms = all_of(is_sound, is_number(tp), is_number(tn)) if self.may_lack_an_arm else is_sound
        for measure, with_that_result in (("ppv", plus(tp, fp)), ("npv", plus(tn, fn))):
            # A cohort in which nobody had that result has no such value, as at the lowest cut-off.
            exists = If(equal(base_rate, COHORT), less(0, with_that_result), is_given(base_rate))
            # In a column of its own, to keep each array formula within the 255 characters that Excel's VBA can enter.
            flag = SheetColumn(f"{measure.upper()} exists", "number")
            has_it = self.add(flag, If(self._has_both_arms, If(exists, 1, 0), 0), SheetPart.WORKINGS)
            self._add_measures(call(measure), less(0, has_it), is_optional=True, is_idle=base_rate.value == "")
        one_arm = [
            (is_empty(tn), "No one without the condition is counted, so there is only a sensitivity."),
            (is_empty(tp), "No one with the condition is counted, so there is only a specificity."),
        ]
        is_worse = less(times(tp, tn), times(fp, fn))
        remark = first_of(*one_arm * self.may_lack_an_arm, (is_worse, self.worse_than_chance))
        self.caution: SheetColumn = self.add(
            SheetColumn("Caution", "sentence"), If(is_sound, remark, ""), SheetPart.REMARKS
        )

    @cached_property
    def own(self) -> list[SheetColumn]:
        """Only some workbooks have the columns for pathways and pooling, so they are known by their headings."""
        columns = super().own
        return [
            each
            for each in columns
            if not (each.heading.endswith((FOR_A_PATHWAY, AS_USED)) or each.heading.startswith(TO_POOL))
        ]

    def add_ratio_texts(self) -> None:
        """Each likelihood ratio with its uncertainty, as text to paste into a patient's pathway."""
        tp, fn, fp, tn = self.counts
        n_with, n_without = self._totals()
        for name, measure, with_that_result in (("LR_POS", "lr_pos", plus(tp, fp)), ("LR_NEG", "lr_neg", plus(fn, tn))):
            call = FormulaCall(name, [tp, n_with, tn, n_without, None, None, ...], ["distribution"])
            text = If(self._has_both_arms, If(less(0, with_that_result), call.giving("distribution"), ""), "")
            self.add(SheetColumn(OF_THE_TEST[measure][0] + FOR_A_PATHWAY, "ratio text"), text, SheetPart.DETAILS)

    def _totals(self) -> list[SheetColumn]:
        """In columns of their own: in Calc, one empty cell in a sum of ranges would fail the whole call."""
        tp, fn, fp, tn = self.counts
        return [
            self.add(
                SheetColumn(heading + FOR_A_PATHWAY, "number"), If(self._has_both_arms, total, ""), SheetPart.WORKINGS
            )
            for heading, total in (("n with,", plus(tp, fn)), ("n without,", plus(fp, tn)))
        ]

    def accuracies(self) -> list[RowAccuracy]:
        texts = {measure: self.whole(column) for measure, column in self.texts.items()}
        shares = {
            measure: list(zip(*map(self.whole, self.intervals[measure]), strict=True))
            for measure in ("sensitivity", "specificity")
        }
        rows = zip(self._numbers().T.tolist(), self.whole(self.problem), self.whole(self.caution), strict=True)
        return [
            RowAccuracy(
                counts,
                {measure: each[row] for measure, each in texts.items() if each[row] not in ("", UNDEFINED)},
                {measure: each[row] for measure, each in shares.items() if texts[measure][row]},
                problem,
                caution,
            )
            for row, (counts, problem, caution) in enumerate(rows)
        ]

    def sound_counts(self) -> Floats:
        """A row each for TP, FN, FP and TN, with NaN where a table has a problem or lacks that arm."""
        return np.where(self.whole(self.problem) == "", self._numbers(), np.nan)

    def _numbers(self) -> Floats:
        columns = map(self.whole, self.counts)
        return np.array([[np.nan if isinstance(cell, str) else cell for cell in column] for column in columns])

    def _add_problem_of(self, call: FormulaCall) -> None:
        names = {role.key: self.name_of(role) for role in CELLS}
        self.add_problem(reworded(call.problem(), **names, **BASE_RATE_NAMES))

    def _checked_counts(self) -> list[SheetColumn]:
        """A study may lack one arm, by empty cells or zeros. The formulas take that arm as two empty cells."""
        has_nobody = {arm: self._has_nobody(arm) for arm in (WITH, WITHOUT)}
        self.checks.append((all_of(*has_nobody.values()), "This row has no counts, so there is nothing to estimate."))
        for arm, is_absent in has_nobody.items():
            start = len(self.checks)
            check_counts(self, arm)
            self.checks[start:] = [(If(is_absent, 0, fails), reason) for fails, reason in self.checks[start:]]
        used = {role: If(has_nobody[arm], "", arm.column(self, role)) for role, arm in ARMS.items()}
        return [
            self.add(SheetColumn(role.heading + AS_USED, "number"), used[role], SheetPart.WORKINGS) for role in CELLS
        ]

    def _has_nobody(self, arm: Counts) -> Expression:
        first, second = (self.roles[role] for role in arm.given(self))
        both_zero: Term = If(is_empty(second), 0, all_of(equal(first, 0), equal(second, 0)))
        return If(is_empty(first), is_empty(second), both_zero)

    def _add_measures(self, call: FormulaCall, when: Expression, **flags: bool) -> None:
        for measure in call.of:
            heading, shows = MEASURES[measure]
            self.intervals[measure] = [SheetColumn(heading + suffix, shows) for suffix in ("", " lower", " upper")]
            self.texts[measure] = SheetColumn(heading + WITH_INTERVAL, "interval")
        numbers = [column for measure in call.of for column in self.intervals[measure]]
        texts = [self.texts[measure] for measure in call.of]
        self.steps += [
            ResultStep(numbers, If(when, call.giving(*INTERVAL), ""), SheetPart.DETAILS, **flags),
            ResultStep(texts, If(when, call.giving("short"), ""), SheetPart.RESULTS, **flags),
        ]


def without_spare_rows(found: Found) -> Found:
    """Our own sheet has empty rows to type in, which only their workings fill."""
    table = found.table
    if "PPV exists" not in table.headings:
        return found
    is_typed = [[cell != "" for cell in table.columns[index]] for index in found.indexes.values()]
    return replace(found, table=table.where(np.any(is_typed, axis=0)))
