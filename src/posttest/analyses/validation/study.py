"""One study, from a row for each person: each test's counts, and the comparisons between its tests."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from posttest.analyses.validation.coding import Finding, Findings, Flags
from posttest.analyses.validation.scale import ScoreColumn
from posttest.core import paired, roc
from posttest.core.cutoffs import Cohort, positive_at
from posttest.core.distributions import Floats
from posttest.core.summaries import Summary
from posttest.reading import InputTable, TableError, rows_named

EVERYONE = ""
BEST_CASE, WORST_CASE = "best case", "worst case"


@dataclass(frozen=True, eq=False)
class YesNoTest:
    name: str
    findings: Findings


@dataclass(frozen=True, eq=False)
class ScoredTest:
    scale: ScoreColumn
    cutoffs: Floats  # that the user chose, rising
    band_edges: Floats

    @property
    def name(self) -> str:
        return self.scale.name


class TwoByTwo(NamedTuple):
    """One 2x2 table."""

    test: str
    subgroup: str
    counts: tuple[float, float, float, float]  # TP, FN, FP, TN
    cutoff: float | str = ""
    rule: str = ""
    case: str = ""  # how indeterminate results were counted, if they were
    is_optimistic: bool = False  # its cut-off was chosen on these people

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (f"{self.test} {self.rule}".strip(), self.subgroup, self.case)))

    @property
    def point(self) -> tuple[float, float]:
        """In the ROC plane."""
        tp, fn, fp, tn = self.counts
        return fp / (fp + tn), tp / (tp + fn)

    @property
    def starred(self) -> str:
        return self.label + " *" * self.is_optimistic


class Comparison(NamedTuple):
    first: str
    second: str
    subgroup: str
    measure: str  # "sensitivity", "specificity" or "auc"
    people: int
    difference: paired.Difference
    # For shares: how many only the first test got right, and only the second.
    discordant: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False)
class RocCurve:
    """A score among one subgroup's people."""

    test: ScoredTest
    subgroup: str
    scores: Floats
    has_condition: Flags
    tail: float

    @cached_property
    def cohort(self) -> Cohort:
        return Cohort(self.scores, self.has_condition)

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """How many have the condition, and how many do not."""
        n_with = int(np.count_nonzero(self.has_condition))
        return n_with, len(self.scores) - n_with

    @cached_property
    def area(self) -> Summary:
        return roc.area(self.scores, self.has_condition, self.tail, high_is_positive=self.test.scale.high_is_positive)

    @cached_property
    def every_cutoff(self) -> Floats:
        distinct = self.cohort.distinct_scores()
        return distinct[self.test.scale.can_cut(distinct)]

    @cached_property
    def best_cutoffs(self) -> Floats:
        """Those that share the highest Youden index."""
        tp, _, _, tn = self.counts(self.every_cutoff)
        index = tp * self.sizes[1] + tn * self.sizes[0]
        return self.every_cutoff[index == index.max(initial=0)]

    def counts(self, cutoffs: Floats) -> Floats:
        tp, tn = self.cohort.correct(cutoffs, high_is_positive=self.test.scale.high_is_positive)
        return np.array([tp, self.sizes[0] - tp, self.sizes[1] - tn, tn])

    def cutoffs_along(self, most: int) -> Floats:
        """Enough to draw the curve, rising: any that are skipped lie within 2 / `most` of one that is not."""
        cutoffs = self.cohort.distinct_scores()
        steps = np.floor(self.points_at(cutoffs).sum(axis=0) * most / 2)
        moves = np.diff(steps, prepend=-1, append=-1) != 0
        return cutoffs[moves[:-1] | moves[1:]]

    def points_at(self, cutoffs: Floats) -> Floats:
        """1 - specificity and sensitivity."""
        tp, _, fp, _ = self.counts(cutoffs)
        return np.array([fp / self.sizes[1], tp / self.sizes[0]])

    def points(self, most: int) -> Floats:
        """From (0, 0) to (1, 1)."""
        cutoffs = self.cutoffs_along(most)[:: -1 if self.test.scale.high_is_positive else 1]
        return np.column_stack([[0, 0], self.points_at(cutoffs)])

    def bands(self) -> Floats:
        """People with the condition in each band, from the lowest up, and people without."""
        tp, fn, fp, tn = self.counts(self.test.band_edges)
        below = [fn, tn] if self.test.scale.high_is_positive else [tp, fp]
        return np.diff(below, prepend=0, append=np.array(self.sizes)[:, None])

    def lines(self, cutoffs: Floats, *, is_optimistic: bool = False) -> Iterator[TwoByTwo]:
        scale = self.test.scale
        for cutoff, counts in zip(cutoffs.tolist(), self.counts(cutoffs).T.tolist(), strict=True):
            shown = scale.stand_ins.get(cutoff, cutoff)
            yield TwoByTwo(scale.name, self.subgroup, tuple(counts), shown, scale.rule(cutoff), "", is_optimistic)


class Study:
    def __init__(
        self,
        table: InputTable,
        status: Findings,
        tests: Sequence[YesNoTest],
        scored: Sequence[ScoredTest],
        subgroups: Mapping[str, Flags],
        tail: float,
    ) -> None:
        self.table, self.status, self.tests, self.scored, self.tail = table, status, tests, scored, tail
        self.has_condition, self.is_known = status == Finding.POSITIVE, status <= Finding.POSITIVE
        self.subgroups = {EVERYONE: self.is_known} | {name: rows & self.is_known for name, rows in subgroups.items()}
        # Each score's curve among everyone comes first.
        self.curves = {test: list(self._curves(test)) for test in scored}
        for yes_no in tests:
            if not (self.is_known & (yes_no.findings <= Finding.POSITIVE)).any():
                raise TableError(f'Nobody whose status is known has a positive or negative result in "{yes_no.name}".')
        for test in scored:
            test.scale.require_can_cut(np.concatenate([test.cutoffs, test.band_edges]))
            if not (self.curves[test] and self.curves[test][0].sizes[0] * self.curves[test][0].sizes[1]):
                raise TableError(f'"{test.name}" needs scores of people both with and without the condition.')

    @property
    def is_one_score(self) -> bool:
        """And no other test, and no subgroups."""
        return (len(self.scored), len(self.tests), len(self.subgroups)) == (1, 0, 1)

    def _curves(self, test: ScoredTest) -> Iterator[RocCurve]:
        has_score = ~np.isnan(test.scale.values)
        for subgroup, rows in self.subgroups.items():
            if (used := rows & has_score).any():
                yield RocCurve(test, subgroup, test.scale.values[used], self.has_condition[used], self.tail)

    def featured_cutoffs(self, test: ScoredTest) -> Floats:
        """The user's, or else the best among everyone. Subgroups share it, so that they can be compared."""
        return test.cutoffs if len(test.cutoffs) else self.curves[test][0].best_cutoffs[:1]

    def lines(self, *, at_every_cutoff: bool = False) -> list[TwoByTwo]:
        lines = [line for test in self.tests for line in self._lines_of(test) if any(line.counts)]
        for test, curves in self.curves.items():
            for curve in curves:
                if at_every_cutoff and not len(test.cutoffs):
                    lines += curve.lines(curve.every_cutoff)
                else:
                    lines += curve.lines(self.featured_cutoffs(test), is_optimistic=not len(test.cutoffs))
        return lines

    def tally(self, test: YesNoTest, subgroup: str = EVERYONE) -> list[list[int]]:
        """How many had each `Finding`: those with the condition, then those without."""
        rows = self.subgroups[subgroup]
        groups = rows & self.has_condition, rows & ~self.has_condition
        return [np.bincount(test.findings[group], minlength=len(Finding)).tolist() for group in groups]

    def _lines_of(self, test: YesNoTest) -> Iterator[TwoByTwo]:
        for subgroup in self.subgroups:
            (fn, tp, unsettled_with, _), (tn, fp, unsettled_without, _) = self.tally(test, subgroup)
            yield TwoByTwo(test.name, subgroup, (tp, fn, fp, tn))
            if unsettled_with or unsettled_without:
                yield TwoByTwo(
                    test.name, subgroup, (tp + unsettled_with, fn, fp, tn + unsettled_without), case=BEST_CASE
                )
                yield TwoByTwo(
                    test.name, subgroup, (tp, fn + unsettled_with, fp + unsettled_without, tn), case=WORST_CASE
                )

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Each pair of tests, on the people who had a result of both. A score with one chosen cut-off is a test too."""
        tests = [*self.tests, *(_at_its_cutoff(test) for test in self.scored if len(test.cutoffs) == 1)]
        shares = (each for pair in combinations(tests, 2) for each in self._compare_shares(*pair))
        return [*shares, *(each for pair in combinations(self.scored, 2) for each in self._compare_areas(*pair))]

    def _compare_shares(self, first: YesNoTest, second: YesNoTest) -> Iterator[Comparison]:
        has_both = np.maximum(first.findings, second.findings) <= Finding.POSITIVE
        for subgroup, rows in self.subgroups.items():
            for measure, truth in (("sensitivity", Finding.POSITIVE), ("specificity", Finding.NEGATIVE)):
                if people := np.count_nonzero(used := rows & has_both & (self.status == truth)):
                    one, other = first.findings[used] == truth, second.findings[used] == truth
                    discordant = int((one & ~other).sum()), int((other & ~one).sum())
                    difference = paired.share_difference(*discordant, int(people), self.tail)
                    yield Comparison(first.name, second.name, subgroup, measure, int(people), difference, discordant)

    def _compare_areas(self, first: ScoredTest, second: ScoredTest) -> Iterator[Comparison]:
        scores = np.array([test.scale.values * (1 if test.scale.high_is_positive else -1) for test in (first, second)])
        for subgroup, rows in self.subgroups.items():
            used = rows & ~np.isnan(scores).any(axis=0)
            ill = self.has_condition[used]
            if min(ill.sum(), (~ill).sum()) > 1:
                difference = roc.area_difference(scores[0, used], scores[1, used], ill, self.tail)
                yield Comparison(first.name, second.name, subgroup, "auc", len(ill), difference)

    def left_out(self) -> list[str]:
        """A sentence for each reason, with the rows in the user's file."""
        reasons = [("Left out for an empty or unknown status", ~self.is_known)]
        for test in self.tests:
            missing, unsettled = (
                self.is_known & (test.findings == each) for each in (Finding.MISSING, Finding.INDETERMINATE)
            )
            reasons.append((f"Left out of {test.name} for having no result", missing))
            reasons.append((f"Counted apart in {test.name} for an indeterminate result", unsettled))
        for scale in (test.scale for test in self.scored):
            missing = self.is_known & np.isnan(scale.values)
            reasons.append((f"Left out of {scale.name} for having no score", missing & ~scale.is_unreadable))
            reasons.append((f"Left out of {scale.name} for a score that is no number", missing & scale.is_unreadable))
        return [f"{reason}: {self._named(rows)}." for reason, rows in reasons if rows.any()]

    def _named(self, rows: Flags) -> str:
        return f"{np.count_nonzero(rows):,} of {len(rows):,} ({rows_named(self.table.row_numbers[rows])})"


def _at_its_cutoff(test: ScoredTest) -> YesNoTest:
    scale = test.scale
    findings = positive_at(scale.values, test.cutoffs[0], high_is_positive=scale.high_is_positive).astype(np.int8)
    findings[np.isnan(scale.values)] = Finding.MISSING
    return YesNoTest(f"{scale.name} {scale.rule(test.cutoffs[0])}", findings)
