"""`posttest audit`: count an audit, judge it against its targets, and report it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from posttest.analyses.audit import listings
from posttest.analyses.audit.accuracy import TESTS, TESTS_SHEET, TestList
from posttest.analyses.audit.answers import answers_layout, holds_answers, read_patients
from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.patients import Patients, patients_layout
from posttest.analyses.audit.periods import LENGTHS, read_periods
from posttest.analyses.audit.privacy import refuse_rows_of_patients
from posttest.analyses.audit.proportions import DEFAULTS, MET, PROPORTIONS, Options, Proportions
from posttest.analyses.audit.sums import read_counts
from posttest.analyses.audit.targets import Given, has_collection_sheet, saved_targets
from posttest.analyses.settings import ACCURACY_FIELDS, POSTERIOR_METHODS, Settings
from posttest.cli.printing import as_csv_field, harmless, print_csv, print_table
from posttest.cli.progress import progress
from posttest.cli.tables.delivery import Destination, destination, say_what_was_read
from posttest.cli.tables.options import FILE, Pair, Request, probability, table_options
from posttest.reading import FileQuestion, Finder, Found, TableError, UserFile, listed

if TYPE_CHECKING:
    from posttest.workbooks.rows.edition import Edition


@dataclass(frozen=True)
class CountingOptions:
    """The options for an audit of standards."""

    standards: Sequence[str]
    by: Sequence[str]
    over: str | None
    per: str | None
    targets: Sequence[Given]
    total_includes_na: bool | None
    title: str | None

    @property
    def groupings(self) -> list[str]:
        return [*self.by, *filter(None, [self.over])]

    @property
    def options(self) -> Options:
        return Options(self.targets, self.total_includes_na)


def _targets(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Given]:
    try:
        return list(map(Given.typed, texts))
    except TableError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@table_options
@click.option("--standard", "standards", metavar="NAME", multiple=True, help="A column of Yes and No. [default: all]")
@click.option("--by", metavar="COLUMN", multiple=True, help="Compare the groups in this column, such as wards.")
@click.option("--over", metavar="COLUMN", help="Follow time: a column of dates, or of rounds.")
@click.option("--per", type=click.Choice(LENGTHS, case_sensitive=False), help="How to group those dates.")
@click.option(
    "--target",
    "targets",
    metavar='"VTE>=95%"',
    multiple=True,
    callback=_targets,
    help="A standard's target. With no name, as in \"<5%\", every standard's.",
)
@click.option("--total-includes-na", type=bool, metavar="yes|no", help="Of a table of counts with a column N/A.")
@click.option("--title", metavar="TEXT", help="The report's title.")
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
    """Count an audit, judge it against its targets, and report it.

    IN is a CSV file or a workbook. It has a row for each patient, with Yes, No or N/A under each standard; or a row for
    each clinic or standard (met, total and perhaps target); or patients' test results (test, result and base rate).
    Intervals of standards are exact unless --method says otherwise.

    \b
      posttest audit sheet.xlsx --by Ward --over Date --target "VTE>=95%" -o report.html
      posttest audit clinics.csv -o audit.xlsx
      posttest audit patients.xlsx --tests tests.csv --base-rate 10/100
    """
    if bool(sensitivity) != bool(specificity) or (sensitivity and tests):
        raise click.UsageError("Give both --sensitivity and --specificity, or else a list of tests with --tests.")
    accuracy = dict(zip(ACCURACY_FIELDS, sensitivity + specificity, strict=True)) if sensitivity and specificity else {}
    counting = CountingOptions(**{name: common.pop(name) for name in CountingOptions.__annotations__})
    is_of_tests, is_of_standards = (
        base_rate or tests or sensitivity,
        counting.standards or counting.groupings or counting.targets,
    )
    if is_of_tests and is_of_standards:
        raise click.UsageError("--standard, --by, --over and --target are for standards, not for test results.")
    if counting.per and not counting.over:
        raise click.UsageError("--per needs --over, to say which column holds the dates.")
    request = Request(**common)
    source = request.source
    with destination(request, tests) as results:
        settings = request.settings(base_rate, DEFAULTS, **accuracy)
        test_list = _list_of_tests(source, tests)
        of_tests = patients_layout(settings, has_test_list=test_list is not None)
        layouts = [
            *[PROPORTIONS] * (not is_of_tests and not counting.standards),
            *[of_tests] * (not is_of_standards),
            *[answers_layout(counting.standards)] * (not is_of_tests),
        ]
        finder = Finder(layouts, request.chosen, [*counting.standards, *counting.groupings])
        is_plain = not (is_of_tests or is_of_standards or results.suffix == ".html")
        found = _find_preferring_counts(source, finder) if is_plain else source.find(finder)
        if found.layout is PROPORTIONS and MET in found.indexes and holds_answers(found.table, found.indexes[MET]):
            found = Found(found.table, layouts[-1], {})
        if found.layout is not of_tests and not request.method and settings.method == "crawford":
            found.table.note(
                "This workbook's sheet Start asks for the method crawford, which can call 50 of 50 above 95%. "
                "For the default of audits, choose exact there, or add --method exact."
            )
        if found.layout is of_tests:
            _deliver_test_results(found, test_list, settings, results)
        elif found.layout is PROPORTIONS and not counting.groupings and results.suffix != ".html":
            analysis = Proportions(found, settings, counting.options)
            say_what_was_read(found)
            results.deliver(analysis, _workbook_of(analysis, settings))
        else:
            _deliver_counts(_count(found, source, counting, settings), counting, results)


def _find_preferring_counts(source: UserFile, finder: Finder) -> Found:
    """A user who keeps patients' Yes and No beside a table of counts, or of test results, has already counted them."""
    try:
        return source.find(finder)
    except FileQuestion as question:
        if has_collection_sheet(source):
            raise
        try:
            found = source.find(replace(finder, layouts=[each for each in finder.layouts if not each.recognises]))
        except TableError:
            raise question from None
    found.table.note("Another table has a row for each patient. To count that, name it with --sheet or --cells.")
    return found


def _deliver_test_results(found: Found, tests: Found | None, settings: Settings, results: Destination) -> None:
    if (method := results.request.method) and method not in POSTERIOR_METHODS:
        raise TableError(f"--method {method} is for proportions. Patients take {', '.join(POSTERIOR_METHODS)}.")
    if results.suffix == ".html":
        raise TableError("A report holds no patient's row, so it cannot show test results. End OUT in .xlsx or .csv.")
    analysis = Patients(found, settings, TestList(tests) if tests else None)
    say_what_was_read(found)
    results.deliver(analysis, _workbook_of(analysis, settings))


def _workbook_of(analysis: Proportions | Patients, settings: Settings) -> "Callable[[Edition], bytes]":
    def workbook(edition: "Edition") -> bytes:
        from posttest.workbooks.audit import filled

        return filled(analysis, settings, edition)

    return workbook


def _count(found: Found, source: UserFile, counting: CountingOptions, settings: Settings) -> Audit:
    table = found.table
    groupings = list(map(table.index, counting.groupings))
    if len(set(groupings)) < len(groupings):
        raise TableError("--by and --over name one column twice. Name each once.")
    with progress("Counting"):
        if found.layout is PROPORTIONS:
            records = read_counts(found.without_totals(), counting.options, groupings)
        else:
            records = read_patients(table, counting.standards, groupings, counting.targets, saved_targets(source))
        periods = read_periods(records.table, groupings.pop(), counting.per) if counting.over else None
        audit = Audit(records, settings, groupings, periods)
    say_what_was_read(replace(found, table=records.table))
    if records.is_of_patients:
        advice = "" if counting.standards else " Choose others with --standard."
        click.echo(f"Standards: {listed((each.name for each in records.standards), 200)}.{advice}", err=True)
    for note in records.private_notes:
        click.echo(harmless(note), err=True)
    return audit


def _deliver_counts(audit: Audit, counting: CountingOptions, results: Destination) -> None:
    request = results.request
    if results.suffix in (".html", ".xlsx"):
        refuse_rows_of_patients(audit)
    if results.suffix == ".html":
        from posttest.pages.audit import report

        with progress("Drawing"):
            results.write(report(audit, counting.title, request.path.name).encode())
    elif results.suffix == ".xlsx":
        from posttest.workbooks.audit import counted

        with progress("Writing"):
            results.write(counted(audit, is_live=not request.values))
    elif results.suffix:
        lines = (",".join(map(as_csv_field, row)) + "\n" for row in listings.as_one_table(audit))
        results.write("".join(lines).encode("utf-8-sig"))
    elif request.as_csv:
        print_csv(listings.as_one_table(audit))
    else:
        print_table(listings.to_read(audit))


def _list_of_tests(source: UserFile, tests: Path | None) -> Found | None:
    if tests:
        try:
            return source.other_file(tests).find(Finder([TESTS]))
        except TableError as error:
            raise TableError(f"In {tests.name}, where --column does not apply:\n{error}") from error
    sheet = source.other_sheet(TESTS_SHEET)
    try:
        return sheet.find(Finder([TESTS])) if sheet else None
    except FileQuestion:
        raise
    except TableError:
        return None  # a sheet of that name may be empty, or about something else
