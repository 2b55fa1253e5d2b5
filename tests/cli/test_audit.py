"""`posttest audit`, from a user's file to printed results and CSV."""

from pathlib import Path

import pytest
from scipy import stats

from posttest.analyses import analysis
from tests.support.tables import numbers, posttest, records, results, sheet_records, stored, text_file, workbook

CLINICS = "ID,Clinic,Met,Total,Target\n00123,=1+1,45,50,90%\n00007,South,1200,1500,85%\n-5,East,19,20,50%\n"
TESTS = "Test,TP,FN,FP,TN\nScreen,60,20,15,135\nBackwards,20,60,135,15\nBroken,60,,15,135\n"
INTERVAL = "Estimate", "Lower limit", "Upper limit"
AFTER_TEST = "Probability of the condition", "Lower limit", "Upper limit"
# Crawford's example (60/80, 135/150, 10/100), from the exact distribution.
AFTER_POSITIVE = pytest.approx([0.452506, 0.258188, 0.651311], abs=1e-4)
AFTER_NEGATIVE = pytest.approx([0.0301523, 0.0126694, 0.0568693], abs=1e-4)


def test_proportions_keep_the_users_columns_and_order(tmp_path):
    rows = results("audit", text_file(tmp_path, CLINICS))
    assert [(row["ID"], row["Clinic"]) for row in rows] == [("00123", "'=1+1"), ("00007", "South"), ("-5", "East")]
    assert numbers(rows[0], *INTERVAL) == pytest.approx([0.9, *stats.binomtest(45, 50).proportion_ci()])
    assert [row["Against target"] for row in rows] == ["consistent with target", "below target", "above target"]


def test_level_and_method(tmp_path):
    [row] = results("audit", text_file(tmp_path, "met,not met\n45,5"), "--level", "90", "--method", "crawford")
    assert numbers(row, *INTERVAL) == pytest.approx([0.9, *stats.beta.ppf([0.05, 0.95], 45, 5)])


def test_all_or_none_is_not_short_of_a_target_of_all_or_none(tmp_path):
    rows = results("audit", text_file(tmp_path, "met,total,target\n50,50,100%\n0,50,0%\n49,50,100%"))
    assert [row["Against target"] for row in rows] == ["consistent with target"] * 2 + ["below target"]


def test_the_printed_table(tmp_path):
    result = posttest("audit", text_file(tmp_path, "Clinic,Met,Total\n\x1b[31mNorth,45,50"))
    assert result.stdout.splitlines()[1].split() == ["[31mNorth", "45", "50", "90.0%", "90.0%", "78.2%", "96.7%"]
    assert 'met = "Met", total = "Total"' in result.stderr


BAD_ROWS = {
    "A,,,": "[Met] [Total]",
    "B,NA,20,": "[Met]",
    "C,0.75,,": "[Total]",
    "D,100%,20,": "[Met]",
    "E,21,20,": "[Met] is more than [Total]",
    "F,0,0,": "[Total] is 0",
    "G,-1,20,": "-1",
    "H,0.75,20,": "0.75 is a share. Enter how many",
    "I,5,20,190%": "% sign",
    "J,5,20,high": "% sign",
    "K,1,200,2,500": "more cells than there are headings",
}


def test_bad_rows_keep_their_place_and_give_their_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(analysis, "ROWS_IN_A_BLOCK", 4)
    path = text_file(tmp_path, "\n".join(["Clinic,Met,Total,Target", "Good,5,20,", *BAD_ROWS, "Good,5,20,"]))
    result = posttest("audit", path, "--csv")
    first, *bad, last = records(result.stdout)
    assert first == last
    assert (first["Estimate"], first["Problem"]) == ("0.25", "")
    for row, (line, reason) in zip(bad, BAD_ROWS.items(), strict=True):
        assert (row["Clinic"], row["Observed"], row["Estimate"]) == (line[0], "", "")
        assert reason in row["Problem"]
    assert "11 of 13 rows have a problem: row 3, row 4" in result.stderr
    assert "row 12 and 1 more." in result.stderr


def test_counts_that_do_not_add_up_are_a_problem(tmp_path):
    rows = results("audit", text_file(tmp_path, "met,not met,total\n5,5,10\n5,4,10"))
    assert [row["Problem"].split(".")[0] for row in rows] == ["", "[met] and [not met] do not add up to [total]"]


def test_answers_that_did_not_apply_are_not_counted_as_failures(tmp_path):
    some, none = results("audit", text_file(tmp_path, "Yes,No,N/A,Total\n40,5,15,60\n58,2,0,60"))
    assert (some["Observed"], float(none["Observed"])) == (str(40 / 45), 58 / 60)
    assert numbers(results("audit", text_file(tmp_path, "Yes,No,N/A\n40,10,15"))[0], "Observed") == [0.8]


def test_a_european_file_gives_the_clean_files_result(tmp_path):
    european = tmp_path / "european.csv"
    european.write_bytes("Prüfung\r\n\r\nClinic;Met;Total;Target\r\nSüd;1.200;1.500;0,85\r\n;;;\r\n".encode("cp1252"))
    clean = text_file(tmp_path, "Clinic,Met,Total,Target\nSüd,1200,1500,0.85")
    as_text = workbook(
        tmp_path / "a.xlsx", Data=[["Clinic", "Met", "Total", "Target"], ["Süd", "1200", " 1500", "85%"]]
    )
    assert results("audit", european) == results("audit", clean) == results("audit", as_text)


def test_a_users_column_with_one_of_our_headings_is_kept(tmp_path):
    [row] = results("audit", text_file(tmp_path, "Met,Total,Estimate\n1,4,a guess"))
    assert (row["Estimate"], row["Estimate (posttest)"]) == ("a guess", "0.25")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_our_own_output_is_read_again_without_its_old_results(tmp_path, suffix):
    path, out = text_file(tmp_path, "Met,Total,Estimate\n1,4,a guess"), tmp_path / f"out{suffix}"
    posttest("audit", path, "-o", out)
    assert results("audit", out, "--level", "80%") == results("audit", path, "--level", "80%")


def test_our_own_workbook_keeps_its_settings_and_its_list_of_tests(tmp_path):
    path, out = text_file(tmp_path, "Test,Result\nScreen,1"), tmp_path / "out.xlsx"
    options = "--tests", text_file(tmp_path, TESTS, "tests.csv"), "--base-rate", "3%", "--level", "80%"
    posttest("audit", path, *options, "--method", "jeffreys", "-o", out)
    assert results("audit", out) == results("audit", path, *options, "--method", "jeffreys")


def test_patients_pick_their_test_by_name(tmp_path):
    path = text_file(tmp_path, "ID,Test,Result,Base rate,Out of\n01,Screen,yes,10,100\n02, SCREEN ,N,10,100")
    rows = results("audit", path, "--tests", text_file(tmp_path, TESTS, "tests.csv"))
    assert [row["Result"] for row in rows] == ["positive", "negative"]
    assert [numbers(row, *AFTER_TEST) for row in rows] == [AFTER_POSITIVE, AFTER_NEGATIVE]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("result,tp,fn,fp,tn,base cases,base total\n+,60,20,15,135,10,100", []),
        ("result,tp,n with,tn,n without\n+,60,80,135,150", ["--base-rate", "10/100"]),
        (
            "result,prevalence\n+,0.5",
            ["--sensitivity", "60/80", "--specificity", "135 of 150", "--base-rate", "10/100"],
        ),
        ('result,sensitivity,specificity\n+,"beta(60, 20)","beta(135, 15)"', ["--base-rate", "beta(10, 90)"]),
    ],
)
def test_other_ways_to_give_accuracy_and_base_rate(tmp_path, text, options):
    [row] = results("audit", text_file(tmp_path, text), *options)
    assert numbers(row, *AFTER_TEST) == AFTER_POSITIVE


def test_a_base_rate_that_is_known_or_an_opinion(tmp_path):
    path = text_file(tmp_path, "Result,Base rate,SD\npos,10%,\npos,5%,3.9%")
    known, opinion = results("audit", path, "--sensitivity", "60/80", "--specificity", "135/150")
    assert numbers(known, *AFTER_TEST) == pytest.approx([0.462091, 0.348167, 0.5947], abs=5e-4)
    assert numbers(opinion, *AFTER_TEST) == pytest.approx([0.350797, 0.100912, 0.633144], abs=1e-4)


BAD_PATIENTS = {
    ",pos,10,100,": "test's name",
    "Scan,pos,10,100,": "not in the list",
    "Broken,pos,10,100,": "In the list of tests: A count is needed",
    "Screen,,10,100,": "Enter the result",
    "Screen,maybe,10,100,": '"maybe"',
    "Screen,pos,,100,": "Enter the base rate",
    "Screen,pos,10,,": "[Base rate] is 10, with no total",
    "Screen,pos,10%,100,": "count",
    "Screen,pos,10,100,4%": "both a total and an SD",
    "Screen,pos,10%,,40%": "0.28",
}


def test_bad_patients_give_their_reason_and_a_backwards_test_a_caution(tmp_path):
    path = text_file(tmp_path, "\n".join(["Test,Result,Base rate,Out of,SD", *BAD_PATIENTS, "Backwards,pos,10%,,"]))
    *bad, backwards = results("audit", path, "--tests", text_file(tmp_path, TESTS, "tests.csv"))
    for row, reason in zip(bad, BAD_PATIENTS.values(), strict=True):
        assert reason in row["Problem"]
        assert row["Lower limit"] == ""
    assert "worse than chance" in backwards["Caution"]
    assert float(backwards["Probability of the condition"]) < 0.1


def test_one_accuracy_is_not_spread_over_several_tests(tmp_path):
    options = "--sensitivity", "60/80", "--specificity", "135/150", "--base-rate", "10/100"
    assert len(results("audit", text_file(tmp_path, "Test,Result\nScan,+\nSCAN,-\n,+"), *options)) == 3
    refusal = posttest("audit", text_file(tmp_path, "Test,Result\nScan,+\nSwab,-"), *options, fails=True)
    assert 'several tests: "Scan", "Swab"' in refusal.stderr


def test_a_problem_with_accuracy_names_the_users_column(tmp_path):
    in_rows = text_file(tmp_path, "Test,Result,Sens,Spec\nScan,+,183,96%")
    for options in ([], ["--tests", in_rows]):
        assert (
            "[Sens] is 183, with no total"
            in posttest("audit", in_rows, "--base-rate", "3%", *options, fails=True).stderr
        )


def test_a_sensitivity_beside_a_total_is_not_taken_for_a_count(tmp_path):
    path = text_file(tmp_path, "result,sens,n with,spec\n+,85,200,90%")
    assert "True positives" in posttest("audit", path, "--base-rate", "3%", fails=True).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--base-rate", "3"], "such as 3%"),
        (["--base-rate", "100%/80"], "such as 3%"),
        (["--base-rate", "20/10"], "20"),
        (["--base-rate", "1/1,000"], "comma"),
        (["--level", "0.05"], "0.05"),
        (["--sensitivity", "75%"], "both"),
        (["--column", "met"], "role"),
        (["--sheet", "Data"], "no sheets"),
        (["--encoding", "klingon"], "not an encoding"),
        (["-o", "out.pdf"], ".html, .xlsx or .csv"),
        (["-o", "nowhere/out.csv"], "no folder"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(tmp_path, options, cause):
    assert cause in posttest("audit", text_file(tmp_path, CLINICS), *options, fails=True).stderr


def test_no_file_is_written_over_unasked_and_the_input_never(tmp_path):
    path, out = text_file(tmp_path, CLINICS), text_file(tmp_path, "precious", "out.csv")
    (tmp_path / "same.csv").hardlink_to(path)
    assert "--overwrite" in posttest("audit", path, "-o", out, fails=True).stderr
    assert "is an input" in posttest("audit", path, "-o", tmp_path / "same.csv", "--overwrite", fails=True).stderr
    assert (path.read_text(), out.read_text()) == (CLINICS, "precious")
    posttest("audit", path, "-o", out, "--overwrite")
    assert records(out.read_text(encoding="utf-8")) == results("audit", path)


def test_a_failure_part_way_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    path, out = text_file(tmp_path, CLINICS), text_file(tmp_path, "precious", "out.csv")
    blocks = analysis.Analysis.blocks

    def fill_the_disk(self):
        yield from blocks(self)
        raise OSError("No space left on device")

    monkeypatch.setattr(analysis.Analysis, "blocks", fill_the_disk)
    assert "No space" in posttest("audit", path, "-o", out, "--overwrite", fails=True).stderr
    assert (sorted(tmp_path.iterdir()), out.read_text()) == ([out, path], "precious")


def test_fifty_of_fifty_does_not_prove_95_percent(tmp_path):
    rows = results("audit", text_file(tmp_path, "met,total,target\n50,50,95%\n50,50,≥ 95%\n72,72,>=95%\n9,50,<5%"))
    assert [row["Against target"] for row in rows] == ["consistent with target", "not yet clear", "met", "missed"]
    assert rows[0]["Estimate"] == "1.0"


def test_a_target_as_an_option_replaces_the_columns_or_adds_one(tmp_path):
    rows = results("audit", text_file(tmp_path, CLINICS), "--target", "south>=70%")
    assert [row["Against target"] for row in rows] == ["consistent with target", "met", "above target"]
    rows = results(
        "audit", text_file(tmp_path, "Ward,Events,Total\nA,0,99\nB,9,20"), "--target", "B<90%", "--target", "events<5%"
    )
    assert [(row["Target"], row["Against target"]) for row in rows] == [("<5%", "met"), ("<90%", "met")]


def test_a_total_that_may_include_na_is_asked_about_unless_the_counts_show(tmp_path):
    path = text_file(tmp_path, "Standard,Met,N/A,Total\nB,30,20,50")
    assert "--total-includes-na" in posttest("audit", path, fails=True).stderr
    for answer, share in (("yes", 1), ("no", 0.6)):
        assert numbers(results("audit", path, "--total-includes-na", answer)[0], "Observed") == [share]
    rows = results("audit", text_file(tmp_path, "Standard,Met,N/A,Total\nB,30,20,50\nC,45,20,50"))
    assert [float(row["Observed"]) for row in rows] == [0.6, 0.9]


def test_half_a_patient_is_a_count_beside_other_counts(tmp_path):
    rows = results("audit", text_file(tmp_path, "Hospital,Total,Met\nA,12.5,9.5\nB,3,0.5\nC,0.5,0.5\nD,0.5,0"))
    assert [float(row["Observed"]) for row in rows] == [9.5 / 12.5, 0.5 / 3, 1, 0]
    assert len(results("audit", text_file(tmp_path, "Hospital,Total,Met\nA,12,9\nB,3,0.5"), "--by", "Hospital")) == 3
    assert "is a share" in posttest("audit", text_file(tmp_path, "Met,Total\n0.5,30\n0.9,40"), fails=True).stderr


def test_published_limits_are_used_or_asked_about(tmp_path):
    path, options = text_file(tmp_path, "Test,Result\nCT,negative"), ("--base-rate", "55/339", "--tests")
    heads = "Test,Sensitivity,Sensitivity lower,Sensitivity upper,Specificity,Lower specificity,Spec UCL"
    [row] = results("audit", path, *options, text_file(tmp_path, f"{heads}\nCT,83%,76%,92%,96%,93%,97%", "tests.csv"))
    assert numbers(row, *AFTER_TEST[1:]) == pytest.approx([0.015, 0.050], abs=5e-4)
    for heading, cause in (("95% CI", '"95% CI"'), ("Sens lower", "limit")):
        tests = text_file(tmp_path, f"Test,Sens,{heading},Spec\nCT,83%,76%,96%", "tests.csv")
        assert cause in posttest("audit", path, *options, tests, fails=True).stderr


def test_a_base_rate_with_limits_is_not_known_exactly(tmp_path):
    path = text_file(
        tmp_path, "Result,Base rate,Base rate lower,Base rate upper\npos,10%,,\npos,10%,5%,17%\npos,10%,5%,"
    )
    known, published, partial = results("audit", path, "--sensitivity", "60/80", "--specificity", "135/150")
    assert float(published["Lower limit"]) < float(known["Lower limit"]) - 0.05
    assert "both limits" in partial["Problem"]


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["Proportions", "Patients"])
def test_a_workbook_of_format_1_gives_what_it_shows(sheet):
    path = Path(__file__).parents[1] / "released" / "format-1" / "audit-example.xlsx"
    rows = results("audit", path, "--sheet", sheet)
    for row, shown in zip(rows, sheet_records(stored(path)[sheet]), strict=False):
        assert numbers(row, *INTERVAL[1:]) == pytest.approx([shown[heading] for heading in INTERVAL[1:]], abs=2e-4)
        assert row.get("Against target") == shown.get("Against target")
    assert len(rows) >= 7
    assert not [heading for heading in rows[0] if "posttest" in heading]
