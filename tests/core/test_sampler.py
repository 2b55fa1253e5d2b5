"""The sampler on hard rows, where a small change to its constants shows first."""

import numpy as np
import pytest
from scipy import special

import posttest
from tests.reference import hard_rows

*SIX, LEVEL, MEAN, LOWER, UPPER = np.loadtxt(hard_rows.PATH, delimiter=",", skiprows=1).T


def errors(found, true):
    """The largest error, and the largest in the log odds near 0 or 1, as far out as the oracle is that good itself."""
    edge = np.minimum(true, 1 - true)
    near = (edge < 0.01) & (edge > 1e-6)
    return np.abs(found - true).max(), np.abs(special.logit(found[near]) - special.logit(true[near])).max()


def summaries():
    return posttest.ptp_pos(*SIX, LEVEL)


def means():
    return summaries().estimate, MEAN


def limits():
    return np.concatenate(summaries()[1:]), np.concatenate([LOWER, UPPER])


def chances():
    usable = (LOWER > 1e-9) & (UPPER < 1 - 1e-9)
    six, level = [column[usable] for column in SIX], LEVEL[usable]
    found = [posttest.ptp_above(limit[usable], "positive", *six).estimate for limit in (LOWER, UPPER)]
    return np.concatenate(found), np.concatenate([1 + level, 1 - level]) / 2


def test_limits_would_be_as_good_at_a_half():
    """A limit is least forgiving at 50%, where few of these lie: there its error is a quarter of the log odds'."""
    found, true = limits()
    judged = np.minimum(true, 1 - true) > 1e-6
    assert np.abs(special.logit(found[judged]) - special.logit(true[judged])).max() / 4 < 0.0001 * 0.7


@pytest.mark.parametrize("results", [means, limits, chances])
def test_hard_rows_have_half_the_promised_error(results):
    """Half, because these are 1,500 rows and the promise is for all."""
    error, error_in_odds = errors(*results())
    assert error < 0.0001 / 2
    assert error_in_odds < 0.005 / 2
