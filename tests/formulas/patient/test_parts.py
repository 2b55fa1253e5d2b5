"""PATIENT_PARTS."""

import functools
import math
import random

import pytest

from posttest.formulas import FORMULAS, CellError, run
from posttest.formulas.patient_form.layout import AccuracyForm, Way
from posttest.formulas.patient_parts import lines, page
from posttest.workbooks.patient.examples import PAPER, PATHWAY
from posttest.workbooks.patient.inputs import diagnostic_test, group, notes, patient, settings
from tests.support.patient import (
    DEFAULTS,
    LARGEST,
    ONE_TEST,
    RARE,
    VALIDITY,
    areas,
    assert_has_room,
    parts_wanted_by,
    read,
    template,
)

PARTS = FORMULAS["PATIENT_PARTS"]
JUNK = [
    None,
    0,
    1,
    -1,
    0.5,
    1e-9,
    1 - 1e-9,
    1e-300,
    3,
    1e9,
    1e300,
    True,
    "x",
    "#N/A",
    "1 in 3",
    "W" * 300,
    *Way,
    *AccuracyForm,
]
MANY_TESTS = {}
for number in range(4, 13):
    MANY_TESTS |= diagnostic_test(number, sensitivity=(40, 50), specificity=(80, 100), related="No other test")


@functools.cache
def wanted():
    """The parts that the workbook asks for."""
    return parts_wanted_by(template())


def page_of(inputs):
    parts = page.parts(read(inputs))
    return [[line.label for line in parts[name]] for name in ("lines", "foot", "more")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "inputs",
    [{}, PAPER, PATHWAY, VALIDITY | patient("41", "8", "39"), RARE | patient("Negative"), LARGEST],
    ids=["empty", "paper", "pathway", "validity", "rare", "largest"],
)
def test_the_workbook_has_room_for_the_whole_of_every_part(inputs):
    reading = read(inputs | notes("word " * 400, "W" * 2000))
    assert_has_room(wanted(), reading)


@pytest.mark.slow
def test_whatever_is_typed_gives_an_answer_or_a_message_and_never_a_fault():
    rng = random.Random(12)
    published = diagnostic_test(
        1, AccuracyForm.PUBLISHED, sensitivity=(0.81, 0.78, 0.84), specificity=(0.95, 0.9, 0.98)
    )
    every_way = group(1, cases=9, total=90, value=0.1, sd=0.03, bound=0.3, certainty=0.9, lower=0.05, upper=0.18)
    starts = [PATHWAY, RARE | patient("Positive", "Negative"), VALIDITY | patient("41", "8"), ONE_TEST | published]
    starts += [PAPER | every_way | group(1, way=way) for way in Way]
    answered = 0
    for _ in range(300):
        inputs = rng.choice(starts) | settings(sides=rng.choice(["two-sided", "lower limit only", "upper limit only"]))
        places = [*inputs, *list(DEFAULTS)[:3]]
        inputs |= {
            place: rng.choice(JUNK[: rng.choice([10, None])]) for place in rng.sample(places, rng.choice([1, 2]))
        }
        cells = [cell for [cell] in run(PARTS, [wanted(), *areas(inputs)])]
        assert len(cells) > 1, (cells[0].reason, inputs)
        assert all(math.isfinite(cell) for cell in cells if not isinstance(cell, str)), inputs
        assert not any("nan" in cell.split() or "nan%" in cell for cell in cells if isinstance(cell, str)), inputs
        answered += read(inputs).case is not None
    assert 60 < answered < 240


def test_a_part_is_given_column_by_column_at_the_size_asked_for():
    cells = run(PARTS, [[["report.who", 2, 2], ["curves.unknown", 1, 3]], *areas(PAPER)])
    assert [cell for [cell] in cells] == ["Patient: EXAMPLE (made up)", "", "Date: ", "", -9, -9, " "]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([[["later.part", 1, 1]], [[None]] * 96], "newer posttest"),
        ([[["form.who", 1, 1]], [[1], [2]]], "lost or gained"),
    ],
)
def test_a_call_that_is_not_a_workbooks_is_refused(arguments, reason):
    [[error]] = run(PARTS, arguments)
    assert isinstance(error, CellError) and reason in error.reason


@pytest.mark.parametrize("words", [1, 60, 150, 390])
def test_notes_follow_the_tables_with_no_gap_and_are_whole_or_said_not_to_be(words):
    text = " ".join(f"w{number}" for number in range(words))
    table, foot, _ = page_of(PAPER | notes(text, ""))
    assert table[table.index("Notes") - 2] and len(table) <= page.PAGE_LINES and len(foot) == page.FOOT_LINES
    shown = " ".join(table[table.index("Notes") + 1 :] + foot)
    assert not foot[0] or len(table) == page.PAGE_LINES
    assert (text in shown) == ("The notes go on" not in shown) == (words < 300)


def test_three_related_tests_and_their_notes_fit_one_page():
    table, foot, more = page_of(VALIDITY | patient("41", "8", "39") | notes("Seen for an assessment. " * 12))
    assert more[0] == "The whole pathway" and "continued" not in table[-1]
    assert "What the answer rests on" in table and foot[0].startswith("Notes: Seen")


def test_the_last_page_lists_every_group_and_level_or_says_that_there_is_more():
    *_, more = page_of(PATHWAY)
    assert {"Base rate: High risk", "Likelihood ratio: Below 500", "CT"} <= set(more)
    *_, more = page_of(VALIDITY | MANY_TESTS | patient("41"))
    assert len(more) == page.MORE_LINES and "lists the whole pathway" in " ".join(more)


def test_what_the_page_has_no_room_for_is_continued():
    table, _, more = page_of(VALIDITY | MANY_TESTS | patient("41"))
    assert "What the answer rests on" in table and "Report continued" in table[-1]
    assert more[0] == "Tests not yet done" and more.count("If Positive") == 11


@pytest.mark.parametrize("text", ["plain words " * 40, "CAPITALS " * 40, "W" * 300, "漢字" * 100])
def test_lines_lose_nothing_and_wide_letters_take_more_room(text):
    wrapped = lines.wrap(text, 250)
    assert "".join(wrapped).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, wrapped)) <= (50 if text.islower() else 36)
