"""The audit template and example, used in real Calc as an auditor would."""

import pytest

from posttest.workbooks import audit
from tests.cli.test_audit import AFTER_NEGATIVE, AFTER_POSITIVE
from tests.support.tables import opened_in_calc, sheet_records


@pytest.fixture
def template(tmp_path):
    with opened_in_calc(audit.template, tmp_path) as book:
        yield book


def test_the_template_has_no_rows(template):
    for sheet in ("Proportions", "Tests", "Patients"):
        assert not any(cell for row in sheet_records(template.sheet(sheet)) for cell in row.values())


def test_a_typed_proportion_reaches_the_chart_and_follows_the_settings(template):
    template.set("Proportions!A5", [["Only a label", None, None, None], ["North", 45, 50, 0.7]])
    label_only, north = sheet_records(template.sheet("Proportions"))[:2]
    assert "[Met] [Out of]" in label_only["Problem"]
    assert (north["Lower limit"], north["Against target"]) == (pytest.approx(0.781865, abs=1e-6), "above target")
    assert template.get("Chart!A7:F7") == [["North", 45, 50, 0.9, north["Lower limit"], north["Upper limit"]]]
    template.set("Method", "crawford")
    assert template.get("Chart!E7") == pytest.approx(0.803986, abs=1e-6)
    template.set("First_plotted", 2)
    assert template.get("Chart!A7") == "Only a label"


def test_a_typed_patient_takes_the_test_from_the_list(template):
    template.set("Tests!A5", [["Screen", 60, 80, 135, 150]])
    template.set("Patients!A5", [["1", "screen", "positive", 10, 100], ["2", "Screen", "Negative", 10, 100]])
    assert template.get("Patients!G5:I6") == [AFTER_POSITIVE, AFTER_NEGATIVE]
    template.set("Tests!B5", None)  # never a count of 0
    patient = sheet_records(template.sheet("Patients"))[0]
    assert (patient["Lower limit"], patient["Problem"][:20]) == ("", "In the list of tests")
