"""A problem names the user's own heading, never a formula's argument."""

import csv
import io

import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.hosts.embedded import recalculate

PATIENTS = "Result,Prevalence,Base n,SD,TP,Diseased,TN,Controls|positive,10,100,,60,80,135,150|"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "rows", "problem"),
    [
        ("audit", "Clinic,Passed,Audited|A,5,10|B,-1,10", "[Passed] is -1: it cannot be negative."),
        ("audit", PATIENTS + "positive,110,100,,60,80,135,150", "[Prevalence] is 110, which is more than [Base n] ("),
        ("audit", PATIENTS + "positive,10,100,,60,80,160,150", "[TN] is 160, which is more than [Controls] ("),
        ("audit", PATIENTS + "positive,10,0.5,,60,80,135,150", "[Base n] is 0.5: a total is a number of people."),
        ("audit", PATIENTS + "positive,5%,,40%,60,80,135,150", "[SD] is 0.4: no beta"),
        ("validate", "Study,True pos,FN,FP,TN|A,6,2,1,13|B,-1,2,3,4", "[True pos] is -1: a count cannot"),
    ],
)
def test_in_csv_and_in_a_workbook(tmp_path, command, rows, problem):
    source, book = tmp_path / "a.csv", tmp_path / "a.xlsx"
    source.write_text(rows.replace("|", "\n"))
    sound, bad = csv.DictReader(io.StringIO(CliRunner().invoke(main, [command, str(source), "--csv"]).stdout))
    assert sound["Problem"] == "" and bad["Problem"].startswith(problem)
    CliRunner().invoke(main, [command, str(source), "-o", str(book)])
    sheets = recalculate(book)
    assert any(bad["Problem"] in row for name in sheets.sheet_names for row in sheets.rows(name))
