"""The patient's cells: who they are, their group and their results."""

import math
import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cached_property, lru_cache
from itertools import starmap
from typing import Any

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.entries import Cells, Entries, Entry, Tone
from posttest.formulas.patient_form.layout import RESULT_ROWS, InputArea
from posttest.formulas.patient_form.layout import PatientRow as Row
from posttest.formulas.patient_form.pathway import first_problem, read_pathway
from posttest.formulas.patient_form.tests import ReadTest
from posttest.patient import charts_of, report_of
from posttest.patient.case import Case, DiagnosticTest, Group, PatientResult
from posttest.patient.report import Charts, Report

DAY_ZERO = date(1899, 12, 30)
DAYS = range((date(1990, 1, 1) - DAY_ZERO).days, (date(9999, 1, 1) - DAY_ZERO).days)
_VALUE = re.compile(r"(?P<sign>[<>]=?|[≤≥]|) ?(?P<number>[+-]?(?:\d+[.,]?\d*|[.,]\d+))")
# A thousands mark to some, and a decimal mark to others.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}")
# Where a test's bounds are all below this, nobody would mean thousands by a point.
_LARGE = 100


def tidy(area: InputArea, rows: Sequence[Sequence[Any]]) -> Cells:
    """An area's cells from any host: a number, stripped text or None."""
    return tuple(starmap(_tidy_row, rows)) or ((None,) * area.width,) * area.height


@lru_cache(maxsize=1024, typed=True)
def _tidy_row(*row: object) -> tuple[Entry, ...]:
    """Most rows are empty, or as they were."""
    return tuple(map(_entry, row))


def _entry(cell: object) -> Entry:
    if cell is None:
        return None
    if isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell):
        return float(cell)
    return str(cell).strip() or None


def _has_large_bounds(test: DiagnosticTest) -> bool:
    return any(_LARGE <= abs(bound) < math.inf for level in test.levels for bound in level.bounds or ())


class Reading:
    """All of a workbook's inputs, read. `case` is None while there is a `problem`."""

    def __init__(self, *areas: Cells) -> None:
        *pathway_cells, patient_cells, note_cells = areas
        self.setup = read_pathway(*pathway_cells)
        self.patient, self.notes = Entries(layout.PATIENT_AREA, patient_cells), Entries(layout.NOTE_AREA, note_cells)
        self.patient_id = self.patient.text(Row.ID, layout.LONGEST_NAME)
        self.clinician = self.patient.text(Row.CLINICIAN, layout.LONGEST_NAME)
        self.patient.say(Row.ID, "The ID, the date and your name are optional. They head the Report.")
        self.day = self._day()
        self.row_tests = {row: self._test_of(row) for row in RESULT_ROWS}
        group, self.row_results = self._group(), self._results()
        notes = tuple(filter(None, (self.notes.text(row, layout.LONGEST_NOTE) for row in range(layout.NOTES))))
        self.problem = first_problem([*self.setup.entries, self.patient, self.notes])
        self.case = None
        if self.setup.pathway and group and not self.problem:
            results = tuple(self.row_results.values())
            self.case = Case(self.setup.pathway, group, results, self.patient_id, self.clinician, self.day, notes)

    @cached_property
    def report(self) -> Report | None:
        return report_of(self.case) if self.case else None

    @cached_property
    def charts(self) -> Charts | None:
        return charts_of(self.report) if self.report else None

    def _day(self) -> date | None:
        advice = "Type a date, or press Ctrl and ; for today's."
        serial = self.patient.entry(Row.DATE)
        if isinstance(serial, float) and int(serial) in DAYS:
            return DAY_ZERO + timedelta(int(serial))
        if serial is None:
            self.patient.say(Row.DATE, advice)
        else:
            self.patient.refuse(Row.DATE, f"This is not a date. {advice}")
        return None

    def _group(self) -> Group | None:
        groups = list(self.setup.groups.values())
        missing = "Choose the group that this patient belongs to." * (len(groups) > 1)
        typed = self.patient.text(Row.GROUP, layout.LONGEST_NAME, missing=missing)
        if not typed and len(groups) == 1:
            self.patient.say(Row.GROUP, "There is one group, so there is nothing to choose.")
            return groups[0].group
        chosen = next((each for each in groups if typed and each.name.casefold() == typed.casefold()), None)
        if typed and chosen is None:
            self.patient.refuse(Row.GROUP, "The Base rate sheet has no such group. Choose from the list.")
        return chosen.group if chosen else None

    def _test_of(self, row: int) -> ReadTest | None:
        """A row keeps its own test whatever happens in other rows, so that no result can slip to another test."""
        typed = self.patient.text(row, layout.LONGEST_NAME, column=1)
        if not typed:
            return self.setup.tests.get(row - Row.FIRST_RESULT)
        chosen = next((each for each in self.setup.tests.values() if each.name.casefold() == typed.casefold()), None)
        if chosen is None:
            self.patient.refuse(row, "The Tests sheet has no such test. Choose from the list.", 1)
        return chosen

    def _results(self) -> dict[int, PatientResult]:
        results: dict[int, PatientResult] = {}
        for row, read in self.row_tests.items():
            typed = self.patient.text(row, layout.LONGEST_NAME)
            if not typed:
                continue
            if read is None:
                self.patient.say(row, "Choose the test that this is the result of.", Tone.TO_DO, 1)
            elif any(result.test is read.test for result in results.values()):
                self.patient.refuse(row, f"{read.name} has a result above. A test can count only once.")
            elif read.test and (result := self._result(row, read.test, typed)):
                results[row] = result
        return results

    def _result(self, row: int, test: DiagnosticTest, typed: str) -> PatientResult | None:
        if named := next((level for level in test.levels if level.name.casefold() == typed.casefold()), None):
            return PatientResult(test, named)
        if not test.levels[0].bounds:
            refusal = f"Choose from the list. To type a value, give {test.name} a cut-off or bounds on the Tests sheet."
        elif not (found := _VALUE.fullmatch(typed)):
            refusal = "Choose from the list, or type the value as a plain number, with no unit."
        elif _AMBIGUOUS.fullmatch(found["number"]) and ("," in typed or _has_large_bounds(test)):
            whole, rest = re.split("[,.]", typed)
            refusal = f"That could be read two ways. Type {whole}{rest}, or else {whole}.{rest}0."
        elif 0 < (value := float(found["number"].replace(",", "."))) < test.least_value:
            refusal = (
                f"That is very low for {test.name}. Check its unit; if it is right, choose the result from the list."
            )
        elif level := test.level_of(value, found["sign"]):
            return PatientResult(test, level, typed)
        elif found["sign"]:
            refusal = "That does not settle which result it is. Choose from the list."
        else:
            refusal = f"That is below the lowest level of {test.name}. Check the value."
        self.patient.refuse(row, refusal)
        return None


# One change of a cell brings several calls with the same inputs.
read_inputs = lru_cache(maxsize=2)(Reading)
