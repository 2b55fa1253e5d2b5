"""The audit template and example, used in real Calc as an auditor would."""

import io

import openpyxl
import pytest

from posttest.workbooks import audit
from tests.cli.test_audit import AFTER_NEGATIVE, AFTER_POSITIVE
from tests.support.tables import numbers, opened_in_calc, posttest, results, sheet_records, stored, text_file


@pytest.fixture
def template(tmp_path):
    with opened_in_calc(audit.template, tmp_path) as book:
        yield book


@pytest.mark.host
def test_the_template_has_no_rows(template):
    for sheet in ("Proportions", "Tests", "Patients"):
        assert not any(cell for row in sheet_records(template.sheet(sheet)) for cell in row.values())


@pytest.mark.host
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


@pytest.mark.host
def test_a_typed_patient_takes_the_test_from_the_list(template):
    template.set("Tests!A5", [["Screen", 60, 80, 135, 150]])
    template.set("Patients!A5", [["1", "screen", "positive", 10, 100], ["2", "Screen", "Negative", 10, 100]])
    assert template.get("Patients!G5:I6") == [AFTER_POSITIVE, AFTER_NEGATIVE]
    template.set("Tests!B5", None)  # never a count of 0
    patient = sheet_records(template.sheet("Patients"))[0]
    assert (patient["Lower limit"], patient["Problem"][:20]) == ("", "In the list of tests")


ANSWERS = [
    ["Yes", "Y", 1, "No"],
    ["no", "Y", 1, "No"],
    ["Yes", None, 1, "Yes"],
    ["N/A", "N/A", "N/A", "No"],
    ["Yes", "maybe", 1, None],
    [0, "N", 0, "No"],
    ["Met", "N/A", 1, "Yes"],
    [None, None, None, None],
]


@pytest.mark.host
def test_the_collection_sheet_counts_as_the_command_does(template, tmp_path):
    template.set("Collection!D4", [["VTE", "1", "Yes", "Fall"]])
    template.set("Collection!A5", [[f"P{number}", None, "Ash", *row] for number, row in enumerate(ANSWERS)])
    template.set("Counts!B5", [["≥ 5 %"], [">=99,5%"], [0.9], [None], ["<1%"]])
    template.save(tmp_path / "filled.xlsx")
    counted = {row["Standard"]: row for row in results("audit", tmp_path / "filled.xlsx")}
    live = sheet_records(template.sheet("Counts"))
    assert {row["Standard"] for row in live[:5]} == counted.keys()
    for row in live[:5]:
        theirs = counted[row["Standard"]]
        ours = [
            row[heading] for heading in ("Answered Yes", "Answered No", "Answered N/A", "Not recorded", "Lower limit")
        ]
        assert ours == pytest.approx(numbers(theirs, "Met", "Not met", "N/A", "Not recorded", "Lower limit"))
        assert row["Against target"] == theirs["Against target"]
    assert [row["Answered Yes"] for row in live[:6]] == [2, 4, 2, 5, 2, ""]
    assert "not Yes, No or N/A" in template.get("Counts!A3")


@pytest.mark.host
def test_all_met_warns_until_a_harm_has_its_ceiling(template):
    template.set("Collection!D5", [["Yes", "No"], ["Yes", "No"], ["Yes", "Yes"]])
    assert "If Yes is bad" in template.get("Counts!A3")
    template.set("Counts!B7", "<5%")
    assert template.get("Counts!A3") == ""


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--values"]])
def test_a_long_list_of_groups_costs_only_its_own_chart(tmp_path, options):
    text = "Ward,VTE\n" + "".join(f"W{row % 1001},{'Yes' if row % 4 else 'No'}\n" for row in range(4004))
    posttest("audit", text_file(tmp_path, text), "--by", "Ward", "-o", tmp_path / "out.xlsx", *options)
    sheets = stored(tmp_path / "out.xlsx")
    assert list(sheets) == ["Start", "Standards", "Standards chart", "Groups"]
    assert sheets["Standards chart"][6][:4] == ["VTE", 3003, 4004, 0.75]
    assert [row["Observed"] for row in sheet_records(sheets["Groups"])] == [0.75] * 1001


@pytest.mark.slow
def test_long_names_wrap_so_that_periods_print_on_one_page_across(tmp_path):
    name = "Risk of VTE assessed and documented within 24 hours of admission"
    rows = (f"{when},{answer}\n" for when in ("Before", "After") for answer in ("Yes", "Yes", "No", "N/A", "", "maybe"))
    path = text_file(tmp_path, f"When,{name}\n" + "".join(rows))
    posttest("audit", path, "--over", "When", "--target", "90%", "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Periods"]
    assert (sheet.page_setup.fitToWidth or 1, sheet["A5"].value, sheet["A5"].alignment.wrap_text) == (1, name, True)
    assert sheet.row_dimensions[5].height > 40


@pytest.mark.host
def test_rows_past_what_is_counted_are_warned_of(template):
    template.set("Collection!D2005", "Yes")
    assert "past what this sheet counts" in template.get("Counts!A3")


@pytest.mark.host
def test_the_chart_stays_sorted_and_fitted_as_counts_change(template):
    rows = [["Good", 990, 1000, ">=95%"], ["Unclear", 950, 1000, ">=95%"], ["Bad", 920, 1000, ">=95%"]]
    template.set("Proportions!A5", rows)
    assert template.get("Chart!A7:A10") == [["Bad"], ["Unclear"], ["Good"], [""]]
    assert template.get("Chart!I6:N6") == [["90%", "92%", "94%", "96%", "98%", "100%"]]
    template.set("Proportions!B5", 100)
    assert template.get("Chart!A7") == "Good"
    assert template.get("Chart!I6:N6") == [["0%", "20%", "40%", "60%", "80%", "100%"]]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--values"]])
def test_the_chart_has_every_label_and_no_row_of_totals(tmp_path, options):
    lines = "Site,Year,Ward,Met,Total,Target", "N,2023,Ash,41,50,>=90%", "N,2024,Ash,20,50,>=90%", "Total,,,61,100,"
    posttest("audit", text_file(tmp_path, "\n".join(lines)), "-o", tmp_path / "out.xlsx", *options)
    first, second, *rest = stored(tmp_path / "out.xlsx")["Chart"][6:]
    assert (first[:5], first[9], second[1]) == (["N", 2024, "Ash", 20, 50], "missed", 2023)
    assert not any(row[0] for row in rest)


@pytest.mark.slow
def test_a_template_that_a_program_filled_in_is_counted_but_loses_no_target_silently(tmp_path):
    book, path = openpyxl.load_workbook(io.BytesIO(audit.template())), tmp_path / "filled.xlsx"
    book["Collection"]["D5"], book["Collection"]["D6"] = "Yes", "No"
    book.save(path)
    assert numbers(results("audit", path, "--sheet", "Collection")[0], "Met", "Out of") == [1, 2]
    book["Counts"]["B6"] = ">=90%"
    book.save(path)
    assert "save it" in posttest("audit", path, "--sheet", "Collection", fails=True).stderr
