"""`posttest new`: a workbook to fill in."""

from importlib import import_module
from pathlib import Path

import click

from posttest.files import whole_file

KINDS = ("patient", "audit", "validation")


@click.command("new")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--patient", metavar="ID", help="The patient's ID, for the Start sheet.")
@click.option(
    "--from",
    "source",
    metavar="WORKBOOK",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Start the next patient: carry this workbook's pathway, and nothing of its patient.",
)
@click.option("--example", is_flag=True, help="Fill it in with an example.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), default=KINDS[0], show_default=True)
def new(file: Path, patient: str | None, source: Path | None, example: bool, kind: str) -> None:
    """Make a workbook: for one patient, an audit, or a test's validation.

    FILE is its name, such as smith.xlsx. A file that exists is never overwritten.
    """
    for option, value in (("--patient", patient), ("--from", source)):
        if value is not None and kind != "patient":
            raise click.UsageError(f"{option} is only for a patient workbook. Leave it out with --kind {kind}.")
        if value is not None and example:
            raise click.UsageError(
                f"The example's figures must not pass for a patient's: leave out --example or {option}."
            )
    if not file.suffix:
        file = file.with_name(file.name + ".xlsx")
    if file.suffix.lower() != ".xlsx":
        raise click.UsageError(f"The name must end in .xlsx, as in {file.name}.xlsx.")
    builder = import_module(f"posttest.workbooks.{kind}")
    try:
        with whole_file(file) as draft:
            if source:
                draft.write_bytes(builder.next_patient(source, patient or ""))
            else:
                draft.write_bytes(builder.example() if example else builder.template(*filter(None, [patient])))
    except ValueError as error:
        raise click.ClickException(f"{source or file}: {error}") from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {file}: {error.strerror}." if error.strerror else str(error)
        ) from error
    click.echo(f"Made {file}. Open it in Excel or LibreOffice Calc.")
