"""The results that `show` and `eval` print: the embedded engine's where we vouch for them, or else LibreOffice's.

What neither can give is marked as not calculated, with the reason.
"""

import io
from collections.abc import Callable, Collection, Iterable
from functools import partial

from posttest.formulas import CellError
from posttest.hosts.checks import InstallError
from posttest.hosts.embedded import Doubt, Rows, Workbook, evaluate
from posttest.hosts.embedded.calls import respell
from posttest.hosts.embedded.package import Package, values_only
from posttest.hosts.embedded.references import Area
from posttest.hosts.embedded.translation import ODD_FORMULA, ODD_REFERENCE
from posttest.hosts.embedded.workbook import Doubted

NOT_CALCULATED = "not calculated"
NO_CALC = "Open it in Excel, or install LibreOffice, which posttest then uses."
NO_ADD_IN = "LibreOffice could not run posttest's formulas. Run: posttest doctor"
UNKNOWN_TO_CALC = "LibreOffice does not know it either. Check its spelling, or open it in Excel."
# These can read cells that they do not name.
READ_ANYWHERE = {"INDIRECT", "OFFSET", ODD_REFERENCE, ODD_FORMULA}
USUAL_RESULT_SIZE = 200, 20


class Unanswered(Exception):
    """Calc gave no results. The message says what to do."""


def sheet_rows(xlsx: bytes, workbook: Workbook, sheet: str) -> Rows:
    """A sheet of `workbook`, which is the file `xlsx` in the embedded engine."""
    layout = workbook.layouts[sheet]
    return _blocks(xlsx, workbook, [Area(sheet, 0, 0, layout.height - 1, layout.width - 1)])[0] if layout.height else []


def named_rows(xlsx: bytes, names: Iterable[str]) -> list[Rows]:
    """The values of these defined names, in a workbook in which a user may have typed any formula."""
    workbook = Workbook(xlsx, vouched_only=True)
    return _blocks(xlsx, workbook, list(map(workbook.find, names)))


def _blocks(xlsx: bytes, workbook: Workbook, areas: list[Area]) -> list[Rows]:
    blocks, doubted = list(map(workbook.block, areas)), workbook.doubted()

    def overwrite(cells: Area, values: Callable[[Area], Rows]) -> None:
        for area, block in zip(areas, blocks, strict=True):
            if common := area.overlap(cells):
                for row, found in enumerate(values(common), common.top - area.top):
                    block[row][common.left - area.left : common.right - area.left + 1] = found

    if not any(area.overlap(each.area) for each in doubted for area in areas):
        return blocks
    try:
        saved, unknown = _ask_calc(Package(xlsx).respelled(), {use for each in doubted for use in each.uses})
    except Unanswered as error:
        advice = str(error)
    else:
        for each in doubted:
            overwrite(each.area, saved.block)
        # IFERROR would hide a function that Calc lacks behind a plausible number.
        doubted, advice = workbook.doubted(unknown | READ_ANYWHERE) if unknown else [], UNKNOWN_TO_CALC
    for each in doubted:
        overwrite(each.area, partial(_marks, each, advice))
    return blocks


def formula_rows(formula: str) -> Rows:
    """The result of one formula. Raises ValueError if it is not one."""
    try:
        return evaluate(formula)
    except Doubt as doubt:
        uses = doubt.args
    text = respell(formula.strip().removeprefix("="))
    size = USUAL_RESULT_SIZE
    try:
        while True:
            arrays = [(f"IFERROR({measure}({text}),1)", 1, 1) for measure in ("ROWS", "COLUMNS")] + [(text, *size)]
            saved, unknown = _ask_calc(_workbook_of(arrays), uses)
            if unknown:
                return [[_not_calculated("It uses", sorted(unknown), UNKNOWN_TO_CALC)]]
            height, width = (int(value) if isinstance(value, float) else 1 for (value,) in saved.range("Sheet1!A1:A2"))
            if height <= size[0] and width <= size[1]:
                return saved.block(Area("Sheet1", 2, 0, height + 1, width - 1))
            size = height, width
    except Unanswered as advice:
        return [[_not_calculated("It uses", uses, str(advice))]]


def _ask_calc(xlsx: bytes, uses: Collection[str]) -> tuple[Workbook, set[str]]:
    """The workbook's values as Calc finds them, and the functions among `uses` that it does not know."""
    from posttest.hosts.calc import headless, office

    if office.find_program() is None:
        raise Unanswered(NO_CALC)
    functions = [use for use in uses if " " not in use]
    trials = [(f"{name.replace('_XLFN.', '_xlfn.').replace('_XLWS.', '_xlws.')}(1)", 1, 1) for name in functions]
    try:
        saved = headless.recalculated(xlsx, _workbook_of([("BETA_CI(1,2)", 1, 1), *trials]))
    except InstallError as error:
        raise Unanswered(f"{error} Open it in Excel or Calc.") from error
    results, tried = (Workbook(values_only(each)) for each in saved)
    (ours,), *others = tried.rows("Sheet1")
    if not isinstance(ours, float):
        raise Unanswered(NO_ADD_IN)
    return results, {name for name, (value,) in zip(functions, others, strict=True) if value == "#NAME?"}


def _workbook_of(arrays: Iterable[tuple[str, int, int]]) -> bytes:
    """Array formulas, each with its height and width, one below another."""
    import xlsxwriter

    content, top = io.BytesIO(), 0
    with xlsxwriter.Workbook(content, {"in_memory": True, "use_future_functions": True}) as book:
        sheet = book.add_worksheet()
        for formula, height, width in arrays:
            sheet.write_array_formula(top, 0, top + height - 1, width - 1, f"{{={formula}}}")
            top += height
    return content.getvalue()


def _marks(doubted: Doubted, advice: str, cells: Area) -> Rows:
    area, origin, uses = doubted
    start = (
        "It uses" if origin == area else f"It depends on {origin.sheet}!{origin.cells.partition(':')[0]}, which uses"
    )
    return [[_not_calculated(start, uses, advice)] * cells.width] * cells.height


def _not_calculated(start: str, uses: Iterable[str], advice: str) -> CellError:
    what = " and ".join([use.removeprefix("_XLFN.").removeprefix("_XLWS.") for use in uses][:3])
    return CellError(NOT_CALCULATED, f"{start} {what}, in a way that posttest cannot vouch for. {advice}")
