"""The ribbon's buttons that open or write a file."""

import sys

import openpyxl
import pytest

from posttest.formulas import PUBLIC_FORMULAS
from posttest.formulas.patient_form.layout import PATHWAY_AREAS
from posttest.workbooks import patient
from posttest.workbooks.patient.stored import read_cells
from tests.hosts.excel.mocked_windows import MockedWindows, windows_xlwings
from tests.hosts.workbooks import ROOT

pytestmark = pytest.mark.slow

YES, NO = 6, 7


@pytest.fixture
def excel(start_excel, tmp_path, monkeypatch):
    with windows_xlwings():
        monkeypatch.setattr(sys.modules["posttest.ribbon"], "templates_folder", lambda: tmp_path)
    return start_excel(windows=MockedWindows())


def test_new_patient_opens_an_unsaved_copy_of_the_template(excel, tmp_path):
    assert excel.press("PosttestOpenWorkbook", tag="Patient") == ""
    assert (excel.workbook.name, excel.workbook.path) == ("Patient1", "")
    assert (tmp_path / "Patient.xlsx").read_bytes() == patient.template()


def test_the_self_test_passes_through_the_add_in(excel):
    assert excel.press("PosttestOpenWorkbook", tag="Self-test") == ""
    excel.workbook.calculator.rebuild()
    assert excel.get("verdict") == "PASS"
    assert {name for name, _ in excel.windows.calls} >= set(PUBLIC_FORMULAS)


def test_help_lists_every_formula_and_argument(excel):
    assert excel.press("PosttestOpenWorkbook", tag="Help") == ""
    cells = {cell for row in excel.get(excel.evaluate("ActiveSheet.UsedRange.Address")) for cell in row}
    for formula in PUBLIC_FORMULAS.values():
        assert {formula.name, formula.help, formula.example, *(each.help for each in formula.arguments)} <= cells


def patient_id(excel):
    return "Start!" + excel.evaluate('Range("PatientInputs").Cells(1, 1).Address')


@pytest.fixture
def smith(excel):
    """The pathway example, open with a patient's ID that has not been saved."""
    excel.open_workbook(ROOT / "workbooks/pathway-example.xlsx")
    excel.set(patient_id(excel), "Smith 4711")
    return excel


def test_next_patient_carries_the_pathway_and_leaves_nothing_of_the_patient(smith, tmp_path):
    assert smith.press("PosttestNextPatient") == ""
    assert (smith.workbook.name, smith.workbook.path, smith.get(patient_id(smith))) == ("Patient1", "", None)
    assert [path.name for path in tmp_path.iterdir()] == ["Patient.xlsx"]
    assert read_cells(tmp_path / "Patient.xlsx", PATHWAY_AREAS) == read_cells(
        ROOT / "workbooks/pathway-example.xlsx", PATHWAY_AREAS
    )


@pytest.mark.parametrize("button", ["PosttestNextPatient", "PosttestPublish"])
def test_a_workbook_with_no_pathway_is_refused_in_words(excel, tmp_path, button):
    excel.chosen_file = str(tmp_path / "pe.html")
    assert "not a patient workbook" in excel.press(button)
    excel.open_workbook(ROOT / "tests/released/format-1/patient-template.xlsx")
    assert "format 1" in excel.press(button)
    assert list(tmp_path.iterdir()) == []


def test_publish_writes_the_kind_of_file_chosen_with_no_console(smith, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    for name in ("pe.html", "pe.XLSX"):
        smith.chosen_file = str(tmp_path / name)
        assert smith.press("PosttestPublish").startswith(f"Published {tmp_path / name}.")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["pe.XLSX", "pe.html"]
    page = (tmp_path / "pe.html").read_text(encoding="utf-8")
    assert ("D-dimer" in page, "Smith" in page) == (True, False)
    assert "For the patient" in openpyxl.load_workbook(tmp_path / "pe.XLSX", read_only=True).sheetnames


def test_publish_does_nothing_when_cancelled_and_replaces_a_file_only_if_told_to(smith, tmp_path):
    assert smith.press("PosttestPublish") == ""
    (page := tmp_path / "pe.html").write_text("theirs")
    smith.chosen_file = str(page)
    smith.answer_dialogs(NO, YES)
    assert (smith.press("PosttestPublish"), page.read_text()) == (f"{page} already exists. Replace it?", "theirs")
    assert "Published" in smith.press("PosttestPublish")
    assert "D-dimer" in page.read_text(encoding="utf-8")


def test_publish_says_when_it_cannot_write(smith, tmp_path):
    smith.chosen_file = str(tmp_path / "gone" / "pe.html")
    assert "cannot be written" in smith.press("PosttestPublish")
    assert list(tmp_path.iterdir()) == []
