"""The whole pathway: its settings, groups, tests and a review's studies."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from posttest import wording
from posttest.formulas.patient_form import groups, layout, tests
from posttest.formulas.patient_form.accuracy import Study
from posttest.formulas.patient_form.entries import Cells, Entries, Tone
from posttest.formulas.patient_form.groups import ReadGroup
from posttest.formulas.patient_form.layout import InputArea, SettingRow
from posttest.formulas.patient_form.tests import ReadTest
from posttest.patient.case import Pathway, Sides

LONGEST_CONDITION = 50
SIDES_NOTES = {
    Sides.BOTH: "Two-sided is usual.",
    Sides.LOWER: "The condition is at least this likely to be present: for ruling it in.",
    Sides.UPPER: "The condition is at most this likely to be present: for ruling it out.",
}
STUDY_COUNTS = "true positives", "false negatives", "false positives", "true negatives"


class ReadPathway(NamedTuple):
    groups: dict[int, ReadGroup]  # Those in use, by their place from 0.
    tests: dict[int, ReadTest]
    studies: Entries
    settings: Entries
    pathway: Pathway | None  # None while there is a problem.

    @property
    def group_entries(self) -> list[Entries]:
        return [each.entries for each in self.groups.values()]

    @property
    def test_entries(self) -> list[Entries]:
        return [self.studies, *(each.entries for each in self.tests.values())]

    @property
    def entries(self) -> list[Entries]:
        return [*self.group_entries, *self.test_entries, self.settings]


def first_problem(blocks: list[Entries]) -> str:
    return next(filter(None, (entries.problem for entries in blocks)), "")


@lru_cache(maxsize=4)
def read_pathway(group_cells: Cells, setting_cells: Cells, test_cells: Cells, study_cells: Cells) -> ReadPathway:
    begun = _begun(layout.TEST_AREA, layout.TEST_HEIGHT, test_cells, tests.is_begun)
    names = {at: tests.name_of(entries, at + 1) for at, entries in begun.items()}
    studies = Entries(layout.STUDY_AREA, study_cells)
    tables = _read_studies(studies, [names[at] for at, entries in begun.items() if tests.takes_studies(entries)])
    marks = {at: str(entries.cells[layout.TestRow.RELATED][0]).casefold() for at, entries in begun.items()}
    read_tests = {}
    for at, entries in begun.items():
        is_twin = any(other < at and name.casefold() == names[at].casefold() for other, name in names.items())
        is_matched = list(marks.values()).count(marks[at]) > 1
        own = tuple(tables.get(names[at], ()))
        read_tests[at] = tests.read_test(entries.area, entries.cells, at + 1, len(begun) == 1, is_twin, is_matched, own)

    read = ReadPathway(read_groups(group_cells), read_tests, studies, Entries(layout.SETTING_AREA, setting_cells), None)
    pathway = _read_settings(read)
    return read if first_problem(read.entries) else read._replace(pathway=pathway)


def read_groups(cells: Cells) -> dict[int, ReadGroup]:
    begun = _begun(layout.GROUP_AREA, layout.GROUP_HEIGHT, cells, groups.is_begun)
    read: dict[int, ReadGroup] = {}
    for at, entries in begun.items():
        above = tuple(each.name for each in read.values())
        read[at] = groups.read_group(entries.area, entries.cells, len(begun) == 1, above)
    return read


def _begun(area: InputArea, height: int, cells: Cells, is_begun: Callable[[Entries], bool]) -> dict[int, Entries]:
    """The blocks that have something in them; or else the first, since one is needed."""
    blocks = [
        Entries(each, cells[at * height : (at + 1) * height]) for at, each in enumerate(layout.blocks(area, height))
    ]
    return {at: entries for at, entries in enumerate(blocks) if is_begun(entries)} or {0: blocks[0]}


def _read_studies(entries: Entries, names: list[str]) -> dict[str, list[Study]]:
    """`names` are of the tests that take tables. A row that names none belongs with the row above."""
    tables: dict[str, list[Study]] = {}
    test = names[0] if len(names) == 1 else None
    for row, cells in enumerate(entries.cells):
        if cells.count(None) == len(cells):
            continue
        if typed := entries.text(row, layout.LONGEST_NAME):
            test = next((name for name in names if name.casefold() == typed.casefold()), None)
        if test is None:
            choose = f"Choose a test whose accuracy, on the Tests sheet, is given as: {layout.AccuracyForm.TABLES}."
            entries.say(row, choose, Tone.WRONG if typed else Tone.TO_DO)
            continue
        # A study may have had only people with the condition, or only people without.
        arms = [arm for arm in ((2, 3), (4, 5)) if entries.has([row], arm)] or [(2, 3)]
        counts = tuple(
            entries.count(row, column, f"Enter its {name}." * any(column in arm for arm in arms)) or 0
            for column, name in enumerate(STUDY_COUNTS, 2)
        )
        if not any(counts):
            entries.say(row, "Enter its counts: this study has nobody in it.", Tone.TO_DO, 2)
        tables.setdefault(test, []).append(counts)
        entries.say(row, f"{test}: {_accuracy_of(*counts)}.")
    return tables


def _accuracy_of(tp: float, fn: float, fp: float, tn: float) -> str:
    """Reading a row back shows up columns pasted in another order."""
    measures = ("sensitivity", tp, tp + fn), ("specificity", tn, tn + fp)
    return ", ".join(
        f"{name} {wording.percent(part / whole, places=0, observed=True)}" for name, part, whole in measures if whole
    )


def _read_settings(read: ReadPathway) -> Pathway:
    """With the usual value in place of any that has a problem."""
    entries, usual = read.settings, Pathway("the condition", (), ())
    condition = entries.text(SettingRow.CONDITION, LONGEST_CONDITION)
    entries.say(SettingRow.CONDITION, "Optional. As you would write it within a sentence.")
    stop, treat = (entries.share(row, inner=True) for row in (SettingRow.STOP, SettingRow.TREAT))
    for row, action in (
        (SettingRow.STOP, "below which you would stop testing"),
        (SettingRow.TREAT, "above which you would treat"),
    ):
        entries.note_if_tiny(row)
        entries.say(row, f"Optional. The probability {action}.")
    if stop is not None and treat is not None and treat <= stop:
        entries.refuse(SettingRow.TREAT, "This must be above the threshold for stopping testing. Or leave one empty.")

    ready = tuple(each.test for each in read.tests.values() if each.test)
    is_needed = any(test.related for test in ready)
    overlap = entries.number(SettingRow.OVERLAP, missing="Enter an overlap. 0.5 is usual." * is_needed)
    if overlap is not None and not 0 <= overlap <= 1:
        entries.refuse(SettingRow.OVERLAP, "The overlap must be from 0 to 1. 0.5 is usual.")
    entries.say(SettingRow.OVERLAP, "At 0 they count as independent; at 1 only the strongest counts. 0.5 is usual.")
    credibility = entries.share(SettingRow.CREDIBILITY, missing="Enter a level. 95% is usual.")
    if credibility is not None and not 0.5 <= credibility <= 0.999 + 1e-12:
        entries.refuse(SettingRow.CREDIBILITY, "This must be from 50% to 99.9%.")
    entries.say(SettingRow.CREDIBILITY, "How likely the interval is to hold the true probability.")
    sides = entries.choice(SettingRow.SIDES, Sides, "Choose the sides. Two-sided is usual.") or usual.sides
    entries.say(SettingRow.SIDES, SIDES_NOTES[sides])
    return Pathway(
        condition or usual.condition,
        tuple(each.group for each in read.groups.values() if each.group),
        ready,
        stop,
        treat,
        usual.overlap if overlap is None else overlap,
        credibility or usual.credibility,
        sides,
    )
