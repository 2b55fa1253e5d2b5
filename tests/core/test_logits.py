import numpy as np
import pytest
from scipy import special, stats

from posttest.core.distributions import Beta, Known, Normal, Uniform
from posttest.core.logits import logit_tables
from posttest.core.sampling import SCORES

BODY = np.abs(SCORES) <= 5


def test_tables_of_mixed_families_match_scipy():
    cases = {
        Beta(0.5, 0.5): stats.beta(0.5, 0.5),
        Normal(0.9, 0.1): stats.truncnorm(-9, 1, 0.9, 0.1),
        Beta(0.5, 3e8): stats.beta(0.5, 3e8),
        Uniform(0, 0.4): stats.uniform(0, 0.4),
        Beta(60, 20): stats.beta(60, 20),
        Beta(0.2, 3): stats.beta(0.2, 3),
    }
    for table, distribution in zip(logit_tables(list(cases)), cases.values(), strict=True):
        assert special.ndtri(distribution.cdf(special.expit(table[BODY]))) == pytest.approx(SCORES[BODY], abs=2e-3)
        assert (np.diff(table) >= 0).all()


def test_a_known_value_is_level():
    assert logit_tables([Known.of(0.2)])[0] == pytest.approx(np.log(0.25))


def test_families_with_the_same_parameters_are_different_keys():
    assert len({family(0.25, 0.75) for family in (Beta, Normal, Uniform, Known)}) == 4


def test_moments_of_a_truncated_normal():
    true = stats.truncnorm(-4.5, 0.5, 0.9, 0.2)
    assert Normal(0.9, 0.2).moments() == pytest.approx((true.mean(), true.std()))
