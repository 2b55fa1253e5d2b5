"""Recognise the rows that sum up other rows: by what they are called, and by what they hold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from posttest.reading.cells import Mask, SeenCell, SeenColumn
from posttest.reading.digits import Floats, read_digits
from posttest.reading.labels import read_labels
from posttest.reading.roles import NUMERIC, ColumnKind, Found
from posttest.reading.survey import ANSWER, EMPTY, NUMBER, OTHER, ROWS_SAMPLED, sort_of
from posttest.reading.table import InputTable, rows_named

Places = NDArray[np.integer]

# Names that no clinic or study has.
SURELY = re.compile(
    r"\W*((grand|sub|overall)?\W*totals?|totaal|total[et]|gesamt|summe|overall|sum|pooled|mean|average|median)\W*",
    re.IGNORECASE,
)
# Names that a clinic or a test seldom has ("Bilirubin, total"), and which need less support from the counts.
PROBABLY = re.compile(
    r"(.*\W)?(sub)?totals?\W*|(sub)?totals?\s*([-(:,\u2013]|(for|of|all|incl\w*)\b).*|(all|national|national average"
    r"|(all|whole) (age|area|clinic|hospital|patient|practice|provider|region|site|studie|trust|unit|ward)s?)\W*",
    re.IGNORECASE,
)
EVERYONE = re.compile(r"all( \w+)?|both( \w+)?|persons|trust(.?wide)?|england|national", re.IGNORECASE)
STATISTIC = re.compile(r"(min|max)(imum)?|sd|range", re.IGNORECASE)
PART_OF_ANOTHER = re.compile(r"\W*of (which|whom)\b", re.IGNORECASE)
# Words that such a row may have, but so may "Total hip replacement", "All patients are weighed" or Max.
PERHAPS = re.compile(
    r"total|%|\b(all|whole|overall|both|combined|sum|summary|national|england|trust|count|number|compliance|percent\w*"
    r"|ytd|yes|no|n/a|sd|range|(min|max)(imum)?)\b",
    re.IGNORECASE,
)
# Published totals are rounded apart from their rows, or include small counts that are withheld.
SLACK = 0.03
# The counts in two rows may add up to those in a third by chance; this many counts do not.
TOO_MANY_FOR_CHANCE = 6
LABEL_COLUMNS = 3
DIGITS = 0, 1, "0", "1"


def with_totals(found: Found) -> Found:
    table, kinds = found.table, {index: role.kind for role, index in found.indexes.items()}
    if len(table) < 2:
        return found
    counted = [index for index, kind in kinds.items() if kind is ColumnKind.COUNT]
    parts, ordinary = set[int](), set(np.flatnonzero(_is_to_be_counted(table)).tolist())
    if len(counted) < 2 or ColumnKind.RESULT in kinds.values():
        totals = _summaries_of_people(table) - ordinary
    else:
        numeric = [index for index, kind in kinds.items() if kind in NUMERIC]
        names = [cells for index, cells in enumerate(table.columns) if index not in numeric]
        columns = (read_digits(table, index, numeric, ColumnKind.COUNT) for index in counted)
        counts = np.nan_to_num(np.column_stack([digits.seen[digits.codes] for digits in columns]))
        parts = {row for cells in names[:LABEL_COLUMNS] for row in np.flatnonzero(cells.each(_is_part, bool)).tolist()}
        parts -= ordinary
        counts[list(parts)] = 0
        labels = {row: label for row, label in _telling_labels(names).items() if row not in ordinary}
        totals = _sums_of_counts(counts, labels) - parts - ordinary
    if len(totals | parts) == len(table):
        return found
    _note_left_out(table, sorted(totals))
    _note_left_out(table, sorted(parts), "part")
    return replace(found, table=replace(table, totals=frozenset(totals | parts)))


def without_subtotals(table: InputTable, rows: Places, groups: Places, sizes: Floats, labels: Sequence[int]) -> Places:
    """`rows`, less those labelled such as "All wards" that are large enough to hold the others of their group.

    Only the caller knows which rows it will add up: among different standards, "All met" is no total.
    """
    kept, may_go = rows, ~_is_to_be_counted(table)
    for names, codes in (read_labels(table, index) for index in labels):
        is_marked = np.array([bool(EVERYONE.fullmatch(name)) for name in names])[codes[kept]] & may_go[kept]
        marked, others = (np.bincount(groups[kept], sizes[kept] * which) for which in (is_marked, ~is_marked))
        kept = kept[~(is_marked & ((marked >= (1 - SLACK) * others) & (others > 0))[groups[kept]])]
    _note_left_out(table, np.setdiff1d(rows, kept).tolist())
    return kept


def _is_to_be_counted(table: InputTable) -> Mask:
    return np.isin(table.row_numbers, table.choices.counted_rows)


def _note_left_out(table: InputTable, rows: list[int], what: str = "a total or summary") -> None:
    if rows:
        numbers = table.row_numbers[rows]
        way = f"--count-row {numbers[0]}" if len(rows) == 1 else "--count-row NUMBER for each that is not"
        table.note(
            f"Taken as {what} of other rows, and not counted or compared with them: {rows_named(numbers)}. "
            f"If that is wrong, add {way}."
        )


def _is_part(cell: SeenCell) -> bool:
    return type(cell) is str and bool(PART_OF_ANOTHER.match(cell))


def _speaks_of_totals(cell: SeenCell) -> bool:
    # IDs, of which there may be a million, are passed over at once.
    return type(cell) is str and not cell[-1:].isdigit() and bool(PERHAPS.search(cell) or SURELY.fullmatch(cell))


def _sums_of_counts(counts: Floats, labels: dict[int, str]) -> set[int]:
    height, width = counts.shape
    probable = {row for row, label in labels.items() if PROBABLY.fullmatch(label)}
    if sums := _closing_rows(counts) or {height - 1 - row for row in _closing_rows(counts[::-1])}:
        return sums | {row for row in (0, height - 1) if row in probable or SURELY.fullmatch(labels.get(row, ""))}
    before = np.vstack([np.zeros(width), np.cumsum(counts, axis=0)])
    totals, start = set[int](), 0
    for row, label in sorted(labels.items()):  # each may be of the rows since the one before
        # A pivot table gives a group of one row its subtotal too.
        may_repeat = row - 1 not in probable and (
            (row in probable and len(probable) > 1) or ("total" in label.lower() and bool(totals))
        )
        parts, least = row - start, 1 if may_repeat else 2
        slack = SLACK if label and parts > 2 else 0
        is_named = SURELY.fullmatch(label) or (row - 1 in totals and STATISTIC.fullmatch(label))
        if is_named or (parts >= least and _agree(counts[row], before[row] - before[start], slack)):
            totals.add(row)
            start = row + 1
    for row in (height - 1, 0):  # the grand total, whatever it is called
        is_part = ~np.isin(np.arange(height), [*totals, row]) & counts.any(axis=1)
        parts = int(is_part.sum())
        is_telling = parts >= 2 and (row in labels or parts * width >= TOO_MANY_FOR_CHANCE)
        rest = counts[is_part].sum(axis=0)
        # It may take in counts that are withheld, or rows that are not listed.
        covers_the_rest = row in probable and (counts[row] >= rest).all()
        if is_telling and (covers_the_rest or _agree(counts[row], rest, SLACK if row in labels and parts > 2 else 0)):
            totals.add(row)
    return totals


def _closing_rows(counts: Floats) -> set[int]:
    """If the whole table falls into groups that each end in their sum, those rows, whatever they are called.

    The last group may be unfinished, as a quarter is.
    """
    totals, running, size, highest = list[int](), np.zeros(counts.shape[1]), 0, counts.max(axis=0)
    for row, its in enumerate(counts if highest.any() else ()):
        if size > 1 and its.any() and (its == running).all():
            totals.append(row)
            running, size = running * 0, 0
        elif ((running := running + its) > highest).any():
            return set()
        else:
            size += 1
    is_grand_total = size == 1 and (running == counts[totals].sum(axis=0)).all()
    if len(totals) < 2 or size >= totals[0]:
        return set()
    return {*totals, len(counts) - 1} if is_grand_total else set(totals)


def _telling_labels(columns: Sequence[SeenColumn]) -> dict[int, str]:
    """By row: a label that speaks of a total, or "" where one is missing although other rows have one."""
    labels: dict[int, str] = {}
    if columns and (is_unnamed := np.all([cells.is_empty for cells in columns], axis=0)).sum() < len(columns[0]) - 1:
        labels = dict.fromkeys(np.flatnonzero(is_unnamed).tolist(), "")
    for cells in reversed(columns[:LABEL_COLUMNS]):
        labels |= {row: str(cells[row]) for row in np.flatnonzero(cells.each(_speaks_of_totals, bool)).tolist()}
    return labels


def _agree(total: Floats, parts: Floats, slack: float) -> bool:
    return bool(total.any() and np.allclose(total, parts, rtol=max(slack, 1e-9)))


def _summaries_of_people(table: InputTable) -> set[int]:
    """Rows with such a label or none, and then only numbers, of which some are no answers in a column of answers."""
    first, last = table.columns[0], len(table) - 1
    could_be = first.each(_speaks_of_totals, bool) & (_coding(first) != "words")
    could_be[-ROWS_SAMPLED:] |= first.is_empty[-ROWS_SAMPLED:]
    codings = list(map(_coding, table.columns))
    totals = set[int]()
    for row in np.flatnonzero(could_be).tolist():
        filled = [
            (cells[row], coding) for cells, coding in zip(table.columns, codings, strict=True) if cells[row] != ""
        ]
        label = str(filled.pop(0)[0]) if _speaks_of_totals(filled[0][0]) and filled[0][1] != "words" else ""
        if not all(sort_of(cell) == NUMBER for cell, _ in filled):
            continue
        is_out_of_place = any(coding == "words" or (coding and cell not in DIGITS) for cell, coding in filled)
        if is_out_of_place or (label and row - 1 in totals) or (row == last and SURELY.fullmatch(label)):
            totals.add(row)
    return totals


def _coding(cells: SeenColumn) -> Literal["words", "digits", ""]:
    """How the column's first rows say yes and no, if they do."""
    sample = [cell for cell in cells[: min(ROWS_SAMPLED, len(cells) - 1)] if sort_of(cell) not in (EMPTY, OTHER)]
    if sum(sort_of(cell) == ANSWER for cell in sample) > len(sample) / 2:
        return "words"
    return "digits" if sum(cell in DIGITS for cell in sample) > 0.7 * len(sample) else ""
