"""`posttest audit`: an interval on every row of a table of proportions or of patients."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from posttest.analyses.audit.accuracy import TESTS, TESTS_SHEET, TestList
from posttest.analyses.audit.patients import Patients, patients_layout
from posttest.analyses.audit.proportions import PROPORTIONS, Proportions
from posttest.analyses.settings import ACCURACY_FIELDS, POSTERIOR_METHODS
from posttest.cli.tables.delivery import destination, say_what_was_read
from posttest.cli.tables.options import FILE, Pair, Request, probability, table_options
from posttest.reading import Finder, Found, Source, TableError

if TYPE_CHECKING:
    from posttest.workbooks.rows.edition import Edition


@click.command()
@table_options
@click.option("--base-rate", metavar="10/100|3%", callback=probability, help="The base rate of every patient.")
@click.option("--tests", type=FILE, help="A table of each test's accuracy. [default: IN's sheet Tests, if it has one]")
@click.option("--sensitivity", metavar="60/80|75%", callback=probability, help="Of the one test that all patients had.")
@click.option("--specificity", metavar="135/150|90%", callback=probability, help="Of that test.")
def audit(
    base_rate: Pair | None,
    tests: Path | None,
    sensitivity: Pair | None,
    specificity: Pair | None,
    **common: Any,
) -> None:
    """Put an interval on each row of an audit.

    IN is a CSV file or a workbook, with a row for each clinic or standard (columns met and total, and perhaps target)
    or for each patient (test, result and base rate). Your own columns and the order of the rows are kept.

    \b
      posttest audit clinics.csv -o audit.xlsx
      posttest audit patients.xlsx --tests tests.csv --base-rate 10/100
    """
    if bool(sensitivity) != bool(specificity) or (sensitivity and tests):
        raise click.UsageError("Give both --sensitivity and --specificity, or else a list of tests with --tests.")
    accuracy = dict(zip(ACCURACY_FIELDS, sensitivity + specificity, strict=True)) if sensitivity and specificity else {}
    request = Request(**common)
    source, method = request.source, request.method
    with destination(request, tests) as results:
        settings = request.settings(base_rate, **accuracy)
        listed = _list_of_tests(source, tests)
        layouts = [patients_layout(settings, has_test_list=listed is not None)]
        if not (base_rate or tests or sensitivity):
            layouts.insert(0, PROPORTIONS)
        found = source.find(Finder(layouts, request.chosen))
        analysis: Proportions | Patients
        if found.layout is PROPORTIONS:
            analysis = Proportions(found, settings)
        elif method and method not in POSTERIOR_METHODS:
            raise TableError(f"--method {method} is for proportions. Patients take {', '.join(POSTERIOR_METHODS)}.")
        else:
            analysis = Patients(found, settings, TestList(listed) if listed else None)
        say_what_was_read(found)

        def workbook(edition: "Edition") -> bytes:
            from posttest.workbooks.audit import filled

            return filled(analysis, settings, edition)

        results.deliver(analysis, workbook)


def _list_of_tests(source: Source, tests: Path | None) -> Found | None:
    if tests:
        try:
            return source.other_file(tests).find(Finder([TESTS]))
        except TableError as error:
            raise TableError(f"In {tests.name}, where --column does not apply:\n{error}") from error
    sheet = source.other_sheet(TESTS_SHEET)
    try:
        return sheet.find(Finder([TESTS])) if sheet else None
    except TableError:
        return None  # a sheet of that name may be empty, or about something else
