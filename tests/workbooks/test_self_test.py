import re
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from posttest.formulas import PUBLIC_FORMULAS
from posttest.hosts.embedded import recalculate
from posttest.workbooks.self_test import TRIALS
from tests.support.calc import Calc, shared_calc

SELF_TEST = Path(__file__).parents[2] / "workbooks/self-test.xlsx"


def test_every_formula_is_tried():
    assert {name for trial in TRIALS for name in re.findall(r"(\w+)\(", trial.formula)} >= set(PUBLIC_FORMULAS)


def test_no_verdict_is_stored():
    stored = CalamineWorkbook.from_path(SELF_TEST).get_sheet_by_index(0, load_merged_cells=False).to_python()
    cells = {cell for row in stored for cell in row}
    assert "not checked" in cells
    assert not cells & {"PASS", "ok"}


def test_it_passes_in_the_embedded_host():
    assert recalculate(SELF_TEST).value("verdict") == "PASS"


@pytest.mark.host
def test_it_passes_in_calc_and_one_wrong_answer_fails_it():
    with shared_calc().open(SELF_TEST) as book:
        assert book.get("verdict") == "PASS"
        book.set("base_rate", 0.101)
        assert book.get("verdict") == "FAIL"


@pytest.mark.host
def test_a_copy_saved_with_pass_fails_where_the_add_in_is_missing(tmp_path):
    with shared_calc().open(SELF_TEST) as book:
        book.save(tmp_path / "passed.xlsx")
    with Calc(addin=False) as calc:
        for path in (SELF_TEST, tmp_path / "passed.xlsx"):
            with calc.open(path) as book:
                assert book.get("verdict") == "FAIL"
