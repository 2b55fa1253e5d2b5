"""From a Case to its Report."""

from itertools import product

import numpy as np
import pytest

import posttest
from posttest.formulas.patient_form.layout import AccuracyForm, Related, Source, Way
from posttest.patient import charts_of, outcomes_of
from posttest.patient.case import Case, PatientResult
from posttest.patient.report import Zone
from posttest.workbooks.patient.examples import PAPER, PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import diagnostic_test, group, patient, settings
from tests.support.patient import ONE_TEST, RARE, VALIDITY, assert_agrees, counts, read, report
from tests.support.published import reference_outcomes


def embolism(risk, *results):
    return report(PULMONARY_EMBOLISM | patient(*results, group=f"{risk} risk"))


def test_every_outcome_of_the_example_agrees_with_the_reference():
    pathway, expected = read(PULMONARY_EMBOLISM).setup.pathway, reference_outcomes()
    choices = [[None, *(PatientResult(test, level) for level in test.levels)] for test in pathway.tests]
    picks = list(product(pathway.groups, *choices))
    outcomes = outcomes_of([Case(pathway, each, tuple(filter(None, results))) for each, *results in picks])
    assert len(outcomes) == len(expected) == 45
    for (each, *results), outcome in zip(picks, outcomes, strict=True):
        answer = outcome.answer
        figures = answer.probability.estimate, answer.probability.lower, answer.probability.upper
        figures += answer.widest.lower, answer.widest.upper, 1 - answer.chance_below_stop, answer.chance_above_treat
        assert_agrees(
            figures, expected[each.name, *(result.level.name if result else "Not done" for result in results)]
        )


def test_the_papers_case_has_the_papers_figures():
    found = report(PAPER)
    assert found.outcome.answer.probability.texts == ("45.3%", "25.8%", "65.1%")
    assert found.absent.texts == ("54.7%", "34.9%", "74.2%")
    assert found.outcome.answer.wider is None
    assert found.outcome.answer.verdict.sureness.endswith("above 30% is 93.4%.")


def test_figures_from_elsewhere_move_the_interval_and_the_verdict_but_not_the_answer():
    own, other = report(PAPER), report(PAPER | diagnostic_test(1, origin=Source.STUDY))
    answer = other.outcome.answer
    assert answer.probability == own.outcome.answer.probability
    assert answer.wider.lower < 0.15 and answer.wider.upper > 0.85
    assert answer.chance_above_treat < 0.8
    assert answer.wider.limits in other.letter


def test_a_confirmatory_test_settles_a_rare_condition():
    screened, confirmed = (report(RARE | patient("Positive", second)) for second in (None, "Positive"))
    assert 0.09 < screened.outcome.answer.probability.estimate < 0.11
    assert confirmed.outcome.answer.probability.estimate > 0.995
    gene_test = confirmed.case.results[1]
    assert gene_test.level.wide_ratio is gene_test.level.ratio and not gene_test.test.related


def test_related_tests_give_what_the_series_formula_does_at_every_step():
    found = report(VALIDITY | patient("41", "8", "39"))
    series = ["pos", "neg", "pos"], 0.5, [28, 29, 35], 50, [95, 85, 92], 100, "uniform(0.1, 0.4)"
    [expected] = posttest.ptp_series(*series, output="estimate")
    assert [step.answer.probability.estimate for step in found.steps] == pytest.approx([0.25, *expected], abs=5e-4)
    assert "related but disagree" in found.outcome.cautions[0]
    assert "overlap" not in found.letter and "related tests" in found.letter


def test_sets_of_related_tests_are_independent_of_each_other():
    def estimate(*related):
        marks = {}
        for number, each in enumerate(related, 1):
            marks |= diagnostic_test(number, related=each)
        return report(VALIDITY | marks | patient("41", "3", "39")).outcome.answer.probability.estimate

    a, b, none = Related.A, Related.B, Related.NONE
    assert estimate(a, a, a) < estimate(a, a, b) == estimate(b, b, none) < estimate(none, none, none)


@pytest.mark.parametrize(
    ("case", "zone", "is_settled", "headline"),
    [
        (("Low", "320"), Zone.STOP, True, "Below the 2% threshold for stopping testing"),
        (("Low", "740"), Zone.STOP, False, "Probably below the 2% threshold for stopping testing"),
        (("Moderate", "740"), Zone.BETWEEN, True, "Between the thresholds for stopping testing (2%) and for"),
        (("Moderate", None, "Positive"), Zone.UNDECIDED, False, "Too close to call against the 80% threshold"),
        # Its narrow interval is wholly above 80%.
        (("High", None, "Positive"), Zone.TREAT, False, "Probably above the 80% threshold for treatment"),
        (("High", "3000", "Positive"), Zone.TREAT, True, "Above the 80% threshold for treatment"),
    ],
)
def test_the_verdict_goes_by_the_wider_interval_and_is_in_the_letter(case, zone, is_settled, headline):
    found = embolism(*case)
    verdict = found.outcome.answer.verdict
    assert (verdict.zone, verdict.is_settled) == (zone, is_settled)
    assert verdict.headline.startswith(headline)
    assert (
        headline[1:] in found.letter and verdict.sureness in found.letter and verdict.sureness in found.outcome.sentence
    )


def test_an_interval_that_spans_both_thresholds_names_both():
    verdict = report(ONE_TEST | settings(stop=0.3, treat=0.6)).outcome.answer.verdict
    assert verdict.zone is Zone.UNDECIDED and "below 30%" in verdict.sureness and "above 60%" in verdict.sureness


def test_with_no_threshold_there_is_no_verdict():
    found = report(ONE_TEST | patient(None))
    assert found.outcome.answer.verdict is None and found.prospects[0].could_change is None


@pytest.mark.parametrize(
    ("case", "could_change"), [(("Moderate", "1400"), True), (("High", None, "Positive"), True), (("Low",), True)]
)
def test_a_test_not_yet_done_shows_where_each_result_leads(case, could_change):
    found = embolism(*case)
    prospect = found.prospects[0]
    assert prospect.could_change is could_change
    row = found.case.pathway.tests.index(prospect.test)
    for level, answer in prospect.answers:
        results = [*case[1:], None, None][:2]
        results[row] = level.name
        later = embolism(case[0], *results).outcome.answer
        assert answer.probability.estimate == pytest.approx(later.probability.estimate)


def test_a_weak_test_is_said_not_to_change_the_decision():
    weak = ONE_TEST | counts(1, 60, 100, 60, 100, origin=Source.OURS) | settings(stop=0.01, treat=0.8) | patient(None)
    [prospect] = report(weak).prospects
    assert prospect.could_change is False and prospect.sentence.startswith("No result")


def test_the_challenge_table_varies_the_base_rate_and_the_overlap():
    results = patient("41", "3", "39")
    found = report(VALIDITY | results)
    assert [row[0] for row in found.challenge.rows] == ["10%", "25.0%, as entered", "40%"]
    assert found.challenge.header[1:] == ("Overlap 0, independent", "Overlap 0.5, as entered", "Overlap 1, complete")
    other = report(VALIDITY | results | settings(overlap=1) | group(1, way=Way.KNOWN, value=0.1)).outcome.answer
    assert found.challenge.rows[0][3] == f"{other.probability.texts[0]} ({other.wider.limits})"
    assert len(report(ONE_TEST).challenge.header) == 2


def test_a_test_worse_than_chance_gets_no_letter_until_it_is_confirmed():
    worse = ONE_TEST | counts(1, 20, 80, 15, 150)
    found = report(worse)
    assert (found.letter, found.outcome.sentence, found.outcome.handout) == ("", "", None)
    assert "worse than chance" in found.outcome.cautions[0]
    assert report(worse | diagnostic_test(1, confirmed="Yes, they are right")).letter


def test_a_test_so_uncertain_that_it_moves_the_estimate_the_other_way_is_flagged():
    found = report(ONE_TEST | group(1, cases=90) | counts(1, 3, 5, 44, 100))
    assert found.steps[1].answer.probability.estimate < 0.9
    assert any("yet the estimate fell" in caution for caution in found.outcome.cautions)


@pytest.mark.parametrize(
    ("inputs", "is_shown"),
    [
        (RARE | patient("Positive"), True),
        (ONE_TEST | group(1, cases=990, total=1000) | counts(1, 72, 80, 135, 150) | patient("Negative"), True),
        (PAPER, False),  # It may well be more likely than not.
        (RARE | patient("Positive", "Positive"), False),
        (ONE_TEST | patient("Negative"), False),
        (PULMONARY_EMBOLISM | patient("1400", group="Low risk"), False),  # So weak a result surprises nobody.
    ],
)
def test_against_the_base_rate_is_said_only_where_strong_evidence_falls_short(inputs, is_shown):
    assert any("against the base rate" in caution for caution in report(inputs).outcome.cautions) == is_shown


@pytest.mark.parametrize(
    ("sides", "words", "opposite"), [("lower", "at least", "at most"), ("upper", "at most", "at least")]
)
def test_one_sided_limits_speak_of_presence(sides, words, opposite):
    found = report(ONE_TEST | settings(sides=f"{sides} limit only"))
    limit = getattr(found.outcome.answer.probability, sides)
    assert limit == pytest.approx(posttest.ptp_pos(60, 80, 135, 150, 10, 100, sides=sides, output=sides)[0], abs=5e-4)
    assert words in found.letter and found.absent.limits.startswith(opposite)


def test_known_inputs_give_one_number():
    known = group(1, way=Way.KNOWN, value=0.1) | settings(treat=0.4) | patient("Positive")
    found = report(
        known | diagnostic_test(1, AccuracyForm.KNOWN, sensitivity=[0.9], specificity=[0.9], origin=Source.OURS)
    )
    assert "the probability is 50.0%." in found.letter
    assert found.outcome.answer.verdict.is_settled
    assert len(charts_of(found).after.points) == 3


def test_each_method_that_was_used_is_credited_and_no_other():
    plain, several = (" ".join(report(inputs).credits) for inputs in (PAPER, VALIDITY))
    assert "posttest 0." in plain and "Crawford" in plain
    assert "own method" not in plain and "between settings and for related tests: posttest's own method" in several
    assert "Reitsma" not in plain + several


@pytest.mark.parametrize(
    "inputs",
    [PAPER, RARE | patient("Positive"), VALIDITY | patient("41", "3"), ONE_TEST | group(1, cases=1, total=6)],
)
def test_the_patients_dot_lies_on_its_curve(inputs):
    found = report(inputs)
    charts = charts_of(found)
    rates, estimates, lower, upper = np.array(charts.by_base_rate).T
    answer = found.outcome.answer.probability
    assert charts.dot == (found.steps[0].answer.probability.estimate, answer.estimate)
    assert np.interp(charts.dot[0], rates, estimates) == pytest.approx(answer.estimate)
    band = [np.interp(charts.dot[0], rates, edge) for edge in (lower, upper)]
    assert band == pytest.approx([answer.lower, answer.upper], rel=0.02)


def test_a_curve_has_the_shape_of_its_density():
    chances, heights = np.array(charts_of(report(PAPER)).before.points[1:-1]).T
    density = chances**9 * (1 - chances) ** 89
    assert heights == pytest.approx(density / density.max(), abs=0.01)


def test_limits_far_from_a_small_estimate_have_no_string_of_decimals():
    answer = report(RARE | patient("Positive", "Negative")).outcome.answer
    assert answer.probability.texts == ("0.011%", "<0.001%", "0.058%")
    assert answer.wider.limits == "<0.001% to 1.0%"
