"""Reading a saved workbook's inputs, and starting the next patient from them."""

import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from posttest.hosts.embedded import recalculate
from posttest.patient import report_of
from posttest.workbooks import patient as workbook
from posttest.workbooks.patient.examples import PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import diagnostic_test, notes, patient
from posttest.workbooks.patient.stored import read_case, read_pathway
from tests.support.calc import require_calc
from tests.support.patient import template

pytestmark = pytest.mark.slow
RELEASED = Path(__file__).parents[2] / "released/format-1"
SMITH = patient("7431", "Negative", id="Smith-9", clinician="Dr Quill", date=date(2027, 3, 4), group="High risk")


@pytest.fixture(scope="module")
def smith():
    source = diagnostic_test(2, "Published likelihood ratios", source="=1+1")
    return workbook.filled(PULMONARY_EMBOLISM | source | SMITH | notes("Pleuritic pain"))


def edited(content, **cells):
    """As a program that does not calculate would save it."""
    book, saved = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    for place, value in cells.items():
        book["Start"][place] = value
    book.save(saved)
    return saved.getvalue()


def test_a_case_is_read_whole(smith):
    case = read_case(smith)
    assert (case.patient_id, case.clinician, case.day) == ("Smith-9", "Dr Quill", date(2027, 3, 4))
    assert case.notes == ("Pleuritic pain",)
    assert report_of(case).letter == recalculate(smith).value("Letter")


def test_a_pathway_is_read_whatever_its_patient_has_wrong(smith):
    wrong = edited(smith, B12="Nobody")
    assert len(read_pathway(wrong).groups) == 3
    with pytest.raises(ValueError, match="Start sheet, cell B12"):
        read_case(wrong)


def test_the_next_patient_has_the_pathway_and_nothing_of_the_last(smith, tmp_path):
    (tmp_path / "smith.xlsx").write_bytes(smith)
    following = workbook.next_patient(tmp_path / "smith.xlsx", "Jones")
    with zipfile.ZipFile(io.BytesIO(following)) as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert not any(secret in text for secret in ("Smith-9", "Quill", ">7431<", "Pleuritic", "March", ">46450<"))
    case = read_case(edited(following, B12="Low risk"))
    assert (case.patient_id, case.results, case.day) == ("Jones", (), None)
    assert case.pathway.tests[1].source == "=1+1" and case.pathway.treat_above == 0.8


def test_a_typed_formula_that_gives_no_value_is_refused_by_its_cell(smith):
    assert read_pathway(edited(smith, B25="=1-0.3")).treat_above == pytest.approx(0.7)
    with pytest.raises(ValueError, match="Start sheet, cell B25: its formula gives no value"):
        read_pathway(edited(smith, B25="=1/0"))


@pytest.mark.host
def test_a_typed_formula_has_the_value_that_a_spreadsheet_gives_it(smith):
    require_calc()
    assert read_pathway(edited(smith, B25='=0.7+COUNTIF(B27:B27,">80%")/10')).treat_above == pytest.approx(0.8)


def test_an_incomplete_pathway_is_refused_by_its_cell():
    with pytest.raises(ValueError, match="Base rate sheet, cell B7: Enter"):
        read_pathway(template())


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("patient-example.xlsx", "needs format 2"),
        ("audit-example.xlsx", "not a patient workbook"),
        ("../README.md", "not an .xlsx"),
    ],
)
def test_another_file_is_refused(name, advice):
    with pytest.raises(ValueError, match=advice):
        read_pathway(RELEASED / name)


def test_a_later_format_is_refused():
    book, saved = openpyxl.load_workbook(io.BytesIO(template())), io.BytesIO()
    book.custom_doc_props["posttest format"].value = 3
    book.save(saved)
    with pytest.raises(ValueError, match="later posttest"):
        read_pathway(saved.getvalue())
