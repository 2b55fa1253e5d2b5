"""Several results of one patient: PTP_SERIES, PTP_SERIES_ABOVE and LR_COMBINE."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import posttest
from posttest.udfs import LR_COMBINE, PTP_ABOVE, PTP_NEG, PTP_POS, PTP_SERIES, PTP_SERIES_ABOVE
from tests.support import hostile
from tests.support.cells import EXAMPLE, assert_refused, column

labels = st.sampled_from(["a", "b", None])
overlaps = st.floats(0.01, 0.99) | st.just("independent")
known_tests = st.tuples(st.sampled_from("+-"), st.floats(0.05, 0.99), st.floats(0.05, 0.99), labels)
counted_tests = st.tuples(st.sampled_from("+-"), st.integers(20, 50), st.integers(50, 100), labels)


def series(*tests):
    return [column(values) for values in zip(*tests, strict=True)]


@pytest.mark.parametrize("overlap", ["independent", 0.7])
def test_one_test_is_the_single_formula(overlap):
    assert PTP_SERIES("+", overlap, *EXAMPLE) == PTP_POS(*EXAMPLE)
    assert PTP_SERIES("-", overlap, *EXAMPLE) == PTP_NEG(*EXAMPLE, output="present")
    assert PTP_SERIES_ABOVE(0.02, "-", overlap, *EXAMPLE) == PTP_ABOVE(0.02, "-", *EXAMPLE)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "cases"), [(2, 12), (3, 12), (6, 6), (24, 1)])
def test_hostile_series_have_half_the_promised_error(size, cases):
    for seed in range(cases):
        summary, chances = hostile.series_errors(np.random.default_rng([size, seed]), size)
        assert max(summary.absolute, chances.absolute) < 0.0005 / 2
        assert max(summary.in_odds, chances.in_odds) < 0.01 / 2


@pytest.mark.slow
def test_a_long_tail_stays_out_of_the_fold():
    """This series has a term with a small variance and a far tail, which once made the grid too coarse."""
    assert hostile.series_errors(np.random.default_rng([3, 90]), 3)[0].absolute < 0.0005


@given(st.lists(known_tests, min_size=2, max_size=8), overlaps, st.floats(0.01, 0.99))
def test_a_known_result_never_moves_the_probability_against_its_direction(tests, overlap, base):
    results, sensitivities, specificities, groups = zip(*tests, strict=True)
    after = posttest.ptp_series(results, overlap, sensitivities, None, specificities, None, base, groups=groups)
    # A test that does worse than chance points the other way.
    directions = [np.sign(hit + reject - 1) * (1 if result == "+" else -1) for result, hit, reject, _ in tests]
    assert (np.diff([base, *after.estimate]) * directions > -1e-12).all()


def test_a_negative_no_longer_raises_the_probability():
    arguments = 0.7, [28, 29, 35], 50, [95, 85, 92], 100, 0.25
    mixed, agreeing = (posttest.ptp_series(list(results), *arguments).estimate for results in ("+-+", "+++"))
    assert mixed[1] < mixed[0]
    assert mixed[2] < agreeing[2]


@given(st.lists(counted_tests, min_size=2, max_size=6), st.randoms())
def test_the_order_of_the_results_does_not_matter(tests, random):
    def last(tests):
        results, hits, rejects, groups = zip(*tests, strict=True)
        return np.array(posttest.ptp_series(results, 0.5, hits, 50, rejects, 100, 10, 100, groups=groups))[:, -1]

    assert last(tests) == pytest.approx(last(random.sample(tests, len(tests))), rel=1e-12)


def test_the_strongest_each_way_counts_in_full():
    found = posttest.lr_combine([9, 4, 0.5, 0.25], 0.5, output="estimate").estimate
    assert found == pytest.approx(9 * 4**0.5 * 0.5**0.5 * 0.25)


def test_a_tie_goes_to_the_wider():
    wide = posttest.lr_from_ci(20, 5, 80).distribution
    for ratios in ([20, wide], [wide, 20]):
        found = posttest.lr_combine(ratios, 0.5, output="estimate,lower,upper")
        assert found == pytest.approx(np.array([20, 5, 80]) * 20**0.5, rel=1e-4)


def test_groups_are_compared_without_case_and_empty_labels_are_one():
    def together(*groups):
        return posttest.lr_combine([9, 4, 16], 0.5, groups, output="estimate").estimate

    assert together("Blood", " blood", "scan") == together(None, "", "scan") == pytest.approx(9 * 2 * 16)
    assert together(1, 2, 3) == pytest.approx(9 * 4 * 16)
    assert together(None, None, None) == pytest.approx(3 * 2 * 16)


def test_a_series_is_its_ratios_combined():
    ratios = posttest.lr_pos([60, 45], [80, 50], [135, 80], [150, 100], output="distribution").distribution
    through_text = posttest.ptp_lr(posttest.lr_combine(ratios, 0.5), 10, 100, output="mean,lower,upper")
    direct = posttest.ptp_series(["+", "+"], 0.5, [60, 45], [80, 50], [135, 80], [150, 100], 10, 100)
    assert through_text == pytest.approx(np.array(direct)[:, -1], abs=2e-5)


@pytest.mark.parametrize(
    ("groups", "words"),
    [(None, "; tests overlapping by 50%"), ("aab", "related tests overlapping"), ("abc", "taken as independent")],
)
def test_the_sentence_says_how_the_tests_were_related(groups, words):
    assert (
        words in posttest.ptp_series(list("+-+"), 0.5, *EXAMPLE, output="text", groups=groups and list(groups)).text[2]
    )


def test_empty_rows_are_skipped_and_a_bad_test_spoils_those_after_it():
    first, second, empty = ("+", 60, 80, 135, 150), ("-", 45, 50, 80, 100), (None,) * 5
    results, *counts = series(first, second)
    clean = PTP_SERIES(results, 0.5, *counts, 10, 100)
    results, *counts = series(first, empty, second, (None, 5, 9, 5, 9), second, empty)
    found = PTP_SERIES(results, 0.5, *counts, 10, 100)
    assert found == [clean[0], [""] * 3, clean[1], ["#VALUE!"] * 3, ["#VALUE!"] * 3, [""] * 3]
    assert_refused(found[4:], "#VALUE!", "Test 3: results is empty")
    assert_refused(PTP_SERIES_ABOVE(0.5, results, 0.5, *counts, 10, 100), "#VALUE!", "Test 3")
    assert LR_COMBINE(column([9, None, 4, ""]), 0.5, column("abac")) == [["18"]]


@pytest.mark.parametrize(("overlap", "code"), [(None, "#VALUE!"), (0, "#VALUE!"), (1, "#NUM!"), (70, "#NUM!")])
def test_overlap_has_no_default(overlap, code):
    assert_refused(PTP_SERIES("+", overlap, *EXAMPLE), code, "overlap", '"independent"')
    assert_refused(LR_COMBINE(column([9, 4]), overlap), code, "overlap", '"independent"')


def test_limits_of_a_series():
    assert len(PTP_SERIES(column("+" * 24), "independent", *EXAMPLE)) == 24
    assert_refused(PTP_SERIES(column("+" * 25), 0.5, *EXAMPLE), "#NUM!", "at most 24")
    assert_refused(PTP_SERIES(column("++"), 0.5, *EXAMPLE[:4], column([10, 20]), 100), "#VALUE!", "one base rate")
    assert_refused(PTP_SERIES(column("++"), column([0.9, 0.1]), *EXAMPLE), "#VALUE!", "overlap differs")
    assert_refused(PTP_SERIES(column("++"), 0.5, *EXAMPLE, groups=column("abc")), "#VALUE!", "groups has 3")


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        ((column([None, ""]), 0.5), "#VALUE!", ["ratios is empty"]),
        ((column([9, 0]), 0.5), "#NUM!", ["Result 2", "above 0"]),
        ((column([9, "#N/A"]), 0.5), "#N/A", ["Result 2"]),
        (([[7.6, 4.8, 13]], 0.5), "#VALUE!", ["its two limits"]),
        (([[9, 4], [2, 3]], 0.5), "#VALUE!", ["one column"]),
        ((column([9, 4]), 0.5, 0.9), "#VALUE!", ["groups need a cell each"]),
        ((column([2] * 25), 0.5), "#NUM!", ["at most 24"]),
        ((column([9, 4]), 0.5, [["a", "b"]]), "#VALUE!", ["same shape"]),
    ],
)
def test_ratios_that_cannot_be_combined(cells, code, words):
    assert_refused(LR_COMBINE(*cells), code, *words)
