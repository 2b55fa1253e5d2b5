"""What is read, what is refused, and what the reason says."""

import datetime

import pytest

from posttest.udfs import BETA_CI, ELICIT_BETA, PTP_ABOVE, PTP_NEG, PTP_POS
from tests.support.cells import EXAMPLE, assert_refused


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        ((None, 80), "#VALUE!", ["successes is empty"]),
        (("", 80), "#VALUE!", ["successes is empty"]),
        ((0.75, 80), "#VALUE!", ["0.75", "enter the count (60)"]),
        (("100%", 80), "#VALUE!", ["100%", "enter the count (80)"]),
        ((60,), "#VALUE!", ["60", "enter the total"]),
        ((0,), "#VALUE!", ["enter the total"]),
        ((1, 0), "#VALUE!", ["enter the total", "100% cannot be known exactly"]),
        (("beta(2, 3)", 80), "#VALUE!", ["no total"]),
        ((0.75, 0.9), "#NUM!", ["total is 0.9", "empty total"]),
        ((81, 80), "#NUM!", ["81", "80"]),
        ((-1, 80), "#NUM!", ["-1", "negative"]),
        ((1, 1e9 + 1), "#NUM!", ["1,000,000,000"]),
        (("150%",), "#NUM!", ["150%"]),
        (("0,05",), "#VALUE!", ["comma"]),
        ((5, "1,000"), "#VALUE!", ["total", "comma"]),
        ((True, 80), "#VALUE!", ["TRUE"]),
        ((5, False), "#VALUE!", ["FALSE"]),
        ((datetime.datetime(2020, 1, 10),), "#VALUE!", ["date"]),
        ((float("nan"), 80), "#NUM!", ["finite"]),
        (("x" * 256,), "#VALUE!", ["255 characters"]),
        (("beta(3,02, 39,4)",), "#VALUE!", ["decimal points"]),
        (("beta(3 5, 4)",), "#VALUE!", ["two numbers"]),
        (("beta(0, 4)",), "#NUM!", ["shapes"]),
        (("normal(70, 4)",), "#NUM!", ["mean"]),
        (("uniform(0.5, 0.1)",), "#NUM!", ["lower one first"]),
        ((5, 10, 0.05), "#NUM!", ["alpha", "0.95"]),
        ((5, 10, 1), "#NUM!", ["level is 1"]),
        ((5, 10, 99.99), "#NUM!", ["99.9%"]),
        ((5, 10, None, "both"), "#VALUE!", ['"both"', '"two-sided"']),
        ((5, 10, None, None, "lowr"), "#VALUE!", ['"lowr"', "lower"]),
        ((5, 10, None, None, "sd", "exact"), "#VALUE!", ['"sd"']),
        ((1, 2, None, None, "mode"), "#NUM!", ["beta(1, 1)"]),
        ((0.1, None, None, None, "a"), "#VALUE!", ["counts or a beta"]),
        ((0.1, "#N/A"), "#N/A", ["total"]),
        (("many", "#DIV/0!"), "#DIV/0!", ["total"]),
        ((0.1, -2146826243), "#SPILL!", ["total"]),
    ],
)
def test_refusals(cells, code, words):
    assert_refused(BETA_CI(*cells), code, *words)


@pytest.mark.parametrize(
    "cells",
    [
        ("60", " 80 "),
        (60, 80, 95, " Two-Sided ", " Estimate, LOWER ,upper", "CRAWFORD"),
        (60, 80, 0, 0, 0, 0),
        (60, 80, "", "", "", ""),
        (60, 80, "95%"),
        (" BETA ( 60 , 2e1 ) ", 0, None, None, None, "jeffreys"),
        ([[60]], [[80]]),
    ],
)
def test_spellings(cells):
    assert BETA_CI(*cells) == BETA_CI(60.0, 80.0)


def test_a_bound_is_met_whatever_its_last_binary_digit():
    assert BETA_CI(35, 50, 99.9 / 100)[0] == pytest.approx([0.7, 0.471502, 0.878493], abs=1e-6)
    assert BETA_CI(35, 50, 0.7 - 0.2) == BETA_CI(35, 50, 0.5)
    assert PTP_ABOVE(1 - 0.9 - 0.1, "+", *EXAMPLE) == [[1]]
    assert BETA_CI(0.1 * 3 * 65, 19.5) == BETA_CI(19.5, 19.5)


def test_percent_text_is_the_same_number():
    assert BETA_CI("7.1%") == [[0.071] * 3]
    assert BETA_CI("normal(70%, 4%)") == BETA_CI("normal(0.7, 0.04)")


def test_a_fraction_of_a_failure_counts_as_a_zero_cell_but_rounding_does_not():
    assert BETA_CI(19.5, 20, output="a,b,n") == [[20, 1, 21]]
    assert BETA_CI(19 + 4e-15, 20, output="a,b")[0] == pytest.approx([19, 1])
    assert BETA_CI(1 / 49 * 49, 49) == BETA_CI(1, 49)
    assert BETA_CI(0.07 * 100, 7) == BETA_CI(7, 7)


def test_the_mean_of_an_observed_share_is_that_share():
    assert BETA_CI(35, 50, output="mean", method="wilson") == [[0.7]]


def test_half_a_patient_is_spelt_out():
    assert BETA_CI("half", 3, output="a,b") == [[1, 3]]
    assert BETA_CI("Half", "half", output="estimate,upper", method="exact") == [[1, 1]]
    assert_refused(BETA_CI(0.5, 80, method="exact"), "#VALUE!", "a share")
    assert_refused(BETA_CI("half"), "#VALUE!", "enter the total")


def test_a_count_of_exactly_1000():
    """scipy's inverse beta gives 0.25 for this upper limit."""
    assert BETA_CI(1000, 10104)[0] == pytest.approx([0.09897, 0.09322, 0.10487], abs=1e-5)
    assert BETA_CI(9104, 10104)[0] == pytest.approx([0.90103, 0.89513, 0.90678], abs=1e-5)


def test_a_percentage_typed_as_a_whole_number():
    assert_refused(ELICIT_BETA(5, 3.9), "#NUM!", "mode is 5", "type 5%")


@pytest.mark.parametrize("result", [None, 0, 1, True, "yes"])
def test_a_result_is_never_guessed(result):
    assert_refused(PTP_ABOVE(0.5, result, *EXAMPLE), "#VALUE!", "result", '"positive" or "negative"')


def test_classical_methods_are_for_one_proportion():
    assert_refused(PTP_POS(*EXAMPLE, method="wilson"), "#VALUE!", "method")


def test_sides_apply_to_the_state_reported():
    [[estimate, lower, upper]] = PTP_NEG(*EXAMPLE, sides="lower")
    assert upper == 1
    assert PTP_NEG(*EXAMPLE, sides="upper", output="present")[0] == pytest.approx([1 - estimate, 0, 1 - lower])
    assert_refused(PTP_NEG(*EXAMPLE, output="present,absent"), "#VALUE!", "not both")


def test_above_for_either_state():
    [[present]], [[absent]] = PTP_ABOVE(0.3, "+", *EXAMPLE), PTP_ABOVE(0.7, "POS", *EXAMPLE, "absent")
    assert present + absent == pytest.approx(1)


def test_a_known_probability_is_not_above_itself():
    assert PTP_ABOVE([[0.49], [0.5], [0.51]], "-", 0.5, None, 0.5, None, 0.5) == [[1], [0], [0]]


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (
            PTP_POS(*EXAMPLE, output="text"),
            "Probability that the condition is present after a positive result: 45.3% "
            "(two-sided 95% credible interval 25.8% to 65.1%).",
        ),
        (
            PTP_NEG(1000, 1000, 99, 100, 1, 1000, 0.9, "lower", "text"),
            "Probability that the condition is absent after a negative result: 99.9999% "
            "(one-sided 90% credible interval, lower limit 99.9999%).",
        ),
        (
            PTP_ABOVE(0.5, "+", *EXAMPLE, "text"),
            "After a positive result, the chance is 32.3% that the probability of the condition being present is "
            "above 50%.",
        ),
        (
            BETA_CI(20, 20, output="text", method="exact"),
            "Probability: 100% (two-sided 95% exact confidence interval 83.2% to 100%).",
        ),
        (BETA_CI(0.1, output="text"), "Probability: 10.0% (no interval: the inputs are taken as exact)."),
        (
            BETA_CI(5, 10, 0.5, "lower", "text"),
            "Probability: 50.0% (one-sided 50% credible interval, lower limit 50.0%).",
        ),
        (
            PTP_NEG(9, 12, 18005, 18014, 1, 5000, output="present,short"),
            "0.0050% (0.000093 to 0.0217)",
        ),
        (BETA_CI(5, 8, output="short"), "63% (29 to 90)"),
        (BETA_CI(199, 200, output="short"), "99.5% (98.2 to >99.9)"),
        (BETA_CI(35, 50, sides="lower", output="short"), "70% (59 or more)"),
    ],
)
def test_texts(result, text):
    assert result == [[text]]
