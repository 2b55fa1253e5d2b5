import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import posttest
from posttest.core.cache import Cached
from posttest.core.sampling import montecarlo


def test_equal_keys_are_computed_once():
    asked = []
    squares = Cached(lambda keys: asked.extend(keys) or [key**2 for key in keys])
    assert squares([2, 3, 2]) == [4, 9, 4]
    assert squares([3, 0]) == [9, 0]
    assert asked == [2, 3, 0]


def test_it_stays_bounded_and_right_under_threads():
    squares = Cached(lambda keys: [key**2 for key in keys], capacity=50)

    def work(seed):
        batches = np.random.default_rng(seed).integers(200, size=(300, 20))
        return all(squares(keys.tolist()) == (keys**2).tolist() and len(squares) <= 70 for keys in batches)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert all(pool.map(work, range(8)))
    finally:
        sys.setswitchinterval(interval)


def test_threads_get_their_own_rows_results():
    def work(cases):
        return posttest.ptp_pos(cases, 400, 400, 400 + 77, 400, 877).estimate

    counts = [np.arange(start, start + 150) for start in range(1, 240, 30)]
    with ThreadPoolExecutor(8) as pool:
        for cases, found in zip(counts, pool.map(work, counts), strict=True):
            # One cohort, so the mean has a closed form.
            assert found == pytest.approx(cases / (cases + 77), abs=1e-4)


def test_another_spelling_or_output_costs_no_sampling(monkeypatch):
    first = posttest.ptp_neg(61, 83, 135, 150, 10, 100, output="estimate")
    monkeypatch.delattr(montecarlo, "quantiles")
    again = posttest.ptp_neg("beta(61, 22)", None, "135", 150, 10, 100, 95, output="estimate,lower,sd,present")
    assert again.estimate == 1 - first.estimate
