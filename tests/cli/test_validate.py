"""`posttest validate`, on small files and on public data beside other programs' answers."""

import math

import pytest

from tests.support.tables import numbers, posttest, records, results, text_file

PEERS_NAMES = {"Sensitivity": "sens", "Specificity": "spec", "PPV": "ppv", "NPV": "npv"}
SCORES = "ID,Points,Truth\n1,10,Ill\n2,12,ill \n3,12,Well\n4,15,Well\n5,NA,Well\n6,refused,Ill\n7,11,\n"
COLUMNS = "--score", "points", "--status", "truth"
ASAH = "--score", "s100b", "--status", "outcome", "--condition", "Poor", "--direction", ">="


def interval(row, measure):
    return numbers(row, measure, f"{measure} lower", f"{measure} upper")


def counts(row):
    return numbers(row, "Cut-off", "True positives", "With the condition", "True negatives", "Without the condition")


def peers(shared_data, name, **wanted):
    rows = records((shared_data / "peers" / name).read_text())
    return [row for row in rows if wanted.items() <= row.items()]


def assert_agrees_with_epir(row, peer):
    for ours in ("Sensitivity", "Specificity"):
        theirs = PEERS_NAMES[ours]
        assert interval(row, ours) == pytest.approx(numbers(peer, theirs, f"{theirs}_lower", f"{theirs}_upper"))
    # Where a cell is 0, epiR has no limits.
    for ours, theirs in (("LR+", "lr_pos"), ("LR-", "lr_neg")):
        if 0 < float(peer[theirs]) < math.inf:
            assert interval(row, ours) == pytest.approx(numbers(peer, theirs, f"{theirs}_lower", f"{theirs}_upper"))
        else:
            assert row[ours] in (["infinite"] if float(peer[theirs]) else ["0", "0.0"])


def test_a_table_in_numbers_and_as_text(tmp_path):
    [row] = results("validate", text_file(tmp_path, "Study,TN,FP,TP,FN\nA,135,15,60,20"), "--base-rate", "10%")
    assert interval(row, "LR+") == pytest.approx([7.5, 4.565015, 12.321975])
    assert interval(row, "PPV") == pytest.approx([0.462091, 0.348167, 0.5947], abs=5e-4)
    assert interval(row, "NPV") == pytest.approx([0.970071, 0.958406, 0.980444], abs=5e-4)
    assert row["Sensitivity with interval"] == "75% (64 to 84)"


def test_predictive_values_need_a_stated_base_rate(tmp_path):
    [row] = results("validate", text_file(tmp_path, "TP,FN,FP,TN\n60,20,15,135"))
    assert not [heading for heading in row if "PV" in heading]


def test_any_two_of_three_counts_give_the_same(tmp_path):
    texts = "tp,fn,fp,tn\n60,20,15,135", "tp,np,tn,nn\n60,80,135,150", "fn,diseased,fp,healthy\n20,80,15,150"
    first, *others = (list(results("validate", text_file(tmp_path, text))[0].items())[4:] for text in texts)
    assert others == [first, first]


def test_swapped_columns_get_a_caution(tmp_path):
    result = posttest("validate", text_file(tmp_path, "TP,FN,FP,TN\n60,20,15,135\n20,60,135,15"))
    assert "1 of 2 rows has a caution: row 3" in result.stderr
    assert "75% (64 to 84)" in result.stdout


def test_raw_scores_in_each_direction(tmp_path):
    arguments = "validate", text_file(tmp_path, SCORES), *COLUMNS, "--condition", "ILL", "--direction"
    assert list(map(counts, results(*arguments, "low"))) == [[10, 1, 2, 2, 2], [12, 2, 2, 1, 2], [15, 2, 2, 0, 2]]
    assert list(map(counts, results(*arguments, "high", "--cutoff", "11.5"))) == [[11.5, 1, 2, 0, 2]]
    said = posttest(*arguments, "<=").stderr
    assert all(
        each in said for each in ("status: 1 of 7 (row 8)", "no score: 1 of 7 (row 6)", "number: 1 of 7 (row 7)")
    )


def test_a_limit_with_no_number_is_never_left_out(tmp_path):
    path = text_file(tmp_path, f"{SCORES}8,<LOD,Well\n")
    refusal = posttest("validate", path, *COLUMNS, "--condition", "Ill", "--direction", "low", fails=True)
    assert "row 9" in refusal.stderr
    assert "would bias" in refusal.stderr


def test_a_study_with_one_arm_gives_that_arms_share(tmp_path):
    path = text_file(tmp_path, "TP,FN,FP,TN\n18,0,0,0\n,,5,45\n18,,5,45\n0,0,0,0")
    rows = results("validate", path, "--base-rate", "10%")
    shown = [
        [row[f"{each} with interval"][:4] for each in ("Sensitivity", "Specificity", "LR+", "PPV")] for row in rows
    ]
    assert shown == [["100%", "", "", ""], ["", "90% ", "", ""], [""] * 4, [""] * 4]
    assert [bool(row["Problem"]) for row in rows] == [False, False, True, True]


@pytest.mark.parametrize("method", ["exact", "crawford"])
def test_a_result_that_nobody_had_has_no_ratio(tmp_path, method):
    [row] = results("validate", text_file(tmp_path, "TP,FN,FP,TN\n3,0,4,0"), "--method", method)
    assert row["LR-"] == row["LR- with interval"] == "undefined"


def test_a_reviews_own_sensitivity_is_told_apart_from_ours(tmp_path):
    headings = posttest("validate", text_file(tmp_path, "TP,FN,FP,TN,Sensitivity\n6,2,1,9,0.75")).stdout
    assert headings.split()[4:9] == ["Sensitivity", "Sensitivity", "with", "interval", "Specificity"]


def test_a_grid_is_told_how_to_lay_itself_out(tmp_path):
    path = text_file(tmp_path, ",Disease +,Disease -\nTest +,60,15\nTest -,20,135")
    assert "one row, not a grid" in posttest("validate", path, fails=True).stderr


def test_neither_condition_nor_direction_is_guessed(tmp_path):
    message = posttest("validate", text_file(tmp_path, SCORES), *COLUMNS, fails=True).stderr
    assert all(word in message for word in ("--condition", '"Well"', '"Ill"', "--direction"))


@pytest.mark.parametrize(
    ("more", "condition", "cause"), [("8,9,Mild\n", "Ill", "mild"), ("", "Sick", "--condition is")]
)
def test_a_third_status_or_an_unknown_condition_is_refused(tmp_path, more, condition, cause):
    options = *COLUMNS, "--condition", condition, "--direction", "low"
    assert cause in posttest("validate", text_file(tmp_path, SCORES + more), *options, fails=True).stderr.lower()


@pytest.mark.parametrize("method", ["exact", "wilson"])
def test_dementia_studies_agree_with_epir(shared_data, method):
    rows = results("validate", shared_data / "mada_Dementia.csv", "--method", method)
    assert len(rows) == 33
    for row, peer in zip(rows, peers(shared_data, "epiR_dementia.csv", method=method), strict=True):
        assert_agrees_with_epir(row, peer)


@pytest.mark.parametrize("method", ["exact", "wilson"])
def test_asah_cutoffs_agree_with_epir(shared_data, method):
    expected = peers(shared_data, "epiR_aSAH_cutoffs.csv", method=method)
    cutoffs = [f"--cutoff={peer['cutoff']}" for peer in expected]
    rows = results("validate", shared_data / "pROC_aSAH.csv", *ASAH, "--method", method, *cutoffs)
    assert len(rows) == 4
    for row, peer in zip(rows, expected, strict=True):
        assert numbers(row, "True positives", "True negatives") == numbers(peer, "TP", "TN")
        assert_agrees_with_epir(row, peer)


def test_predictive_values_agree_with_bdpv(shared_data, tmp_path):
    for peer in peers(shared_data, "bdpv_CIpvBII.csv"):
        path = text_file(tmp_path, "TP,FN,FP,TN\n{TP},{FN},{FP},{TN}".format(**peer))
        method = "uniform" if peer["sens_prior_a"] == "1" else "crawford"
        [row] = results("validate", path, "--base-rate", "{base_cases}/{base_n}".format(**peer), "--method", method)
        for ours in ("PPV", "NPV"):
            limits = numbers(peer, f"{PEERS_NAMES[ours]}_lower", f"{PEERS_NAMES[ours]}_upper")
            assert interval(row, ours)[1:] == pytest.approx(limits, abs=0.003)


def test_smoking_studies_keep_their_labels(shared_data):
    given = records((shared_data / "mada_smoking.csv").read_text())
    rows = results("validate", shared_data / "mada_smoking.csv", "--method", "wilson")
    for row, original in zip(rows, given, strict=True):
        assert list(row.items())[: len(original)] == list(original.items())
        tp, fn = numbers(original, "TP", "FN")
        assert (float(row["Sensitivity"]), row["Problem"]) == (pytest.approx(tp / (tp + fn)), "")


def test_kearons_incomplete_rows_give_what_they_have(shared_data):
    result = posttest("validate", shared_data / "metadat_kearon1998.csv", "--csv")
    assert "2 of 34 rows have a problem" in result.stderr
    for row in records(result.stdout):
        assert (bool(row["Sensitivity"]), bool(row["Specificity"])) == (bool(row["tp"]), bool(row["tn"]))


def test_a_status_coded_1_and_0(shared_data):
    options = "--score", "exercise", "--status", "angio", "--condition", "1", "--direction", "high"
    people = records((shared_data / "testCompareR_cass.csv").read_text())
    hits = sum(person["exercise"] == person["angio"] == "1" for person in people)
    assert counts(results("validate", shared_data / "testCompareR_cass.csv", *options)[1])[:2] == [1, hits]
