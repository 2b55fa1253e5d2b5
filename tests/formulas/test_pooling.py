"""LR_POOLED and POOL_TABLE. The fit itself is tested in tests/core."""

from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import posttest
from posttest.udfs import LR_ELSEWHERE, LR_POOLED, POOL_TABLE
from tests.support.cells import assert_refused, column, numbers, records

# Made up: tp, fn, fp and tn.
STUDIES = np.array([[60, 20, 15, 135], [45, 5, 20, 80], [19, 0, 9, 22], [30, 12, 2, 70], [88, 9, 41, 160]])
COLUMNS = [column(counts) for counts in STUDIES.T.tolist()]


@pytest.fixture(scope="module")
def reviews(shared_data):
    rows = groupby(records(shared_data / "reviews.csv"), lambda row: row["review"])
    return {name: np.array([numbers(row, "TP", "FN", "FP", "TN") for row in studies]) for name, studies in rows}


def own_ratios(studies):
    tp, fn, fp, tn = studies.T + 0.5
    return {"positive": tp / (tp + fn) / (fp / (fp + tn)), "negative": fn / (tp + fn) / (tn / (fp + tn))}


@pytest.mark.slow
def test_the_reference_through_the_formulas(reviews):
    for row in records(Path(__file__).parents[1] / "reference" / "pooled.csv"):
        studies, measure = reviews[row["review"]][: int(row["first_studies"])].T, row["measure"]
        true, is_new = np.array(numbers(row, "median", "lower", "upper")), row["scope"] != "average"
        if measure.startswith("lr_"):
            found, true = np.log(posttest.lr_pooled(measure[3:], *studies, row["scope"])), np.log(true)
        else:
            found = posttest.pool_table(*studies, output=f"{measure},{'estimate,new_lower,new_upper' * is_new}")[:3]
            found, true = (found[is_new:], true[is_new:])
        assert found == pytest.approx(true, abs=(0.03 if is_new else 0.05) * (true[-1] - true[-2])), row


@pytest.mark.slow
def test_the_other_studies_foretell_each_study(reviews):
    held = []
    for studies in reviews.values():
        for result, ratios in own_ratios(studies).items():
            for left_out, own in enumerate(ratios):
                _, lower, upper = posttest.lr_pooled(result, *np.delete(studies, left_out, axis=0).T)
                held.append(lower <= own <= upper)
    assert np.mean(held) >= 0.9


@pytest.mark.slow
def test_one_study_widened_foretells_the_others(reviews):
    narrow, widened = [], []
    for studies in reviews.values():
        tp, fn, fp, tn = studies.T
        for formula, own in zip((posttest.lr_pos, posttest.lr_neg), own_ratios(studies).values(), strict=True):
            measured = formula(tp, tp + fn, tn, tn + fp, output="distribution,lower,upper")
            elsewhere = posttest.lr_elsewhere(measured.distribution, "study", output="lower,upper")
            for held, found in [(narrow, measured), (widened, elsewhere)]:
                inside = (found.lower[:, None] <= own) & (own <= found.upper[:, None])
                held += inside[~np.eye(len(own), dtype=bool)].tolist()
    assert np.mean(narrow) < 0.6
    assert np.mean(widened) >= 0.9


def test_the_table_is_labelled_and_agrees_with_the_ratios():
    header, *rows = POOL_TABLE(*COLUMNS)
    found = {row[0]: row[1:] for row in rows}
    assert header == ["measure", "estimate", "lower", "upper", "new_lower", "new_upper"]
    assert (found["Studies"], found["Patients"][0]) == ([5, "", "", "", ""], STUDIES.sum())
    assert found["LR-"][:3] == pytest.approx(LR_POOLED("-", *COLUMNS, "average")[0], rel=1e-3)
    assert found["LR+"][3:] == pytest.approx(LR_POOLED("+", *COLUMNS)[0][1:], rel=1e-3)


def test_only_a_new_setting_counts_as_widened():
    new, average = (LR_POOLED("+", *COLUMNS, scope, output="distribution") for scope in (None, "average"))
    assert_refused(LR_ELSEWHERE(new, "review"), "#VALUE!", "already allows")
    assert " widened [" in LR_ELSEWHERE(average, "review")[0][0]


def test_order_and_empty_rows_change_nothing():
    shuffled = [[[None], *cells[::-1], [""]] for cells in COLUMNS]
    assert POOL_TABLE(*shuffled) == POOL_TABLE(*COLUMNS)


@pytest.mark.parametrize(
    "studies",
    [
        [[45, 5, 20, 80]] * 4,
        [[20, 0, 0, 30], [15, 0, 0, 40], [9, 0, 0, 12]],
        [[9e5, 1e5, 2e5, 8e5], [2, 1, 0, 3], [1, 0, 1, 2]],
        [[45, 5, 20, 80], [30, 9, None, None], [None, None, 4, 60]],
    ],
    ids=["identical", "no errors", "one huge", "one arm"],
)
def test_awkward_reviews_get_an_answer(studies):
    estimate, lower, upper = posttest.lr_pooled("positive", *zip(*studies, strict=True))
    assert 0 < lower < estimate < upper < np.inf
    assert estimate > 1


def test_a_fit_on_the_boundary_says_so():
    identical = [column([count] * 4) for count in (45, 5, 20, 80)]
    [[estimate, lower]] = POOL_TABLE(*identical, output="sensitivity,estimate,new_lower", method="ml")
    assert (estimate, lower) == (pytest.approx(0.9, abs=1e-4), "none: boundary fit")


@pytest.mark.parametrize(
    ("result", "code", "words"),
    [
        (LR_POOLED("+", 60, 20, 15, 135), "#NUM!", ["at least 2", "LR_ELSEWHERE"]),
        (
            LR_POOLED("+", column([60, None]), *(cells[:2] for cells in COLUMNS[1:])),
            "#VALUE!",
            ["Study 2: tp is empty"],
        ),
        (LR_POOLED("+", column([60, 0.9]), *(cells[:2] for cells in COLUMNS[1:])), "#VALUE!", ["Study 2", "share"]),
        (LR_POOLED("+", *COLUMNS[:3], 100), "#VALUE!", ["a cell each for every study"]),
        (POOL_TABLE(*[column([5] * 501)] * 4), "#NUM!", ["at most 500"]),
        (POOL_TABLE(*map(column, [[20, 15], [0, 0], [1, 3], [30, 40]]), method="ml"), "#NUM!", ['"bayes"']),
    ],
)
def test_refusals(result, code, words):
    assert_refused(result, code, *words)
