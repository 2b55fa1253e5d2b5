"""The audit workbook: a collection sheet, proportions with their chart, and patients with their list of tests."""

from collections.abc import Sequence
from dataclasses import replace

from posttest.analyses.analysis import our_table
from posttest.analyses.audit.accuracy import TEST, TESTS, TestList
from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.listings import REMARKS, as_proportions, listings
from posttest.analyses.audit.patients import (
    BASE_RATE,
    BASE_TOTAL,
    OPINION_SD,
    PATIENT,
    RESULT,
    Patients,
    patients_layout,
)
from posttest.analyses.audit.proportions import DEFAULTS, LABEL, MET, PROPORTIONS, TOTAL, Proportions
from posttest.analyses.audit.targets import COUNTS_SHEET, TARGET
from posttest.analyses.counts import N_WITH, N_WITHOUT, TN, TP
from posttest.analyses.expressions import joined
from posttest.analyses.settings import ACCURACY_FIELDS, Settings
from posttest.reading import Row
from posttest.wording.audit import in_a_list
from posttest.workbooks.audit import made_up
from posttest.workbooks.audit.collection import COLLECTION_SHEET, COUNTS_CHART, Collected, draw_collection
from posttest.workbooks.audit.proportions import draw_chart, draw_proportions, fit_to_paper
from posttest.workbooks.book import Book
from posttest.workbooks.rows.edition import Edition
from posttest.workbooks.rows.sheet import RowSheet
from posttest.workbooks.rows.start import draw_start, intervals_caption


def template() -> bytes:
    return _whole_workbook("", Collected(), (), (), ())


def example() -> bytes:
    collected = Collected(made_up.STANDARDS, made_up.TARGETS, made_up.collected())
    return _whole_workbook(" (made-up data)", collected, made_up.PROPORTIONS, made_up.TESTS, made_up.PATIENTS)


def _whole_workbook(
    mark: str, collected: Collected, proportions: Sequence[Row], tests: Sequence[Row], patients: Sequence[Row]
) -> bytes:
    test_list = TestList(our_table(TESTS, [TEST, TP, N_WITH, TN, N_WITHOUT], tests))
    layout = patients_layout(DEFAULTS, has_test_list=True)
    columns = [PATIENT, TEST, RESULT, BASE_RATE, BASE_TOTAL, OPINION_SD]
    return _build(
        Proportions(our_table(PROPORTIONS, [LABEL, MET, TOTAL, TARGET], proportions), DEFAULTS),
        Patients(our_table(layout, columns, patients), DEFAULTS, test_list),
        DEFAULTS,
        Edition(),
        mark,
        collected,
    )


def filled(analysis: Proportions | Patients, settings: Settings, edition: Edition) -> bytes:
    """The sheets for one of the user's tables."""
    if isinstance(analysis, Proportions):
        return _build(analysis, None, settings, edition)
    return _build(None, analysis, settings, edition)


def counted(audit: Audit, *, is_live: bool) -> bytes:
    """The counts of standards, groups and periods, each with its chart. It holds no patient's row."""
    tables = [(listing, as_proportions(listing, audit)) for listing in listings(audit)]
    edition, steps = Edition(is_live), {}
    for listing, analysis in tables:
        steps[listing.name] = f"{listing.title}: the counts, with their intervals and verdicts."
        if not analysis.is_large:
            steps[f"{listing.name} chart"] = "The same, drawn."

    def draw(book: Book) -> None:
        draw_start(book, "Audit", steps, audit.settings, ["level", "method"], edition)
        for listing, analysis in tables:
            its_edition = replace(edition, is_large=analysis.is_large)
            rows = RowSheet(book, listing.name, listing.title, analysis, its_edition, spare=0)
            fixed = in_a_list(list(listing.used(REMARKS))) if is_live else ""
            draw_proportions(rows, analysis, audit.settings, fixed and f" {fixed} will not follow edits.")
            fit_to_paper(rows, analysis)
            if not analysis.is_large:
                name, is_sorted = f"{listing.name} chart", not listing.is_over_time
                draw_chart(book, name, listing.title, rows, analysis, audit.settings, is_sorted=is_sorted, spare=0)

    return edition.build("audit", draw)


def _build(
    proportions: Proportions | None,
    patients: Patients | None,
    settings: Settings,
    edition: Edition,
    mark: str = "",
    collected: Collected | None = None,
) -> bytes:
    steps, fields = {}, ["level"]
    if collected is not None:
        steps[COLLECTION_SHEET] = (
            "Start here to collect: a row for each patient, with Yes, No or N/A for each standard."
        )
        steps[COUNTS_SHEET] = "Those answers counted, with intervals. Type each standard's target here."
        steps[COUNTS_CHART] = "The same, drawn, with the worst first."
    if proportions is not None:
        steps["Proportions"] = "A row for each clinic or standard: how many met it, out of how many, and any target."
        if not edition.is_large:
            steps["Chart"] = "Each proportion's interval beside its target, with the worst first."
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
        if collected is not None:
            draw_collection(book, collected, settings, mark)
        if proportions is not None:
            spare = 10 if len(proportions) else 50
            rows = RowSheet(book, "Proportions", f"Proportions{mark}", proportions, edition, spare=spare)
            draw_proportions(rows, proportions, settings)
            if not edition.is_large:
                draw_chart(book, "Chart", f"Proportions and their intervals{mark}", rows, proportions, settings)
        if patients is not None:
            _draw_patients(book, patients, settings, edition, mark)

    return edition.build("audit", draw)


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
