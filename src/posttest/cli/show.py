"""`posttest show`: a sheet of a workbook, recalculated."""

from pathlib import Path

import click
from xlsxwriter.utility import xl_rowcol_to_cell

from posttest.cli.printing import print_csv, print_reasons, print_table, readable
from posttest.cli.progress import progress
from posttest.hosts.calculation import sheet_rows
from posttest.hosts.embedded import Workbook


def choose_sheet(workbook: Workbook, wanted: str | None) -> str:
    names = {name.casefold(): name for name in workbook.sheet_names}
    if wanted is None:
        return names.get("report", workbook.sheet_names[0])
    if wanted.casefold() not in names:
        raise ValueError(f'There is no sheet "{wanted}". The sheets are: {", ".join(workbook.sheet_names)}.')
    return names[wanted.casefold()]


def print_sheet(file: Path, wanted: str | None = None, *, as_csv: bool = False) -> None:
    """Recalculate a workbook and print a sheet: the Report if none is named, or else the first."""
    try:
        with progress("Calculating"):
            xlsx = file.read_bytes()
            workbook = Workbook(xlsx, vouched_only=True)
            sheet = choose_sheet(workbook, wanted)
            rows = sheet_rows(xlsx, workbook, sheet)
    except (ValueError, OSError) as error:
        raise click.ClickException(f"{file}: {error}") from error
    layout = workbook.layouts[sheet]
    if as_csv:
        print_csv(rows)
    else:
        print_table(
            [
                readable(value, layout.number_formats.get((r, c), ""))
                for c, value in enumerate(row)
                if c not in layout.hidden_columns
            ]
            for r, row in enumerate(rows)
            if r not in layout.hidden_rows
        )
    print_reasons(rows, xl_rowcol_to_cell)


@click.command("show")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sheet", metavar="NAME", help="The sheet to print. By default the Report, or else the first sheet.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the bare values at full precision.")
def show(file: Path, sheet: str | None, as_csv: bool) -> None:
    """Recalculate a workbook and print a sheet.

    FILE is an .xlsx workbook, and is not changed. The reason for each error value is printed after the sheet.

    posttest calculates its own formulas and workbooks itself. For other formulas it uses LibreOffice if that is
    installed, and otherwise marks them, and the cells that depend on them, as "not calculated".
    """
    print_sheet(file, sheet, as_csv=as_csv)
