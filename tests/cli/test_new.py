from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from posttest.cli import main

TESTS = Path(__file__).parents[1]
PATHWAY, FORMAT_1 = TESTS.parent / "workbooks/pathway-example.xlsx", TESTS / "released/format-1/patient-example.xlsx"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.slow
def test_the_examples_report_can_be_printed(tmp_path):
    assert run("new", tmp_path / "example.xlsx", "--example").exit_code == 0
    report = " ".join(run("show", tmp_path / "example.xlsx").stdout.split())
    assert "Probability that the condition is present 45.3% 25.8% to 65.1%" in report


@pytest.mark.slow
@pytest.mark.parametrize("patient", ["00123", "=1+1"])
def test_the_patients_id_stays_as_typed_and_the_name_gets_its_ending(tmp_path, patient):
    assert run("new", tmp_path / "smith", "--patient", patient).exit_code == 0
    assert f"Patient: {patient} " in run("show", tmp_path / "smith.xlsx").stdout


@pytest.mark.slow
def test_starts_the_next_patient_from_a_pathway(tmp_path):
    assert run("new", tmp_path / "jones.xlsx", "--from", PATHWAY, "--patient", "J-1").exit_code == 0
    start = run("show", tmp_path / "jones.xlsx", "--sheet", "Start").stdout
    assert "J-1" in start and "D-dimer" in start and "Choose the group" in start and "EXAMPLE" not in start


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["audit", "validation"])
def test_makes_the_other_kinds(tmp_path, kind):
    assert run("new", tmp_path / "a.xlsx", "--kind", kind).exit_code == 0
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").custom_doc_props["posttest kind"].value == kind


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("mine.xlsx", [], "already exists"),
        ("mine", [], "already exists"),
        ("absent/a.xlsx", [], "no folder"),
        ("a.csv", [], "must end in .xlsx"),
        ("a.xlsx", ["--patient", "7", "--example"], "must not pass for a patient's"),
        ("a.xlsx", ["--patient", "7", "--kind", "audit"], "only for a patient workbook"),
        ("a.xlsx", ["--from", PATHWAY, "--kind", "audit"], "--from is only for a patient workbook"),
        ("a.xlsx", ["--from", PATHWAY, "--example"], "leave out --example or --from"),
        ("a.xlsx", ["--from", FORMAT_1], "needs format 2"),
    ],
)
def test_refuses_and_touches_nothing(tmp_path, name, options, advice):
    (tmp_path / "mine.xlsx").write_bytes(b"mine")
    result = run("new", tmp_path / name, *options)
    assert result.exit_code != 0
    assert advice in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


@pytest.mark.slow
def test_a_workbook_of_format_1_still_prints():
    report = " ".join(run("show", FORMAT_1).stdout.split())
    assert "Probability that the condition is present 45.3% 25.8% 65.1%" in report
