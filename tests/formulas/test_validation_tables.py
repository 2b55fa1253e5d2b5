"""DIAG_TABLE and CUTOFF_TABLE."""

import numpy as np
import pytest

import posttest
from posttest.udfs import BETA_CI, CUTOFF_TABLE, DIAG_TABLE, LR_NEG, LR_POS, PTP_NEG, PTP_POS, ROC_AUC
from tests.reference import sampled
from tests.support.cells import EXAMPLE, assert_refused, column

TABLE = (60, 20, 15, 135)
SCORES, STATUS = (
    column([3, 7, 5, 2, 7, None, 4, None]),
    column(["well", "Ill ", "ill", "well", "well", "ill", "", None]),
)


def test_the_table_agrees_with_the_single_formulas():
    header, *rows = DIAG_TABLE(*TABLE, 10, 100)
    found = {row[0]: [row[1:]] for row in rows}
    assert header == ["measure", "estimate", "lower", "upper"]
    assert (found["Sensitivity"], found["Specificity"]) == (BETA_CI(60, 80), BETA_CI(135, 150))
    assert (found["LR+"], found["LR-"]) == (LR_POS(*EXAMPLE[:4]), LR_NEG(*EXAMPLE[:4]))
    assert found["Positive predictive value"] == PTP_POS(*EXAMPLE)
    assert found["Negative predictive value"] == PTP_NEG(*EXAMPLE)


@pytest.mark.parametrize(
    ("tp", "fn", "fp", "tn", "base"),
    [
        (*TABLE, (10, 100)),
        (12, 0, 3, 5, (2, 6)),
        (300, 200, 5, 495, ("uniform(0, 1)", None)),
        (8, 2, 2, 8, (0.3, None)),
        (20, 0, 0, 20, (3, 10)),
        (3, 4, 0, 5, (1, 4)),
    ],
)
@pytest.mark.slow
def test_combined_measures_against_plain_sampling(tp, fn, fp, tn, base):
    hit, reject, prior = sampled.draws([(tp, tp + fn), (tn, tn + fp), base], 21)
    found = posttest.diag_table(tp, fn, fp, tn, *base, output="dor,youden,accuracy")
    odds_ratios = hit / (1 - hit) * reject / (1 - reject)
    assert found[:3] == pytest.approx(np.quantile(odds_ratios, [0.5, 0.025, 0.975]), rel=0.005)
    accuracy = prior * hit + (1 - prior) * reject
    assert found[3:] == pytest.approx([*sampled.summary(hit + reject - 1), *sampled.summary(accuracy)], abs=1e-4)
    sds = posttest.diag_table(tp, fn, fp, tn, *base, output="youden,accuracy,sd")
    assert sds == pytest.approx([(hit + reject).std(), accuracy.std()], abs=1e-4)


def test_predictive_values_need_a_base_rate():
    assert [row[0] for row in DIAG_TABLE(*TABLE)][-1] == "Youden's J"
    assert DIAG_TABLE(*TABLE, 0, 0) == DIAG_TABLE(*TABLE)
    assert_refused(DIAG_TABLE(*TABLE, output="ppv"), "#VALUE!", "base rate", '"cohort"')
    assert DIAG_TABLE(*TABLE, " Cohort", output="ppv,accuracy,estimate") == [[60 / 75, 195 / 230]]


def test_a_range_of_tables_gives_a_row_each():
    found = DIAG_TABLE(
        column([60, None, 5]), column([20, None, -1]), 15, 135, output="sensitivity,specificity,estimate"
    )
    assert found == [[0.75, 0.9], ["", ""], ["#NUM!", "#NUM!"]]


def test_a_wrong_table_is_an_error_with_no_labels():
    assert_refused(DIAG_TABLE(60, None, 15, 135), "#VALUE!", "fn is empty")
    assert_refused(DIAG_TABLE(0, 0, 15, 135), "#NUM!", "tp and fn")
    assert_refused(DIAG_TABLE(0.75, 20, 15, 135), "#VALUE!", "share")
    assert_refused(DIAG_TABLE(0, 5, 0, 5, "cohort", output="ppv"), "#NUM!", "Nobody")
    assert DIAG_TABLE(*TABLE, output="problem") == [[""]]


def test_a_study_with_one_arm_gives_that_arm():
    assert DIAG_TABLE(18, 0, output="sensitivity,specificity,lr_pos,estimate", method="exact") == [[1, "", ""]]


def test_observed_ratios_say_what_is_no_number():
    assert DIAG_TABLE(9, 1, 1, 9, output="lr_pos,estimate", method="exact") == [[pytest.approx(9)]]
    [[estimate, lower, upper, short]] = DIAG_TABLE(
        9, 1, 0, 10, output="lr_pos,estimate,lower,upper,short", method="wilson"
    )
    assert (estimate, upper, short) == ("infinite", "infinite", f"infinite ({lower:.1f} to infinite)")
    assert posttest.diag_table(9, 1, 0, 10, output="dor,estimate", method="exact") == (np.inf,)


@pytest.mark.parametrize("method", [None, "exact"])
def test_a_result_that_nobody_had_has_no_ratio(method):
    assert DIAG_TABLE(5, 0, 5, 0, 0.1, output="lr_neg,dor,npv,estimate", method=method) == [["undefined"] * 3]


def test_the_area_under_the_curve():
    [[area, lower, upper]] = ROC_AUC(SCORES, STATUS, "ill", ">=")
    assert (area, upper) == (pytest.approx(4.5 / 6), 1)
    assert ROC_AUC(SCORES, STATUS, "ill", "<=")[0] == pytest.approx([1 - area, 0, 1 - lower])
    assert_refused(ROC_AUC(column([1, 2, 3]), column("aab"), "a", ">="), "#NUM!", "at least two")
    assert_refused(ROC_AUC(column([1] * 4), column("aabb"), "a", ">="), "#NUM!", "all the same")


@pytest.mark.parametrize(
    "status", [list("abbaab"), ["a", "B", "b", "A", "a", "b"], [1, 0, 0, 1, np.nan, 0], [True, False] * 3]
)
def test_arrays_are_read_as_their_cells_would_be(status):
    scores, wanted = [1.5, 4, np.nan, 3, 9, 2], status[0]
    assert posttest.roc_auc(np.array(scores), np.array(status), wanted, ">=") == posttest.roc_auc(
        scores, status, wanted, ">="
    )


def test_cutoffs_in_both_directions():
    assert CUTOFF_TABLE(SCORES, STATUS, "ILL", ">=") == [
        [2, 2, 2, 0, 3],
        [3, 2, 2, 1, 3],
        [5, 2, 2, 2, 3],
        [7, 1, 2, 2, 3],
    ]
    assert CUTOFF_TABLE(SCORES, STATUS, "well", "<=", None, column([3, None, 0])) == [
        [3, 2, 3, 2, 2],
        [""] * 5,
        [0, 0, 3, 2, 2],
    ]


def test_dropped_counts_patients_and_not_empty_rows():
    assert CUTOFF_TABLE(SCORES, STATUS, "ill", ">=", "dropped") == [[2]]


@pytest.mark.parametrize(("status", "label"), [([1, 0.0], "1"), ([0, "1"], 0), ([True, False], True)])
def test_coded_status(status, label):
    assert CUTOFF_TABLE(column([9, 1]), column(status), label, ">=", "true_positives,true_negatives", 5) == [[1, 1]]


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        ((SCORES, STATUS, None, ">="), "#VALUE!", ["condition_label is empty"]),
        ((SCORES, STATUS, "ill"), "#VALUE!", ["direction is empty"]),
        ((SCORES, STATUS, "ill", ">"), "#VALUE!", ['">="']),
        ((SCORES, STATUS, "sick", ">="), "#VALUE!", ['"sick"', '"well", "ill"']),
        ((column([1, 2, 3]), column("abc"), "a", ">="), "#VALUE!", ["more than two"]),
        ((column([1, "<0.1"]), column("ab"), "a", ">="), "#VALUE!", ["Patient 2", '"<0.1"']),
        ((column([1, "#REF!"]), column("ab"), "a", ">="), "#REF!", ["Patient 2"]),
        ((column([1, 2]), column("aa"), "a", ">="), "#NUM!", ["with and without"]),
        ((SCORES, STATUS[1:], "ill", ">="), "#VALUE!", ["8 rows"]),
    ],
)
def test_cutoff_refusals(cells, code, words):
    assert_refused(CUTOFF_TABLE(*cells), code, *words)


@pytest.mark.parametrize("direction", [">=", "<="])
def test_computed_scores_tie_with_their_cutoff(direction):
    scores, status = column([4.1 - 1.1, 3, 0.1 * 3 * 10]), column("aba")
    assert CUTOFF_TABLE(scores, status, "a", direction, "true_positives,true_negatives") == [[2, 0]]
