"""What other programs answered, on public data."""

import numpy as np
import pytest

import posttest
from tests.support.cells import numbers, records


def test_bdpv(shared_data):
    for row in records(shared_data / "peers" / "bdpv_CIpvBII.csv"):
        tp, fn, fp, tn, *base = numbers(row, "TP", "FN", "FP", "TN", "base_cases", "base_n")
        method = "uniform" if float(row["sens_prior_a"]) == 1 else None
        for name, function in [("ppv", posttest.ptp_pos), ("npv", posttest.ptp_neg)]:
            found = function(tp, tp + fn, tn, tn + fp, *base, output="median,lower,upper", method=method)
            # bdpv's own sampling noise.
            assert found == pytest.approx(numbers(row, f"{name}_median", f"{name}_lower", f"{name}_upper"), abs=0.003)


def test_proportion_intervals(shared_data):
    for row in records(shared_data / "peers" / "proportion_intervals.csv"):
        method = row["method"].replace("clopper-pearson", "exact")
        found = posttest.beta_ci(*numbers(row, "x", "n"), output="lower,upper", method=method)
        rounding = 5.1e-5 if row["peer"] == "PropCIs::scoreci" else 1e-9
        assert found == pytest.approx(numbers(row, "lower", "upper"), abs=rounding)


@pytest.mark.parametrize("name", ["epiR_dementia.csv", "epiR_aSAH_cutoffs.csv"])
def test_epir_proportions(shared_data, name):
    for row in records(shared_data / "peers" / name):
        counts = numbers(row, "TP", "FN", "FP", "TN")
        found = posttest.diag_table(*counts, "cohort", output="sensitivity,specificity,ppv,npv", method=row["method"])
        names = [measure + end for measure in ("sens", "spec", "ppv", "npv") for end in ("", "_lower", "_upper")]
        assert found == pytest.approx(numbers(row, *names), abs=1e-9)
        ratios = posttest.diag_table(*counts, output="lr_pos,lr_neg", method=row["method"])
        if all(counts):
            names = [measure + end for measure in ("lr_pos", "lr_neg") for end in ("", "_lower", "_upper")]
            assert ratios == pytest.approx(numbers(row, *names), rel=1e-8)
        # Where a cell is zero, epiR's ratios are Inf or NaN.
        assert np.isfinite(posttest.diag_table(*counts, "cohort")).all()


def test_epir_cutoffs(shared_data):
    patients = records(shared_data / "pROC_aSAH.csv")
    for row in records(shared_data / "peers" / "epiR_aSAH_cutoffs.csv"):
        scores, status = ([patient[name] for patient in patients] for name in (row["score"], "outcome"))
        cutoff, tp, fn, fp, tn = numbers(row, "cutoff", "TP", "FN", "FP", "TN")
        found = posttest.cutoff_table(scores, status, "Poor", ">=", cutoffs=cutoff)
        assert np.ravel(found).tolist() == [cutoff, tp, tp + fn, tn, tn + fp]


def test_betabuster(shared_data):
    rows = [row for row in records(shared_data / "peers" / "elicitation.csv") if "betabuster" in row["peer"]]
    assert rows
    for row in rows:
        found = posttest.elicit_bound(*numbers(row, "mode", "x", "conf"), "a")
        assert found.a == pytest.approx(float(row["shape1"]), abs=float(row["step"]))


def test_two_negatives_in_cass_are_not_independent(shared_data):
    patients = np.array(
        [numbers(row, "exercise", "cp", "angio") for row in records(shared_data / "testCompareR_cass.csv")]
    )
    tests, ill = patients[:, :2] == 1, patients[:, 2] == 1
    six = tests[ill].sum(axis=0), ill.sum(), (~tests[~ill]).sum(axis=0), (~ill).sum(), ill.sum(), len(ill)
    observed = ill[~tests.any(axis=1)].mean()
    chained, overlapping = (posttest.ptp_series(["negative"] * 2, overlap, *six) for overlap in ("independent", 0.5))
    assert (round(chained.estimate[-1], 2), round(observed, 2)) == (0.06, 0.14)
    assert chained.upper[-1] < observed
    assert overlapping.lower[-1] < observed < overlapping.upper[-1]
