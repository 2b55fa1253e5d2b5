"""The patient workbook's cells, read into a Case."""

import pytest

import posttest
from posttest.formulas.patient_form import groups, layout
from posttest.formulas.patient_form.layout import STUDY_AREA, AccuracyForm, CutOff, Related, Source, Way
from posttest.workbooks.patient.examples import PATHWAY, PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import address, diagnostic_test, group, patient, settings, table
from tests.support.patient import ONE_TEST, RARE, VALIDITY, counts, read, report

OPINION = ONE_TEST | group(1, way=Way.OPINION, value=0.05, sd=0.039)
ADJUSTED = ONE_TEST | group(1, way=Way.ADJUSTED, cases=20, total=400)
BOUND = ONE_TEST | group(1, way=Way.BOUND, value=0.1, bound=0.3, certainty=0.95)
PUBLISHED = ONE_TEST | diagnostic_test(
    1, AccuracyForm.PUBLISHED, sensitivity=(0.81, 0.78, 0.84), specificity=(0.95, 0.9, 0.98)
)
STUDIES = [(40, 10, 15, 135), (28, 12, 9, 91), (55, 5, 40, 160), (18, 2, None, None)]
REVIEW = ONE_TEST | diagnostic_test(1, AccuracyForm.TABLES) | table(STUDY_AREA, [(None, None, *row) for row in STUDIES])


def messages(inputs):
    reading = read(inputs)
    blocks = *reading.setup.entries, reading.patient
    return {address(each.area, row): found.text for each in blocks for row, found in each.messages.items()}


@pytest.mark.parametrize(
    ("inputs", "base", "entered"),
    [
        (ONE_TEST, (10, 100), "10 of 100"),
        (OPINION, ["beta(3.02364, 39.4492)"], "Opinion: most likely 5%, SD 3.9%"),
        (ADJUSTED, (20, 400), "Opinion, starting from 20 of 400: most likely 4.77%, SD 1.09%"),
        (BOUND, [posttest.elicit_bound(0.1, 0.3, 0.95)], "Opinion: most likely 10%, and 95% sure that it is below 30%"),
        (
            ONE_TEST | group(1, way=Way.PUBLISHED, value=0.16, lower=0.12, upper=0.2),
            [posttest.beta_from_ci(0.16, 0.12, 0.2)],
            "16% (12% to 20%)",
        ),
        (ONE_TEST | group(1, way=Way.RANGE, lower=0.1, upper=0.4), ["uniform(0.1, 0.4)"], "from 10% to 40%"),
        (ONE_TEST | group(1, way=Way.KNOWN, value="1 in 10,000%"), [0.0001], "1 in 10,000, known"),
        (ONE_TEST | group(1, way=Way.KNOWN, value="5 per 10.000"), [0.0005], "5 per 10.000, known"),
    ],
)
def test_each_way_to_give_a_base_rate(inputs, base, entered):
    found = report(inputs)
    answer = found.outcome.answer.probability
    expected = posttest.ptp_pos(60, 80, 135, 150, *base)
    assert (answer.estimate, answer.lower, answer.upper) == pytest.approx(tuple(expected), rel=3e-3)
    assert found.evidence[0].figures[0].entered == entered


def test_an_opinion_gets_its_even_bet_and_its_weight():
    [first] = read(OPINION).setup.groups.values()
    bet, advice, _, worth = groups.feedback(first.way, first.group)
    assert "between 4.2% and 9.3%" in bet and "lower the SD" in advice and "about 42 patients" in worth


def test_an_opinion_that_claims_more_than_its_study_is_flagged_but_answered():
    inputs = ADJUSTED | group(1, value=0.2)
    assert "claims more patients" in messages(inputs)["'Base rate'!B10"]
    assert "claims more patients" in report(inputs).outcome.cautions[-1]


def test_published_percentages_are_fitted():
    fits = posttest.beta_from_ci(0.81, 0.78, 0.84), None, posttest.beta_from_ci(0.95, 0.9, 0.98), None
    [expected] = posttest.ptp_pos(*fits, 10, 100, output="estimate")
    assert report(PUBLISHED).outcome.answer.probability.estimate == pytest.approx(expected, abs=5e-4)


def test_a_reviews_tables_are_pooled_and_not_widened_again():
    found = report(REVIEW)
    columns = [[count or 0 for count in column] for column in zip(*STUDIES, strict=True)]
    for scope, interval in (("average", found.outcome.answer.probability), ("new setting", found.outcome.answer.wider)):
        [ratio] = posttest.lr_pooled("positive", *columns, scope, output="distribution")
        assert interval.lower == pytest.approx(posttest.ptp_lr(ratio, 10, 100, output="lower")[0])
    assert "Reitsma" in found.credits[0] and "own method" not in found.credits[0]
    assert messages(REVIEW)["Studies!A5"] == "Test 1: sensitivity 80%, specificity 90%."


@pytest.mark.parametrize("is_widened", [False, True])
def test_a_pasted_ratio_is_widened_once(is_widened):
    [text] = posttest.lr_pos(60, 80, 135, 150, output="distribution")
    text = posttest.lr_elsewhere(text, "study")[0] if is_widened else text
    found = report(ONE_TEST | diagnostic_test(1, AccuracyForm.RATIOS, levels=[("Positive", None, text)]))
    assert found.outcome.answer.widest.lower == pytest.approx(report(ONE_TEST).outcome.answer.wider.lower, abs=1e-3)


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        *[("0", "Below 500"), ("499.9", "Below 500"), ("499,9", "Below 500"), (500, "500 to 999")],
        *[("999.5", "500 to 999"), (" 2500 ", "2,500 or more"), ("BELOW 500", "Below 500")],
    ],
)
def test_a_value_picks_its_level(typed, level):
    assert report(PATHWAY | patient(typed)).case.results[0].level.name == level


@pytest.mark.parametrize(
    ("rule", "positives"),
    [(CutOff.AT_OR_ABOVE, [7, 8]), (CutOff.ABOVE, [8]), (CutOff.AT_OR_BELOW, [6, 7]), (CutOff.BELOW, [6])],
)
def test_a_cut_off_picks_the_result(rule, positives):
    [test] = read(ONE_TEST | diagnostic_test(1, cut_off=(rule, 7))).setup.pathway.tests
    assert [value for value in (6, 7, 8) if test.level_of(value).name == "Positive"] == positives


def test_a_row_can_take_another_test_without_moving_the_other_rows():
    swapped = VALIDITY | counts(12, 60, 80, 135, 150, name="Twelfth", related=Related.NONE) | {"Start!C14": "twelfth"}
    found = report(swapped | patient("Positive", "8"))
    assert [result.test.name for result in found.case.results] == ["Twelfth", "Digit span"]


@pytest.mark.parametrize(
    ("inputs", "place", "advice"),
    [
        ({}, "Base rate sheet, cell B7", "Enter how many in the study"),
        (ONE_TEST | group(1, cases=101), "Base rate sheet, cell B7", "more than the number"),
        (ONE_TEST | group(1, cases=0.1), "Base rate sheet, cell B7", "not a percentage"),
        (ONE_TEST | group(1, total="100 people"), "Base rate sheet, cell B8", "text, not a number"),
        (ONE_TEST | group(1, total=True), "Base rate sheet, cell B8", "not a number"),
        (ONE_TEST | group(1, total="#DIV/0!"), "Base rate sheet, cell B8", "holds the error #DIV/0!"),
        (ONE_TEST | group(1, way="Z"), "Base rate sheet, cell B6", "Choose from the list"),
        (OPINION | group(1, value=5), "Base rate sheet, cell B9", "Type the % sign"),
        (OPINION | group(1, sd=0.3), "Base rate sheet, cell B10", "below 28.87%"),
        (BOUND | group(1, bound=0.1), "Base rate sheet, cell B11", "must differ"),
        (BOUND | group(1, certainty=0.1), "Base rate sheet, cell B12", "No curve fits"),
        (RARE | group(1, value="1 in 0"), "Base rate sheet, cell B9", "such as 1 in 10,000"),
        (RARE | group(1, value=0), "Base rate sheet, cell B9", "above 0%"),
        (VALIDITY | group(1, lower=0.5), "Base rate sheet, cell B14", "above the lowest"),
        (ONE_TEST | group(2, name="Other", cases=1, total=9), "Base rate sheet, cell B5", "Enter a name"),
        (PATHWAY | group(2, name="LOW RISK"), "Base rate sheet, cell B17", "Another group has this name"),
        (ONE_TEST | counts(1, 81, 80), "Tests sheet, cell D8", "more than the number of people with"),
        (PUBLISHED | {"Tests!G8": 0.087}, "Tests sheet, cell H8", "typing slip"),
        (PUBLISHED | {"Tests!G9": 0.96}, "Tests sheet, cell G9", "cannot be above"),
        (PUBLISHED | {"Tests!H8": 0.0084}, "Tests sheet, cell H8", "for 0.81, type 81%"),
        (PUBLISHED | {"Tests!B6": AccuracyForm.KNOWN, "Tests!F9": 1}, "Tests sheet, cell F9", "No study proves 100%"),
        (ONE_TEST | counts(2, 45, 50, 80, 100), "Tests sheet, cell B11", "give them the same letter"),
        (RARE | {"Tests!B25": "screen"}, "Tests sheet, cell B25", "Another test has this name"),
        (ONE_TEST | {"Tests!C13": 7}, "Tests sheet, cell B13", "Choose the side"),
        (PATHWAY | {"Tests!B17": "below 500"}, "Tests sheet, cell B17", "Another level has this name"),
        (PATHWAY | {"Tests!C16": None, "Tests!C18": None}, "Tests sheet, cell C18", "Only the lowest"),
        (PATHWAY | {"Tests!C18": 500}, "Tests sheet, cell C18", "Another level starts"),
        (PATHWAY | {"Tests!C18": 100}, "Tests sheet, cell C19", "in order"),
        (PATHWAY | {"Tests!D17": 0, "Tests!E17": 0}, "Tests sheet, cell B17", "Merge it"),
        (PATHWAY | {"Tests!H36": None}, "Tests sheet, cell H36", "both limits"),
        (PATHWAY | {"Tests!F36": 40}, "Tests sheet, cell G36", "between its limits"),
        (PATHWAY | {"Tests!F37": 0}, "Tests sheet, cell F37", "above 0"),
        (PATHWAY | {"Tests!F37": "LR 2 [cut"}, "Tests sheet, cell F37", "paste the whole text"),
        (ONE_TEST | diagnostic_test(1, AccuracyForm.TABLES), "Tests sheet, cell B6", "two or more"),
        (REVIEW | {"Studies!D6": None}, "Studies sheet, cell D6", "false negatives"),
        (REVIEW | {"Studies!A7": "Other"}, "Studies sheet, cell A7", "Choose a test"),
        (PATHWAY | settings(treat=0.01), "Start sheet, cell B25", "above the threshold for stopping"),
        (VALIDITY | settings(overlap=None), "Start sheet, cell B26", "Enter an overlap"),
        (ONE_TEST | settings(credibility=0.3), "Start sheet, cell B27", "from 50% to 99.9%"),
        (PULMONARY_EMBOLISM, "Start sheet, cell B12", "Choose the group"),
        (PATHWAY | patient(group="Medium"), "Start sheet, cell B12", "no such group"),
        (PATHWAY | patient(date="soon"), "Start sheet, cell B10", "not a date"),
        (PATHWAY | patient("1,200"), "Start sheet, cell B14", "Type 1200, or else 1.2000"),
        (PATHWAY | patient("1.200"), "Start sheet, cell B14", "two ways"),
        (PATHWAY | patient("1.4"), "Start sheet, cell B14", "Check its unit"),
        (PATHWAY | patient("740 ng"), "Start sheet, cell B14", "plain number"),
        (PATHWAY | patient("-1"), "Start sheet, cell B14", "below the lowest level"),
        (PATHWAY | patient(None, "1"), "Start sheet, cell B15", "give CT a cut-off or bounds"),
        (PATHWAY | patient(None, None, "Positive"), "Start sheet, cell C16", "Choose the test"),
        (PATHWAY | patient(None, *["Positive"] * 2) | {"Start!C16": "CT"}, "Start sheet, cell B16", "only once"),
    ],
)
def test_a_wrong_or_missing_input_is_named_and_there_is_no_answer(inputs, place, advice):
    reading = read(inputs)
    assert reading.case is None
    assert reading.problem.startswith(place + ": ") and advice in reading.problem


@pytest.mark.parametrize(
    ("inputs", "place", "words"),
    [
        (ONE_TEST, "Tests!B8", "60 of 80 is a sensitivity of 75.0%"),
        (OPINION | group(1, value=0.0015), "'Base rate'!B9", "If you meant 15%"),
        (ONE_TEST | counts(1, 20, 80, 15, 150), "Tests!B6", "worse than chance"),
        (PATHWAY | {"Tests!B36": "Negative", "Tests!B37": "Positive"}, "Tests!B26", "worse than chance"),
        (PATHWAY | {"Tests!G36": None, "Tests!H36": None}, "Tests!B36", "taken as exact"),
        (PATHWAY, "Tests!B17", "Values from 500 to below 1,000. 24 of 200 with, 232 of 800 without"),
        (VALIDITY | {"Tests!B11": Related.B}, "Tests!B11", "No other test has this letter"),
    ],
)
def test_what_may_be_a_slip_is_read_back(inputs, place, words):
    assert words in messages(inputs)[place] and read(inputs).case


def test_grey_cells_have_no_effect():
    junk = group(1, value="junk", sd=7, lower=-1) | {"Tests!F8": "junk", "Tests!B16": "x", "Tests!D16": -3}
    assert report(ONE_TEST | junk).letter == report(ONE_TEST).letter


def test_a_confirmatory_test_ignores_where_its_figures_come_from():
    confirmatory = ONE_TEST | diagnostic_test(1, related=Related.CONFIRMATORY, origin=Source.STUDY)
    assert report(confirmatory).outcome.answer.wider is None


def test_format_2_keeps_its_cells_and_its_lists():
    """Saved workbooks depend on these."""
    assert [area[2:] for area in layout.AREAS] == [
        *[(3, 1, 96, 1), (22, 1, 6, 1), (3, 1, 400, 7), (4, 0, 200, 6), (8, 1, 13, 2), (4, 0, 8, 1)]
    ]
    assert ["|".join(each) for each in (Way, AccuracyForm, Source, Related, CutOff, layout.Confirmed)] == [
        "A. Counts from a study|B. Opinion with an SD|C. Opinion starting from counts|D. Opinion with a bound|"
        "E. Published, with its interval|F. A range|G. A known value",
        "Counts|Percentages, with intervals|Percentages, known exactly|Counts for each level|"
        "Published likelihood ratios|A review's 2x2 tables",
        "One study elsewhere|A review's pooled figure|Patients like ours",
        "No other test|Confirmatory|Others marked A|Others marked B|Others marked C|Others marked D",
        "At or above|Above|At or below|Below",
        "Yes, they are right",
    ]


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        *[(typed, "Below 500") for typed in ("<500", "< 200", "<=499", "≤499")],
        *[(typed, "2,500 or more") for typed in (">2500", ">=2500", "≥ 4000")],
        *[(typed, None) for typed in ("<501", "<=500", ">2499", ">=1000", "<0", "<0.5", ">4,000")],
    ],
)
def test_a_value_past_a_laboratorys_limit_picks_a_level_only_if_no_other_could_hold_it(typed, level):
    case = read(PATHWAY | patient(typed)).case
    assert (case and case.results[0].finding) == (level and f"{typed} ({level})")


def test_the_report_states_the_cut_off_that_a_score_was_judged_by():
    _, first, second = report(VALIDITY | patient("44", "8")).evidence
    assert (first.figures[-1].entered, second.figures[-1].entered) == ("at or below 44", "above 7")


def test_a_percentage_pasted_as_text_is_said_to_be_text():
    assert "cell B24: This is text, not a number." in read(ONE_TEST | settings(stop="15%")).problem
