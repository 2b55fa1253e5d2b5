"""A table of counts: a row per clinic or standard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from posttest.analyses.analysis import INTERVAL, Analysis, ResultStep, SheetPart
from posttest.analyses.audit.labels import RESULT_HEADINGS, STANDARDS, UNITS, label_columns, spelling
from posttest.analyses.audit.targets import TARGET, Given, by_spelling
from posttest.analyses.audit.verdicts import is_no_target, verdict_on
from posttest.analyses.counts import Counts, check_counts
from posttest.analyses.expressions import (
    Expression,
    FormulaCall,
    If,
    SheetColumn,
    Term,
    all_of,
    equal,
    is_empty,
    is_given,
    is_number,
    joined,
    less,
    minus,
    negation,
    over,
    plus,
    reworded,
    times,
    unequal,
)
from posttest.analyses.settings import Settings
from posttest.core.targets import urgency_of_share
from posttest.reading import ColumnKind, FileQuestion, Found, Role, TableKind, Values, read_labels
from posttest.wording.audit import typed_target

HALF = "half"  # as the formulas take it, since to them 0.5 is a share
DEFAULTS = Settings(method="exact")

LABEL = Role("label", "Clinic or standard", ColumnKind.LABEL, f"{STANDARDS},{UNITS},name")
MET = Role(
    "met",
    "Met",
    ColumnKind.COUNT,
    "n met,number met,met standard,standard met,successes,success,numerator,events,compliant,passed,achieved,yes,x,k,"
    "count",
    "How many met the standard: a count, not a percentage.",
)
NOT_MET = Role("not_met", "Not met", ColumnKind.COUNT, "unmet,failures,failed,non-compliant,not achieved,no")
TOTAL = Role(
    "total",
    "Out of",
    ColumnKind.COUNT,
    "of,of how many,n,n total,total n,denominator,audited,number audited,eligible,samples,sample size,trials,"
    "patients,total patients,total cases",
    "How many were looked at.",
)
NOT_APPLICABLE = Role(
    "na",
    "N/A",
    ColumnKind.COUNT,
    "not applicable,did not apply,excluded,exclusions,exceptions",
    "How many the standard did not apply to.",
)
COUNTS = Counts(MET, NOT_MET, TOTAL)
PROPORTIONS = TableKind(
    "proportions",
    (LABEL, *COUNTS.roles, NOT_APPLICABLE, TARGET),
    (COUNTS.pairs,),
    'A row for each patient needs columns of Yes and No, or for test results a column "Result".',
)
BAD_TARGET = "Type the target as a number up to 100 with a % sign, such as >=90%, <5% or 90%."


@dataclass(frozen=True)
class Options:
    """What the user says of a table of counts, beyond its columns."""

    targets: Sequence[Given] = ()
    total_includes_na: bool | None = None


class CountRows(Analysis):
    """Each row's count, its total less any N/A, and its target, with the `checks` of those."""

    def __init__(self, found: Found, options: Options) -> None:
        super().__init__(found)
        self.met, self.total = self._counts(options.total_includes_na)
        self._check_for_shares()
        self.target = self.roles.get(TARGET)
        if options.targets:
            self._give_targets(options.targets)

    @cached_property
    def label_indexes(self) -> list[int]:
        """The columns that say what each row is."""
        return label_columns(self.found)

    @cached_property
    def has_halves(self) -> bool:
        """Whether 0.5 is a count here: the table has halves, and its first column of counts plainly holds counts."""
        columns = [self.numbers(role) for role in COUNTS.roles if role in self.roles]
        return bool((columns[0] > 1).any() and any((counts % 1 == 0.5).any() for counts in columns))

    @property
    def labels(self) -> list[SheetColumn]:
        return [self._own[index] for index in self.label_indexes]

    def numbers(self, role: Role) -> Values:
        """NaN where a cell holds none."""
        values = self.inputs[self.roles[role]]
        return values if values.dtype == float else np.array([v if isinstance(v, float) else np.nan for v in values])

    def _counts(self, includes_na: bool | None) -> tuple[SheetColumn, SheetColumn]:
        skipped = self.roles.get(NOT_APPLICABLE)
        if not (skipped and TOTAL in self.roles and self._total_includes_na(includes_na)):
            check_counts(self, COUNTS)
            return COUNTS.column(self, MET), COUNTS.column(self, TOTAL)
        given = self.roles[TOTAL]
        met, not_met = self.roles.get(MET), self.roles.get(NOT_MET)
        if met and not_met:
            # The sum shows whether this row's total includes its N/A.
            check_counts(self, Counts(MET, NOT_MET, Role("", "", ColumnKind.COUNT)))
            needed, applicable = [met, not_met], plus(met, not_met)
            gap = minus(given, applicable)
            differs = all_of(_is_not_zero(gap), If(is_number(skipped), _is_not_zero(minus(gap, skipped)), 1))
            reason = f"{met.quoted} and {not_met.quoted} do not add up to {given.quoted}, with or without N/A."
            self.checks.append((If(is_number(given), differs, 0), reason))
        else:
            check_counts(self, COUNTS)
            needed, applicable = [given, skipped], minus(given, skipped)
            part = self.roles[COUNTS.given(self)[0]]
            self.checks += [
                (negation(is_number(skipped)), f"A count is needed in {skipped.quoted}: 0 if there were none."),
                (less(skipped, 0), f"{skipped.quoted} cannot be negative."),
                (less(applicable, part), f"{part.quoted} and {skipped.quoted} add up to more than {given.quoted}."),
            ]
        total = SheetColumn("Out of, less N/A", "number")
        term = If(all_of(*map(is_number, needed)), applicable, "")
        self.steps.append(ResultStep([total], term, SheetPart.RESULTS, is_optional=True))
        self.checks.append((equal(total, 0), "The standard applied to nobody, so there is nothing to estimate."))
        if met is None:
            assert not_met
            derived = If(all_of(is_number(total), is_number(not_met)), minus(total, not_met), "")
            met = self.add(SheetColumn("Derived: met", "number"), derived, SheetPart.WORKINGS)
        return met, total

    def _total_includes_na(self, answer: bool | None) -> bool:
        """Whether it may in some row."""
        skipped, total = self.numbers(NOT_APPLICABLE), self.numbers(TOTAL)
        parts = [self.numbers(role) for role in (MET, NOT_MET) if role in self.roles]
        if len(parts) == 2:
            return bool(((skipped > 0) & (sum(parts) < total)).any())
        if answer is not None:
            return answer
        if not (skipped > 0).any() or ((parts[0] <= total) & (parts[0] + skipped > total)).any():
            return False
        raise FileQuestion(
            f'Does "{self.found.heading(TOTAL)}" include the cases under "{self.found.heading(NOT_APPLICABLE)}"? '
            "If it does, they must be taken off. Add --total-includes-na yes, or --total-includes-na no."
        )

    def _check_for_shares(self) -> None:
        """0.75 under Met is a share typed by mistake. But where hospitals share a patient, 0.5 is a count."""
        is_share = all_of(less(0, self.met), less(self.met, 1))
        if self.has_halves:
            is_share = all_of(is_share, unequal(self.met, 0.5))
        self.checks.append((is_share, joined(self.met, " is a share. Enter how many met the standard.")))

    def _give_targets(self, given: Sequence[Given]) -> None:
        """A target that names a label holds for its rows, and one that names the count or nothing for the rest."""
        table = self.found.table
        columns = [read_labels(table, index) for index in self.label_indexes]
        count = self.found.heading(MET) if MET in self.roles else ""
        targets = by_spelling(given, [count, *(name for labels in columns for name in labels.names)])
        if self.target is None:
            self.target = self.roles[TARGET] = SheetColumn(TARGET.heading)
            self._own.append(self.target)
        cells = np.array(self.inputs.get(self.target, [""] * len(table)), dtype=object)
        for name, target in sorted(targets.items(), key=lambda each: each[0] not in ("", spelling(count))):
            rows = np.full(len(table), name in ("", spelling(count)))
            for labels in columns if name else ():
                rows |= np.array([spelling(label) == name for label in labels.names])[labels.codes]
            cells[rows] = typed_target(target) if target.sign else target.share
        self.inputs[self.target] = cells
        self.cells[self.target] = cells.tolist()


def _is_not_zero(gap: Expression) -> Expression:
    return less(1e-12, times(gap, gap))


def method_of(settings: Settings) -> Expression:
    """An empty cell means the audit's default, not the formulas'."""
    return If(is_empty(settings.cell("method")), DEFAULTS.method, settings.cell("method"))


class Proportions(CountRows):
    """Each row's interval and verdict."""

    def __init__(self, found: Found, settings: Settings, options: Options | None = None) -> None:
        super().__init__(found, options or Options())
        met, total, target = self.met, self.total, self.target
        if target:
            self.checks.append((If(is_empty(target), 0, is_no_target(target)), BAD_TARGET))
        counts = [If(equal(count, 0.5), HALF, count) if self.has_halves else count for count in (met, total)]
        interval = FormulaCall("BETA_CI", [*counts, settings.cell("level"), None, ..., method_of(settings)], INTERVAL)
        self.add_problem(reworded(interval.problem(), successes=self.name_of(MET), total=self.name_of(TOTAL)))

        is_sound = all_of(is_empty(self.problem), is_given(total))
        self.observed = self.add(SheetColumn(RESULT_HEADINGS[0], "probability"), If(is_sound, over(met, total), ""))
        self.interval = [SheetColumn(heading, "probability") for heading in RESULT_HEADINGS[1:4]]
        self.steps.append(ResultStep(self.interval, If(is_sound, interval.giving(*INTERVAL), ""), SheetPart.RESULTS))
        self.verdict: SheetColumn | None = None
        self.target_share: SheetColumn | None = None
        is_rare = MET in self.roles and self._is_mostly_under_a_half()
        urgency: Term = (plus if is_rare else minus)(urgency_of_share(0.0, is_rare), self.observed)
        if target:
            verdict = If(all_of(is_sound, is_given(target)), verdict_on(target, *self.interval[1:], self.observed), "")
            self.verdict = self.add(SheetColumn(RESULT_HEADINGS[4], "interval"), verdict)
        if self.is_large:
            return  # the rest is for the chart
        if target and self.verdict:
            judged = FormulaCall(
                "TARGET_VERDICT", [target, *self.interval[1:], self.observed, ...], ["share", "urgency"]
            )
            share = If(is_given(self.verdict), judged.giving("share"), "")
            self.target_share = self.add(SheetColumn("Target as a number", "share"), share, SheetPart.WORKINGS)
            urgency = If(is_given(self.verdict), judged.giving("urgency"), urgency)
        self.urgency = self.add(SheetColumn("Urgency", "number"), If(is_sound, urgency, ""), SheetPart.WORKINGS)

    def _is_mostly_under_a_half(self) -> bool:
        met = np.nansum(self.numbers(MET))
        return bool(
            met < (np.nansum(self.numbers(TOTAL)) / 2 if TOTAL in self.roles else np.nansum(self.numbers(NOT_MET)))
        )
