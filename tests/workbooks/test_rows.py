"""In every edition, what a command writes to a workbook is what it writes to CSV, and what the formulas give."""

import datetime
import zipfile

import openpyxl
import pytest

from posttest.analyses.analysis import Analysis
from posttest.analyses.validation.scores import Scores
from posttest.analyses.validation.studies import Studies
from posttest.hosts.embedded import recalculate
from posttest.workbooks import audit, validation
from tests.cli.test_audit import BAD_PATIENTS, BAD_ROWS, TESTS
from tests.cli.test_validate import ASAH, COLUMNS, SCORES
from tests.support.calc import ErrorValue, shared_calc
from tests.support.tables import (
    assert_recalculates_to_what_it_stores,
    assert_sheet_holds,
    opened_in_calc,
    posttest,
    results,
    sheet_records,
    stored,
    text_file,
    workbook,
)

GOOD_PATIENTS = ["Screen,yes,10,100,", "screen,no,10%,,", "Backwards,neg,5%,,3.9%", "S*,pos,30%,,", "Scr*,pos,30%,,"]
# The sheet, then the command with its file's lines.
CASES = {
    "proportions": (
        "Proportions",
        ["audit", "--method", "jeffreys"],
        ["Clinic,Met,Total,Target", "=1+1,45,50,90%", "007,50,50,100%", "L,0,9,", *BAD_ROWS],
    ),
    "failures": ("Proportions", ["audit"], ["met,not met", "5,5", "x,5", ",5"]),
    "listed tests": (
        "Patients",
        ["audit", "--tests", "tests.csv", "--level", "90%"],
        ["Test,Result,Base rate,Out of,SD", *GOOD_PATIENTS, *BAD_PATIENTS],
    ),
    "tests in rows": (
        "Patients",
        ["audit", "--base-rate", "3%"],
        ["result,tp,fn,tn,n without", "1,60,20,135,150", "0,6,20,35,150", "1,,20,135,150", "0,60,20,0.9,", "1,0,9,5,9"],
    ),
    "stated accuracy": ("Patients", ["audit"], ["result,sens,spec,base", '1,"beta(2, 8)",0.6,0.1', "0,0.9,0.8,0.1"]),
    "one test": (
        "Patients",
        ["audit", "--base-rate", "10/100", "--sensitivity", "60/80", "--specificity", "90%"],
        ["id,result", "1,1", "2,0", "3,"],
    ),
    "studies": (
        "Studies",
        ["validate", "--base-rate", "cohort", "--method", "exact"],
        ["study,tp,np,tn,nn", "A,60,80,135,150", "B,20,20,0,9", "C,,,47,49", "D,9,8,1,2", "E,1,9,1,9", "F,x,9,1,9"],
    ),
    "scores": (
        "Cut-offs",
        ["validate", *COLUMNS, "--condition", "ill", "--direction", "low", "--base-rate", "3%"],
        SCORES.splitlines(),
    ),
    "chosen cut-offs": (
        "Cut-offs",
        ["validate", "--condition", "1", "--direction", "high", "--cutoff", "2.5"],
        ["score,status", "1,0", "2,1", "3,0", "4,1"],
    ),
}


@pytest.fixture(params=CASES)
def case(request, tmp_path, monkeypatch):
    sheet, (command, *options), lines = CASES[request.param]
    monkeypatch.chdir(tmp_path)
    text_file(tmp_path, TESTS + "S*,9,1,1,9\nTwice,1,1,1,1\ntwice,2,1,1,2", "tests.csv")
    return sheet, [command, text_file(tmp_path, "\n".join(lines)), *options], tmp_path / "out.xlsx"


@pytest.fixture(params=["row formulas", "range formulas"])
def is_large(request, monkeypatch):
    if request.param == "range formulas":
        for kind in (Analysis, Studies, Scores):
            monkeypatch.setattr(kind, "most_rows_with_row_formulas", 0)
    return request.param == "range formulas"


def formulas(path, sheet):
    with zipfile.ZipFile(path) as archive:
        number = openpyxl.load_workbook(path).sheetnames.index(sheet) + 1
        return archive.read(f"xl/worksheets/sheet{number}.xml").decode()


@pytest.mark.slow
def test_live_formulas_store_and_give_the_csv_values(case, is_large):
    sheet, arguments, out = case
    posttest(*arguments, "-o", out)
    assert_sheet_holds(stored(out)[sheet], results(*arguments))
    assert_recalculates_to_what_it_stores(out, recalculate(out).rows)
    if sheet != "Cut-offs":
        assert ('t="array"' in formulas(out, sheet)) == ("fixed" in stored(out)[sheet][2][0]) == is_large
        assert "sheetProtection" not in formulas(out, sheet)


@pytest.mark.host
def test_calc_recalculates_to_the_stored_values(case, is_large):
    _, arguments, out = case
    posttest(*arguments, "-o", out)
    with shared_calc().open(out) as book:
        assert_recalculates_to_what_it_stores(out, book.sheet)


@pytest.mark.parametrize("build", [audit.template, audit.example, validation.template, validation.example])
@pytest.mark.host
def test_templates_and_examples_in_calc(build, tmp_path):
    with opened_in_calc(build, tmp_path) as book:
        assert_recalculates_to_what_it_stores(tmp_path / "book.xlsx", book.sheet)
        cells = [cell for sheet in book.sheet_names() for row in book.sheet(sheet) for cell in row]
    assert not [cell for cell in cells if isinstance(cell, ErrorValue)]


@pytest.mark.slow
def test_values_alone(case, is_large):
    sheet, arguments, out = case
    posttest(*arguments, "-o", out, "--values")
    assert_sheet_holds(stored(out)[sheet], results(*arguments))
    assert not [name for name in stored(out) if "</f>" in formulas(out, name)]


@pytest.mark.parametrize(
    ("name", "sheet", "options"),
    [
        ("mada_Dementia.csv", "Studies", ["--method", "exact"]),
        ("mada_smoking.csv", "Studies", ["--base-rate", "10/100"]),
        ("metadat_kearon1998.csv", "Studies", []),
        ("pROC_aSAH.csv", "Cut-offs", ASAH),
    ],
)
@pytest.mark.host
def test_public_data_in_calc(shared_data, tmp_path, name, sheet, options):
    arguments, out = ["validate", shared_data / name, *options], tmp_path / "out.xlsx"
    posttest(*arguments, "-o", out)
    with shared_calc().open(out) as book:
        assert_sheet_holds(book.sheet(sheet), results(*arguments))
        assert_recalculates_to_what_it_stores(out, book.sheet)


def test_the_users_own_cells_stay_what_they_were(tmp_path):
    own = {"ID": "00123", "Sum": "=1+1", "Item": "1.10", "Long": "1234567890123456", "Markup": "<r>&</r>"}
    own |= {"Array": "{=1+1}", "Link": "http://localhost/"}
    path = text_file(tmp_path, f"{','.join(own)},Year,Met,Total\n{','.join(own.values())},1987,1,2")
    posttest("audit", path, "-o", tmp_path / "out.xlsx")
    row = sheet_records(stored(tmp_path / "out.xlsx")["Proportions"])[0]
    assert (own | {"Year": 1987}).items() <= row.items()


def test_dates_stay_dates(tmp_path):
    path = workbook(tmp_path / "in.xlsx", Data=[["Month", "Met", "Total"], [datetime.date(2024, 3, 1), 1, 2]])
    assert results("audit", path)[0]["Month"] == "2024-03-01"
    posttest("audit", path, "-o", tmp_path / "out.xlsx")
    sheets = stored(tmp_path / "out.xlsx")
    assert sheets["Proportions"][4][0] == sheets["Chart"][6][0] == datetime.datetime(2024, 3, 1)


def test_unprintable_characters_do_not_damage_the_workbook(tmp_path):
    path = text_file(tmp_path, 'Clinic,Me\x01t\x00,Total\n"a\x1b\x00<b>&",,2\nb\ufffe,1,2\n')
    posttest("audit", path, "-o", tmp_path / "out.xlsx")
    bad, good = sheet_records(stored(tmp_path / "out.xlsx")["Proportions"])[:2]
    assert (bad["Problem"], good["Estimate"]) == ("A count is needed in: [Me t]", 0.5)


@pytest.mark.parametrize(
    "text", [f"met,total,note\n1,2,{'x' * 40_000}", f"met,total{',c' * 16_380}\n1,2"], ids=["long", "wide"]
)
@pytest.mark.slow
def test_what_a_sheet_cannot_hold_is_refused_and_never_cut(tmp_path, text):
    assert ".csv" in posttest("audit", text_file(tmp_path, text), "-o", tmp_path / "out.xlsx", fails=True).stderr
    assert not (tmp_path / "out.xlsx").exists()


def test_a_percentage_in_a_users_column_does_not_make_percentages_of_its_other_numbers(tmp_path):
    path = workbook(tmp_path / "in.xlsx", Data=[["Note", "Met", "Total"], [(0.5, "0%"), 1, 2], [12, 1, 2]])
    posttest("audit", path, "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Proportions"]
    assert (sheet["A5"].value, sheet["A6"].value, sheet["A6"].number_format) == ("50%", 12, "General")
