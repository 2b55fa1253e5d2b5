import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import posttest
from posttest import udfs
from posttest.core import cache
from posttest.formulas import PUBLIC_FORMULAS, CellError
from tests.benchmarks import inputs
from tests.support import generated

cells = st.integers(1, 3000)
pairs = st.integers(1, 3000).flatmap(lambda total: st.tuples(st.integers(0, total), st.just(total)))


@given(cells, cells, cells, cells)
def test_one_cohort_gives_its_own_predictive_value(tp, fn, fp, tn):
    found = posttest.ptp_pos(tp, tp + fn, tn, tn + fp, tp + fn, tp + fn + fp + tn)
    assert found == pytest.approx(posttest.beta_ci(tp, tp + fp), abs=1e-4)


@given(pairs, pairs, pairs)
def test_swapping_the_states_swaps_the_formulas(sensitivity, specificity, base):
    cases, total = base
    assert posttest.ptp_neg(*sensitivity, *specificity, *base) == posttest.ptp_pos(
        *specificity, *sensitivity, total - cases, total
    )


@given(pairs, pairs, pairs)
def test_limits_are_ordered_and_widen_with_the_level(sensitivity, specificity, base):
    found = posttest.ptp_pos(*sensitivity, *specificity, *base, [0.5, 0.8, 0.95, 0.99, 0.999])
    assert (np.diff([0, *found.lower[::-1], *found.upper, 1]) >= 0).all()


@settings(max_examples=20)
@given(pairs, pairs, pairs, st.sampled_from(["positive", "negative"]))
def test_the_chance_of_being_above_falls_from_1_to_0(sensitivity, specificity, base, result):
    chances = posttest.ptp_above(np.linspace(0, 1, 201), result, *sensitivity, *specificity, *base).estimate
    assert (chances[0], chances[-1]) == (1, 0)
    assert (np.diff(chances) <= 0).all()


def test_differences_of_the_chance_draw_a_smooth_curve():
    heights = -np.diff(posttest.ptp_above(np.linspace(0.2, 0.7, 2001), "+", 60, 80, 135, 150, 10, 100).estimate)
    assert np.abs(np.diff(heights, 2)).max() < 1e-3 * heights.max()


@pytest.mark.parametrize(
    "name",
    [name for name, formula in PUBLIC_FORMULAS.items() if not any(each.whole for each in formula.arguments)]
    + ["PTP_SERIES_ABOVE"],
)
def test_a_row_is_the_same_alone_and_in_a_range(name, monkeypatch):
    monkeypatch.setattr(cache.Cached, "__call__", lambda self, keys: self._compute(keys))
    udf, rng, size = getattr(udfs, name), np.random.default_rng(1), 12
    for form in inputs.FORMS:
        if arguments := inputs.arguments(name, form, size, rng):
            for at, row in enumerate(udf(*arguments)):
                alone = udf(*[cell[at] if isinstance(cell, list) and len(cell) == size else cell for cell in arguments])
                if name == "DIAG_TABLE":
                    alone = [[cell for measure in alone[1:] for cell in measure[1:]]]
                assert row == [cell if isinstance(cell, str) else pytest.approx(cell, rel=1e-9) for cell in alone[0]]


@pytest.mark.slow
def test_another_process_gives_the_same_digits():
    code = "import posttest; print(posttest.ptp_pos(20, 20, 135, 150, 1, 100))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(posttest.ptp_pos(20, 20, 135, 150, 1, 100))


@pytest.mark.parametrize("name", PUBLIC_FORMULAS)
@pytest.mark.slow
def test_any_mix_of_cells_gives_sound_cells(name):
    rng = random.Random(name)
    results = [generated.check(PUBLIC_FORMULAS[name], generated.call(PUBLIC_FORMULAS[name], rng)) for _ in range(150)]
    assert {isinstance(rows[0][0], CellError) for rows in results} == {True, False}


@settings(max_examples=400)
@given(
    st.sampled_from(["beta(", "Normal (", " uniform(", "beta", ""]),
    st.text("0123456789.,e-+% ;", max_size=12) | st.text(max_size=8),
    st.sampled_from([", 0.7)", ",3)", ")", ""]),
)
def test_any_distribution_text_is_read_or_refused(start, middle, end):
    generated.check(PUBLIC_FORMULAS["BETA_CI"], [start + middle + end, None, None, None, None, None])
