"""The page for the patient: its words, the size of its icon array, and its tree."""

from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import Parts
from posttest.formulas.patient_parts.lines import wrap
from posttest.patient.report import Branch

ROOM, POINTS = 660, 13
LINES, CLOSING_LINES = 9, 3


def parts(reading: Reading) -> Parts:
    handout = reading.report.outcome.handout if reading.report else None
    if handout is None:
        return {"title": [["Nothing to hand over yet: see the Report"]], "icons": [[0, 0]]}

    def lines(*paragraphs: str) -> list[list[str]]:
        return [[line] for paragraph in paragraphs for line in wrap(paragraph, ROOM, POINTS)]

    icons, tree = handout.icons, handout.tree
    spaced = [line for paragraph in handout.paragraphs for line in (*lines(paragraph), [""])]
    caption = lines(icons.caption)
    return {
        "title": [[handout.title]],
        "lines": spaced if len(spaced) <= LINES + 1 else lines(*handout.paragraphs),
        "icons": [[icons.total, icons.filled]],
        "caption": [[""]] * (2 - len(caption)) + caption,
        "keys": [[f"Dark dots: {icons.filled_key}."], [f"Pale dots: {icons.empty_key}."]]
        * (0 < icons.filled < icons.total),
        "closing": lines(handout.closing),
        "tree sentence": lines(tree.sentence) if tree else [],
        "tree": _rows([tree.root]) if tree else [],
    }


def _rows(branches: list[Branch]) -> list[list[str]]:
    below = [each for branch in branches for each in branch.branches]
    return [[branch.text for branch in branches], *_rows(below)] if branches else []
