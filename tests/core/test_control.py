import numpy as np
import pytest

from posttest.core.control import laney


def chart(successes, total):
    return laney(np.array(successes, float), np.full(len(successes), float(total)))


def test_equal_large_totals_give_an_individuals_chart():
    shares = np.array([0.11, 0.13, 0.10, 0.12, 0.14, 0.11, 0.12, 0.13, 0.11, 0.12, 0.25])
    found = chart(shares * 1e6, 1e6)
    reach = 3 * np.abs(np.diff(shares)).mean() / 1.128
    assert found.lower == pytest.approx(shares.mean() - reach, abs=3e-4)
    assert found.upper == pytest.approx(shares.mean() + reach, abs=3e-4)
    assert found.sides.tolist() == [0] * 10 + [1]


def test_limits_are_never_narrower_than_chance():
    found = chart([9] * 15 + [7], 10)
    assert (found.widening, found.sides.any()) == (1, False)


def test_a_long_run_on_one_side_is_a_shift():
    assert chart([70, 74, 72, 81, 71, 80, 82, 84, 83, 85, 81, 84, 82], 100).shifts.tolist() == [0] * 5 + [1] * 8
    assert not chart([70, 84] * 8, 100).shifts.any()


def test_a_run_of_zeros_is_no_shift_where_events_are_rare():
    assert not chart([0] * 20 + [1, 0, 0, 1], 30).shifts.any()


@pytest.mark.parametrize("count", [0, 10])
def test_all_or_none_in_every_period(count):
    found = chart([count] * 8, 10)
    assert found.centre == count / 10
    assert not found.sides.any()


def test_a_step_half_way_is_seen_though_neither_run_is_long():
    assert chart([60, 62, 70, 55, 71, 65, 84, 90, 92, 83, 81, 87], 100).shifts.tolist() == [-1] * 6 + [1] * 6
