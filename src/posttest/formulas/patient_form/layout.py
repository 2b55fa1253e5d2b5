"""Where format 2 keeps each input, and the words of its lists. Saved workbooks depend on all of it: never change it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

FORMAT = 2
GROUPS, TESTS, LEVELS, RESULTS, STUDIES, NOTES = 8, 20, 8, 8, 200, 8


class InputArea(NamedTuple):
    """A range of inputs, under its defined name. Rows and columns count from 0."""

    name: str
    sheet: str
    top: int
    left: int
    height: int
    width: int

    def fits(self, rows: Sequence[Sequence[object]]) -> bool:
        return len(rows) == self.height and len(rows[0]) == self.width

    def place(self, row: int, column: int = 0) -> str:
        return f"{self.sheet} sheet, cell {chr(ord('A') + self.left + column)}{self.top + row + 1}"


class Way(StrEnum):
    COUNTS = "A. Counts from a study"
    OPINION = "B. Opinion with an SD"
    ADJUSTED = "C. Opinion starting from counts"
    BOUND = "D. Opinion with a bound"
    PUBLISHED = "E. Published, with its interval"
    RANGE = "F. A range"
    KNOWN = "G. A known value"


class AccuracyForm(StrEnum):
    COUNTS = "Counts"
    PUBLISHED = "Percentages, with intervals"
    KNOWN = "Percentages, known exactly"
    LEVELS = "Counts for each level"
    RATIOS = "Published likelihood ratios"
    TABLES = "A review's 2x2 tables"


class Source(StrEnum):
    STUDY = "One study elsewhere"
    REVIEW = "A review's pooled figure"
    OURS = "Patients like ours"


class Related(StrEnum):
    NONE = "No other test"
    CONFIRMATORY = "Confirmatory"
    A = "Others marked A"
    B = "Others marked B"
    C = "Others marked C"
    D = "Others marked D"


class CutOff(StrEnum):
    AT_OR_ABOVE = "At or above"
    ABOVE = "Above"
    AT_OR_BELOW = "At or below"
    BELOW = "Below"


class Confirmed(StrEnum):
    YES = "Yes, they are right"


class GroupRow(IntEnum):
    """Row 0 of each group is its heading."""

    NAME = 1
    WAY = 2
    CASES = 3
    TOTAL = 4
    VALUE = 5
    SD = 6
    BOUND = 7
    CERTAINTY = 8
    LOWER = 9
    UPPER = 10
    SOURCE = 11


class TestRow(IntEnum):
    """The rows left out are headings."""

    __test__ = False
    NAME = 1
    FORM = 2
    SENSITIVITY = 4
    SPECIFICITY = 5
    ORIGIN = 6
    RELATED = 7
    SOURCE = 8
    CUT_OFF = 9
    CONFIRMED = 10
    FIRST_LEVEL = 12


class Column(IntEnum):
    """Of a test. For a sensitivity or specificity, WITH holds its count and WITHOUT its total."""

    TEXT = 0
    FROM = 1
    WITH = 2
    WITHOUT = 3
    ESTIMATE = 4
    LOWER = 5
    UPPER = 6


class PatientRow(IntEnum):
    """A result's row has the result, and then the test that replaces the row's own."""

    ID = 0
    DATE = 1
    CLINICIAN = 2
    GROUP = 3
    FIRST_RESULT = 5


class SettingRow(IntEnum):
    CONDITION = 0
    STOP = 1
    TREAT = 2
    OVERLAP = 3
    CREDIBILITY = 4
    SIDES = 5


GROUP_HEIGHT, TEST_HEIGHT = len(GroupRow) + 1, TestRow.FIRST_LEVEL + LEVELS
LEVEL_ROWS = range(TestRow.FIRST_LEVEL, TEST_HEIGHT)
RESULT_ROWS = range(PatientRow.FIRST_RESULT, PatientRow.FIRST_RESULT + RESULTS)
# The rows that each way reads.
WAY_ROWS = {
    Way.COUNTS: (GroupRow.CASES, GroupRow.TOTAL),
    Way.OPINION: (GroupRow.VALUE, GroupRow.SD),
    Way.ADJUSTED: (GroupRow.CASES, GroupRow.TOTAL, GroupRow.VALUE, GroupRow.SD),
    Way.BOUND: (GroupRow.VALUE, GroupRow.BOUND, GroupRow.CERTAINTY),
    Way.PUBLISHED: (GroupRow.VALUE, GroupRow.LOWER, GroupRow.UPPER),
    Way.RANGE: (GroupRow.LOWER, GroupRow.UPPER),
    Way.KNOWN: (GroupRow.VALUE,),
}
LONGEST_NAME, LONGEST_SOURCE, LONGEST_NOTE = 40, 120, 2000

GROUP_AREA = InputArea("GroupInputs", "Base rate", 3, 1, GROUPS * GROUP_HEIGHT, 1)
SETTING_AREA = InputArea("SettingInputs", "Start", 22, 1, len(SettingRow), 1)
TEST_AREA = InputArea("TestInputs", "Tests", 3, 1, TESTS * TEST_HEIGHT, len(Column))
# A test's name, the study's name, and its true positives, false negatives, false positives and true negatives.
STUDY_AREA = InputArea("StudyInputs", "Studies", 4, 0, STUDIES, 6)
PATIENT_AREA = InputArea("PatientInputs", "Start", 8, 1, RESULT_ROWS.stop, 2)
NOTE_AREA = InputArea("NoteInputs", "Notes", 4, 0, NOTES, 1)
# In the order that PATIENT_PARTS takes them.
PATHWAY_AREAS = GROUP_AREA, SETTING_AREA, TEST_AREA, STUDY_AREA
AREAS = *PATHWAY_AREAS, PATIENT_AREA, NOTE_AREA


def blocks(area: InputArea, height: int) -> Iterator[InputArea]:
    """The part of each group, or of each test."""
    return (area._replace(top=top, height=height) for top in range(area.top, area.top + area.height, height))
