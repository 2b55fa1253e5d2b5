import csv

import numpy as np
import pytest
from scipy import special

from posttest.core.funnel import binomial_limits, fit_funnel, sides


def flags(successes, totals):
    successes, totals = np.broadcast_arrays(np.array(successes, float), np.array(totals, float))
    return sides(successes / totals, *fit_funnel(successes, totals).limits(totals)).tolist()


@pytest.fixture
def departments(shared_data):
    with (shared_data / "NHSRdatasets_ae_attendances.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if (row["period"], row["type"]) == ("2019-03-01", "1")]
    return np.array([(row["breaches"], row["attendances"]) for row in rows], dtype=float).T


def test_real_spread_is_allowed_for(departments):
    breaches, attendances = departments
    plain = binomial_limits(breaches.sum() / attendances.sum(), attendances, 0.001)
    assert (len(breaches), np.count_nonzero(sides(breaches / attendances, *plain))) == (134, 123)
    assert not any(flags(breaches, attendances))


def test_large_units_get_the_papers_limits(departments):
    breaches, totals = departments
    middle, weights = np.arcsin(np.sqrt(breaches.sum() / totals.sum())), 4 * totals
    scores = (np.arcsin(np.sqrt(breaches / totals)) - middle) * np.sqrt(weights)
    phi = np.mean(np.clip(scores, *np.quantile(scores, [0.1, 0.9])) ** 2)
    tau2 = (134 * phi - 133) / (weights.sum() - (weights**2).sum() / weights.sum())
    reach = 3.090232 * np.sqrt(1 / weights + tau2)
    funnel = fit_funnel(breaches, totals)
    assert funnel.dispersion == pytest.approx(phi, rel=1e-3)
    assert np.array(funnel.limits(totals)) == pytest.approx(np.sin([middle - reach, middle + reach]) ** 2, abs=2e-4)


@pytest.mark.parametrize("share", [0.0004, 0.03, 0.35, 0.97])
@pytest.mark.parametrize("total", [1, 8, 60, 2500])
def test_a_count_passes_a_binomial_limit_just_when_its_exact_p_value_does(share, total):
    counts = np.arange(total + 1)
    at_most, at_least = special.bdtr(counts, total, share), special.bdtr(total - counts, total, 1 - share)
    found = sides(counts / total, *binomial_limits(share, np.full(total + 1, float(total)), 0.001))
    assert found.tolist() == ((at_least < 0.001).astype(int) - (at_most < 0.001)).tolist()


@pytest.mark.parametrize(("share", "size"), [(0.3, 6), (0.002, 200), (0.9, 50)])
def test_chance_alone_seldom_flags_a_unit_or_widens_the_limits(share, size):
    random = np.random.default_rng(1)
    totals = random.integers(size // 2, size * 2, 5000).astype(float)
    successes = random.binomial(totals.astype(int), share).astype(float)
    assert fit_funnel(successes, totals).spread == 0
    assert np.count_nonzero(flags(successes, totals)) <= 0.002 * len(totals)


@pytest.mark.parametrize(
    ("successes", "total", "expected"),
    [
        ([45, 44, 46, 45, 20], 50, [0, 0, 0, 0, -1]),
        ([450, 440, 460, 450, 200], 500, [0, 0, 0, 0, -1]),
        ([45, 44, 20], 50, [0, 0, -1]),
        ([0, 0, 0, 0, 9], 100, [0, 0, 0, 0, 1]),
        ([180, 165, 186, 170, 176, 110], 200, [0] * 5 + [-1]),
        ([450, 200], 500, [1, -1]),
        ([300, 350, 400, 450, 480], 500, [0] * 5),
        ([0, 0, 0], 5, [0] * 3),
        ([5, 5, 5], 5, [0] * 3),
        ([3], 5, [0]),
    ],
)
def test_few_units(successes, total, expected):
    assert flags(successes, total) == expected


@pytest.mark.parametrize("units", [12, 100])
def test_one_or_two_ordinary_units_in_a_hundred_are_flagged_where_units_really_differ(units):
    random = np.random.default_rng(1)
    successes = random.binomial(1000, random.normal(0.4, 0.06, (3600 // units, units)))
    assert 0.005 < np.mean([np.abs(flags(each, 1000)) for each in successes]) < 0.018


@pytest.mark.parametrize("others", [9, 10, 11, 30])
@pytest.mark.parametrize("spread", [0, 25])
@pytest.mark.parametrize("size", [5000, 20_000])
def test_a_large_outlier_cannot_hide_by_pulling_the_centre(others, spread, size):
    successes = [*(100 + np.linspace(-spread, spread, others).round()), 0.4 * size]
    assert flags(successes, [1000] * others + [size]) == [0] * others + [1]


def test_nor_can_two():
    assert flags([100] * 10 + [2000] * 2, [1000] * 10 + [5000] * 2) == [0] * 10 + [1, 1]
    assert flags([10] * 11 + [150], [100] * 11 + [500]) == [0] * 11 + [1]
