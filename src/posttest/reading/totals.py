"""Recognise the rows that sum up other rows: by what they are called, or because they add up."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from posttest.reading.cells import Cell
from posttest.reading.digits import Floats, read_digits
from posttest.reading.roles import NUMERIC, Found, Kind
from posttest.reading.survey import EMPTY, NUMBER, sort_of
from posttest.reading.table import Table, TableError, rows_named

# Names that no clinic, study or patient has.
SURELY = re.compile(
    r"\W*((grand|sub|overall)\W*totals?|totals?|overall|sum|pooled|mean|average|median|sd|min(imum)?|max(imum)?)\W*",
    re.IGNORECASE,
)
# Words that a totals row may have, but so may "Total hip replacement" or "All patients are weighed".
PERHAPS = re.compile(
    r"total|\b(all|overall|both|combined|sum|summary|national|england|trust|count|number|compliance|percent\w*|yes|no)\b|%",
    re.IGNORECASE,
)
# Published totals are rounded apart from their rows, or include small counts that are withheld.
SLACK = 0.03
# Counts in two rows may add up to those in a third by chance; this many counts do not.
TOO_MANY_FOR_CHANCE = 6
LABEL_COLUMNS = 3


def with_totals(found: Found) -> Found:
    table = found.table
    counted = [index for role, index in found.indexes.items() if role.kind is Kind.COUNT]
    numeric = [index for role, index in found.indexes.items() if role.kind in NUMERIC]
    is_by_person = len(counted) < 2 or any(role.kind is Kind.RESULT for role in found.indexes)
    labels = _telling_labels(table, numeric)
    if len(table) < 2:
        return found
    totals = _summaries(table, labels) if is_by_person else _sums(table, labels, counted, numeric)
    if not totals:
        return found
    rows = rows_named(table.row_numbers[sorted(totals)])
    table.note(f"Taken as a total of other rows, and not counted or compared with them: {rows}.")
    return replace(found, table=replace(table, totals=frozenset(totals)))


def _telling_labels(table: Table, numeric: list[int]) -> dict[int, str]:
    """The rows with a label that speaks of a total, among the first columns."""
    labels: dict[int, str] = {}
    for index in reversed([index for index in range(len(table.columns)) if index not in numeric][:LABEL_COLUMNS]):
        cells = table.columns[index]
        for row in np.flatnonzero(cells.each(_is_telling, bool)).tolist():
            labels[row] = str(cells[row])
    return dict(sorted(labels.items()))


def _is_telling(cell: Cell) -> bool:
    # IDs, of which there may be a million, are passed over at once.
    return type(cell) is str and not cell[-1:].isdigit() and bool(PERHAPS.search(cell) or SURELY.fullmatch(cell))


def _sums(table: Table, labels: dict[int, str], counted: list[int], numeric: list[int]) -> set[int]:
    """In a table of counts."""
    counts = np.nan_to_num(np.column_stack([_numbers(table, index, numeric) for index in counted]))
    before = np.vstack([np.zeros(len(counted)), np.cumsum(counts, axis=0)])
    last, totals, start = len(table) - 1, set[int](), 0
    for row, label in labels.items():  # subtotals, each of the rows since the one before
        least_rows = 1 if "total" in label.lower() and totals else 2
        if SURELY.fullmatch(label) or (
            row - start >= least_rows and _agree(counts[row], before[row] - before[start], SLACK * (row - start > 2))
        ):
            totals.add(row)
            start = row + 1
    for row in (last, 0):  # the grand total, whatever it is called
        is_part = ~np.isin(np.arange(len(table)), [*totals, row])
        is_unnamed = all(cells[row] == "" for index, cells in enumerate(table.columns) if index not in numeric)
        is_marked = row in labels or (is_unnamed and len(numeric) < len(table.columns))
        parts = np.count_nonzero(counts[is_part].any(axis=1))
        is_telling = parts >= 2 and (is_marked or parts * len(counted) >= TOO_MANY_FOR_CHANCE)
        if is_telling and _agree(counts[row], counts[is_part].sum(axis=0), SLACK * (is_marked and parts > 2)):
            totals.add(row)
    return totals if len(totals) < len(table) else set()


def _agree(total: Floats, parts: Floats, slack: float) -> bool:
    return bool(total.any() and np.allclose(total, parts, rtol=max(slack, 1e-9)))


def _numbers(table: Table, index: int, beside: list[int]) -> Floats:
    digits = read_digits(table, index, beside, once=True)
    return digits.seen[digits.codes]


def _summaries(table: Table, labels: dict[int, str]) -> set[int]:
    """In a table of people: a row with such a name, and nothing after it but numbers."""
    times, totals = Counter(labels.values()), set[int]()
    for row, label in labels.items():
        if times[label] > max(1, len(table) // 10):
            continue
        cells = [column[row] for column in table.columns if column[row] != ""]
        others = cells[cells.index(label) + 1 :]
        if (cells.index(label) and not SURELY.fullmatch(label)) or not all(sort_of(cell) == NUMBER for cell in others):
            continue
        are_answers = all(cell in (0, 1, "0", "1") for cell in others)
        if (SURELY.fullmatch(label) and times[label] == 1) or not are_answers or row - 1 in totals:
            totals.add(row)
    last = len(table) - 1
    if last not in totals and _adds_up_answers(table, last):
        totals.add(last)
    return totals


def _adds_up_answers(table: Table, row: int) -> bool:
    """Whether a row with no name has only numbers, and each is how many 1s its column has."""
    filled = [index for index, cells in enumerate(table.columns) if sort_of(cells[row]) != EMPTY]
    if 0 in filled or any(sort_of(table.columns[index][row]) != NUMBER for index in filled):
        return False
    try:
        columns = np.nan_to_num(np.column_stack([_numbers(table, index, []) for index in filled]))
    except TableError:
        return False
    return columns[row].max() > 1 and _agree(columns[row], columns[:row].sum(axis=0), 0)
