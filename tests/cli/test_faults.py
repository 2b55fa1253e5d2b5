"""Files as people keep them, each of which once gave a plausible wrong number or was refused."""

import re
import shlex
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from tests.support.tables import numbers, posttest, records, results, stored, text_file, workbook

FOLDER = Path(__file__).parents[1] / "faults"
ACCURACY = "--sensitivity 60/80 --specificity 135/150"
PATIENTS = f"{ACCURACY} --base-rate 10/100"
AFTER_TEST = "Probability of the condition"


def command(line):
    name, file, *options = shlex.split(line)
    return name, FOLDER / file, *options


def rows(line):
    return results(*command(line))


def refusal(line):
    return posttest(*command(line), fails=True).stderr


def column(line, heading):
    return [row[heading] and float(row[heading]) for row in rows(line)]


def test_a_percent_sign_that_is_only_in_the_format():
    [row] = rows(f"audit literal_percent.xlsx {ACCURACY}")
    assert numbers(row, "Base rate", AFTER_TEST) == pytest.approx([0.005, 0.038], abs=5e-4)


@pytest.mark.parametrize("file", ["padded_percent.xlsx", "percent.ods"])
def test_100_percent_is_no_count_of_1(file):
    [row] = records(posttest(*command(f"audit {file} --csv"), fails=True).stdout)
    assert (row["Met"], row["Observed"], row["Problem"]) == ("100%", "", "A count is needed in: [Met]")
    assert row.get("ID", "00123") == "00123"


def test_a_unit_in_the_heading_holds_and_the_results_can_be_read_again(tmp_path):
    [row] = expected = rows(f"audit per_thousand.csv {ACCURACY}")
    assert (row["Prevalence (per 1000)"], float(row[AFTER_TEST])) == ("0.05%", pytest.approx(0.004, abs=1e-4))
    for out in (tmp_path / "out.csv", tmp_path / "out.xlsx"):
        posttest(*command(f"audit per_thousand.csv {ACCURACY} -o {out}"))
        assert results("audit", out, *ACCURACY.split()) == expected


def test_mixed_scales_are_asked_about():
    assert '--unit "Base rate=%"' in refusal(f"audit mixed_scales.csv {ACCURACY}")
    assert column(f"audit mixed_scales.csv {ACCURACY} --unit 'Base rate=%'", "Base rate") == [0.005, 0.02]
    assert column(f"audit mixed_scales.csv {ACCURACY} --unit 'base rate=share'", "Base rate") == [0.5, 0.02]


def test_a_unit_for_a_misspelt_column_is_not_passed_over(tmp_path):
    assert '--unit names "Bas rate"' in refusal(f"audit mixed_scales.csv {ACCURACY} --unit 'Bas rate=%'")
    tests = text_file(tmp_path, "Test,Sens,Spec\nCT,83,96", "tests.csv")
    patients, options = text_file(tmp_path, "Test,Result\nCT,pos"), "--base-rate 50% --unit Sens=% --unit Spec=%"
    assert column(f"audit {patients} --tests {tests} {options}", AFTER_TEST) == [pytest.approx(83 / 87)]


def test_bare_targets_are_percentages():
    assert column("audit bare_targets.csv", "Target") == [0.9, 0.05]


@pytest.mark.parametrize("cutoff", ["6.5", "6.5%"])
def test_a_cutoff_is_in_the_units_that_are_seen(cutoff):
    [row] = rows(f"validate percent_scores.csv --condition yes --direction high --cutoff {cutoff}")
    assert numbers(row, "True positives", "True negatives") == [1, 2]


def test_a_dash_or_a_zero_among_words_is_not_negative():
    assert [bool(row["Problem"]) for row in rows(f"audit dash_for_missing.csv {PATIENTS}")] == [0, 0, 1, 1]


def test_a_formula_that_was_never_calculated():
    assert "save it first" in refusal("audit uncalculated.xlsx")


def test_a_code_for_a_missing_score():
    line = "validate missing_code.csv --condition yes --direction low"
    assert "--missing=999" in refusal(line)
    assert set(column(f"{line} --missing=999", "With the condition")) == {2}
    assert set(column(f"{line} --missing none", "With the condition")) == {3}


def test_an_unknown_status_is_missing():
    assert "Nobody is known to be without" in refusal("validate unknown_status.csv --condition yes --direction low")


def test_infinite_scores_and_limits_are_placed(tmp_path):
    options = "--score ratio --status ill --condition yes --direction high --cutoff 1.5"
    limits = text_file(tmp_path, (FOLDER / "score_inf.csv").read_text().replace("Inf", ">100").replace("0.4", "<0.5"))
    for file in ("score_inf.csv", limits):
        [row] = rows(f"validate {file} {options}")
        assert numbers(row, "True positives", "With the condition", "True negatives") == [3, 4, 2]


def test_a_column_of_not_applicable():
    assert "--total-includes-na" in refusal("audit not_applicable.csv")
    assert column("audit not_applicable.csv --total-includes-na yes", "Observed") == [1]
    assert column("audit not_applicable.csv --total-includes-na no", "Observed") == [0.6]


def test_the_limits_of_a_tests_accuracy_are_used(tmp_path):
    patient = text_file(tmp_path, "Test,Result\nCT,negative")
    [row] = results("audit", patient, "--tests", FOLDER / "tests_with_limits.csv", "--base-rate", "55/339")
    assert numbers(row, "Lower limit", "Upper limit") == pytest.approx([0.015, 0.050], abs=5e-4)


def test_two_rows_of_headings():
    message = refusal("audit two_row_heading.csv --column 'met=Seen in time' --column total=Attended")
    assert '"Attended: All"' in message
    chosen = "--column 'met=Seen in time: All' --column 'total=Attended: All'"
    assert column(f"audit two_row_heading.csv {chosen}", "Observed") == [0.74, 318 / 410]


def test_two_blocks():
    found = [(row["Clinic"], row["Observed"], row["Target"]) for row in rows("audit two_blocks.csv")]
    assert found == [("North", "0.82", ""), ("East", "0.4", "0.9")]


@pytest.mark.slow
def test_a_totals_row_keeps_its_interval_and_stays_out_of_the_chart(tmp_path):
    *_, total = rows("audit totals_row.csv")
    assert (total["Observed"], total["Target"], total["Problem"]) == ("0.61", "", "")
    posttest(*command(f"audit totals_row.csv -o {tmp_path / 'out.xlsx'}"))
    assert {"North", "East", "Total"} & {row[0] for row in stored(tmp_path / "out.xlsx")["Chart"]} == {"North", "East"}


@pytest.mark.slow
def test_a_totals_row_is_not_pooled(tmp_path):
    studies = "Study,TP,FN,FP,TN\nA,40,10,5,95\nB,30,6,5,45\nC,20,9,9,60\n"
    with_total, without = (
        results("validate", text_file(tmp_path, text), "--pool")[-1] for text in (studies + "All,90,25,19,200", studies)
    )
    assert with_total == without


def test_a_row_for_each_patient_is_counted():
    found = {row["Standard"]: numbers(row, "Met", "Out of") for row in rows("audit yes_no_rows.csv")}
    assert (found["VTE"], found["Allergy"]) == ([2, 3], [1, 2])


@pytest.mark.slow
def test_what_is_hidden_is_neither_counted_nor_shown_unasked(tmp_path):
    line, out = f"audit hidden.xlsx {PATIENTS}", tmp_path / "out.xlsx"
    assert "--hidden skip" in refusal(line)
    assert [row["ID"] for row in rows(f"{line} --hidden skip")] == ["1", "3"]
    named = rows(f"{line} --hidden use --column 'label=Full name'")
    assert [row["ID"] for row in named] == ["1", "2", "3"]
    said = posttest(*command(f"{line} --hidden use -o {out}")).output
    with zipfile.ZipFile(out) as archive:
        written = said + "".join(archive.read(name).decode() for name in archive.namelist())
    assert [row["Full name"] for row in named if row["Full name"] in written] == []


def test_a_stray_cell_takes_no_memory(tmp_path):
    rows("audit hidden.xlsx --hidden use " + PATIENTS)  # so that imports are not counted
    tracemalloc.start()
    observed = column("audit stray_cell.xlsx", "Observed")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (observed, peak < 20e6) == ([0.82], True)


def test_the_sheet_that_was_read_is_named(tmp_path):
    march, april = [["Clinic", "Met", "Total"], ["A", 1, 2]], [["Clinic", "Mett", "Total"], ["A", 2, 2]]
    said = posttest("audit", workbook(tmp_path / "a.xlsx", March=march, April=april)).stderr
    assert re.search(r'Only the sheet "March" was read.*"April"', said)


def test_half_a_patient():
    assert column("audit half_patients.csv", "Observed") == pytest.approx([0.76, 1 / 6, 1, 0, 5 / 6])


def test_a_study_with_one_arm():
    row = rows("validate one_arm.csv")[0]
    assert (float(row["Sensitivity"]), row["Specificity"], row["LR+"], row["Problem"]) == (1, "", "", "")


def test_totals_are_offered_where_a_count_is_missing(tmp_path):
    assert re.search(r"--column fn=NAME.*--column n_with=NAME", refusal("validate totals_n1_n2.csv"))
    assert column("validate totals_n1_n2.csv --column n_with=n1 --column n_without=n2", "Sensitivity") == [0.8]
    path = text_file(tmp_path, "tpos,fneg,fpos,tneg\n40,10,1,9")
    assert column(f"validate {path}", "Sensitivity") == [0.8]


def test_count_beside_denominator():
    assert column("audit heading_count.csv", "Observed") == [0.8]


def test_a_rare_rate_on_the_screen():
    _, north, south = (line.split()[3:] for line in posttest(*command("audit rare_rate.csv")).stdout.splitlines()[:3])
    assert (north[:2], south[:2]) == (["0.064%"] * 2, ["0.135%"] * 2)
    assert len({*north, *south}) == 6


def test_no_ratio_of_a_result_that_nobody_had():
    row = rows("validate nobody_negative.csv --score swab --status culture --condition 1 --direction high")[0]
    assert (row["Cut-off"], row["LR-"], row["LR- with interval"]) == ("0", "undefined", "undefined")


def test_a_carriage_return_starts_no_formula(tmp_path):
    posttest(*command(f"audit carriage_return.csv -o {tmp_path / 'out.csv'}"))
    assert (tmp_path / "out.csv").read_bytes().split(b"\n", 1)[1].startswith(b'"a\n=1+1",4,5,')


def test_the_highest_level_and_the_smallest_probabilities():
    highest = posttest("eval", "=BETA_CI(35,50,99.9%)", "--csv").stdout.split(",")
    assert list(map(float, highest)) == pytest.approx([0.7, 0.471502, 0.878493], abs=1e-6)
    assert " 0.0050% " in posttest("eval", '=PTP_NEG(9,12,18005,18014,1,5000,,,"present,text")').stdout
