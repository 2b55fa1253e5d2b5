"""Which of a table's columns say what each row is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posttest.reading import EXTRA_CELLS, ColumnKind, Found, InputTable, Labels, Role, read_labels

STANDARDS = "standard,criterion,criteria,indicator,measure,audit standard"
UNITS = "clinic,ward,site,hospital,practice,unit,team,trust,provider,organisation,org code,department,area,region"
STANDARD = Role("standard", "Standard", ColumnKind.LABEL, STANDARDS)
UNIT = Role("unit", "Unit", ColumnKind.LABEL, UNITS)
TIME = Role("time", "Time", ColumnKind.LABEL, "year,quarter,month,week,period,time period,cycle,round")
REMARK = Role("remark", "Remark", ColumnKind.LABEL, "note,comment,action,action plan")
# Headings in our own tables of counts, under which nothing names a row.
COMPARED, CHANGE, SIGNAL = "Compared", "Change", "Signal"
RESULT_HEADINGS = "Observed", "Estimate", "Lower limit", "Upper limit", "Against target"
NOT_LABELS = {EXTRA_CELLS, COMPARED, CHANGE, SIGNAL, "Problem", "Urgency", "Target as a number", *RESULT_HEADINGS}

NUMBER = re.compile(r"[-+<>]?[\d.,\s]*%?|n/?a", re.IGNORECASE)


class Grouping(NamedTuple):
    """The rows of a table, sorted into groups by one or more columns."""

    headings: tuple[str, ...]
    keys: list[tuple[str, ...]]  # each group's label in each column; "" where its cells are empty
    codes: NDArray[np.integer]  # each row's group

    @classmethod
    def of(cls, heading: str, labels: Labels) -> "Grouping":
        return cls((heading,), [(name,) for name in labels.names], labels.codes)

    @classmethod
    def whole(cls, rows: int) -> "Grouping":
        return cls((), [()], np.zeros(rows, np.int8))

    def crossed(self, other: "Grouping") -> "Grouping":
        """The combinations that occur."""
        size = len(other.keys)
        pairs, codes = np.unique(self.codes.astype(np.int64) * size + other.codes, return_inverse=True)
        keys = [self.keys[pair // size] + other.keys[pair % size] for pair in pairs.tolist()]
        return Grouping(self.headings + other.headings, keys, codes)


def grouping(table: InputTable, indexes: Sequence[int]) -> Grouping:
    groups = Grouping.whole(len(table))
    for index in indexes:
        column = Grouping.of(table.headings[index], read_labels(table, index))
        groups = groups.crossed(column) if groups.headings else column
    return groups


def headed(table: InputTable, role: Role) -> list[int]:
    return [index for index, heading in enumerate(table.headings) if role.rank(heading, heading) is not None]


def label_columns(found: Found) -> list[int]:
    """The columns of words or dates, and those of whole numbers if they help to tell the rows apart."""
    table = found.table.without_totals()
    times = headed(table, TIME)
    words, codes = [index for role, index in found.indexes.items() if role.kind is ColumnKind.LABEL], []
    for index in sorted({*range(len(table.headings))} - {*found.indexes.values(), *headed(table, REMARK)}):
        if table.headings[index] not in NOT_LABELS:
            names = read_labels(table, index).names
            if not all(map(NUMBER.fullmatch, names)) or index in times:
                words.append(index)
            elif "".join(names).isdigit():
                codes.append(index)
    groups = grouping(table, words)
    for index in codes:
        if len((finer := groups.crossed(grouping(table, [index]))).keys) > len(groups.keys):
            words.append(index)
            groups = finer
    return sorted(words)


def spelling(name: str) -> str:
    """What stays the same when a name is typed in another case or with other spaces."""
    return "".join(name.casefold().split())
