"""The page for the patient: its words, its tree, and the board of its icon array."""

from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import Parts
from posttest.formulas.patient_parts.lines import wrap
from posttest.patient.report import Branch, Handout
from posttest.wording.patient_handout import FEWEST_IN_A_HUNDRED

ROOM, POINTS = 660, 13
LINES, CLOSING_LINES = 9, 3
# For each crowd: the name of its icons, its columns, and the most that can be filled.
CROWDS = {100: ("large", 10, 100), 1000: ("small", 50, 10 * FEWEST_IN_A_HUNDRED)}


def _handout(reading: Reading) -> Handout | None:
    return reading.report.outcome.handout if reading.report else None


def words(reading: Reading) -> Parts:
    handout = _handout(reading)
    if handout is None:
        return {"title": [["Nothing to hand over yet: see the Report"]]}

    def lines(*paragraphs: str) -> list[list[str]]:
        return [[line] for paragraph in paragraphs for line in wrap(paragraph, ROOM, POINTS)]

    icons, tree = handout.icons, handout.tree
    spaced = [line for paragraph in handout.paragraphs for line in (*lines(paragraph), [""])]
    caption = lines(icons.caption)
    return {
        "title": [[handout.title]],
        "lines": spaced if len(spaced) <= LINES + 1 else lines(*handout.paragraphs),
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


def pictures(reading: Reading) -> Parts:
    handout = _handout(reading)
    if handout is None:
        return {}
    total, filled = handout.icons.total, handout.icons.filled
    size, columns, _ = CROWDS[total]
    rows, width = total // columns, 0.44 if total == 100 else 1
    icons = [(width * (at % columns + 0.5) / columns, 1 - (at // columns + 0.5) / rows) for at in range(total)]
    return {f"{size} filled": icons[:filled], f"{size} empty": icons[filled:]}
