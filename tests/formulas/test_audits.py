"""DIFF_CI and FUNNEL_TABLE. Their statistics are tested in tests/core."""

import pytest

import posttest
from posttest.udfs import DIFF_CI, FUNNEL_TABLE
from tests.support.cells import assert_refused, column

SUCCESSES, TOTALS = [10, 22, 60, 9, 11, 14], [100, 200, 150, 80, 120, 130]


def test_a_difference_in_words():
    assert DIFF_CI(56, 70, 48, 80, output="text,short")[0] == [
        "The first share minus the second: 20.0 percentage points "
        "(two-sided 95% Newcombe confidence interval 5.2 to 33.4).",
        "20 points (5 to 33)",
    ]


def test_a_row_for_each_unit():
    found = posttest.funnel_table(SUCCESSES, TOTALS, output="centre,verdict,text")
    assert found.centre == pytest.approx([126 / 780] * 6)
    assert found.verdict.tolist() == ["within", "within", "high", "within", "within", "within"]
    assert found.text[2].startswith("40.0% is above the 99.8% limits")


def test_spare_rows_stay_empty_and_change_nothing():
    found = FUNNEL_TABLE(column([None, 0, "", *SUCCESSES]), column([None, 0, 0, *TOTALS]))
    assert found == [[""] * 3] * 3 + FUNNEL_TABLE(column(SUCCESSES), column(TOTALS))


def test_a_lower_level_gives_inner_limits():
    outer, inner = (posttest.funnel_table(SUCCESSES, TOTALS, level) for level in (None, 0.95))
    assert ((outer.lower < inner.lower) & (inner.upper < outer.upper)).all()


@pytest.mark.parametrize(
    ("result", "code", "words"),
    [
        (DIFF_CI(56, 70, 81, 80), "#NUM!", ["successes_2 is 81", "total_2"]),
        (DIFF_CI(0, 0, 5, 80), "#NUM!", ["total_1 is 0"]),
        (DIFF_CI(0.8, 70, 48, 80), "#VALUE!", ["share"]),
        (FUNNEL_TABLE(column([1, None, 3]), column([9, 9, 9])), "#VALUE!", ["Unit 2: successes is empty"]),
        (FUNNEL_TABLE(column([1, 0, 3]), column([9, None, 9])), "#VALUE!", ["Unit 2: totals is empty"]),
        (FUNNEL_TABLE(column([1, 12, 3]), column([9, 9, 9])), "#NUM!", ["Unit 2", "swapped"]),
        (FUNNEL_TABLE(column([0.8, 0.7, 0.9]), column([90, 95, 99])), "#VALUE!", ["shares"]),
        (FUNNEL_TABLE(1, 9), "#NUM!", ["at least two"]),
    ],
)
def test_refusals(result, code, words):
    assert_refused(result, code, *words)
