"""A count out of a total, given as any two of: those that did, those that did not, and all of them."""

from dataclasses import dataclass

from posttest.analyses.analysis import Analysis, SheetPart
from posttest.analyses.expressions import (
    If,
    SheetColumn,
    all_of,
    equal,
    is_empty,
    is_number,
    joined,
    less,
    minus,
    negation,
    plus,
    times,
)
from posttest.reading import ColumnKind, Role

WORSE_THAN_CHANCE = "This test does worse than chance. Look for swapped columns, or 100% typed as a count."


@dataclass(frozen=True)
class Counts:
    hits: Role
    misses: Role
    total: Role

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.hits, self.misses, self.total

    @property
    def pairs(self) -> tuple[tuple[Role, ...], ...]:
        """The pairs of columns that are enough, the usual one first."""
        return (self.hits, self.total), (self.hits, self.misses), (self.misses, self.total)

    def given(self, analysis: Analysis) -> tuple[Role, ...]:
        """The pair that the table has; empty if it has none."""
        return next((pair for pair in self.pairs if all(role in analysis.roles for role in pair)), ())

    def column(self, analysis: Analysis, role: Role) -> SheetColumn:
        """The user's column for that count, or else a working column that derives it."""
        if role in analysis.roles:
            return analysis.roles[role]
        first, second = (analysis.roles[each] for each in self.given(analysis))
        derived = plus(first, second) if role is self.total else minus(second, first)
        term = If(all_of(is_number(first), is_number(second)), derived, "")
        return analysis.add(SheetColumn(f"Derived: {role.heading.lower()}", "number"), term, SheetPart.WORKINGS)


def check_counts(analysis: Analysis, *counted: Counts) -> None:
    """Add the checks that need the user's own headings to make sense; the formulas make the rest."""
    needed = [analysis.roles[role] for counts in counted for role in counts.given(analysis)]
    missing = [If(is_number(column), "", f" {column.quoted}") for column in needed]
    reason = joined("A count is needed in:", *missing)
    analysis.checks.append((negation(all_of(*map(is_number, needed))), reason))
    for counts in counted:
        hits, misses, total = (analysis.roles.get(role) for role in counts.roles)
        part = hits or misses
        if total and part:
            analysis.checks += [
                (less(total, part), f"{part.quoted} is more than {total.quoted}. Check both counts."),
                (equal(total, 0), f"{total.quoted} is 0, so there is nothing to estimate."),
            ]
        if hits and misses and total:
            gap = minus(total, plus(hits, misses))
            differs = If(is_number(misses), less(1e-12, times(gap, gap)), 0)
            advice = "Check the counts, and take any that do not apply off the total."
            analysis.checks.append(
                (differs, f"{hits.quoted} and {misses.quoted} do not add up to {total.quoted}. {advice}")
            )


def check_has_total(analysis: Analysis, value: SheetColumn, total: SheetColumn | None) -> None:
    """Add the check for 15 typed to mean 15%, in a column that takes counts as well as shares."""
    is_count = If(is_number(value), negation(less(value, 1)), 0)
    advice = ", with no total. Give a count its total, or type a percentage below 100% with its % sign."
    reason = joined(f"{value.quoted} is ", value, advice)
    analysis.checks.append((all_of(is_count, is_empty(total)) if total else is_count, reason))


TP = Role(
    "tp", "True positives", ColumnKind.COUNT, "true pos,tpos,n tp", "People with the condition who tested positive."
)
FN = Role(
    "fn", "False negatives", ColumnKind.COUNT, "false neg,fneg,n fn", "People with the condition who tested negative."
)
FP = Role(
    "fp",
    "False positives",
    ColumnKind.COUNT,
    "false pos,fpos,n fp",
    "People without the condition who tested positive.",
)
TN = Role(
    "tn", "True negatives", ColumnKind.COUNT, "true neg,tneg,n tn", "People without the condition who tested negative."
)
N_WITH = Role(
    "n_with",
    "With the condition",
    ColumnKind.COUNT,
    "np,with,with condition,with disease,total with,diseased,n diseased,total diseased,n dis,n cases,cases",
    "How many people had the condition.",
)
N_WITHOUT = Role(
    "n_without",
    "Without the condition",
    ColumnKind.COUNT,
    "nn,without,without condition,without disease,total without,non-diseased,n non-diseased,total non-diseased,"
    "n nondis,healthy,n healthy,n controls,controls",
    "How many people did not have the condition.",
)
WITH = Counts(TP, FN, N_WITH)
WITHOUT = Counts(TN, FP, N_WITHOUT)
