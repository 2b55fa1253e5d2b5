"""`posttest report`: a patient's Report as a page to print."""

from pathlib import Path

import click

from posttest.cli.output import output_file


@click.command("report")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The page to write. By default it is beside FILE, with FILE's name and .html.",
)
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
def report(file: Path, output: Path | None, overwrite: bool) -> None:
    """Write a patient's Report as a page to print.

    FILE is a patient workbook, and is not changed. Its inputs are calculated afresh. OUT has the Report, its charts
    and the page for the patient: open it in a browser to print it or save it as PDF.
    """
    from posttest.pages.patient.report import report_page
    from posttest.workbooks.patient.stored import read_case

    output = output or file.with_suffix(".html")
    if output.suffix.lower() != ".html":
        raise click.UsageError(f"OUT must end in .html, and {output.name} does not. A browser saves the page as PDF.")
    with output_file(output, file, overwrite=overwrite) as draft:
        try:
            draft.write_bytes(report_page(read_case(file)).encode())
        except ValueError as error:
            raise click.ClickException(f"{file}: {error}") from error
