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
        readings = self._open.calls_of(name).readings(cells) if 0 in cells or 1 in cells else [cells]
        first, *others = (client.call(name, reading) for reading in readings)
        return first if all(other == first for other in others) else [["#VALUE!"]]


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Bridge, "posttest.Bridge", ())
