"""A row for each patient, with Yes, No, N/A or nothing under each standard."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from posttest.analyses.audit.headings import descriptions, is_a_patient, is_harm, is_mostly_no
from posttest.analyses.audit.labels import REMARK, STANDARD, headed, spelling
from posttest.analyses.audit.patients import RESULT
from posttest.analyses.audit.standards import Codes, Records, Standard
from posttest.analyses.audit.targets import TARGET, Given, by_spelling, in_full, targets_among_answers
from posttest.core.distributions import Floats
from posttest.core.targets import Target
from posttest.reading import (
    EXTRA_CELLS,
    UNCALCULATED,
    InputTable,
    TableError,
    TableKind,
    YesNo,
    as_text,
    listed,
    read_answers,
    read_labels,
    rows_named,
)
from posttest.wording.audit import in_a_list

ALL_MET = "All met"
# Rows on which to try each column first, so that a million IDs are never read as answers.
SAMPLE = 2000
# The share of a column's filled cells that may be other answers, if it is to be taken for a standard unasked.
MOST_ODD, MOST_ODD_BESIDE_ONE_ANSWER = 0.5, 0.25
UNCLEAR_CODINGS = {"x"}, {"1", "2"}
MOST_NAMED = 20  # different odd answers in one column
# Sheets that hold Yes and No, or 1 and 0, but no patients: our own results and charts, and the lists of drop-downs.
OUR_RESULTS = {"Lower limit", "In all", "Its sensitivity", "Row of the table"}
LISTS = re.compile(r"\W*(lists?|look.?ups?|drop.?downs?|(data )?validation|options|codes|key)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Answered:
    name: str
    answers: NDArray[np.int8]
    target: Target | None

    @property
    def fewer_is_better(self) -> bool:
        return self.target.is_ceiling if self.target and self.target.sign else is_harm(self.name, self.answers)

    def tally(self, codes: Codes, groups: int) -> Floats:
        cells = codes.astype(np.intp) * len(YesNo) + self.answers
        return np.bincount(cells, minlength=groups * len(YesNo)).reshape(groups, -1).astype(float)

    def targets(self, codes: Codes, groups: int) -> list[Target | None]:
        return [self.target] * groups


def answers_layout(chosen: Sequence[str]) -> TableKind:
    def recognises(table: InputTable) -> bool:
        if chosen:
            return True
        if OUR_RESULTS & {*table.headings} or LISTS.fullmatch(table.sheet or ""):
            return False
        # Formulas with no stored result matter only in the table that is wanted, which may be on another sheet.
        unknown = [index for index, cells in enumerate(table.columns) if UNCALCULATED in cells.distinct]
        return any(_is_standard(table, index, answers) for index, answers in _candidates(table, unknown))

    return TableKind("patients", (), (), recognises=recognises)


def holds_answers(table: InputTable, index: int) -> bool:
    """Whether a column that is headed like a count, such as "Compliant", has Yes and No in words."""
    sample = table.where(np.arange(len(table)) < SAMPLE)
    names, codes = read_labels(sample, index)
    is_word = np.array([name[:1].isalpha() for name in names], bool)[codes]
    return bool(2 * (is_word & (read_answers(sample, index) <= YesNo.YES)).sum() > len(sample))


def read_patients(
    table: InputTable,
    chosen: Sequence[str],
    groupings: Sequence[int],
    given: Sequence[Given],
    saved: Mapping[str, Target],
) -> Records:
    """`chosen` names the standards, or is empty to have them found. `given` targets replace all others."""
    table, written = targets_among_answers(table)
    table, saved = table.without_totals(), {**saved, **written}
    if chosen:
        columns = {index: read_answers(table, index) for index in map(table.index, chosen)}
    else:
        columns = _find_standards(table, groupings, {*saved, *(spelling(each.name) for each in given)} - {""})
    names = [table.headings[index] for index in columns]
    if len(set(map(spelling, names))) < len(names):
        raise TableError(f"Two standards have the same heading: {listed(names)}. Rename one.")
    private = [note for index, answers in columns.items() for note in _other_answers(table, index, answers)]
    _leave_out_shifted_rows(table, list(columns.values()))
    if not any((answers <= YesNo.YES).any() for answers in columns.values()):
        raise TableError("\n".join([f"There is no Yes or No to count under {listed(names)}.", *private]))
    named = by_spelling(in_full(given, names), [*names, *[ALL_MET] * (len(names) > 1)])
    targets = named if "" in named else {**saved, **named}
    standards = [
        Answered(name, answers, targets.get(spelling(name), targets.get("")))
        for name, answers in zip(names, columns.values(), strict=True)
    ]
    combined = _all_met(table, standards, named.get(spelling(ALL_MET)) or saved.get(spelling(ALL_MET)))
    return Records(table, list[Standard](standards), True, combined=combined, private_notes=private)


def _candidates(table: InputTable, skipped: Sequence[int]) -> Iterator[tuple[int, NDArray[np.int8]]]:
    """The columns that hold some Yes or No among few other answers, each with its answers."""
    step = len(table) // SAMPLE
    sample = table.where(np.arange(len(table)) % step == 0) if step > 1 else table
    for index in sorted({*range(len(table.headings))} - {*skipped, *headed(table, REMARK), *headed(table, TARGET)}):
        counts = np.bincount(answers := read_answers(sample, index), minlength=len(YesNo))
        if counts[YesNo.OTHER] <= 3 * counts[: YesNo.MISSING].sum() and table.headings[index] != EXTRA_CELLS:
            answers = answers if sample is table else read_answers(table, index)
            if (answers <= YesNo.YES).any():
                yield index, answers


def _is_standard(table: InputTable, index: int, answers: NDArray[np.int8]) -> bool:
    if index in headed(table, RESULT) and "met" not in map(spelling, read_labels(table, index).names):
        return False  # a test's result, in a table that lacks its base rate
    no, yes, not_applicable, _, other = np.bincount(answers, minlength=len(YesNo))
    most = MOST_ODD if yes and no else MOST_ODD_BESIDE_ONE_ANSWER
    return bool(other <= most * (no + yes + not_applicable + other))


def _find_standards(table: InputTable, groupings: Sequence[int], targeted: Set[str]) -> dict[int, NDArray[np.int8]]:
    """`targeted` are the spellings that have a target of their own, and so are standards whatever they are called."""
    standards, doubtful = {}, []
    for index, answers in _candidates(table, groupings):
        if spelling(table.headings[index]) == spelling(ALL_MET):
            table.notes.append(f'Your column "{table.headings[index]}" was not used: it is worked out afresh.')
        elif _is_standard(table, index, answers):
            standards[index] = answers
        elif (answers == YesNo.YES).any() and (answers == YesNo.NO).any():
            doubtful.append(table.headings[index])
    if doubtful:
        table.notes.append(f"Not taken for standards, as many of their answers are not Yes or No: {listed(doubtful)}.")
    if traits := [i for i in descriptions(table, standards) if spelling(table.headings[i]) not in targeted]:
        names = listed(table.headings[index] for index in traits)
        table.notes.append(f"Not taken for standards, as they seem to describe the patients: {names}.")
        standards = {index: answers for index, answers in standards.items() if index not in traits}
    if not standards:
        raise TableError("No column of Yes and No is left to count. Name one with --standard.")
    _require_standards_across(table, [*standards], groupings)
    _note_other_codings(table, [*standards, *groupings])
    return standards


def _require_standards_across(table: InputTable, standards: Sequence[int], groupings: Sequence[int]) -> None:
    """Where the standards run down the rows, a column's share would mix them all."""
    names = [table.headings[index] for index in standards]
    naming = [index for index in headed(table, STANDARD) if index not in (*standards, *groupings)]
    naming = [index for index in naming if len(read_labels(table, index).names) > 1]
    if naming and len(names) == 1:
        heading = table.headings[naming[0]]
        raise TableError(f'"{heading}" seems to name each row\'s standard. To count each apart, add --by "{heading}".')
    if naming or all(map(is_a_patient, names)):
        raise TableError(
            f"The standards seem to run down the rows, with the patients across: {listed(names, 3)}. Copy the table, "
            "and paste it with Paste Special, Transpose. If those columns are standards, name them with --standard."
        )


def _note_other_codings(table: InputTable, used: Sequence[int]) -> None:
    few = (i for i, cells in enumerate(table.columns) if len(cells.distinct) <= 3 and i not in used)
    found = [
        table.headings[index]
        for index in few
        if {as_text(cell).casefold() for cell in table.columns[index].distinct} - {""} in UNCLEAR_CODINGS
    ]
    if found:
        table.notes.append(f"Not taken for standards, as x, or 1 and 2, do not show which is Yes: {listed(found)}.")


def _other_answers(table: InputTable, index: int, answers: NDArray[np.int8]) -> Iterator[str]:
    """Name every answer but Yes, No, N/A and an empty cell."""
    if not (answers >= YesNo.MISSING).any():
        return
    names, codes = read_labels(table, index)
    is_filled = np.array(list(map(bool, names)))[codes]
    for answer, fate in (
        (YesNo.OTHER, "not Yes, No or N/A, so not counted"),
        (YesNo.MISSING, "taken as not recorded"),
    ):
        if len(rows := np.flatnonzero(is_filled & (answers == answer))):
            kinds, numbers = np.flatnonzero(np.bincount(codes[rows])), table.row_numbers[rows]
            each = [
                f"{listed([names[kind]])} in {rows_named(numbers[codes[rows] == kind])}" for kind in kinds[:MOST_NAMED]
            ]
            more = [f"and {len(kinds) - MOST_NAMED:,} more"] * (len(kinds) > MOST_NAMED)
            yield f'Under "{table.headings[index]}", {fate}: {"; ".join(each + more)}.'


def _leave_out_shifted_rows(table: InputTable, columns: Sequence[NDArray[np.int8]]) -> None:
    """With more cells than headings, a row's answers may stand under the wrong standards."""
    if table.headings[-1] == EXTRA_CELLS:
        names, codes = read_labels(table, len(table.headings) - 1)
        rows = np.flatnonzero(np.array(list(map(bool, names)))[codes])
        for answers in columns:
            answers[rows] = YesNo.OTHER
        table.notes.append(
            f"Not counted, as there are more cells than headings: {rows_named(table.row_numbers[rows])}."
        )


def _all_met(table: InputTable, standards: Sequence[Answered], target: Target | None) -> Answered | None:
    """One No fails a patient. With none, one answer that is missing or odd leaves it unknown."""
    harms = [each.name for each in standards if each.fewer_is_better]
    parts = [each for each in standards if each.name not in harms and (each.answers <= YesNo.YES).any()]
    if len(parts) < 2:
        return None
    if harms:
        table.notes.append(f'"{ALL_MET}" leaves out {in_a_list(harms)}, where fewer is better.')
    if doubtful := [each.name for each in parts if not each.target and is_mostly_no(each.answers)]:
        table.notes.append(
            f'"{ALL_MET}" needs Yes under {in_a_list(doubtful)}, where most have No. If Yes is bad there, give it a '
            "target such as <5%. If it is no standard, choose the standards with --standard."
        )
    precedence = np.array([YesNo.NO, YesNo.MISSING, YesNo.YES, YesNo.NOT_APPLICABLE], np.int8)
    ranks = np.argsort(precedence).astype(np.int8)[np.minimum(list(YesNo), YesNo.MISSING)]
    first = np.minimum.reduce([ranks[each.answers] for each in parts])
    return Answered(ALL_MET, precedence[first], target)
