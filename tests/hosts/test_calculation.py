"""What `show` and `eval` print is what a spreadsheet gives, or is marked as not calculated."""

import os
from pathlib import Path

import pytest

from posttest.hosts.calc import installer, office
from posttest.hosts.calculation import NOT_CALCULATED, formula_rows, named_rows, sheet_rows
from posttest.hosts.embedded import Workbook
from tests.hosts.embedded.made_up import workbook
from tests.support.calc import require_calc

DATA = {"A1": 0.9, "A2": 0.7, "A3": 0.85, "B1": "pos", "B2": "neg", "B3": "unclear"}
# Formulas that formualizer alone answers wrongly, with no error; and their right results.
VOUCHED_FOR = {
    '=IF(1-BETA_CI(45,50,,,"estimate")>=10%,"yes","no")': "yes",
    '=IF(1-A1>=0.1,"yes","no")': "yes",
    "=INT(0.57*100)": 57,
    '=ISERROR(BETA_CI(60,50,,,"estimate"))': True,
}
LEFT_TO_CALC = {
    '=COUNTIF(A1:A3,">80%")': 2,
    '=SUMPRODUCT(COUNTIF(B1:B3,{"pos","neg"}))': 2,
    "=SUBTOTAL(109,A1:A3)": 1.75,
    "=SUMPRODUCT(_xlfn.BETA.INV(A1:A3,1,1))": 2.45,
    "=SUMPRODUCT(--ISERROR(1/(A1:A3-0.7)))": 1,
    '=[1]!BETA_CI(COUNTIF(A1:A3,">80%"),10,,,"estimate")': 0.2,
    '=DIAG_TABLE(COUNTIF(A1:A3,">80%"),,15,135,,,,"sensitivity")': "#VALUE!",
    '=IFERROR(D1*10,"hidden")': 20,
    '=RIGHT("é<f>",4)': "é<f>",
}
HIDE_ROW_2 = ('<row r="2" ', '<row r="2" hidden="1" ')


@pytest.fixture
def without_calc(monkeypatch):
    monkeypatch.setattr(office, "find_program", lambda: None)


def results(formulas):
    xlsx = workbook(DATA | {f"D{row}": formula for row, formula in enumerate(formulas, 1)}, edits=[HIDE_ROW_2])
    rows = sheet_rows(xlsx, Workbook(xlsx, vouched_only=True), "My sheet")
    return dict(zip(formulas, (row[3] for row in rows), strict=False))


def test_without_calc_only_what_we_vouch_for_is_calculated(without_calc):
    found = results(LEFT_TO_CALC | VOUCHED_FOR)
    assert found == dict.fromkeys(LEFT_TO_CALC, NOT_CALCULATED) | VOUCHED_FOR
    assert "depends on My sheet!D1, which uses a criterion" in found['=IFERROR(D1*10,"hidden")'].reason
    assert "install LibreOffice" in found["=SUBTOTAL(109,A1:A3)"].reason


@pytest.mark.host
def test_calc_does_the_rest_and_leaves_the_users_profile_alone(tmp_path, monkeypatch):
    require_calc()
    for folder in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(folder, str(tmp_path))
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    assert results(LEFT_TO_CALC | VOUCHED_FOR) == pytest.approx(LEFT_TO_CALC | VOUCHED_FOR)
    assert not office.default_profile().exists()
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.host
def test_iferror_cannot_hide_a_function_that_calc_lacks():
    require_calc()
    found = results(["=IFERROR(_xlfn.IMAGE(A1),0)", "=STDEV(D1,1)", '=SUM(INDIRECT("D1"))', "=MOD(7,4)"])
    assert list(found.values()) == [NOT_CALCULATED] * 3 + [3]


@pytest.mark.host
def test_iferror_cannot_hide_an_add_in_that_fails_in_calc(monkeypatch):
    require_calc()
    monkeypatch.setattr(installer, "worker_command", lambda: [str(Path(os.devnull, "python"))])
    ((result,),) = formula_rows('=IFERROR(BETA_CI(MOD(7,4),10,,,"estimate"),0)')
    assert (result, "posttest doctor" in result.reason) == (NOT_CALCULATED, True)


@pytest.mark.host
@pytest.mark.parametrize(
    ("formula", "rows"),
    [
        ('=SUM(COUNTIF({"pos";"neg";"unclear"},{"pos","neg"}))', [[2]]),
        ("=BETA.INV({0.1;0.5},1,1)", [[0.1], [0.5]]),
        ("=ROUND(BETA_CI(35,50),2)", [[0.7, 0.57, 0.82]]),
        ("=MUNIT(21)", [[float(row == column) for column in range(21)] for row in range(21)]),
        ("=PTP_POSITIVE(1)", [[NOT_CALCULATED]]),
    ],
)
def test_one_formula_from_calc_has_its_own_shape(formula, rows):
    require_calc()
    assert formula_rows(formula) == [pytest.approx(row) for row in rows]


def test_a_named_range_has_marks_only_where_it_needs_them(without_calc):
    xlsx = workbook({"B2": "=200-4", "A3:C3": "=MOD({7,8,9},4)"}, [("Inputs", "='My sheet'!$B$2:$B$4")])
    assert named_rows(xlsx, ["Inputs"]) == [[[196], [NOT_CALCULATED], [None]]]


def test_one_formula_without_calc(without_calc):
    assert formula_rows("=BETA.INV({0.1;0.5},1,1)") == [[NOT_CALCULATED]]
    assert formula_rows("=INT(0.57*100)") == [[57]]
