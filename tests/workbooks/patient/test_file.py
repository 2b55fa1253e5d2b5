"""The file as it is handed to users."""

import io
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

from posttest.workbooks import patient as workbook
from posttest.workbooks.patient.examples import PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import notes, patient
from posttest.workbooks.patient.stored import read_case
from tests.support.calc import Calc, shared_calc
from tests.support.patient import DEFAULTS, InCalc, counts, template

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def opened():
    return openpyxl.load_workbook(io.BytesIO(template()))


def inputs_of(sheet):
    return [cell for row in sheet.iter_rows() for cell in row if not cell.protection.locked]


def test_the_template_holds_only_settings(opened):
    held = {(sheet.title, cell.coordinate): cell.value for sheet in opened for cell in inputs_of(sheet) if cell.value}
    assert held == {tuple(place.replace("'", "").split("!")): value for place, value in DEFAULTS.items()}


def test_keeps_the_workbook_conventions(opened):
    assert {"Start", "Base rate", "Tests", "Report", "Charts", "Notes"} < set(opened.sheetnames)
    assert opened.custom_doc_props["posttest format"].value == 2 and opened.active.title == "Start"
    for sheet in opened:
        assert sheet["A1"].value and not sheet.merged_cells.ranges
        assert bool(sheet.print_area) == (sheet.sheet_state == "visible") == (sheet.title != "Workings")
        assert sheet.protection.sheet and not sheet.protection.password
        rules = sheet.data_validations.dataValidation
        validated = {place for rule in rules for area in rule.sqref.ranges for place in area.cells}
        assert {(cell.row, cell.column) for cell in inputs_of(sheet)} == validated
        # A prompt would hide the message, and a typed % sign would change a General cell for good.
        assert not any(rule.prompt for rule in rules)
        assert "General" not in {cell.number_format for cell in inputs_of(sheet)}


def test_has_few_formulas_needs_nothing_newer_than_excel_2016_and_describes_its_charts():
    with zipfile.ZipFile(io.BytesIO(template())) as archive:
        xml = "".join(archive.read(name).decode() for name in archive.namelist() if re.search("sheet|drawing", name))
    assert 1000 < len(re.findall("<f[ >]", xml)) < 1500
    assert not re.search(r"_xlfn|\bTEXT\(|\bLET\(|XLOOKUP", xml)
    assert xml.count("<xdr:graphicFrame") == len(re.findall(r'descr="[^"]{30}', xml)) == 13
    # VBA cannot enter a longer array formula, which the ribbon's repair does.
    assert max(map(len, re.findall(r'<f t="array"[^>]*>(.*?)</f>', xml))) < 200


def printed_pages(book, folder):
    book.save(folder / "a.pdf")
    printed = subprocess.run(["pdftotext", folder / "a.pdf", "-"], capture_output=True, text=True, check=True)
    return printed.stdout.split("\f")[:-1]


@pytest.mark.host
def test_it_prints_the_report_first_no_workings_and_the_id_on_every_page(tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext (Debian: poppler-utils)")
    (tmp_path / "a.xlsx").write_bytes(workbook.pathway_example())
    with shared_calc().open(tmp_path / "a.xlsx") as book:
        pages = printed_pages(book, tmp_path)
        InCalc(book).fill(counts(3, 40, 50, 80, 100, name="Added later", related="No other test") | notes("A note"))
        later = printed_pages(book, tmp_path)
    assert pages[0].startswith("Post-test probability report") and "Made with posttest" in pages[0]
    assert pages[1].startswith("What your test result means")
    assert all("EXAMPLE (made up)" in page and "Workings" not in page for page in pages + later)
    assert not any(page.startswith(("Notes", "A review's studies")) for page in pages) and len(pages) == 9
    assert later[-2].startswith("Notes") and "Added later" in later[-1]


@pytest.mark.host
def test_filled_in_and_saved_in_calc_it_is_read_back_and_starts_the_next_patient(tmp_path):
    (tmp_path / "new.xlsx").write_bytes(template())
    with shared_calc().open(tmp_path / "new.xlsx", recalculate=False) as saved:
        book = InCalc(saved)
        assert book["AddinStatus"] == "working"
        book.fill(PULMONARY_EMBOLISM | patient("740", group="High risk", id="007", date=46390))
        saved.enter("'Base rate'!B31", "=40-2")
        assert book["Answer"].endswith("21.7%")
        saved.save(tmp_path / "saved.xlsx")
    case = read_case(tmp_path / "saved.xlsx")
    assert (case.patient_id, str(case.day), case.group.entered) == ("007", "2027-01-03", "38 of 95")
    (tmp_path / "next.xlsx").write_bytes(workbook.next_patient(tmp_path / "saved.xlsx"))
    with shared_calc().open(tmp_path / "next.xlsx", recalculate=False) as following:
        following.set("Start!B12", "Low risk")
        assert InCalc(following)["Answer"].endswith("before testing: 3.0%")


@pytest.mark.host
@pytest.mark.parametrize(("place", "value", "expected"), [("Start!B14", "Negative", "3.0%"), ("Tests!D8", 40, "35.8%")])
def test_a_saved_workbook_follows_the_first_change_after_it_is_opened_in_calc(tmp_path, place, value, expected):
    (tmp_path / "example.xlsx").write_bytes(workbook.example())
    with shared_calc().open(tmp_path / "example.xlsx", recalculate=False) as book:
        book.set(place, value)
        assert book.get("Report!B5") == expected


@pytest.mark.host
def test_without_the_add_in_a_change_leaves_no_stale_answer(tmp_path):
    (tmp_path / "example.xlsx").write_bytes(workbook.example())
    with Calc(addin=False) as calc, calc.open(tmp_path / "example.xlsx", recalculate=False) as book:
        assert book.get("Report!B5") == "45.3%"
        book.set("Start!B14", "Negative")
        assert book.get("Report!B5") == "" and "add-in is not working" in InCalc(book).text("Report")
