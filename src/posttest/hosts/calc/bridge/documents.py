"""The formulas of the workbooks that are open in this LibreOffice."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from .typed import TypedCalls

FORMULA_CELLS = 16  # Of CellFlags.
ROWS_AT_ONCE = 500
# Many formulas are read once for a whole recalculation, which is over when no call has come for a moment.
MANY_FORMULAS, PAUSE_SECONDS = 50, 0.25
SECONDS_TO_OPEN_A_WORKBOOK = 0.01  # At least. Looking at which are open would slow every call several times.


class OpenFormulas:
    def __init__(self, context: Any) -> None:
        self._documents = context.getByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
        self._formulas: list[str] = []
        self._read_from: list[str] = []
        self._calls: dict[str, TypedCalls] = {}
        self._last_call_ended = 0.0

    def begin_call(self) -> None:
        pause = time.monotonic() - self._last_call_ended
        if (
            len(self._formulas) < MANY_FORMULAS
            or pause > PAUSE_SECONDS
            or (pause > SECONDS_TO_OPEN_A_WORKBOOK and list(self._workbooks()) != self._read_from)
        ):
            self._formulas, self._calls = [], {}

    def end_call(self) -> None:
        self._last_call_ended = time.monotonic()

    def calls_of(self, name: str) -> TypedCalls:
        if not self._formulas:
            books = self._workbooks()
            self._read_from = list(books)
            self._formulas = [text for book in books.values() for sheet in book.Sheets for text in _formulas_of(sheet)]
        if name not in self._calls:
            self._calls[name] = TypedCalls(name, set(self._formulas))
        return self._calls[name]

    def _workbooks(self) -> dict[str, Any]:
        return {document.RuntimeUID: document for document in self._documents if hasattr(document, "Sheets")}


def _formulas_of(sheet: Any) -> Iterator[str]:
    for block in sheet.queryContentCells(FORMULA_CELLS).getRangeAddresses():
        for column in range(block.StartColumn, block.EndColumn + 1):
            top = block.StartRow
            while top <= block.EndRow:
                bottom = min(top + ROWS_AT_ONCE - 1, block.EndRow)
                rows = sheet.getCellRangeByPosition(column, top, column, bottom).getFormulaArray()
                yield from (formula for (formula,) in rows)
                if bottom < block.EndRow and rows[-1][0].startswith("{"):  # The rest of an array says the same.
                    cursor = sheet.createCursorByRange(sheet.getCellByPosition(column, bottom))
                    cursor.collapseToCurrentArray()
                    bottom = cursor.getRangeAddress().EndRow
                top = bottom + 1
