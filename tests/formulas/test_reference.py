"""The tables and oracles in tests/reference."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import special

import posttest
from posttest.hosts.embedded import evaluate
from tests.reference import exact, sampled
from tests.support.cells import numbers, records

REFERENCE = Path(__file__).parents[1] / "reference"
TOLERANCES = {
    # The reference is Newcombe's paper, which prints four decimals.
    "DIFF_CI": {"abs": 5e-5},
    # The reference's own sampling noise in a limit this far out is about 1e-4 of it.
    "^=LR_ELSEWHERE": {"rel": 2e-4},
    "PTP_(POS|NEG|ABOVE|SERIES|LR)|LR_(POS|NEG|BAND)": {"abs": 1e-4, "rel": 1e-4},
    "": {"rel": 1e-5},
}


def assert_accurate(found, true):
    """Within 0.0001, and near 0 or 1 within 0.5% of the odds, as far out as the oracle is that good itself."""
    found, true = np.asarray(found), np.asarray(true)
    assert found == pytest.approx(true, abs=1e-4)
    edge = np.minimum(true, 1 - true)
    near = (edge < 0.01) & (edge > 1e-7)
    assert special.logit(found[near]) == pytest.approx(special.logit(true[near]), abs=np.log(1.005))


@pytest.mark.parametrize("result", ["pos", "neg"])
def test_counts(result):
    rows = records(REFERENCE / "counts.csv")
    inputs = np.array([numbers(row, *list(row)[:7]) for row in rows]).T
    true = [numbers(row, f"{result}_estimate", f"{result}_lower", f"{result}_upper") for row in rows]
    assert_accurate(np.transpose(getattr(posttest, f"ptp_{result}")(*inputs)), true)


@pytest.mark.parametrize("row", records(REFERENCE / "formulas.csv"), ids=lambda row: row["formula"])
def test_formulas(row):
    true = [float(row[name]) for name in ("first", "second", "third") if row[name]]
    tolerance = next(allowed for names, allowed in TOLERANCES.items() if re.search(names, row["formula"]))
    assert evaluate(row["formula"])[0] == pytest.approx(true, **tolerance)


@pytest.mark.parametrize(
    "shapes",
    [
        [(0.5, 1.5), (0.5, 1.5), (1.5, 0.5)],
        [(5.5, 0.5), (9000, 1000), (1000, 9104)],
        [(0.5, 20.5), (20.5, 0.5), (0.5, 22.5)],
        [(412223, 179328), (1, 1), (9058, 12294)],
        [(1, 1), (1e6, 0.5), (3, 1e6)],
        [(0.1, 0.4), (2, 2), (0.3, 5)],
    ],
)
@pytest.mark.parametrize("level", [0.5, 0.999])
def test_skewed_betas(shapes, level):
    six = [cell for a, b in shapes for cell in (f"beta({a}, {b})", None)]
    true = exact.positive(*shapes).summary(level)
    assert_accurate(posttest.ptp_pos(*six, level), true)
    if true[1] > 1e-12 and true[2] < 1 - 1e-12:
        assert_accurate(posttest.ptp_above(true[1:], "positive", *six).estimate, [(1 + level) / 2, (1 - level) / 2])


@pytest.mark.parametrize(
    "pairs",
    [
        [("uniform(0, 1)", None), ("normal(0.95, 0.1)", None), (0, 12)],
        [("uniform(0.6, 0.9)", None), (0.9, None), ("uniform(0.01, 0.5)", None)],
        [(20, 20), (0.9, None), (0.2, None)],
    ],
)
def test_other_forms_and_outputs(pairs):
    hit, reject, prior = sampled.draws(pairs, 19)
    draws = prior * (1 - hit) / (prior * (1 - hit) + (1 - prior) * reject)
    true = [*sampled.summary(draws), draws.std(), *np.quantile(draws, [0.25, 0.5, 0.75])]
    found = posttest.ptp_neg(*sum(pairs, ()), output="estimate,lower,upper,sd,q25,median,q75,present")
    assert found == pytest.approx(true, abs=5e-4)
