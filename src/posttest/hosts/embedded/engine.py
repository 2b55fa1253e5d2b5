"""formualizer with our formulas registered, and values converted at its boundary."""

from collections.abc import Callable
from functools import partial
from typing import Any

import formualizer

from posttest.formulas import FORMULAS, CellError, Formula, run
from posttest.hosts.embedded.guards import GUARDS, take_doubt
from posttest.hosts.embedded.operations import FUNCTIONS
from posttest.hosts.embedded.programs import run_program
from posttest.hosts.embedded.translation import HELPERS

Value = float | str | bool | None
Rows = list[list[Value]]

RESULT = "POSTTEST_RESULT"
# formualizer's name for an error: its text, and the reason to give when it did not come from our formulas.
ERRORS = {
    "Value": ("#VALUE!", "A value is of the wrong kind, such as text where a number is needed."),
    "Num": ("#NUM!", "A number is out of range."),
    "Div": ("#DIV/0!", "Something is divided by zero."),
    "Na": ("#N/A", "A value is not available."),
    "Name": ("#NAME?", "A function or name is not known. Check its spelling, and put words in double quotes."),
    "Ref": ("#REF!", "The formula refers to a cell that does not exist."),
    "Null": ("#NULL!", "Two ranges do not intersect."),
    "Spill": ("#SPILL!", "The result needs cells that are not empty."),
    "Circ": ("#REF!", "The formula depends on its own result."),
}
OTHER_ERROR = ("#VALUE!", "This formula can only be calculated in a spreadsheet program.")
KINDS = {text: kind for kind, (text, _) in reversed(ERRORS.items())}


def from_engine(value: Any) -> Value:
    if isinstance(value, dict):
        text, reason = ERRORS.get(value["kind"], OTHER_ERROR)
        return CellError(text, value.get("message") or reason)
    return float(value) if type(value) is int else value


def to_engine(value: Value) -> Any:
    if isinstance(value, CellError):
        return {"type": "Error", "kind": KINDS.get(value, "Value"), "message": value.reason}
    return value


def rows_from_engine(value: Any) -> Rows:
    return [[from_engine(cell) for cell in row] for row in (value if isinstance(value, list) else [[value]])]


def rows_to_engine(rows: Rows) -> Any:
    converted = [[to_engine(cell) for cell in row] for row in rows]
    return converted[0][0] if len(converted) == len(converted[0]) == 1 else converted


def call(formula: Formula, *arguments: Any) -> Any:
    cells = [rows_from_engine(given) if isinstance(given, list) else from_engine(given) for given in arguments]
    rows: Any = run(formula, cells)
    # An error that was passed in comes out again; its own reason is the one that names the cause.
    passed_in = {cell: cell for cell in reversed(cells) if isinstance(cell, CellError)}
    if passed_in:
        rows = [[passed_in.get(cell, cell) for cell in row] for row in rows]
    return rows_to_engine(rows)


def start(take: Callable[[int, Rows, str], Value], xlsx: bytes | None = None) -> formualizer.Workbook:
    """An engine for `reporting` formulas. `take` gets one's number, result and doubt, and returns its cell's value."""
    settings = formualizer.EvaluationConfig()
    settings.enable_parallel = False  # Threads would only queue for Python's lock.
    config = formualizer.WorkbookConfig(eval_config=settings, enable_changelog=False)
    if xlsx is None:
        engine = formualizer.Workbook(config=config)
    else:
        engine = formualizer.Workbook.from_bytes(xlsx, config=config)
    engine.set_temporal_egress("serial")
    for name, formula in FORMULAS.items():
        engine.register_function(name, partial(call, formula))
    for name, helper in (FUNCTIONS | GUARDS | {"program": run_program}).items():
        engine.register_function(HELPERS[name], helper)
    engine.register_function(
        RESULT, lambda number, result: to_engine(take(int(number), rows_from_engine(result), take_doubt()))
    )
    return engine


def reporting(number: int, translated: str) -> str:
    """A formula that hands over its result. So it keeps its shape, and its errors keep their reasons."""
    return f"{RESULT}({number},{translated})"
