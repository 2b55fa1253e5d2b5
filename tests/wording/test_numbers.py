import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posttest import wording


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.4525, "45.3%"),
        (0.038, "3.8%"),
        (0.0064, "0.64%"),
        (0.00042, "0.042%"),
        (0.00996, "1.0%"),
        (0.9996, ">99.9%"),
        (1, ">99.9%"),
        (0, "<0.000001%"),
    ],
)
def test_one_probability(share, text):
    assert wording.percent(share) == text


def test_only_what_was_observed_is_none_or_all():
    assert [wording.percent(share, observed=True) for share in (0, 1, 0.99999)] == ["0%", "100%", ">99.9%"]
    assert wording.short(wording.percents(1, 0.832, 1, observed=True)) == "100% (83 to 100)"
    assert wording.short(wording.percents(0, 0, 0.00369, observed=True)) == "0% (0 to 0.4)"
    assert [wording.chance(share) for share in (0.00001, 0.934)] == ["<0.1%", "93.4%"]


@pytest.mark.parametrize(
    ("shares", "text"),
    [
        ((0.7, 0.567, 0.817), "70% (57 to 82)"),
        ((0.625, 0.29, 0.9), "63% (29 to 90)"),
        ((0.0302, 0.0127, 0.0569), "3.0% (1.3 to 5.7)"),
        ((0.00064, 0.00049, 0.00081), "0.064% (0.049 to 0.081)"),
        ((0.7512, 0.7504, 0.752), "75.1% (75.0 to 75.2)"),
        ((0.2, 0.003, 0.52), "20% (0.3 to 52)"),
        ((0.04545, 0.000048, 0.217), "4.5% (0.0048 to 21.7)"),
        ((0.995, 0.982, 0.99987), "99.5% (98.2 to >99.9)"),
        ((0.99995, 0.99978, 0.999999), "99.995% (99.978 to >99.999)"),
    ],
)
def test_an_estimate_and_its_limits(shares, text):
    assert wording.short(wording.percents(*shares)) == text


@given(st.lists(st.floats(-14, 12), min_size=3, max_size=3))
def test_figures_are_ordered_close_and_never_none_or_all(logits):
    lower, estimate, upper = (1 / (1 + math.exp(-logit)) for logit in sorted(logits))
    middle, low, high = (float(text.strip("<>%")) for text in wording.percents(estimate, lower, upper))
    assert 0 < low <= middle <= high < 100
    assert middle == pytest.approx(100 * estimate, rel=0.051)


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ((7.628, 4.807, 13.2), "7.6 (4.8 to 13)"),
        ((217.2, 20.1, 100280), "217 (20 to >10,000)"),
        ((0.017, 0.000036, 0.18), "0.017 (<0.001 to 0.18)"),
        ((1.024, 1.011, 1.037), "1.02 (1.01 to 1.04)"),
        ((1.1, 1.037, 1.167), "1.10 (1.04 to 1.17)"),
        ((54321, 1234, 987654), "54,000 (1,200 to 990,000)"),
        ((math.inf, 5.21, math.inf), "infinite (5.2 to infinite)"),
        ((0, 0, 0.24), "0 (0 to 0.24)"),
    ],
)
def test_ratios(values, text):
    assert wording.short(wording.ratios(*values)) == text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.21, "about 1 in 5"),
        (0.453, "about 45 in 100"),
        (0.79, "about 4 in 5"),
        (0.00042, "about 4 in 10,000"),
        (0.997, "about 997 in 1,000"),
        (0.0000015, "about 15 in 10,000,000"),
        (0, "fewer than 1 in 1,000,000"),
    ],
)
def test_frequencies_are_round(share, text):
    assert wording.frequency(share) == text


def test_other_numbers():
    assert wording.decimals(0.7314, 0.7301, 0.7329) == ("0.731", "0.730", "0.733")
    assert wording.decimals(9.5, -0.14, 18.9, places=0) == ("9.5", "-0.1", "18.9")
    assert [wording.count(value) for value in (1495.0, 0.5)] == ["1,495", "0.5"]
    assert [wording.p_value(value) for value in (1, 0.271, 0.0462, 1e-7)] == [">0.99", "0.27", "0.046", "<0.001"]
