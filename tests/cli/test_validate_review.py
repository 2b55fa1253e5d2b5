"""`posttest validate --pool`."""

import pytest

import posttest as formulas
from tests.support.tables import numbers, posttest, results, text_file

# Made up.
FIRST = [(60, 20, 15, 135), (19, 0, 9, 22), (33, 14, 4, 96)]
SECOND = [(80, 9, 41, 150), (12, 11, 6, 40), (45, 3, 2, 70)]


def review(folder, heading="Kind", names="ABCDEF", more=""):
    kinds = ["first"] * 3 + ["second"] * 3
    rows = [
        ",".join(map(str, (kind, name, *row))) for kind, name, row in zip(kinds, names, FIRST + SECOND, strict=True)
    ]
    return text_file(folder, "\n".join([f"{heading},Paper,TP,FN,FP,TN", *rows, more]))


def pooled_rows(*arguments):
    return {row["Paper"].removeprefix("Pooled, "): row for row in results("validate", *arguments) if not row["TP"]}


def assert_pools(row, studies):
    expected = formulas.pool_table(*zip(*studies, strict=True), output="lr_pos,estimate,lower,upper")
    assert numbers(row, "LR+", "LR+ lower", "LR+ upper") == pytest.approx(expected)


def test_pooled_rows_follow_the_studies_with_predictive_values_for_a_new_setting(tmp_path):
    rows = pooled_rows(review(tmp_path), "--pool", "--base-rate", "10/100")
    assert_pools(rows["All studies: average"], FIRST + SECOND)
    ratio = formulas.lr_pooled("negative", *zip(*FIRST + SECOND, strict=True), output="distribution")
    present = formulas.ptp_lr(ratio, 10, 100)
    absent = numbers(rows["All studies: new setting"], "NPV", "NPV upper", "NPV lower")
    assert absent == pytest.approx([1 - each for each in present])


@pytest.mark.parametrize(
    ("heading", "options"), [("Kind", ("--by", "kind")), ("Index test", ()), ("Test", ()), ("Assay", ())]
)
def test_subgroups_and_different_tests_are_pooled_apart(tmp_path, heading, options):
    rows = pooled_rows(review(tmp_path, heading), "--pool", *options)
    assert len(rows) == 4
    assert_pools(rows["first: average"], FIRST)
    assert_pools(rows["second: average"], SECOND)


def test_different_tests_are_pooled_together_if_asked(tmp_path):
    assert_pools(pooled_rows(review(tmp_path, "Test"), "--pool-all")["All studies: average"], FIRST + SECOND)


def test_a_study_in_two_rows_is_asked_about(tmp_path):
    path = review(tmp_path, names="ABCABC")
    question = posttest("validate", path, "--pool", fails=True).stderr
    assert all(each in question for each in ('"Kind"', "--by", "--pool-all"))
    assert_pools(pooled_rows(path, "--pool", "--by", "Kind")["first: average"], FIRST)


def test_a_row_for_each_test_is_not_pooled(tmp_path):
    path = text_file(tmp_path, "Test,TP,FN,FP,TN\nCT,60,20,15,135\nMRI,19,0,9,22")
    assert "--pool-all" in posttest("validate", path, "--pool", fails=True).stderr


def test_totals_and_faulty_rows_are_not_pooled_and_one_arm_is(tmp_path):
    path = review(tmp_path, more=",Total,249,57,77,513")
    assert_pools(pooled_rows(path, "--pool")["All studies: average"], FIRST + SECOND)
    path = review(tmp_path, more="first,G,5,many,1,1\nfirst,H,18,2,0,0")
    assert_pools(pooled_rows(path, "--pool")["All studies: average"], [*FIRST, *SECOND, (18, 2, None, None)])


def test_a_subgroup_that_cannot_be_pooled_does_not_stop_the_rest(tmp_path):
    result = posttest("validate", review(tmp_path, more="third,G,5,1,1,9"), "--pool", "--by", "Kind")
    assert "third was not pooled" in result.stderr
    assert result.stdout.count("Pooled accuracy") == 2
    assert (
        "at least 2" in posttest("validate", text_file(tmp_path, "TP,FN,FP,TN\n5,1,1,9"), "--pool", fails=True).stderr
    )


def test_a_fit_on_the_boundary_says_so(tmp_path):
    shown = posttest("validate", text_file(tmp_path, "TP,FN,FP,TN" + "\n45,5,10,90" * 4), "--pool-method", "ml").stdout
    assert "boundary" in shown


def test_anti_ccp_gives_the_published_figures(shared_data):
    arguments = "validate", shared_data / "dtametaTMB_anticcp.csv", "--pool", "--pool-method", "ml"
    average = results(*arguments)[-2]
    found = numbers(
        average, *(f"{each}{end}" for each in ("Sensitivity", "Specificity") for end in ("", " lower", " upper"))
    )
    assert found == pytest.approx([0.6578, 0.5995, 0.7116, 0.9573, 0.9439, 0.9675], abs=6e-5)
    shown = [line.split() for line in posttest(*arguments).stdout.splitlines()]
    for line in (["Var(logitSe)", "0.5426"], ["Var(logitSp)", "0.5717"], ["Cov(logits)", "-0.2704"]):
        assert line in shown


def test_tests_with_no_study_names_are_pooled_apart_and_results_can_be_given_back(tmp_path):
    rows = [",".join(map(str, (name, *row))) for name, rows in (("CT", FIRST), ("MRI", SECOND)) for row in rows]
    path = text_file(tmp_path, "\n".join(["Test,TP,FN,FP,TN", *rows]))
    assert_pools(results("validate", path, "--pool")[-2], SECOND)
    posttest("validate", path, "-o", tmp_path / "out.csv")
    assert results("validate", tmp_path / "out.csv") == results("validate", path)
