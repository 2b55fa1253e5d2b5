"""Pathways for tests, and a patient workbook to fill in again and again as a user would."""

import functools
import io

import openpyxl

from posttest.formulas import CellError, patient_parts
from posttest.formulas.patient_form import layout
from posttest.formulas.patient_form.case import Reading, tidy
from posttest.formulas.patient_form.layout import AccuracyForm, CutOff, Related, Source, Way
from posttest.hosts.embedded import recalculate
from posttest.workbooks import patient as workbook
from posttest.workbooks.patient.inputs import address, diagnostic_test, group, patient, settings
from tests.support.calc import ErrorValue

template = functools.cache(workbook.template)

# What the template holds.
DEFAULTS = settings(overlap=0.5, credibility=0.95, sides="two-sided") | {"Workings!B4": "No"}
FOLLOW = {"Workings!B4": "Yes"}
for number in range(1, layout.GROUPS + 1):
    DEFAULTS |= group(number, way=Way.COUNTS)
for number in range(1, layout.TESTS + 1):
    DEFAULTS |= diagnostic_test(number, origin=Source.STUDY)


def counts(number, *four, **more):
    return diagnostic_test(number, sensitivity=four[:2], specificity=four[2:], **more)


# All figures below are made up.
ONE_TEST = group(1, cases=10, total=100) | counts(1, 60, 80, 135, 150) | patient("Positive")
RARE = (
    settings(condition="the rare condition")
    | group(1, way=Way.KNOWN, value="1 in 10,000")
    | counts(1, 99, 100, 9990, 10000, name="Screen", related=Related.NONE)
    | counts(2, 500, 500, 5000, 5000, name="Gene test", related=Related.CONFIRMATORY)
)
VALIDITY = settings(condition="invalid performance", treat=0.9) | group(1, way=Way.RANGE, lower=0.1, upper=0.4)
for number, (name, cut_off, *four) in enumerate(
    [("Recognition", 44, 28, 50, 95, 100), ("Digit span", 7, 29, 50, 85, 100), ("Word choice", 42, 35, 50, 92, 100)], 1
):
    cut_off = CutOff.AT_OR_BELOW, cut_off
    VALIDITY |= counts(number, *four, name=name, related=Related.A, cut_off=cut_off, source=f"The {name} manual")
# Every form at its largest: 20 tests of 8 levels, with long names.
LARGEST = settings(condition="a condition with a very long name, to the last let", stop=0.02, treat=0.8)
for number in range(1, layout.GROUPS + 1):
    LARGEST |= group(number, name=f"Group {number}".ljust(40, "x"), way=Way.OPINION, value=number / 20, sd=0.04)
for number in range(1, layout.TESTS + 1):
    levels = [(f"Level {at} of the long test".ljust(40, "x"), at, 5 + at * number, 150 - 17 * at) for at in range(8)]
    name, related = f"Test number {number} ".ljust(40, "W"), [Related.A, Related.B][number % 2]
    LARGEST |= diagnostic_test(
        number, AccuracyForm.LEVELS, name=name, levels=levels, related=related, source="Source " * 17
    )
LARGEST |= patient(*"07162534", group="Group 1".ljust(40, "x"), id="W" * 40)


@functools.cache
def _addresses(area):
    return [[address(area, row, column) for column in range(area.width)] for row in range(area.height)]


def areas(inputs):
    """The template's input ranges, with these entered."""
    values = DEFAULTS | inputs
    return [[list(map(values.get, row)) for row in _addresses(area)] for area in layout.AREAS]


def read(inputs):
    return Reading(*map(tidy, layout.AREAS, areas(inputs)))


def report(inputs):
    reading = read(inputs)
    assert reading.problem == ""
    return reading.report


def assert_agrees(figures, expected):
    """With a row of the reference, within 0.0005 and 1% of the odds. A remote chance has only the first to meet."""
    names = "estimate", "narrow_lower", "narrow_upper", "lower", "upper", "above_2_percent", "above_80_percent"
    for name, figure in zip(names, figures, strict=True):
        value = expected[name]
        assert abs(figure - value) <= 0.0005, (name, figure, expected)
        assert name.startswith("above") or abs(figure - value) <= 0.01 * value * (1 - value), (name, figure, expected)


def parts_wanted_by(content):
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    places = (next(book.defined_names[name].destinations) for name in ("PartsWanted", "Group1Wanted"))
    return [[cell.value for cell in row] for sheet, cells in places for row in book[sheet][cells.replace("$", "")]]


def assert_has_room(wanted, reading):
    for name, height, _ in wanted:
        topic, _, part = name.partition(".")
        rows = patient_parts.TOPICS[topic](reading).get(part, [])
        while rows and not any(rows[-1]):
            rows = rows[:-1]
        assert len(rows) <= height, name
        assert all(len(cell) <= 255 for row in rows for cell in row if isinstance(cell, str)), name


class OpenTemplate:
    def __init__(self):
        self._entered = {}

    def fill(self, inputs):
        """Leave exactly these inputs entered."""
        wanted = {place: DEFAULTS.get(place) for place in self._entered} | inputs
        self._enter({place: value for place, value in wanted.items() if value != (DEFAULTS | self._entered).get(place)})
        self._entered = inputs

    def text(self, sheet):
        return " ".join(value for row in self.rows(sheet) for value in row if isinstance(value, str) and value)

    def errors(self):
        cells = ((sheet, value) for sheet in workbook.TITLES for row in self.rows(sheet) for value in row)
        return [cell for cell in cells if isinstance(cell[1], CellError | ErrorValue)]


class InEmbeddedHost(OpenTemplate):
    def __init__(self):
        super().__init__()
        self._book = recalculate(template())
        self.rows, self.range = self._book.rows, self._book.range

    def __getitem__(self, name):
        return self._book.value(name)

    def _enter(self, inputs):
        self._book.set({place: str(value) if isinstance(value, str) else value for place, value in inputs.items()})


class InCalc(OpenTemplate):
    def __init__(self, book):
        super().__init__()
        self._book, self.rows, self.range = book, book.sheet, book.get

    def __getitem__(self, name):
        value = self._book.get(name)
        return value[0][0] if isinstance(value, list) else value

    def _enter(self, inputs):
        for place, value in inputs.items():
            self._book.set(place, value)
