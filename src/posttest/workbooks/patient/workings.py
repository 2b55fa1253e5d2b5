"""The Workings sheet: the calls that give the Report's parts, and the answer again by the public formulas."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_parts.boards import OFF_THE_BOARD
from posttest.formulas.patient_parts.forms import WORKING
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

TOP, FIXED_LEFT = 3, 7
ALL_INPUTS = ",".join(area.name for area in layout.AREAS)
NUMBER = styles.TEXT | styles.LEFT | {"num_format": "0.0#####"}


class Part(NamedTuple):
    """Rows of cells on Workings. Its columns stand one below the other."""

    sheet: Sheet
    top: int
    left: int
    height: int

    def cells(self, column: int = 0, first: int = 0, height: int | None = None) -> str:
        return self.sheet.reference(self.top + column * self.height + first, self.left, height or self.height)

    def cell(self, row: int = 0, column: int = 0) -> str:
        return self.cells(column, row, 1)

    def shown(self, row: int = 0, column: int = 0, otherwise: str = "") -> str:
        """The formula that shows one of its cells on another sheet."""
        return f'=IF(Working,{self.cell(row, column)},"{otherwise}")'

    def show(self, sheet: Sheet, top: int, left: int, *style: Style, column: int = 0) -> None:
        """Show one of its columns on another sheet."""
        for row in range(self.height):
            sheet.formula(top + row, left, self.shown(row, column), *style)

    def define(self, name: str, column: int = 0) -> str:
        self.sheet.define(name, self.top + column * self.height, self.left, self.height)
        return name


class PartsCall:
    """One array formula, beside the list of the parts that it gives."""

    def __init__(self, sheet: Sheet, name: str, left: int, inputs: str) -> None:
        self.sheet, self.name, self.left, self.inputs = sheet, name, left, inputs
        self._wanted: dict[str, tuple[int, int]] = {}
        self._parts: dict[str, Part] = {}
        self._cells = 0

    def part(self, name: str, height: int = 1, width: int = 1) -> Part:
        if name not in self._parts:
            self._wanted[name] = height, width
            self._parts[name] = Part(self.sheet, TOP + self._cells, self.left + 3, height)
            self._cells += height * width
        return self._parts[name]

    def write(self) -> None:
        sheet, left = self.sheet, self.left
        for column, text in enumerate(("Part", "Rows", "Columns", self.name), left):
            sheet.put(TOP - 1, column, text, styles.TEXT, styles.BOLD)
        for row, (name, size) in enumerate(self._wanted.items(), TOP):
            for column, cell in enumerate((name, *size), left):
                sheet.put(row, column, cell, styles.HINT)
        sheet.set_column(left, left, 22)
        sheet.define(f"{self.name}Wanted", TOP, left, len(self._wanted), 3)
        sheet.array(TOP, left + 3, self._cells, 1, f"=PATIENT_PARTS({self.name}Wanted,{self.inputs})", styles.HINT)


class Workings:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._calls: list[PartsCall] = []
        self._fixed_row = TOP
        self.part = self.call("Parts", ALL_INPUTS).part

    def call(self, name: str, inputs: str) -> PartsCall:
        self._calls.append(PartsCall(self.sheet, name, FIXED_LEFT + 2 + 5 * len(self._calls), inputs))
        return self._calls[-1]

    def fixed(self, rows: Sequence[Sequence[object]]) -> Part:
        """Points that never change."""
        part = Part(self.sheet, self._fixed_row, FIXED_LEFT, len(rows))
        for cell in chain(*zip(*rows, strict=True)):
            self.sheet.put(self._fixed_row, FIXED_LEFT, cell, styles.HINT)
            self._fixed_row += 1
        return part

    def chosen(self, xs: Sequence[float], condition: str) -> str:
        """Cells that hold each x if its number, from 1, meets the condition at its @; or else are off the board."""
        part = self.fixed([(None, x, number) for number, x in enumerate(xs, 1)])
        formula = f"=IF({condition.replace('@', part.cells(2))},{part.cells(1)},{OFF_THE_BOARD:g})"
        self.sheet.array(part.top, part.left, part.height, 1, formula, styles.HINT)
        return part.cells()

    def finish(self) -> None:
        sheet = self.sheet
        sheet.put(1, 0, "The answer again, by the public formulas. To the right are the Report's parts.", styles.HINT)
        sheet.set_column(0, 0, 80)
        sheet.set_column(1, 5, 23)
        # Calc opens an array as still to be calculated, and passes no change through it until something has read
        # it: what depends on it would keep its stored value. So all of that depends on the inputs too.
        status = self.part("form.status").cell()
        self._row(2, "The add-in answers", Working=f'IF(COUNTA({ALL_INPUTS})>=0,IFERROR({status}="{WORKING}",FALSE))')
        icons = self.part("handout.icons", 1, 2)
        size = {name: f"IF(Working,{icons.cell(0, at)},0)" for at, name in enumerate(("IconsTotal", "IconsFilled"))}
        self._row(27, "People in the patient's picture, and those with the condition", **size)
        self._follow_the_answer()
        for call in self._calls:
            call.write()

    def _row(self, row: int, label: str, **formulas: str) -> None:
        self.sheet.put(row, 0, label, styles.TEXT)
        for column, (name, formula) in enumerate(formulas.items(), 1):
            self.sheet.formula(row, column, "=" + formula, NUMBER, name=name)

    def _follow_the_answer(self) -> None:
        sheet = self.sheet

        def given(part: str, *names: str) -> dict[str, str]:
            return {
                name: self.part(f"workings.{part}", 1, len(names)).shown(0, at)[1:] for at, name in enumerate(names)
            }

        def once_ready(formula: str) -> str:
            return f'IF(OR(BaseRate="",Follow<>"Yes"),"",{formula})'

        # Nobody sees this sheet unless they ask for it, and its calls would slow every change by a fifth.
        sheet.put(3, 0, "Choose Yes to work the answer out below", styles.TEXT, styles.BOLD)
        sheet.put(3, 1, "No", styles.INPUT, styles.AS_TYPED, name="Follow")
        sheet.data_validation(3, 1, 3, 1, {"validate": "list", "source": ["Yes", "No"]})
        self._row(4, "Base rate", **given("base rate", "BaseRate"))
        settings = "Overlap", "Credibility", "StopBelow", "TreatAbove"
        self._row(5, "Overlap, level of the interval, and the two thresholds", **given("settings", *settings))
        self._row(6, "Sides", **given("sides", "Sides"))
        results, top = self.part("workings.results", layout.RESULTS, 5), 9
        for column, text in enumerate(("Result, and its formula", "Ratio", "Widen it for a", "Related set", "Wider")):
            sheet.put(top - 1, column, text, styles.HEADER)
        for column, source in enumerate((0, 1, 2, 4)):
            results.show(sheet, top, column, styles.TEXT, column=source)
        for at, row in enumerate(range(top + 1, top + 1 + layout.RESULTS)):
            wider = f'IF(C{row}="",{results.shown(at, 3)[1:]},LR_ELSEWHERE(B{row},C{row}))'
            sheet.formula(row - 1, 4, "=" + once_ready(wider), styles.TEXT)
        for name, column in (("Ratios", 1), ("RelatedSets", 3), ("WiderRatios", 4)):
            sheet.define(name, top, column, layout.RESULTS)

        for row, ratios in ((18, "Ratios"), (19, "WiderRatios")):
            together = f'IF(INDEX({ratios},2)="",INDEX({ratios},1),LR_COMBINE({ratios},Overlap,RelatedSets))'
            self._row(row, "All the results' ratio" + ", wider" * (row > 18), **{f"{ratios}Together": together})

        for column, text in enumerate(("The probability that the condition is present", "Mean", "Lower", "Upper")):
            sheet.put(21, column, text, styles.HEADER)
        sheet.put(22, 0, "By the papers' method", styles.TEXT)
        sheet.put(23, 0, "Wider. Only its limits are used", styles.TEXT)
        both = once_ready('PTP_LR(B19:B20,BaseRate,"",Credibility,Sides,"mean,lower,upper")')
        sheet.array(22, 1, 2, 3, "=" + both, NUMBER, name="PublicAnswer")
        names = "Estimate", "Lower", "Upper", "WiderLower", "WiderUpper"
        report = given("answer", *(f"Report{name}" for name in names))
        self._row(24, "The Report's own, before rounding: the first three, and the wider limits", **report)
        sheet.put(25, 0, "The chances of being above the two thresholds", styles.TEXT)
        above = once_ready("PTP_LR_ABOVE(D6:E6,WiderRatiosTogether,BaseRate)")
        sheet.array(25, 1, 1, 2, "=" + above, NUMBER, name="PublicAbove")
