"""A published pathway as a workbook of drop-downs and lookups, with no formula of ours and no macro."""

from datetime import date
from functools import partial

from posttest.lookup import Lookup, calculate
from posttest.workbooks.bedside import front, sheets
from posttest.workbooks.bedside.workings import Workings
from posttest.workbooks.book import Book, build

# Of the shipped example, in both its forms. Its date is fixed, so that it is rebuilt the same.
EXAMPLE_DAY = date(2027, 1, 4)
EXAMPLE_NOTE = "An example with made-up figures. Do not use it for patients."


def bedside_workbook(lookup: Lookup) -> bytes:
    return build("bedside", partial(_draw, lookup))


def example() -> bytes:
    from posttest.workbooks.patient import pathway_example
    from posttest.workbooks.patient.stored import read_pathway

    return bedside_workbook(calculate(read_pathway(pathway_example()), EXAMPLE_DAY, EXAMPLE_NOTE))


def _draw(lookup: Lookup, book: Book) -> None:
    bedside = book.sheet("Bedside", lookup.title)
    handout = book.sheet("For the patient", "For the patient")
    evidence = book.sheet("Evidence", "The evidence")
    workings = Workings(book, lookup)
    front.draw(bedside, workings, lookup)
    sheets.draw_handout(handout, workings)
    sheets.draw_evidence(evidence, lookup)
    for sheet in (bedside, handout, evidence):
        sheet.hide_gridlines(2)
        sheet.set_footer(f"&L&9Published {lookup.day.isoformat()}")
    for sheet in book.worksheets():
        sheet.protect()
