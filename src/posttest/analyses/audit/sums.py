"""A table of counts, read as standards whose rows can be added up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from posttest.analyses.audit.labels import STANDARD, UNIT, grouping, headed
from posttest.analyses.audit.proportions import BAD_TARGET, MET, NOT_APPLICABLE, CountRows, Options
from posttest.analyses.audit.standards import Codes, Records, Standard
from posttest.analyses.audit.targets import target_in
from posttest.analyses.expressions import less
from posttest.core.distributions import Floats
from posttest.core.targets import Target
from posttest.reading import Found, InputTable, TableError, YesNo, listed, rows_named
from posttest.reading.totals import without_subtotals

OVERALL = "Overall"
MOST_STANDARDS = 1000


@dataclass(frozen=True)
class Summed:
    name: str
    rows: Codes
    counts: Floats  # for each of those rows, of No, Yes and N/A
    target_codes: Codes
    known_targets: Sequence[Target | None]

    def tally(self, codes: Codes, groups: int) -> Floats:
        tally = np.zeros((groups, len(YesNo)))
        np.add.at(tally[:, : YesNo.MISSING], codes[self.rows], self.counts)
        return tally

    def targets(self, codes: Codes, groups: int) -> list[Target | None]:
        least, most = np.full(groups, len(self.known_targets)), np.full(groups, -1)
        np.minimum.at(least, codes[self.rows], self.target_codes)
        np.maximum.at(most, codes[self.rows], self.target_codes)
        return [self.known_targets[one] if one == other else None for one, other in zip(least, most, strict=True)]


def read_counts(found: Found, options: Options, groupings: Sequence[int]) -> Records:
    """`groupings` are the columns by which the user asked to add up."""
    rows, table = CountRows(found, options), found.table
    rows.checks.append((less(rows.met, 0), "A count cannot be negative."))
    rows.checks.append((less(rows.total, rows.met), "A count cannot be negative."))
    rows.add_problem("")
    used, counts = _sound_counts(rows)
    known, target_codes = _targets(rows)
    naming, units = _standards_and_units(rows, groupings)
    standards = grouping(table, naming)
    if len(standards.keys) > MOST_STANDARDS:
        raise TableError(
            f"A report holds up to {MOST_STANDARDS:,} standards, and this table has {len(standards.keys):,}. "
            "If its rows are units or periods, say so with --by or --over. Or write a .csv file."
        )
    is_named = MET in found.indexes and found.indexes[MET] not in headed(table, MET)
    overall = found.heading(MET) if is_named else OVERALL
    sizes = counts[:, : YesNo.NOT_APPLICABLE].sum(axis=1)
    used = without_subtotals(table, used, standards.codes, sizes, [i for i in rows.label_indexes if i not in naming])
    summed: list[Standard] = []
    for code, key in enumerate(standards.keys):
        if len(its := used[standards.codes[used] == code]):
            name = ", ".join(filter(None, key)) or (f"Row {table.row_numbers[its[0]]}" if key else overall)
            summed.append(Summed(name, its, counts[its], target_codes[its], known))
            if len(np.unique(target_codes[its])) > 1:
                table.notes.append(f"{name}: rows that have different targets get no verdict when added up.")
    return Records(table, summed, False, naming, units)


def _sound_counts(rows: CountRows) -> tuple[Codes, Floats]:
    """The rows that can be added up, and every row's No, Yes and N/A. The others are named in the table's notes."""
    table = rows.found.table
    met, total, problems = map(rows.whole, (rows.met, rows.total, rows.problem))
    is_sound = (problems == "") | ((met == 0) & (total == 0))
    for problem in list(dict.fromkeys(problems[~is_sound]))[:10]:
        named = rows_named(table.row_numbers[~is_sound & (problems == problem)])
        table.notes.append(f"Not counted: {named}. {problem}")
    if not (total[is_sound] != 0).any():
        raise TableError("\n".join(["No row can be counted.", *table.notes]))
    counts = np.zeros((len(table), YesNo.MISSING))
    counts[is_sound, YesNo.YES], counts[is_sound, YesNo.NO] = met[is_sound], total[is_sound] - met[is_sound]
    if NOT_APPLICABLE in rows.roles:
        counts[:, YesNo.NOT_APPLICABLE] = np.nan_to_num(rows.numbers(NOT_APPLICABLE))
    return np.flatnonzero(is_sound), counts


def _targets(rows: CountRows) -> tuple[list[Target | None], Codes]:
    """The different targets, and which is each row's."""
    cells = rows.inputs[rows.target].tolist() if rows.target else [""] * len(rows)
    read = {cell: target_in(cell) for cell in set(cells)}
    if bad := {cell for cell, target in read.items() if cell != "" and target is None}:
        where = rows_named(rows.found.table.row_numbers[[cell in bad for cell in cells]])
        raise TableError(f"The target in {where} cannot be read. {BAD_TARGET}")
    known = list(set(read.values()))
    codes = {cell: known.index(target) for cell, target in read.items()}
    return known, np.array([codes[cell] for cell in cells])


def _standards_and_units(rows: CountRows, groupings: Sequence[int]) -> tuple[list[int], list[int]]:
    """The columns that name the standards, and those that name units although the user has not said so.

    Different standards are never added up. Nor, unasked, are rows that the headings do not show to be units.
    """
    table, labels = rows.found.table, rows.label_indexes
    standards = headed(table, STANDARD)[:1]
    if groupings:
        _note_what_is_added_up(table, [*standards, *groupings], labels)
        return standards, []
    units = [index for index in headed(table, UNIT) if index in labels]
    for tried in (*([unit] for unit in units), units):
        if tried and len(grouping(table, [*standards, *tried]).keys) == len(table):
            return standards, tried
    if len(grouping(table, labels).keys) < len(table):
        raise TableError(
            "A report needs a name for each row, and some rows have the same, or none. "
            "Add a column of names, or say how to add the rows up, with --by COLUMN or --over COLUMN."
        )
    return labels, []


def _note_what_is_added_up(table: InputTable, kept: Sequence[int], labels: Sequence[int]) -> None:
    groups = grouping(table, kept)
    others = (index for index in labels if index not in kept)
    if merged := [i for i in others if len(groups.crossed(grouping(table, [i])).keys) > len(groups.keys)]:
        names = listed(table.headings[index] for index in merged)
        table.notes.append(f"Rows that differ in {names} are added up.")
