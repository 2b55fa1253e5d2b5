"""The file as it is handed to users."""

import io
import re
import zipfile

import openpyxl
import pytest

from posttest.hosts.embedded import recalculate
from posttest.workbooks import patient
from tests.support.calc import shared_calc
from tests.support.patient import OPINION, PAPER, SECOND_TEST, InCalc, empty_inputs, template


@pytest.mark.parametrize("make", [template, patient.example], ids=["template", "example"])
def test_stored_values_are_those_that_calc_recalculates(make, tmp_path):
    (tmp_path / "patient.xlsx").write_bytes(make())
    stored = openpyxl.load_workbook(tmp_path / "patient.xlsx", data_only=True)
    differing = []
    with shared_calc().open(tmp_path / "patient.xlsx") as book:
        for sheet in stored:
            fresh = book.sheet(sheet.title)
            for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
                value = float(cell.value) if isinstance(cell.value, bool) else cell.value
                expected = value if isinstance(value, str) else pytest.approx(value, rel=1e-7, abs=1e-9)
                if fresh[cell.row - 1][cell.column - 1] != expected:
                    differing.append((value, fresh[cell.row - 1][cell.column - 1]))
    assert differing == [("not checked", "working")]


def test_the_template_holds_only_settings():
    settings = {name: value for name, value in empty_inputs().items() if value is not None}
    assert settings == {
        "BaseMethod": "A. Counts from a study",
        "IntervalLevel": 0.95,
        "IntervalSides": "two-sided",
        "Overlap": 0.7,
    } | {f"Test{number}Form": "counts" for number in range(1, 5)}


def test_keeps_the_workbook_conventions():
    book = openpyxl.load_workbook(io.BytesIO(template()))
    assert book.sheetnames == ["Start", "Base rate", "Tests", "Report", "Charts", "Notes", "Workings"]
    assert book.custom_doc_props["posttest format"].value == 1
    unlocked = 0
    for sheet in book:
        assert sheet["A1"].value and sheet.print_area and not sheet.merged_cells.ranges
        assert sheet.protection.sheet and not sheet.protection.password
        inputs = {cell.coordinate for row in sheet.iter_rows() for cell in row if not cell.protection.locked}
        assert inputs == {str(rule.sqref) for rule in sheet.data_validations.dataValidation if rule.error}
        unlocked += len(inputs)
    assert unlocked == len(empty_inputs())


def test_no_input_has_the_format_that_a_typed_percent_sign_would_replace():
    book = openpyxl.load_workbook(io.BytesIO(template()))
    inputs = [cell for sheet in book for row in sheet.iter_rows() for cell in row if not cell.protection.locked]
    assert inputs and "General" not in {cell.number_format for cell in inputs}


def test_nothing_pops_up_over_the_sentence_beside_an_input():
    book = openpyxl.load_workbook(io.BytesIO(template()))
    rules = [rule for name in ("Start", "Base rate", "Tests") for rule in book[name].data_validations.dataValidation]
    assert rules and not any(rule.prompt for rule in rules)


@pytest.mark.parametrize(("name", "last_column"), [("Base rate", 8), ("Tests", 11)])
def test_the_feedback_beside_a_form_fits_a_small_laptop(name, last_column):
    sheet = openpyxl.load_workbook(io.BytesIO(template()))[name]
    widths = [
        span.width * (span.max - span.min + 1) for span in sheet.column_dimensions.values() if span.max <= last_column
    ]
    assert 1000 < 7 * sum(widths) * sheet.sheet_view.zoomScale / 100 < 1300


def test_needs_nothing_newer_than_excel_2016_and_describes_its_charts():
    with zipfile.ZipFile(io.BytesIO(template())) as archive:
        xml = "".join(archive.read(name).decode() for name in archive.namelist() if re.search("sheet|drawing", name))
    assert not re.search(r"_xlfn|\bTEXT\(|\bLET\(|XLOOKUP", xml)
    assert xml.count("<xdr:graphicFrame") == len(re.findall(r'descr="[^"]{30}', xml)) == 5
    # VBA cannot enter a longer array formula, which the ribbon's repair does.
    assert max(map(len, re.findall(r'<f t="array"[^>]*>(.*?)</f>', xml))) < 255


def test_an_unknown_input_is_refused():
    with pytest.raises(ValueError, match="no input called Patient"):
        patient.filled({"Patient": "7"})


def test_filled_in_and_saved_in_calc_it_reads_the_same_in_the_embedded_host(tmp_path):
    (tmp_path / "new.xlsx").write_bytes(template())
    with shared_calc().open(tmp_path / "new.xlsx", recalculate=False) as opened:
        book = InCalc(opened)
        assert book["AddinStatus"] == "working"
        book.fill(PAPER | OPINION | SECOND_TEST)
        letter = book["Letter"]
        opened.save(tmp_path / "saved.xlsx")
    assert "Given the results" in letter
    assert recalculate(tmp_path / "saved.xlsx").value("Letter") == letter


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"Test1Result": "negative"}, {"FirstPresentEstimate": 0.0301523, "FirstPresentUpper": 0.0568693}),
        (OPINION, {"FirstPresentEstimate": 0.350797, "ReportBaseEstimate": 0.07119, "BaseN": 42.4728}),
        ({"Test1SensCount": 40}, {"ReportTest1SensEstimate": 0.5}),
    ],
)
def test_a_saved_workbook_follows_the_first_change_after_it_is_opened_in_calc(tmp_path, change, expected):
    (tmp_path / "example.xlsx").write_bytes(patient.example())
    with shared_calc().open(tmp_path / "example.xlsx", recalculate=False) as book:
        for name, value in change.items():
            book.set(name, value)
        assert {name: book.get(name) for name in expected} == pytest.approx(expected, abs=1e-4)
