"""The patient workbook: how long Calc takes to follow a change of one input, beside the released workbook.

Both run on today's add-in, and every cell is recalculated, the charts' points too.
"""

import re
import statistics
import tempfile
import zipfile
from io import BytesIO
from itertools import product
from pathlib import Path

from posttest.formulas.patient_form.layout import AccuracyForm, Related, Source, Way
from posttest.patient import outcomes_of
from posttest.patient.case import Case, PatientResult
from posttest.workbooks import patient as workbook
from posttest.workbooks.patient import examples
from posttest.workbooks.patient.inputs import diagnostic_test, group, patient, settings
from tests.benchmarks.harness import Measurement, seconds
from tests.support.calc import Calc
from tests.support.patient import counts, read

RELEASED = Path(__file__).parents[1] / "released/format-1/patient-example.xlsx"
CHANGES = 15
MORE = {2: (45, 50, 80, 100), 3: (70, 95, 160, 210), 4: (33, 41, 52, 66)}
OLD_NAMES = "Result", "SensCount", "SensTotal", "SpecCount", "SpecTotal"
OLD_FOUR = {
    f"Test{number}{name}": value
    for number, four in MORE.items()
    for name, value in zip(OLD_NAMES, ("positive", *four), strict=True)
}
OLD_OPINION = {"BaseMethod": "B. Opinion with an SD", "OpinionMode": 0.05, "OpinionSD": 0.039, "Test1Result": None}
ONE = examples.PAPER | diagnostic_test(1, origin=Source.STUDY, related=Related.A)
FOUR = ONE | patient(*["Positive"] * 4)
for number, four in MORE.items():
    FOUR |= counts(number, *four, related=Related.A)
OPINION = ONE | group(1, way=Way.OPINION, value=0.05, sd=0.039) | patient(None)
# For the released workbook and for today's: what is filled in, and the input that changes. Then its values.
CASES = {
    "one test, a count": (({}, "Test1SensCount"), (ONE, "Tests!D8"), (41, 1)),
    "one test with no result yet, an opinion": ((OLD_OPINION, "OpinionSD"), (OPINION, "'Base rate'!B10"), (0.02, 1e-3)),
    "four tests, a count": ((OLD_FOUR, "Test1SensCount"), (FOUR, "Tests!D8"), (41, 1)),
    "four tests, the base rate": ((OLD_FOUR, "StudyCases"), (FOUR, "'Base rate'!B7"), (11, 1)),
}
PROBE = "Notes!Z1"


def open_with_probe(calc, path, content):
    """Calc recalculates a cell only when it is needed. The probe needs every one."""
    with zipfile.ZipFile(BytesIO(content)) as source, zipfile.ZipFile(path, "w") as unprotected:
        for name in source.namelist():
            unprotected.writestr(name, re.sub(rb"<sheetProtection[^>]*>", b"", source.read(name)))
    book = calc.open(path)
    sheets = (name for name in book.sheet_names() if name != "Notes")
    book.enter(PROBE, "=" + "+".join(f"SUM($'{name}'.A1:CZ5000)" for name in sheets))
    return book


def follow(book, place, value):
    before = book.get(PROBE)
    taken = seconds(lambda: (book.set(place, value), book.get(PROBE)))
    assert isinstance(before, float) and book.get(PROBE) != before
    return taken


def many_outcomes():
    """Four groups, and five related tests from elsewhere, of three or five levels."""
    inputs = settings(stop=0.02, treat=0.8)
    for number in range(1, 5):
        inputs |= group(number, name=f"G{number}", cases=9 * number, total=200)
    for number, size in enumerate((5, 5, 5, 5, 3), 1):
        levels = [(f"L{at}", None, 5 + at * (9 + number), 90 - 17 * at) for at in range(size)]
        inputs |= diagnostic_test(number, AccuracyForm.LEVELS, levels=levels, related=Related.A)
    pathway = read(inputs).setup.pathway
    choices = [[None, *(PatientResult(test, level) for level in test.levels)] for test in pathway.tests]
    return [Case(pathway, each, tuple(filter(None, results))) for each, *results in product(pathway.groups, *choices)]


def measure():
    with Calc() as calc, tempfile.TemporaryDirectory() as folder:
        for what, ((old_inputs, old_place), (inputs, place), (first, step)) in CASES.items():
            with (
                open_with_probe(calc, Path(folder, "old.xlsx"), RELEASED.read_bytes()) as old,
                open_with_probe(calc, Path(folder, "new.xlsx"), workbook.filled(inputs)) as new,
            ):
                for name, value in old_inputs.items():
                    old.set(name, value)
                values = [first + n * step for n in range(CHANGES)]
                times = [(follow(old, old_place, value), follow(new, place, value)) for value in values]
            before, now = map(statistics.median, zip(*times, strict=True))
            yield Measurement(f"Patient workbook in Calc: {what}", now / before, "times format 1's", at_most=1)
            yield Measurement("  that is", 1000 * now, "ms")
    cases = many_outcomes()
    yield Measurement(f"{len(cases):,} outcomes of a pathway, in words", seconds(outcomes_of, cases), "s", at_most=60)
