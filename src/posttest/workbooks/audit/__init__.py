"""The audit workbook: proportions with their chart, and patients with their list of tests."""

from collections.abc import Sequence

from posttest.analyses.analysis import our_table
from posttest.analyses.audit.accuracy import TEST, TESTS, TestList
from posttest.analyses.audit.patients import (
    BASE_RATE,
    BASE_TOTAL,
    OPINION_SD,
    PATIENT,
    RESULT,
    Patients,
    patients_layout,
)
from posttest.analyses.audit.proportions import LABEL, MET, PROPORTIONS, TARGET, TOTAL, Proportions
from posttest.analyses.counts import N_WITH, N_WITHOUT, TN, TP
from posttest.analyses.expressions import joined
from posttest.analyses.settings import ACCURACY_FIELDS, Settings
from posttest.reading import Row
from posttest.workbooks.audit import made_up
from posttest.workbooks.book import Book
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.forest import Forest, Panel
from posttest.workbooks.rows.sheet import RowSheet
from posttest.workbooks.rows.start import draw_start, intervals_caption


def template() -> bytes:
    return _whole_workbook("", (), (), ())


def example() -> bytes:
    return _whole_workbook(" (made-up data)", made_up.PROPORTIONS, made_up.TESTS, made_up.PATIENTS)


def _whole_workbook(mark: str, proportions: Sequence[Row], tests: Sequence[Row], patients: Sequence[Row]) -> bytes:
    settings = Settings()
    test_list = TestList(our_table(TESTS, [TEST, TP, N_WITH, TN, N_WITHOUT], tests))
    layout = patients_layout(settings, has_test_list=True)
    columns = [PATIENT, TEST, RESULT, BASE_RATE, BASE_TOTAL, OPINION_SD]
    return _build(
        Proportions(our_table(PROPORTIONS, [LABEL, MET, TOTAL, TARGET], proportions), settings),
        Patients(our_table(layout, columns, patients), settings, test_list),
        settings,
        Edition(),
        mark,
    )


def filled(analysis: Proportions | Patients, settings: Settings, edition: Edition) -> bytes:
    """The sheets for one of the user's tables."""
    if isinstance(analysis, Proportions):
        return _build(analysis, None, settings, edition)
    return _build(None, analysis, settings, edition)


def _build(
    proportions: Proportions | None, patients: Patients | None, settings: Settings, edition: Edition, mark: str = ""
) -> bytes:
    steps, fields = {}, ["level"]
    if proportions is not None:
        steps["Proportions"] = "A row for each clinic or standard: how many met it, out of how many, and any target."
        if not edition.is_large:
            steps["Chart"] = "Each proportion's interval, beside its target."
        fields.append("method")
    if patients is not None:
        if patients.tests is not None:
            steps["Tests"] = "Each test's accuracy, entered once, from the study that validated it."
        steps["Patients"] = "A row for each patient: the test, its result, and the base rate of the condition."
        fields.append("patient_method")
        if settings.base_rate != "":
            fields += ["base_rate", "base_total"]
        if settings.sensitivity != "":
            fields += ACCURACY_FIELDS

    def draw(book: Book) -> None:
        draw_start(book, f"Audit{mark}", steps, settings, fields, edition)
        if proportions is not None:
            _draw_proportions(book, proportions, settings, edition, mark)
        if patients is not None:
            _draw_patients(book, patients, settings, edition, mark)

    return edition.build("audit", draw)


def _draw_proportions(book: Book, analysis: Proportions, settings: Settings, edition: Edition, mark: str) -> None:
    intervals = intervals_caption(settings, "method")
    target = analysis.roles.get(TARGET)
    verdicts = " A row is above or below its target only if its whole interval is." if target else ""
    rows = RowSheet(book, "Proportions", f"Proportions{mark}", analysis, edition, spare=10 if len(analysis) else 50)
    rows.draw(joined(intervals, verdicts))
    if not edition.is_large:
        key = " Square: estimate. Line: interval." + (" Diamond: target." if target else "")
        panel = Panel("Proportion that met the standard", analysis.interval, analysis.interval, target)
        Forest(book, "Chart", f"Proportions and their intervals{mark}", rows).draw(joined(intervals, key), [panel])


def _draw_patients(book: Book, analysis: Patients, settings: Settings, edition: Edition, mark: str) -> None:
    rules = {}
    if (tests := analysis.tests) is not None:
        listed = RowSheet(book, "Tests", f"Tests{mark}", tests, edition, spare=15)
        listed.draw("Enter counts. For a sensitivity or specificity known exactly, type a percentage and no total.")
        listed.define_names()
        rules[TEST] = {
            "validate": "list",
            "source": "=Test_names",
            "input_message": "Pick a test from the sheet Tests.",
        }
    rows = RowSheet(book, "Patients", f"Patients{mark}", analysis, edition, spare=10 if len(analysis) else 200)
    meaning = "The probability that the condition is present, after that row's result alone, positive or negative. "
    rows.draw(joined(meaning, intervals_caption(settings, "patient_method")), rules)
