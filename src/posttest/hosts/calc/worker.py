"""Answers Calc's calls: a line of JSON in, `[name, cells]`, and a line out, the rows. It ends when Calc does."""

import json
import os
import sys
from typing import Any

from posttest.formulas import FORMULAS, run

LABELS = ("status", "condition_label")


def serve() -> None:
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not pass for a reply
        print(file=replies, flush=True)
        for request in sys.stdin.buffer:
            name, cells = json.loads(request)
            rows = run(FORMULAS[name], _with_like_labels(name, cells)) if name in FORMULAS else [["#NAME?"]]
            print(json.dumps(rows), file=replies, flush=True)


def _with_like_labels(name: str, cells: list[Any]) -> list[Any]:
    """Calc makes 1 of a TRUE that is typed in a formula or calculated in an array. A cell's TRUE must match that."""
    given = {argument.name: cell for argument, cell in zip(FORMULAS[name].arguments, cells, strict=False)}
    label = given.get(LABELS[-1])
    if not isinstance(label[0][0] if isinstance(label, list) else label, int | float):
        return cells
    return [_as_numbers(cell) if argument in LABELS else cell for argument, cell in given.items()] + cells[len(given) :]


def _as_numbers(cell: Any) -> Any:
    return list(map(_as_numbers, cell)) if isinstance(cell, list) else int(cell) if isinstance(cell, bool) else cell
