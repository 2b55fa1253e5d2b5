"""Send an analysis where the user asked, with progress, and say what became of its rows."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click
import numpy as np

from posttest.analyses.analysis import Analysis, ResultBlock
from posttest.analyses.expressions import SheetColumn
from posttest.cli.output import output_file
from posttest.cli.printing import harmless
from posttest.cli.progress import progress
from posttest.cli.tables.options import Request
from posttest.cli.tables.results import print_results, write_csv
from posttest.reading import ColumnKind, Found, TableError

if TYPE_CHECKING:
    from posttest.workbooks.rows.edition import Edition

ROWS_NAMED = 10


@dataclass(frozen=True)
class Destination:
    request: Request
    draft: Path | None

    @property
    def suffix(self) -> str:
        """Of OUT, in lower case; empty if the results are to be printed."""
        return self.request.output.suffix.lower() if self.request.output else ""

    def write(self, content: bytes) -> None:
        """Make this the whole of OUT."""
        assert self.draft
        self.draft.write_bytes(content)

    def deliver(self, analysis: Analysis, workbook: "Callable[[Edition], bytes]") -> None:
        """`workbook` builds the workbook, in the edition that it is given."""
        tally = Tally(analysis)
        if self.request.output is None or self.draft is None:
            self._print(analysis, tally.blocks())
        elif self.suffix == ".csv":
            # The byte-order mark is what makes Excel read accents rightly.
            with self.draft.open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(analysis, tally.blocks(), file)
        else:
            from posttest.workbooks.rows.edition import Edition  # the other forms need not wait for this import

            analysis.kept_blocks = list(tally.blocks())
            with progress("Writing", 1 if analysis.is_large else None) as advance:
                self.draft.write_bytes(workbook(Edition(not self.request.values, analysis.is_large, advance)))
        tally.report()
        if len(tally.rows[analysis.problem]) == len(analysis) > 0:
            raise TableError("No row could be calculated.")

    def _print(self, analysis: Analysis, blocks: Iterator[ResultBlock]) -> None:
        if not self.request.as_csv:
            print_results(analysis, blocks)
            return
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        write_csv(analysis, list(blocks) if sys.stdout.isatty() else blocks, sys.stdout)


@contextmanager
def destination(request: Request, *other_inputs: Path | None) -> Iterator[Destination]:
    """Check OUT before any work, put it in place only if all of the work succeeds, and word any failure."""
    output = request.output
    if output is not None:
        if output.suffix.lower() not in (".html", ".xlsx", ".csv"):
            raise click.UsageError(f"OUT must end in .html, .xlsx or .csv, and {output.name} does not.")
        if request.as_csv and output.suffix.lower() != ".csv":
            raise click.UsageError(
                "--csv prints CSV. For a CSV file, end OUT in .csv; for a workbook, leave out --csv."
            )
    inputs = request.path, *other_inputs
    with output_file(output, *inputs, overwrite=request.overwrite) if output else nullcontext() as draft:
        try:
            yield Destination(request, draft)
        except TableError as error:
            raise click.ClickException(harmless(str(error))) from error


class Tally:
    """Notes the rows that have a problem or a caution, as their blocks go by."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.rows: dict[SheetColumn, list[int]] = {
            column: [] for column in (analysis.problem, analysis.caution) if column
        }
        self.first_remark: dict[SheetColumn, str] = {}

    def blocks(self) -> Iterator[ResultBlock]:
        with progress("Calculating", len(self.analysis)) as advance:
            for span, values in self.analysis.blocks():
                for column, rows in self.rows.items():
                    if len(remarked := np.flatnonzero(values[column] != "")):
                        rows += (remarked + span.start).tolist()
                        self.first_remark.setdefault(column, values[column][remarked[0]])
                yield span, values
                advance(span.stop - span.start)

    def report(self) -> None:
        for column, remark in self.first_remark.items():
            rows = self.rows[column]
            share = f"{len(rows):,} of {len(self.analysis):,} rows {'has' if len(rows) == 1 else 'have'}"
            more = f" and {len(rows) - ROWS_NAMED:,} more" if rows[ROWS_NAMED:] else ""
            named = ", ".join(map(self.analysis.row_name, rows[:ROWS_NAMED])) + more
            first = f"{self.analysis.row_name(rows[0])}: {harmless(remark)}"
            click.echo(f"{share} a {column.heading.lower()}: {named}.\n  {first}", err=True)


def say_what_was_read(found: Found) -> None:
    """Columns are found by name, so the user should see which were taken, and notice one that was not."""
    used = [f'{role.key} = "{found.heading(role)}"' for role in found.indexes if role.kind is not ColumnKind.LABEL]
    rows = f"{len(found.table):,} row{'s' * (len(found.table) != 1)}"
    click.echo(f"Read {rows} of {found.layout.name}{': ' * bool(used)}{', '.join(used)}.", err=True)
    for note in found.table.notes:
        click.echo(note, err=True)
