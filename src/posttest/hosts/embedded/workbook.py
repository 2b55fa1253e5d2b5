"""A whole workbook, recalculated."""

import zipfile
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import formualizer

from posttest.formulas import CellError
from posttest.hosts.embedded.dependents import with_dependents
from posttest.hosts.embedded.engine import Rows, Value, reporting, rows_from_engine, start, to_engine
from posttest.hosts.embedded.guards import TRUTH_VALUE
from posttest.hosts.embedded.package import Package
from posttest.hosts.embedded.references import Area
from posttest.hosts.embedded.translation import Translation, Translator

PAST_THE_RESULT = CellError("#N/A", "The array formula covers more cells than its result has.")
NOT_AN_ARRAY = CellError(
    "#VALUE!", "These ranges give several results. Use one row's cells, or enter it with Ctrl+Shift+Enter."
)
CIRCULAR = "its own result"
UNUSUAL_SETTINGS = "the workbook's 1904 dates or precision as displayed"
DEEPEST_CHAIN = 100


class Doubted(NamedTuple):
    """A formula that we cannot vouch for, because of what the formula in `origin` uses: perhaps itself."""

    area: Area
    origin: Area
    uses: tuple[str, ...]


def fit(result: Rows, height: int, width: int) -> Rows:
    """Cut, repeat or pad a result to its cells, as Excel does."""
    if len(result) == 1:
        result = result * height
    rows: Rows = [row * width if len(row) == 1 else row for row in result[:height]]
    rows += [[]] * (height - len(rows))
    padding: list[Value] = [PAST_THE_RESULT] * width
    return [[0.0 if value is None else value for value in (row + padding)[:width]] for row in rows]


class Workbook:
    """An .xlsx file in memory. Every formula is calculated afresh, and an error is a CellError with its reason.

    Only a cell outside `doubted()` is vouched for. With `vouched_only`, no other form of formula is even tried.
    A reference is a defined name, or an address such as `Report!B5` or `'Base rate'!B5:D9`.
    """

    def __init__(self, xlsx: bytes, *, vouched_only: bool = False) -> None:
        try:
            package = Package(xlsx)
            self._translations = list(translations(package))
            texts = (
                reporting(number, "#VALUE!" if vouched_only and each.unvouched else each.text)
                for number, each in enumerate(self._translations)
            )
            self._engine = start(self._take_result, package.for_the_engine(texts))
        except (zipfile.BadZipFile, KeyError, ElementTree.ParseError, OSError) as error:
            raise ValueError(
                "This is not an .xlsx workbook, or it is damaged or has a password. "
                "Open it in Excel or Calc and save it as an Excel Workbook (.xlsx), with no password."
            ) from error
        self.layouts = package.layouts
        self._names = {name: meaning for sheet in self.layouts for name, meaning in package.names(sheet).items()}
        self._areas = [formula.area for formula in package.formulas]
        self._plain_over_ranges = {
            number
            for number, (formula, translation) in enumerate(zip(package.formulas, self._translations, strict=True))
            if not formula.is_array and ":" in "".join(translation.references)
        }
        # The engine passes over a formula that is part of a circle.
        self._doubts = [CIRCULAR] * len(self._areas)
        self._errors: dict[tuple[str, int, int], CellError] = {}
        self._unwritten: dict[int, Rows] = {}
        self._calculate()

    @property
    def sheet_names(self) -> list[str]:
        return list(self.layouts)

    def rows(self, sheet: str) -> Rows:
        """The sheet from A1 to its last used row and column; an empty cell is None."""
        layout = self.layouts[sheet]
        return self.block(Area(sheet, 0, 0, layout.height - 1, layout.width - 1)) if layout.height else []

    def range(self, reference: str) -> Rows:
        return self.block(self.find(reference))

    def value(self, reference: str) -> Value:
        return self.range(reference)[0][0]

    def set(self, values: dict[str, Value]) -> None:
        """Enter a value at each reference, and recalculate."""
        for reference, value in values.items():
            cell = self.find(reference)
            self._engine.set_value(cell.sheet, cell.top + 1, cell.left + 1, to_engine(value))
            layout = self.layouts[cell.sheet]
            layout.height, layout.width = max(layout.height, cell.top + 1), max(layout.width, cell.left + 1)
        self._calculate()

    def doubted(self, only: Collection[str] | None = None) -> list[Doubted]:
        """The formulas that use something that we cannot vouch for, or one of `only`; and those that depend on them."""

        @cache
        def has_truth_values(reference: str, sheet: str) -> bool:
            return any(bool in map(type, row) for row in self.block(self.find(reference, sheet)))

        uses = {}
        for number, translation in enumerate(self._translations):
            doubt, sheet = self._doubts[number], self._areas[number].sheet
            if any(has_truth_values(reference, sheet) for reference in translation.searched):
                doubt = TRUTH_VALUE
            found = translation.unvouched or ((doubt,) if doubt else ())
            if any(only is None or each in only for each in found):
                uses[number] = found
        origins = with_dependents(uses, self._areas, [each.references for each in self._translations])
        return [Doubted(self._areas[number], self._areas[origin], uses[origin]) for number, origin in origins.items()]

    def _take_result(self, number: int, result: Rows, doubt: str) -> Value:
        """Give a formula's cell its first value. Keep the rest, and its errors, whose reasons a cell would lose."""
        area, self._doubts[number] = self._areas[number], doubt
        if len(result) > 1 and number in self._plain_over_ranges:
            result = [[NOT_AN_ARRAY]]
        rows = fit(result, area.height, area.width)
        for r, row in enumerate(rows, area.top):
            for c, value in enumerate(row, area.left):
                if isinstance(value, CellError):
                    self._errors[area.sheet, r, c] = value
        if area.height * area.width > 1:
            self._unwritten[number] = rows
        return rows[0][0]

    def _calculate(self) -> None:
        """Arrays are entered as values, in rounds: what depends on formualizer's own spills can be left stale."""
        for _ in range(DEEPEST_CHAIN):
            self._engine.evaluate_all()
            if not self._unwritten:
                return
            last_written = list(self._unwritten)
            while self._unwritten:
                number, rows = self._unwritten.popitem()
                sheet, top, left, *_ = self._areas[number]
                first, *others = ([to_engine(value) for value in row] for row in rows)
                if first[1:]:
                    self._engine.set_values_batch(sheet, top + 1, left + 2, [first[1:]])
                if others:
                    self._engine.set_values_batch(sheet, top + 2, left + 1, others)
        for number in last_written:
            self._doubts[number] = CIRCULAR

    def find(self, reference: str, sheet: str = "") -> Area:
        area = Area.of(self._names.get(reference.lower(), reference), sheet)
        if area is None or not area.sheet:
            raise KeyError(reference)
        return area._replace(sheet=next(name for name in self.layouts if name.lower() == area.sheet.lower()))

    def block(self, area: Area) -> Rows:
        address = formualizer.RangeAddress(area.sheet, *(index + 1 for index in area[1:]))
        rows = rows_from_engine(self._engine.sheet(area.sheet).get_values(address))
        for r, row in enumerate(rows, area.top):
            for c, value in enumerate(row):
                if isinstance(value, CellError) and (kept := self._errors.get((area.sheet, r, area.left + c))) == value:
                    row[c] = kept
        return rows


def translations(package: Package) -> Iterator[Translation]:
    height = max((layout.height for layout in package.layouts.values()), default=0)
    translators = {sheet: Translator(package.names(sheet), package.layouts, height) for sheet in package.layouts}
    is_usual = package.has_usual_settings
    for formula in package.formulas:
        translation = translators[formula.area.sheet].translate(formula.text, is_array=formula.is_array)
        yield translation if is_usual else translation._replace(unvouched=(*translation.unvouched, UNUSUAL_SETTINGS))


def recalculate(source: Path | bytes) -> Workbook:
    """Open and recalculate a workbook of our own making. Raises ValueError if it is not a workbook."""
    return Workbook(source if isinstance(source, bytes) else source.read_bytes())
