"""The accuracy of 2x2 tables that we counted from a row for each person."""

from collections.abc import Sequence
from dataclasses import replace

from posttest.analyses.analysis import SheetPart, our_table
from posttest.analyses.counts import N_WITH, N_WITHOUT, TN, TP
from posttest.analyses.expressions import FormulaCall, If, SheetColumn, is_empty, reworded
from posttest.analyses.settings import BASE_RATE_NAMES, Settings
from posttest.analyses.validation.studies import ARMS, CELLS, STUDIES, Studies
from posttest.analyses.validation.study import TwoByTwo
from posttest.reading import ColumnKind, Role, Row, as_text

CUTOFF = Role("cutoff", "Cut-off", ColumnKind.SCORE)
TEST, SUBGROUP = Role("label", "Test", ColumnKind.LABEL), Role("subgroup", "Subgroup", ColumnKind.LABEL)
CASE = Role("case", "Indeterminate results", ColumnKind.LABEL)


class Counted(Studies):
    """Tables that we counted from a row for each person. The first of `roles` name a row, and the last four count."""

    worse_than_chance = "Worse than chance. Check the condition, and which results count as positive."

    def __init__(self, roles: Sequence[Role], rows: Sequence[Row], settings: Settings) -> None:
        super().__init__(our_table(STUDIES, roles, rows), settings)

    def row_name(self, row: int) -> str:
        return ", ".join(filter(None, (as_text(column[row]) for column in self.found.table.columns[:-4])))


class CutOffs(Counted):
    """One score, among everyone."""

    worse_than_chance = "Worse than chance here. If most cut-offs are, check the direction and the condition."
    may_lack_an_arm = False

    def __init__(self, lines: Sequence[TwoByTwo], settings: Settings) -> None:
        rows = [[line.cutoff, tp, tp + fn, tn, fp + tn] for line in lines for tp, fn, fp, tn in [line.counts]]
        super().__init__([CUTOFF, TP, N_WITH, TN, N_WITHOUT], rows, settings)
        self.cutoff = self.roles[CUTOFF]

    def row_name(self, row: int) -> str:
        return f"cut-off {super().row_name(row)}"

    def _checked_counts(self) -> list[SheetColumn]:
        return [arm.column(self, role) for role, arm in ARMS.items()]

    def _totals(self) -> list[SheetColumn]:
        return [self.roles[N_WITH], self.roles[N_WITHOUT]]

    def _add_problem_of(self, call: FormulaCall) -> None:
        """The counts are ours, so only a setting can be wrong, and one made-up table shows whether it is."""
        trial = replace(call, arguments=[1.0] * len(CELLS) + [*call.arguments[len(CELLS) :]])
        problem = If(is_empty(self.roles[TP]), "", reworded(trial.problem(), **BASE_RATE_NAMES))
        self.problem = self.add(SheetColumn("Problem", "sentence"), problem, SheetPart.REMARKS)


def labelled(lines: Sequence[TwoByTwo], settings: Settings) -> Counted:
    """Each line under one label, to be read."""
    return Counted(
        [TEST, *CELLS],
        [[line.label + " (best cut-off: optimistic)" * line.is_optimistic, *map(float, line.counts)] for line in lines],
        settings,
    )


def in_columns(lines: Sequence[TwoByTwo], settings: Settings) -> Counted:
    """Each part of a line's label in a column of its own, to be sorted and filtered."""
    parts = {TEST: "test", SUBGROUP: "subgroup", CUTOFF: "cutoff", CASE: "case"}
    used = {role: field for role, field in parts.items() if any(getattr(line, field) != "" for line in lines)}
    rows = [[*(getattr(line, field) for field in used.values()), *map(float, line.counts)] for line in lines]
    return Counted([*used, *CELLS], rows, settings)
