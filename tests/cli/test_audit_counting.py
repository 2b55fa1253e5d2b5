"""`posttest audit` on a row for each patient, and adding up by groups and over time."""

import csv
from collections import Counter
from datetime import date, timedelta

import pytest
from scipy import stats

import posttest as api
from tests.support.tables import numbers, posttest, records, results, sheet_records, stored, text_file, workbook

COUNTS = "Met", "Out of", "N/A", "Not recorded", "Other answers"
WARDS = """ID,Ward,VTE,Allergy,Sex,Comments
1,Ash,Yes,No,M,no
2,ash ,y,Yes,F,
3,Birch,No,N/A,F,
4,BIRCH,,Yes,M,
5,Birch,N/A,N/A,M,
6,,maybe,no,F,
7,Ash,YES,n/a,F,
"""


def by_name(rows, *headings):
    return {tuple(row[heading] for heading in ("Standard", *headings)): row for row in rows}


def patients(*parts):
    """A file of (label, yes, no)."""
    return "When,VTE\n" + "".join(f"{label},Yes\n" * yes + f"{label},No\n" * no for label, yes, no in parts)


def test_standards_are_found_counted_and_named(tmp_path):
    result = posttest("audit", text_file(tmp_path, WARDS), "--csv")
    assert {row["Standard"]: numbers(row, *COUNTS) for row in records(result.stdout)} == {
        "VTE": [3, 4, 1, 1, 1],
        "Allergy": [2, 4, 3, 0, 0],
        "All met": [2, 5, 1, 1, 0],
    }
    assert 'Standards: "VTE", "Allergy".' in result.stderr
    assert '"maybe" in row 7' in result.stderr


@pytest.mark.parametrize(("yes", "no"), [("Y", "N"), ("1", "0"), ("TRUE", "FALSE"), ("Met", "Not met")])
def test_other_codings(tmp_path, yes, no):
    [row] = results("audit", text_file(tmp_path, f"ID,Age,VTE\n1,70,{yes}\n2,81,{no}\n3,55,{yes}\n4,90,N/A"))
    assert numbers(row, *COUNTS[:3]) == [2, 3, 1]
    assert numbers(row, "Lower limit", "Upper limit") == pytest.approx(stats.binomtest(2, 3).proportion_ci())


def test_a_word_that_is_taken_as_not_recorded_is_named_too(tmp_path):
    assert '"unknown" in row 3' in posttest("audit", text_file(tmp_path, "ID,VTE\n1,Yes\n2,unknown\n3,No")).stderr


def test_standards_can_be_chosen(tmp_path):
    path = text_file(tmp_path, WARDS)
    assert [row["Standard"] for row in results("audit", path, "--standard", "vte")] == ["VTE"]
    assert '"Allergy"' in posttest("audit", path, "--standard", "VTF", fails=True).stderr
    assert "no Yes or No" in posttest("audit", path, "--standard", "Sex", fails=True).stderr


def test_a_seldom_answered_standard_is_found_in_a_long_file(tmp_path):
    lines = [f"{row},Yes,{'No' if row == 1 else ''}" for row in range(5000)]
    rows = by_name(results("audit", text_file(tmp_path, "\n".join(["ID,VTE,Rare", *lines]))))
    assert numbers(rows["Rare",], *COUNTS) == [0, 1, 0, 4999, 0]


def test_a_row_with_too_many_cells_is_not_counted(tmp_path):
    path = text_file(tmp_path, "Name,VTE,Allergy\nA,Yes,No\nB,Yes,No\nC,No,Yes\nSmith, J,Yes,No")
    assert numbers(by_name(results("audit", path))["Allergy",], *COUNTS) == [1, 3, 0, 0, 1]


def test_test_results_are_not_taken_for_a_standard(tmp_path):
    assert "base_rate" in posttest("audit", text_file(tmp_path, "Test,Result\nCT,pos\nCT,neg"), fails=True).stderr


def test_a_sheet_of_drop_down_lists_is_not_a_second_table(tmp_path):
    sheets = {"Data": [["ID", "VTE"], [1, "Yes"], [2, "No"]], "Lists": [["Answer"], ["Yes"], ["No"], ["N/A"]]}
    assert len(results("audit", workbook(tmp_path / "in.xlsx", **sheets))) == 1


def test_groups_ignore_case_and_spaces_and_lose_nobody(tmp_path):
    rows = by_name(results("audit", text_file(tmp_path, WARDS), "--by", "ward", "--by", "Sex"), "Ward", "Sex")
    assert numbers(rows["VTE", "Ash", "All"], *COUNTS) == [3, 3, 0, 0, 0]
    assert numbers(rows["VTE", "Birch", "M"], *COUNTS) == [0, 0, 1, 1, 0]
    assert numbers(rows["Allergy", "All", "F"], *COUNTS) == [1, 2, 2, 0, 0]
    assert numbers(rows["Allergy", "Not recorded", "F"], *COUNTS) == [0, 1, 0, 0, 0]


def test_targets_by_name_replace_the_general_one_and_a_ceiling_stays_out_of_all_met(tmp_path):
    path = text_file(tmp_path, "Seen <4h,VTE,Fall\n" + "Yes,Yes,No\n" * 80)
    targets = "--target", "seen <4H ≥ 99 %", "--target", ">=95%", "--target", "Fall<10%", "--target", "All met=90%"
    assert [(row["Standard"], row["Met"], row["Against target"]) for row in results("audit", path, *targets)] == [
        ("Seen <4h", "80", "not yet clear"),
        ("VTE", "80", "met"),
        ("Fall", "0", "met"),
        ("All met", "80", "above target"),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "VTF>=95%"], '"VTE"'),
        (["--target", "VTE"], "% sign"),
        (["--target", "VTE<0.5"], "% sign"),
        (["--target", "VTE>=90%", "--target", "vte>=95%"], "two targets"),
        (["--by", "Wart"], '"Ward"'),
        (["--by", "Ward", "--over", "ward"], "twice"),
        (["--per", "month"], "--over"),
        (["--over", "Ward", "--per", "month"], "for dates"),
        (["--by", "Ward", "--base-rate", "3%"], "not for test results"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(tmp_path, options, cause):
    assert cause in posttest("audit", text_file(tmp_path, WARDS), *options, fails=True).stderr


def test_a_reaudit_is_judged_on_its_latest_round_with_the_change(tmp_path):
    path = text_file(tmp_path, patients(("Re-audit", 56, 14), ("Baseline", 48, 32)))
    _, before, after = results("audit", path, "--over", "When")
    assert (before["When"], before["Change"]) == ("Baseline", "")
    changes = numbers(after, "Change", "Change: lower limit", "Change: upper limit")
    assert changes == pytest.approx(api.diff_ci(56, 70, 48, 80))
    printed = posttest("audit", path, "--over", "When", "--target", ">=65%").stdout
    assert "80% in Re-audit (56 of 70). The target of ≥65% was met." in printed
    assert "Better in Re-audit than in Baseline, a change of +20 points (+5 to +33)." in printed


def test_months_in_a_row_are_one_audit(tmp_path):
    path = text_file(tmp_path, patients(("2024-01-15", 9, 1), ("2024-02-15", 8, 2), ("2024-03-29", 1, 1)))
    assert "(18 of 22)" in posttest("audit", path, "--over", "When").stdout


@pytest.mark.parametrize(
    ("per", "expected"),
    [
        ("week", {"Week of 25 Dec 2023": "1", "Week of 1 Jan 2024": "2", "Week of 1 Apr 2024": "1"}),
        ("month", {"Dec 2023": "1", "Jan 2024": "2", "Apr 2024": "1"}),
        ("quarter", {"Oct-Dec 2023": "1", "Jan-Mar 2024": "2", "Apr-Jun 2024": "1"}),
        ("year", {"2023": "1", "2024": "3"}),
    ],
)
def test_dates_are_cut_into_periods(tmp_path, per, expected):
    days = "01/04/2024", "31/12/2023", "01/01/2024", "07/01/2024", ""
    result = posttest(
        "audit", text_file(tmp_path, patients(*((day, 1, 0) for day in days))), "--over", "When", "--per", per, "--csv"
    )
    assert [(row["When"], row["Out of"]) for row in records(result.stdout)] == [("All", "5"), *expected.items()]
    assert "cannot be read: row 6" in result.stderr


def test_eight_periods_give_a_control_chart(tmp_path):
    weeks = [(date(2024, 1, 1) + timedelta(7 * week), 45 + week % 2, 5) for week in range(15)]
    rows = results("audit", text_file(tmp_path, patients(*weeks, (date(2024, 4, 15), 25, 25))), "--over", "When")
    assert rows[-1]["Signal"] == "below the limits"
    assert not any("limits" in row["Signal"] for row in rows[:-1])


def test_counts_are_added_up_within_each_standard_without_totals_or_bad_rows(tmp_path):
    lines = "Standard,Ward,Shift,Met,Total", "A,Ash,Day,1,2", "A,Ash,Night,3,4", "B,Ash,Day,5,6", "B,Oak,Day,9,8"
    result = posttest("audit", text_file(tmp_path, "\n".join([*lines, "Total,,,18,20"])), "--by", "Ward", "--csv")
    assert {key: numbers(row, *COUNTS[:2]) for key, row in by_name(records(result.stdout), "Ward").items()} == {
        ("A", "All"): [4, 6],
        ("B", "All"): [5, 6],
        ("A", "Ash"): [4, 6],
        ("B", "Ash"): [5, 6],
    }
    assert "Not counted: row 5. [Met] is more than [Total]" in result.stderr
    assert 'differ in "Shift" are added up' in result.stderr


def test_rows_with_different_targets_keep_their_own(tmp_path):
    path = text_file(tmp_path, "Ward,Met,Total,Target\nAsh,80,100,>=60%\nOak,80,100,>=95%")
    rows = results("audit", path, "--by", "Ward")
    assert {row["Ward"]: row["Against target"] for row in rows} == {"All": "", "Ash": "met", "Oak": "missed"}


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--values"]])
def test_a_workbook_holds_the_counts_and_no_patient(tmp_path, options):
    arguments = "audit", text_file(tmp_path, WARDS), "--by", "Ward", "--target", ">=90%"
    posttest(*arguments, "-o", tmp_path / "out.xlsx", *options)
    sheets, expected = stored(tmp_path / "out.xlsx"), by_name(results(*arguments), "Ward")
    rows = by_name(sheet_records(sheets["Groups"]), "Ward")
    for key in [("VTE", "Ash"), ("Allergy", "Birch"), ("All met", "Ash")]:
        assert rows[key]["Lower limit"] == pytest.approx(float(expected[key]["Lower limit"]))
        assert rows[key]["Against target"] == expected[key]["Against target"]
    assert "maybe" not in str(sheets)


def read(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_deaths_by_hospital(shared_data):
    path = shared_data / "COUNT_medpar.csv"
    _, *rows = results("audit", path, "--standard", "died", "--by", "provnum")
    cells = Counter((row["provnum"], row["died"]) for row in read(path))
    assert {row["provnum"]: numbers(row, "Met", "Not met") for row in rows} == {
        hospital: [cells[hospital, "1"], cells[hospital, "0"]] for hospital, _ in cells
    }
    met, totals = zip(*(numbers(row, "Met", "Out of") for row in rows), strict=True)
    assert [float(row["Highest expected"]) for row in rows] == pytest.approx(api.funnel_table(met, totals).upper)


@pytest.mark.slow
def test_breaches_by_trust_and_over_time(shared_data):
    path = shared_data / "NHSRdatasets_ae_attendances.csv"
    columns = "--column", "met=breaches", "--column", "total=attendances"
    rows = results("audit", path, *columns, "--by", "org_code", "--over", "period")
    for ours, theirs in (("Met", "breaches"), ("Out of", "attendances")):
        sums = Counter()
        for row in read(path):
            for trust in (row["org_code"], "All"):
                for month in (f"{date.fromisoformat(row['period']):%b %Y}", "All"):
                    sums[trust, month] += int(row[theirs])
        assert {(row["org_code"], row["period"]): float(row[ours]) for row in rows} == dict(sums)


def test_groups_that_differ_only_in_punctuation_are_pointed_out(tmp_path):
    path = text_file(tmp_path, "Ward,VTE\nSt Ann's,Yes\nSt. Anns,No\nOak,Yes")
    assert '''punctuation differs: "St Ann's", "St. Anns"''' in posttest("audit", path, "--by", "Ward").stderr


def test_targets_may_stand_in_a_row_or_a_column_among_the_patients(tmp_path):
    rows = results("audit", text_file(tmp_path, "ID,VTE,Fall\nTarget,>=95%,<5%\n1,Yes,No\n2,No,Yes\n3,Yes,No"))
    assert {row["Standard"]: (row["Target"], *numbers(row, *COUNTS)) for row in rows} == {
        "VTE": (">=95%", 2, 3, 0, 0, 0),
        "Fall": ("<5%", 1, 3, 0, 0, 0),
    }
    assert results("audit", text_file(tmp_path, "ID,VTE,Target\n1,Yes,90%\n2,No,90%"))[0]["Target"] == "90%"


def test_our_own_rows_of_all_are_not_counted_twice(tmp_path):
    options, out = ("--by", "Ward", "--by", "Sex"), tmp_path / "out.csv"
    posttest("audit", text_file(tmp_path, WARDS), *options, "-o", out)
    assert numbers(by_name(results("audit", out, *options), "Ward", "Sex")["VTE", "All", "All"], *COUNTS[:3]) == [
        3,
        4,
        1,
    ]


def test_a_gap_in_a_running_audit_is_pointed_out_and_drops_nobody(tmp_path):
    path = text_file(tmp_path, patients(("2024-01-15", 9, 1), ("2024-02-15", 8, 2), ("2024-09-29", 1, 0)))
    result = posttest("audit", path, "--over", "When")
    assert ("(18 of 21)" in result.stdout, "gap after Feb 2024" in result.stderr) == (True, True)


def test_answers_under_a_heading_that_could_be_a_count(tmp_path):
    [row] = results("audit", text_file(tmp_path, "Patients,Compliant\nP1,Yes\nP2,No\nP3,Yes"))
    assert numbers(row, *COUNTS[:2]) == [2, 3]


def test_a_row_of_totals_is_no_patient(tmp_path):
    [row] = results("audit", text_file(tmp_path, "ID,VTE\nA,1\nB,0\nC,0\nTotal,1"))
    assert numbers(row, *COUNTS) == [1, 3, 0, 0, 0]


def test_dates_in_two_spells_are_a_reaudit_but_a_stray_date_is_no_round(tmp_path):
    first = ("2023-12-20", 10, 10), ("2024-01-05", 10, 10)
    path = text_file(tmp_path, patients(*first, ("2024-09-25", 20, 0), ("2024-10-03", 20, 0)))
    said = posttest("audit", path, "--over", "When", "--target", ">=90%").stdout
    assert "100% in Sep-Oct 2024 (40 of 40). The target of ≥90% was met." in said
    assert "Better in Sep-Oct 2024 than in Dec 2023-Jan 2024, a change of +50 points" in said
    assert "(60 of 80)" in posttest("audit", path, "--over", "When", "--per", "month").stdout
    path = text_file(tmp_path, patients(*first, ("2024-10-01", 1, 0)))
    assert "(21 of 41)" in posttest("audit", path, "--over", "When").stdout
