"""The page for the patient."""

import re

import pytest

from posttest.formulas.patient_form.layout import Way
from posttest.workbooks.patient.examples import PULMONARY_EMBOLISM
from posttest.workbooks.patient.inputs import group, patient
from posttest.workbooks.patient.pictures import CROWDS
from tests.support.patient import ONE_TEST, RARE, report


def test_a_positive_screen_for_a_rare_condition_in_whole_people():
    handout = report(RARE | patient("Positive")).outcome.handout
    assert handout.tree.sentence == "Of 10,000 people like you, about 11 test positive: 1 has it, 10 do not."
    assert "about 1 in 10,000 people like you has the rare condition" in handout.paragraphs[1]
    assert "about 10 in 100 people like you have it. So most do not" in handout.paragraphs[2]
    assert (handout.icons.filled, handout.icons.total) == (10, 100)


@pytest.mark.parametrize("one_in", [3, 40, 1000, 20_000])
@pytest.mark.parametrize("result", ["Positive", "Negative"])
def test_the_pictures_add_up_and_tell_the_answer(one_in, result):
    outcome = report(ONE_TEST | group(1, way=Way.KNOWN, value=f"1 in {one_in}") | patient(result)).outcome
    handout, estimate = outcome.handout, outcome.answer.probability.estimate
    assert abs(handout.icons.filled - estimate * handout.icons.total) <= 0.5
    assert handout.icons.filled or "none of them" in handout.icons.caption
    root = handout.tree.root
    for branch in (root, *root.branches):
        assert branch.people == sum(each.people for each in branch.branches)
    own = root.branches[0]
    assert own.branches[0].people / own.people == pytest.approx(estimate, rel=0.15)
    assert "%" not in " ".join(handout.paragraphs)


def test_an_estimate_and_its_limits_share_one_crowd():
    handout = report(PULMONARY_EMBOLISM | patient("740", group="Moderate risk")).outcome.handout
    assert re.findall(r"\d+ in ([\d,]*\d)", " ".join(handout.paragraphs)) == ["100"] * 4


def test_published_ratios_of_a_yes_no_test_give_a_tree_but_two_results_do_not():
    one, two = (report(PULMONARY_EMBOLISM | patient(first, "Positive", group="High risk")) for first in (None, "740"))
    # Ratios of 20 and 0.15 mean a sensitivity of 86% and a specificity of 96%.
    assert one.outcome.handout.tree.sentence.endswith("about 37 test positive: 34 have it, 3 do not.")
    assert two.outcome.handout.tree is None


def test_a_crowd_of_a_thousand_fills_no_more_icons_than_the_workbook_can_show():
    icons = report(ONE_TEST | group(1, way=Way.KNOWN, value=0.0299) | patient(None)).outcome.handout.icons
    assert (icons.total, icons.filled) == (1000, 30) and icons.filled <= CROWDS[1000][-1]
