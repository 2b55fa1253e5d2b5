"""The Workings sheet: the calls that give the Report's parts, and the answer again by the public formulas."""

from collections.abc import Sequence
from typing import NamedTuple

from posttest.formulas.patient_form import layout
from posttest.formulas.patient_parts.boards import OFF_THE_BOARD
from posttest.formulas.patient_parts.forms import WORKING
from posttest.patient.report import Point
from posttest.workbooks import styles
from posttest.workbooks.book import Sheet
from posttest.workbooks.styles import Style

TOP, FIXED_LEFT = 3, 7
ALL_INPUTS = ",".join(area.name for area in layout.AREAS)
NUMBER = styles.TEXT | styles.LEFT | {"num_format": "0.0#####"}


class Part(NamedTuple):
    """Rows of cells on Workings."""

    sheet: Sheet
    top: int
    left: int
    height: int

    def cells(self, column: int = 0, first: int = 0, height: int | None = None) -> str:
        return self.sheet.reference(self.top + first, self.left + column, height or self.height)

    def cell(self, row: int = 0, column: int = 0) -> str:
        return self.cells(column, row, 1)

    def shown(self, row: int = 0, column: int = 0, otherwise: str = "") -> str:
        """The formula that shows one of its cells on another sheet."""
        return f'=IF(Working,{self.cell(row, column)},"{otherwise}")'

    def show(self, sheet: Sheet, top: int, left: int, *style: Style, column: int = 0) -> None:
        """Show one of its columns on another sheet."""
        for row in range(self.height):
            sheet.formula(top + row, left, self.shown(row, column), *style)

    def define(self, name: str, column: int = 0, width: int = 1) -> str:
        self.sheet.define(name, self.top, self.left + column, self.height, width)
        return name


class Call:
    """One array formula, beside the list of the parts that it gives."""

    def __init__(self, sheet: Sheet, name: str, left: int, width: int, inputs: str) -> None:
        self.sheet, self.name, self.left, self.width, self.inputs = sheet, name, left, width, inputs
        self._heights: dict[str, int] = {}

    def part(self, name: str, height: int = 1) -> Part:
        self._heights.setdefault(name, height)
        before = list(self._heights.values())[: list(self._heights).index(name)]
        return Part(self.sheet, TOP + sum(before), self.left + 2, height)

    def write(self) -> None:
        sheet, left = self.sheet, self.left
        for column, text in enumerate(("Part", "Rows", self.name), left):
            sheet.put(TOP - 1, column, text, styles.TEXT, styles.BOLD)
        for row, (name, height) in enumerate(self._heights.items(), TOP):
            sheet.put(row, left, name, styles.HINT)
            sheet.put(row, left + 1, height, styles.HINT)
        sheet.set_column(left, left, 22)
        sheet.define(f"{self.name}Wanted", TOP, left, len(self._heights), 2)
        call = f"=PATIENT_PARTS({self.name}Wanted,{self.width},{self.inputs})"
        sheet.array(TOP, left + 2, sum(self._heights.values()), self.width, call, styles.HINT)


class Workings:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._calls: list[Call] = []
        self._fixed_row, self._left = TOP, FIXED_LEFT + 5
        # Each cell that a call takes or gives costs time. So there are few calls, and the long one is narrow.
        self.lines, self.pairs = self.call("Lines", 5, ALL_INPUTS), self.call("Pairs", 2, ALL_INPUTS)

    def call(self, name: str, width: int, inputs: str) -> Call:
        self._calls.append(Call(self.sheet, name, self._left, width, inputs))
        self._left += width + 3
        return self._calls[-1]

    def fixed(self, rows: Sequence[Sequence[object]]) -> Part:
        """Points that never change."""
        part = Part(self.sheet, self._fixed_row, FIXED_LEFT, len(rows))
        for row, cells in enumerate(rows, part.top):
            for column, cell in enumerate(cells, part.left):
                self.sheet.put(row, column, cell, styles.HINT)
        self._fixed_row += part.height
        return part

    def chosen(self, points: Sequence[Point], condition: str) -> Part:
        """Fixed points, of which only those are on the board whose number, from 1, meets the condition at its @."""
        part = self.fixed([(x, None, y, number) for number, (x, y) in enumerate(points, 1)])
        formula = f"=IF({condition.replace('@', part.cells(3))},{part.cells(2)},{OFF_THE_BOARD[1]:g})"
        self.sheet.array(part.top, part.left + 1, part.height, 1, formula, styles.HINT)
        return part

    def finish(self) -> None:
        sheet = self.sheet
        sheet.put(1, 0, "The answer again, by the public formulas. To the right are the Report's parts.", styles.HINT)
        sheet.set_column(0, 0, 80)
        sheet.set_column(1, 5, 23)
        # Calc opens an array as still to be calculated, and passes no change through it until something has read
        # it: what depends on it would keep its stored value. So all of that depends on the inputs too.
        both = "&".join(call.part("form.status").cell() for call in (self.lines, self.pairs))
        self._row(2, "The add-in answers", Working=f'IF(COUNTA({ALL_INPUTS})>=0,IFERROR({both}="{WORKING * 2}",FALSE))')
        icons = self.lines.part("handout.icons")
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
        sheet, texts = self.sheet, self.lines

        def given(part: str, *names: str) -> dict[str, str]:
            return {name: texts.part(f"workings.{part}").shown(0, at)[1:] for at, name in enumerate(names)}

        def once_ready(formula: str, needs: str = "BaseRate") -> str:
            return f'IF({needs}="","",{formula})'

        self._row(4, "Base rate", **given("base rate", "BaseRate"))
        settings = "Overlap", "Credibility", "StopBelow", "TreatAbove"
        self._row(5, "Overlap, level of the interval, and the two thresholds", **given("settings", *settings))
        self._row(6, "Sides", **given("sides", "Sides"))
        results, top = texts.part("workings.results", layout.RESULTS), 9
        for column, text in enumerate(("Result, and its formula", "Ratio", "Widen it for a", "Related set", "Wider")):
            sheet.put(top - 1, column, text, styles.HEADER)
        for column, source in enumerate((0, 1, 2, 4)):
            results.show(sheet, top, column, styles.TEXT, column=source)
        for at, row in enumerate(range(top + 1, top + 1 + layout.RESULTS)):
            wider = f'=IF(C{row}="",{results.shown(at, 3)[1:]},LR_ELSEWHERE(B{row},C{row}))'
            sheet.formula(row - 1, 4, wider, styles.TEXT)
        for name, column in (("Ratios", 1), ("RelatedSets", 3), ("WiderRatios", 4)):
            sheet.define(name, top, column, layout.RESULTS)

        self._row(18, "All the results' ratio", AllResults=once_ready("LR_COMBINE(Ratios,Overlap,RelatedSets)"))
        wider = once_ready("LR_COMBINE(WiderRatios,Overlap,RelatedSets)")
        self._row(19, "The same, allowing for differences between settings", AllResultsWider=wider)

        def probability(ratio: str, output: str) -> str:
            return once_ready(f'PTP_LR({ratio},BaseRate,,Credibility,Sides,"{output}")')

        def above(threshold: str) -> str:
            return once_ready(f"PTP_LR_ABOVE({threshold},AllResultsWider,BaseRate)", threshold)

        names = "Estimate", "Lower", "Upper", "WiderLower", "WiderUpper"
        for column, text in enumerate(("", "Estimate", "Lower", "Upper", "Wider, lower", "Wider, upper")):
            sheet.put(21, column, text, styles.HEADER)
        ratios = ("AllResults",) * 3 + ("AllResultsWider",) * 2
        formulas = map(probability, ratios, ("mean", "lower", "upper", "lower", "upper"))
        public = {f"Public{name}": formula for name, formula in zip(names, formulas, strict=True)}
        self._row(22, "The probability that the condition is present", **public)
        self._row(
            23, "The same, as the Report has it before rounding", **given("answer", *(f"Report{n}" for n in names))
        )
        self._row(
            25,
            "The chances of being above the two thresholds",
            AboveStop=above("StopBelow"),
            AboveTreat=above("TreatAbove"),
        )
