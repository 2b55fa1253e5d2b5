"""Our workbooks, as shipped now and as released before: vouched for in every cell, and the same in every host."""

from pathlib import Path

import pytest

from posttest.hosts.embedded import Workbook
from tests.hosts.embedded.agreement import agree
from tests.hosts.workbooks import WORKBOOKS
from tests.support.calc import ErrorValue, shared_calc

each_workbook = pytest.mark.parametrize("name", WORKBOOKS)


@pytest.mark.slow
@each_workbook
def test_every_formula_is_vouched_for(name):
    doubted = Workbook(WORKBOOKS[name](), vouched_only=True).doubted()
    assert {each.uses: each.origin for each in doubted} == {}, "add the form to hosts/embedded/forms.py"


@pytest.mark.slow
def test_a_released_patient_workbook_is_still_vouched_for_with_a_date_and_a_rare_condition():
    book = Workbook(WORKBOOKS["format-1/patient-example.xlsx"](), vouched_only=True)
    book.set({"ReportDate": 45000.0, "StudyCases": 1.0, "StudyTotal": 200_000.0, "StartMode": 0.00001})
    assert "15 March 2023" in str(book.rows("Report"))
    assert book.doubted() == []


@pytest.mark.host
@each_workbook
def test_every_cell_is_what_calc_gives(name, tmp_path):
    (path := tmp_path / Path(name).name).write_bytes(WORKBOOKS[name]())
    ours = Workbook(path.read_bytes(), vouched_only=True)
    with shared_calc().open(path) as book:
        differences = [
            (sheet, r, c, mine, theirs)
            for sheet, layout in ours.layouts.items()
            for r, rows in enumerate(zip(ours.rows(sheet), book.rows(sheet, layout.height, layout.width), strict=True))
            for c, (mine, theirs) in enumerate(zip(*rows, strict=True))
            if not agree(mine, theirs, ErrorValue)
        ]
    assert differences == []
