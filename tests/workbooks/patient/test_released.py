"""Workbooks of format 2, as users have them, on today's code."""

from pathlib import Path

import pytest

from posttest.hosts.embedded import recalculate
from posttest.patient import report_of
from posttest.workbooks import patient as workbook
from posttest.workbooks.patient.inputs import notes, patient
from posttest.workbooks.patient.stored import read_case, read_pathway
from tests.support.patient import LARGEST, VALIDITY, assert_has_room, parts_wanted_by, read

pytestmark = pytest.mark.slow
RELEASED = Path(__file__).parents[2] / "released/format-2"


@pytest.mark.parametrize(
    ("name", "figures"),
    [("patient-example.xlsx", ("45.3%", "25.8%", "65.1%")), ("pathway-example.xlsx", ("26.8%", "19.9%", "34.4%"))],
)
def test_an_example_is_read_calculated_and_carried_on(name, figures):
    report = report_of(read_case(RELEASED / name))
    assert report.outcome.answer.probability.texts == figures
    assert recalculate((RELEASED / name).read_bytes()).value("Letter") == report.letter
    carried = read_pathway(workbook.next_patient(RELEASED / name))
    assert [test.name for test in carried.tests] == [test.name for test in report.case.pathway.tests]


def test_the_template_can_be_filled_in():
    book = recalculate((RELEASED / "patient-template.xlsx").read_bytes())
    assert book.value("Answer") == "No answer yet"
    inputs = VALIDITY | patient("41", "8", "39")
    book.set({place: str(value) if isinstance(value, str) else value for place, value in inputs.items()})
    assert book.value("Letter") == read(inputs).report.letter


def test_the_template_has_room_for_the_whole_of_every_part():
    wanted = parts_wanted_by((RELEASED / "patient-template.xlsx").read_bytes())
    assert_has_room(wanted, read(LARGEST | notes("word " * 400)))
