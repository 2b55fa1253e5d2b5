"""`posttest publish`: a pathway as a file that needs no add-in."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

import click

from posttest.cli.output import output_file
from posttest.cli.progress import progress


def published(
    source: Path, suffix: str, *, tests: Sequence[str] = (), note: str = "", day: date | None = None
) -> bytes:
    """The pathway in a patient workbook, as an ".html" page or an ".xlsx" workbook. Raises ValueError with advice."""
    from posttest.lookup import calculate, count_outcomes, publishable
    from posttest.pages.patient.pathway import pathway_page
    from posttest.workbooks.bedside import bedside_workbook
    from posttest.workbooks.patient.stored import read_pathway

    pathway = publishable(read_pathway(source), tests)
    outcomes = count_outcomes(pathway)
    with progress(f"Calculating {outcomes:,} outcomes", outcomes) as advance:
        lookup = calculate(pathway, day or date.today(), note, advance)
    with progress("Writing"):
        return bedside_workbook(lookup) if suffix == ".xlsx" else pathway_page(lookup).encode()


@click.command("publish")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,  # A name made from FILE's could be a patient's.
    help="The web page (.html) or workbook (.xlsx) to write.",
)
@click.option("--test", "tests", metavar="NAME", multiple=True, help="Publish only this test. Repeat it for others.")
@click.option("--note", metavar="TEXT", default="", help="A line for the top, such as who approved it, and until when.")
@click.option(
    "--date", "day", metavar="YYYY-MM-DD", type=click.DateTime(["%Y-%m-%d"]), help="The date shown. By default, today."
)
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
def publish(file: Path, output: Path, tests: tuple[str, ...], note: str, day: datetime | None, overwrite: bool) -> None:
    """Publish a pathway for colleagues who have no add-in.

    FILE is a patient workbook. Every outcome of its groups and tests is calculated now, and OUT only looks them up.
    Nothing of FILE's patient goes into OUT.
    """
    suffix = output.suffix.lower()
    if suffix not in (".html", ".xlsx"):
        raise click.UsageError(f"OUT must end in .html or .xlsx, and {output.name} does not.")
    with output_file(output, file, overwrite=overwrite) as draft:
        try:
            draft.write_bytes(published(file, suffix, tests=tests, note=note, day=day.date() if day else None))
        except ValueError as error:
            raise click.ClickException(f"{file}: {error}") from error
