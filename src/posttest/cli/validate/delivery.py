"""Send a study or a review where the user asked: the terminal, a CSV file, a workbook, a report or figures."""

import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from posttest.analyses.analysis import SheetPart
from posttest.analyses.settings import Settings
from posttest.analyses.validation import review_exhibits, study_exhibits
from posttest.analyses.validation.counted import CutOffs, in_columns
from posttest.analyses.validation.exhibits import Exhibit
from posttest.analyses.validation.review import Review
from posttest.analyses.validation.scores import STATUS
from posttest.analyses.validation.study import Study
from posttest.cli.printing import harmless, print_csv, print_table
from posttest.cli.progress import progress
from posttest.cli.tables.delivery import Destination
from posttest.files import write_whole
from posttest.reading import Found

if TYPE_CHECKING:
    from posttest.pages.validation import Manuscript


def deliver_study(results: Destination, figures: Path | None, found: Found, study: Study, settings: Settings) -> None:
    _say(study.left_out())
    if figures or results.suffix == ".html":
        from posttest.pages.validation import of_study

        _deliver_report(results, figures, lambda: of_study(study, settings, found.heading(STATUS)))
    if results.suffix == ".xlsx":
        from posttest.workbooks.validation import of_people

        results.deliver(*of_people(found, study, settings))
    elif results.suffix != ".html":
        exhibits = study_exhibits.beyond_accuracy(study, settings)
        if study.is_one_score or _is_csv(results):
            lines = study.lines(at_every_cutoff=True)
            results.deliver(
                CutOffs(lines, settings) if study.is_one_score else in_columns(lines, settings), _no_workbook
            )
        else:
            exhibits = [*study_exhibits.accuracy(study, settings), *exhibits]
        _print(exhibits, results, "each 2x2 table's accuracy", is_first=not study.is_one_score)


def deliver_review(results: Destination, figures: Path | None, review: Review, settings: Settings) -> None:
    if figures or results.suffix == ".html":
        from posttest.pages.validation import of_review

        _deliver_report(results, figures, lambda: of_review(review, settings))
    if results.suffix == ".html":
        _say(review_exhibits.left_out(review))
    elif results.suffix == ".xlsx":
        from posttest.workbooks.validation import of_tables

        results.deliver(*of_tables(review, settings))
    else:
        results.deliver(review.studies, _no_workbook)
        if _is_csv(results):
            _append_pooled_rows(results, review, settings)
        _print(
            review_exhibits.pooled(review, settings),
            results,
            "the studies' and the pooled shares and likelihood ratios",
        )
    _say(review_exhibits.not_pooled(review))


def _no_workbook(_: object) -> bytes:
    raise AssertionError("OUT is no workbook.")


def _is_csv(results: Destination) -> bool:
    return results.request.as_csv or results.suffix == ".csv"


def _say(sentences: Sequence[str]) -> None:
    for sentence in sentences:
        click.echo(harmless(sentence), err=True)


def _print(exhibits: Sequence[Exhibit], results: Destination, in_csv: str, *, is_first: bool = False) -> None:
    """Beside CSV, which holds one table alone, they go to standard error."""
    with redirect_stdout(sys.stderr) if results.request.as_csv else nullcontext():
        for number, exhibit in enumerate(exhibits):
            if number or not is_first:
                click.echo()
            print_table([[exhibit.title], exhibit.headings, *exhibit.rows, [exhibit.note]])
    if exhibits and _is_csv(results):
        _say([f"The CSV holds only {in_csv}. To save all that is shown here, write a .html or .xlsx file."])


def _append_pooled_rows(results: Destination, review: Review, settings: Settings) -> None:
    studies = review.studies
    columns = [
        *studies.own,
        *(each for step in studies.added(idle=False, up_to=SheetPart.DETAILS) for each in step.columns),
    ]
    rows = ([row.get(column) for column in columns] for row in review_exhibits.as_rows(review, settings))
    file = results.draft.open("a", encoding="utf-8", newline="") if results.draft else nullcontext(sys.stdout)
    with file as opened, redirect_stdout(opened):
        print_csv(rows)


def _deliver_report(results: Destination, folder: Path | None, make: "Callable[[], Manuscript]") -> None:
    with progress("Drawing"):
        report = make()
        if results.suffix == ".html":
            results.write(report.html(results.request.path.name).encode())
        if folder:
            _write_figures(report, folder, overwrite=results.request.overwrite)
    if folder:
        count = len(report.figures)
        click.echo(f"Wrote {count} figure{'s' * (count != 1)} in {folder}, as SVG and PNG.", err=True)


def _write_figures(report: "Manuscript", folder: Path, *, overwrite: bool) -> None:
    pictures = [figure.picture for figure in report.figures]
    files = {
        folder / f"{each.name}.{kind}": save
        for each in pictures
        for kind, save in (("svg", each.svg), ("png", each.png))
    }
    for path in files:
        if path.exists() and not overwrite:
            raise click.ClickException(f"{path} already exists. Give --figures another folder, or add --overwrite.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, save in files.items():
        write_whole(path, save(), overwrite=overwrite)
