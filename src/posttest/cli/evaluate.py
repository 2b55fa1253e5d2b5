"""`posttest eval`: one formula's result."""

import sys

import click

from posttest.cli.printing import print_csv, print_reasons, print_table, readable
from posttest.cli.progress import progress
from posttest.hosts.calculation import formula_rows
from posttest.hosts.embedded.headings import headings


@click.command("eval")
@click.argument("formula")
@click.option("--csv", "as_csv", is_flag=True, help="Print the bare values at full precision.")
def evaluate_formula(formula: str, as_csv: bool) -> None:
    """Print the result of a formula.

    Type it as in a cell, in quotes: posttest eval "=PTP_POS(60,80,135,150,10,100)". If the result has an error, its
    reason is printed too and the exit status is 1.

    Beyond posttest's formulas, arithmetic and a few functions such as IF and ROUND, it needs LibreOffice installed.
    """
    try:
        with progress("Calculating"):
            rows = formula_rows(formula)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    if as_csv:
        print_csv(rows)
    else:
        print_table([*headings(formula, rows), *([readable(value) for value in row] for row in rows)])
    if print_reasons(rows, lambda row, _: f"row {row + 1}" if len(rows) > 1 else ""):
        sys.exit(1)
