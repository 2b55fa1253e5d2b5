"""The template, filled in as a user would."""

import pytest

from posttest.workbooks.patient.examples import PAPER, PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import group, patient, settings
from tests.support.patient import FOLLOW, ONE_TEST, RARE, VALIDITY, assert_agrees, report
from tests.support.published import reference_outcomes

FIGURES = "Estimate", "Lower", "Upper", "WiderLower", "WiderUpper"


def own_figures(book):
    return [book[f"Report{name}"] for name in FIGURES]


def public_figures(book):
    narrow, wide = book.range("PublicAnswer")
    return [*narrow, *wide[1:]]


@pytest.mark.host
def test_in_calc_every_outcome_of_the_example_agrees_with_the_reference(in_calc):
    for (risk, *results), expected in reference_outcomes().items():
        in_calc.fill(
            FOLLOW
            | PULMONARY_EMBOLISM
            | patient(*(None if each == "Not done" else each for each in results), group=risk)
        )
        [above] = in_calc.range("PublicAbove")
        assert_agrees([*own_figures(in_calc), *above], expected)
        assert_agrees([*public_figures(in_calc), *above], expected)


def test_a_positive_screen_that_is_confirmed(book):
    book.fill(RARE | patient("Positive", "Positive"))
    assert book["ReportEstimate"] > 0.995
    assert "Given these, the probability is 99.9%" in book["Letter"]


def test_one_tests_counts_take_seven_entries(book):
    entries = {place: value for place, value in ONE_TEST.items() if value != "Counts"}
    assert len(entries) == 7
    book.fill(entries)
    assert book["Answer"] == "Probability of the condition after the result: 45.3%"


@pytest.mark.parametrize(
    "inputs",
    [PAPER, VALIDITY | patient("41", "8", "39"), RARE | patient("Negative") | settings(overlap=0)],
    ids=["paper", "validity", "rare"],
)
def test_the_sheets_show_the_report_and_the_public_formulas_agree_with_it(book, inputs):
    book.fill(inputs | FOLLOW)
    expected = report(inputs)
    assert book["Letter"] == expected.letter
    assert expected.outcome.answer.probability.limits in book.text("Report")
    assert expected.outcome.handout.icons.caption[:40] in book.text("For the patient")
    assert public_figures(book) == pytest.approx(own_figures(book), rel=0.01)
    assert not book.errors()


def test_a_wrong_input_gets_a_message_beside_it_and_leaves_no_answer(book):
    book.fill(PAPER | group(1, cases=101))
    assert book["'Base rate'!C7"].startswith("◄ This is more than")
    for sheet in ("Start", "Report"):
        assert "Base rate sheet, cell B7" in book.text(sheet)
    assert not any("45" in book.text(sheet) for sheet in ("Start", "Report", "For the patient"))
    assert (book["Letter"], book["IconsTotal"]) == ("", 0) and not book.errors()


def test_each_rows_list_holds_its_own_tests_results(book):
    book.fill(PULMONARY_EMBOLISM)
    assert book.range("ListOfLevels2")[:3] == [[2], ["Positive"], ["Negative"]]
    assert book.range("ListOfGroupNames")[:2] == [[3], ["Low risk"]]
