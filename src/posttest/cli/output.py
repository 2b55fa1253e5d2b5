"""The file that a command writes, which its help calls OUT."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from posttest.files import whole_file


@contextmanager
def output_file(output: Path, *inputs: Path | None, overwrite: bool) -> Iterator[Path]:
    """Check OUT before any work, and yield a draft that takes its place only if all of the work succeeds."""
    if output.exists() and any(path and output.samefile(path) for path in inputs):
        raise click.ClickException(f"{output} is an input, which is never written over. Give OUT another name.")
    if output.exists() and not overwrite:
        raise click.ClickException(f"{output} already exists. Give OUT another name, or add --overwrite.")
    try:
        with whole_file(output, overwrite=overwrite) as draft:
            yield draft
    except BrokenPipeError:
        raise  # Click ends quietly when a reader such as `head` has had enough.
    except PermissionError as error:
        raise click.ClickException(f"{error}. Close the file if it is open, or choose another folder.") from error
    except OSError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Wrote {output}.", err=True)
