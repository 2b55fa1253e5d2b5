import doctest
import pickle
import subprocess
import sys

import numpy as np
import pytest

import posttest
from posttest import udfs
from posttest.formulas import FORMULAS, PUBLIC_FORMULAS
from posttest.formulas.blocks import SHEET_ROWS
from tests.support import api_source
from tests.support.cells import EXAMPLE


def test_the_package_example():
    assert doctest.testmod(posttest) == (0, 2)


def test_the_functions_follow_the_declarations():
    assert api_source.PATH.read_text(encoding="utf-8") == api_source.source(), "run: python -m tests.support.api_source"
    assert set(dir(posttest)) >= {name.lower() for name in PUBLIC_FORMULAS}


def test_required_arguments_are_required():
    with pytest.raises(TypeError, match="base_cases"):
        posttest.ptp_pos(*EXAMPLE[:4])


@pytest.mark.slow
def test_an_array_as_long_as_a_sheet_keeps_its_length():
    successes = np.full(SHEET_ROWS, np.nan)
    successes[:3] = 5
    assert len(posttest.beta_ci(successes, 10, output="estimate").estimate) == SHEET_ROWS


@pytest.mark.parametrize("name", FORMULAS)
def test_every_formula_is_a_udf(name):
    assert getattr(udfs, name).__doc__ == FORMULAS[name].help
    assert max(len(each.help) for each in (FORMULAS[name], *FORMULAS[name].arguments)) <= 253


def test_single_values_give_named_floats():
    result = posttest.ptp_pos(*EXAMPLE)
    assert [[result.estimate, result.lower, result.upper]] == udfs.PTP_POS(*EXAMPLE)


def test_arrays_give_arrays_and_nan_is_a_gap():
    result = posttest.beta_ci(np.array([3, 0.2, np.nan]), total=[10, np.nan, None], output=["estimate", "short"])
    np.testing.assert_array_equal(result.estimate, [0.3, 0.2, np.nan])
    assert result.short.tolist() == ["30% (7 to 60)", "20%", ""]
    assert posttest.beta_ci([3], 10).estimate.shape == (1,)
    assert posttest.beta_ci([[1], [2], [3]], [[10, 20]], output="estimate").estimate.shape == (3, 2)


def test_an_elicited_result_nests():
    opinion = posttest.elicit_beta(0.05, 0.039)
    assert posttest.ptp_pos(*EXAMPLE[:4], opinion) == posttest.ptp_pos(*EXAMPLE[:4], opinion.distribution)


def test_a_bad_row_raises_unless_its_problem_is_asked_for():
    with pytest.raises(posttest.InputError, match="At index 1: successes is 11"):
        posttest.beta_ci([3, 11], 10)
    result = posttest.beta_ci([3, 11], 10, output="estimate,problem")
    np.testing.assert_array_equal(result.estimate, [0.3, np.nan])
    assert [bool(problem) for problem in result.problem] == [False, True]


@pytest.mark.parametrize(
    "arguments", [(None,), ([1, 2], [3, 4, 5]), (1, 2, None, None, "lowr"), ("#N/A", 2), (None, 2)]
)
def test_a_bad_call_raises(arguments):
    with pytest.raises(posttest.InputError):
        posttest.beta_ci(*arguments)


def test_the_open_end_of_a_ratio_is_nan():
    assert np.isnan(posttest.lr_pos(*EXAMPLE[:4], sides="lower").upper)


def test_the_core_formulas_start_without_the_slow_parts_of_scipy():
    code = (
        "import sys, posttest as p; p.ptp_pos(6, 8, 5, 9, p.elicit_beta(0.1, 0.1)); p.beta_ci(1, 3);"
        "sys.exit(any(name in sys.modules for name in ('scipy.stats', 'scipy.optimize', 'xlwings')))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_masked_value_is_a_gap():
    assert np.isnan(posttest.beta_ci(np.ma.array([60, 70], mask=[0, 1]), 80).estimate).tolist() == [False, True]


def test_float32_scores_keep_their_digits():
    scores = np.array([0.7, 0.1], dtype=np.float32)
    assert posttest.cutoff_table(scores, [1, 0], 1, ">=", cutoffs=0.7).true_positives == [1]


@pytest.mark.parametrize("base", [{10: 30}, {0.1, 0.2}, posttest.beta_ci(10, 100)])
def test_collections_that_are_no_column_are_refused(base):
    with pytest.raises(posttest.InputError):
        posttest.ptp_pos(*EXAMPLE[:4], base)


def test_a_result_can_be_sent_to_another_process():
    result = posttest.ptp_pos(*EXAMPLE)
    assert pickle.loads(pickle.dumps(result))._asdict() == result._asdict()
