"""Runs in a Python that has LibreOffice's `uno`, and drives one Calc for `calc.py`: a line of JSON each way."""

import json
import sys
import time
import traceback

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

ERRORS = {503: "#NUM!", 519: "#VALUE!", 524: "#REF!", 525: "#NAME?", 532: "#DIV/0!", 32767: "#N/A"}


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Driver:
    def __init__(self, pipe):
        resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        deadline = time.monotonic() + 120
        while True:
            try:
                context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
                break
            except NoConnectException:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        self.desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        self.books = []

    def open(self, url):
        book = self.desktop.loadComponentFromURL(url, "_blank", 0, properties(Hidden=True))
        if book is None:
            raise OSError(f"Calc cannot open {url}")
        self.books.append(book)
        return len(self.books) - 1

    def close(self, book):
        self.books[book].close(True)

    def quit(self):
        self.desktop.terminate()

    def recalculate(self, book):
        self.books[book].calculateAll()

    def sheet_names(self, book):
        return self.books[book].Sheets.ElementNames

    def store(self, book, url, filter_name, whole_sheets):
        data = uno.Any("[]com.sun.star.beans.PropertyValue", properties(SinglePageSheets=whole_sheets))
        self.books[book].storeToURL(url, properties(FilterName=filter_name, FilterData=data))

    def used_cells(self, book, sheet):
        cursor = self.books[book].Sheets[sheet].createCursor()
        cursor.gotoStartOfUsedArea(False)
        cursor.gotoEndOfUsedArea(False)
        end = cursor.RangeAddress
        return self.values(cursor.Spreadsheet.getCellRangeByPosition(0, 0, end.EndColumn, end.EndRow))

    def get(self, book, reference, *size):
        return self.values(self.cells(book, reference, *size))

    def shown(self, book, reference):
        return self.cells(book, reference).getCellByPosition(0, 0).String

    def set(self, book, reference, rows):
        cells = self.cells(book, reference, len(rows), len(rows[0]))
        cells.setDataArray([["" if value is None else value for value in row] for row in rows])

    def fill(self, book, reference, rows):
        self.cells(book, reference, len(rows), len(rows[0])).setFormulaArray(rows)

    def enter_array(self, book, reference, formula):
        self.cells(book, reference).setArrayFormula(formula)

    def cells(self, book, reference, height=None, width=None):
        """A defined name, `Sheet!A1:B2`, or `A1` on the first sheet; resized from its corner if a size is given."""
        names, sheets = self.books[book].NamedRanges, self.books[book].Sheets
        sheet, _, address = reference.rpartition("!")
        if names.hasByName(reference):
            cells = names.getByName(reference).ReferredCells
        else:
            cells = sheets[sheet.strip("'") or 0].getCellRangeByName(address)
        if height is None:
            return cells
        left, top = cells.RangeAddress.StartColumn, cells.RangeAddress.StartRow
        return cells.Spreadsheet.getCellRangeByPosition(left, top, left + width - 1, top + height - 1)

    @staticmethod
    def values(cells):
        rows = [list(row) for row in cells.DataArray]
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                if value is None:
                    code = cells.getCellByPosition(c, r).getError()
                    row[c] = {"error": ERRORS.get(code, f"Err:{code}")}
        return rows


if __name__ == "__main__":
    driver = Driver(sys.argv[1])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            reply = {"result": getattr(driver, method)(*arguments)}
        except Exception:
            reply = {"failure": traceback.format_exc()}
        print(json.dumps(reply), flush=True)
