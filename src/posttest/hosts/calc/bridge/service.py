"""The UNO object that the Basic functions call. It is loaded by its path, so nothing needs registering."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.sheet import XFunctionAccess

from . import errors, ranges
from .client import Client, WorkerError
from .documents import OpenFormulas
from .typed import Call

NOT_AN_ARRAY = "#ERROR: these ranges give several results. Use one row's cells, or enter it with Ctrl+Shift+Enter."
client = Client(json.loads(Path(__file__).with_name("worker.json").read_bytes()))


class Bridge(unohelper.Base, XFunctionAccess):  # type: ignore[misc]
    def __init__(self, context: object) -> None:
        self._open = OpenFormulas(context)

    def callFunction(self, name: str, cells: Sequence[Any]) -> tuple[Any, ...]:
        """The result's width, then its values row by row: Basic reads one flat list fastest."""
        self._open.begin_call()
        try:
            rows = self._result(name, cells)
        except WorkerError:
            rows = [["#N/A"]]
        self._open.end_call()
        return (len(rows[0]), *[errors.VALUES.get(value, value) for row in rows for value in row])

    def _result(self, name: str, given: Sequence[Any]) -> list[list[Any]]:
        cells = ranges.read(given)
        calls = self._open.calls_of(name).like(cells) if 0 in cells or 1 in cells else {Call()}
        rows, *others = (client.call(name, call.meant(cells)) for call in calls)
        if any(other != rows for other in others):  # Calls that look alike were typed differently.
            return [["#VALUE!"]]
        if _has_many_answers(cells, rows) and all(
            each.shows_only_the_first for each in self._open.calls_of(name).like(cells)
        ):
            return [[NOT_AN_ARRAY]]
        return rows


def _has_many_answers(cells: Sequence[Any], rows: Sequence[Sequence[Any]]) -> bool:
    """A result has a row for each row of the ranges, or a column for each cell of ranges that run across."""
    shapes = {(len(cell), len(cell[0])) for cell in cells if isinstance(cell, (list, tuple))} - {(1, 1)}
    return bool(shapes) and (len(rows) > 1 or (1, len(rows[0])) in shapes)


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Bridge, "posttest.Bridge", ())
