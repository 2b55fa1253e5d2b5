"""The UDFs behind the buttons of Excel's ribbon. Only the add-in's VBA calls them.

Those that work on a copy of the user's workbook return the file that they wrote, or "", and what to tell the user.
"""

import io
import uuid
from contextlib import redirect_stderr
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import xlwings as xw

from posttest.files import write_whole
from posttest.formulas import FORMULAS, CellError, run
from posttest.hosts.excel.windows import templates_folder

# A button's tag, after which Excel names the new workbook: what builds it. Each button imports only what it needs.
TEMPLATES = {
    "Patient": "posttest.workbooks.patient:template",
    "Self-test": "posttest.workbooks.self_test:build_self_test",
    "Help": "posttest.workbooks.formula_help:build_formula_help",
}
COPY_PATTERN = "copy-{}.xlsx"


@xw.func
def template(tag):  # type: ignore[no-untyped-def]
    """Write the empty workbook that a button opens a copy of, and return its path."""
    return _write_template(tag, resolve_name(TEMPLATES[tag])())


@xw.func
def place_for_a_copy():  # type: ignore[no-untyped-def]
    for left_by_a_crash in _own_folder().glob(COPY_PATTERN.format("*")):
        left_by_a_crash.unlink()
    return str(_own_folder() / COPY_PATTERN.format(uuid.uuid4().hex))


@xw.func
def discard(copy):  # type: ignore[no-untyped-def]
    Path(copy).unlink(missing_ok=True)


@xw.func
def exists(path):  # type: ignore[no-untyped-def]
    """VBA's own Dir cannot spell every name."""
    return Path(path).exists()


@xw.func
def next_patient(copy, _):  # type: ignore[no-untyped-def]
    from posttest.workbooks import patient

    try:
        return [_write_template("Patient", patient.next_patient(Path(copy))), ""]
    except ValueError as error:
        return ["", str(error)]


@xw.func
def publish(copy, target):  # type: ignore[no-untyped-def]
    """The user has agreed to replace `target`, if it exists."""
    from posttest.cli.publish import published

    suffix = Path(target).suffix.lower()
    if suffix not in (".html", ".xlsx"):
        return ["", "Nothing was published. The name must end in .html or .xlsx."]
    try:
        with redirect_stderr(io.StringIO()):  # pythonw has none to show progress on.
            write_whole(Path(target), published(Path(copy), suffix), overwrite=True)
    except ValueError as error:
        return ["", f"Nothing was published. {error}"]
    except OSError:
        return ["", f"Nothing was published: {target} cannot be written. Close it if it is open, or choose another."]
    return [target, f"Published {target}. It holds the pathway, and nothing of the patient."]


def _own_folder() -> Path:
    templates_folder().mkdir(parents=True, exist_ok=True)
    return templates_folder()


def _write_template(name: str, content: bytes) -> str:
    write_whole(path := _own_folder() / f"{name}.xlsx", content, overwrite=True)
    return str(path)


@xw.func
@xw.arg("*cells", ndim=2, err_to_str=True)
def reason(name, row, column, *cells):  # type: ignore[no-untyped-def]
    """Why this call gives an error at `row` and `column` of its result, or "" if it gives none."""
    return _reason_at(run(FORMULAS[name], cells), row, column)


def _reason_at(result: list[list[Any]], row: int, column: int) -> str:
    # A nested call has a shape of its own, so the selected cell may lie outside it, or beside its error.
    line = result[min(row, len(result) - 1)]
    for cell in (line[min(column, len(line) - 1)], *line):
        if isinstance(cell, CellError):
            return cell.reason
    if row or column:
        return ""
    return next((cell.reason for line in result for cell in line if isinstance(cell, CellError)), "")
