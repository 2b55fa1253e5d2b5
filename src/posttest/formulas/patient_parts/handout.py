"""The page for the patient: its words, and the boards of its icon array and its tree."""

from posttest.formulas.patient_form.case import Reading
from posttest.formulas.patient_parts.boards import Label, Parts
from posttest.formulas.patient_parts.lines import wrap
from posttest.patient.report import Handout, Point
from posttest.wording.patient_handout import FEWEST_IN_A_HUNDRED

ROOM, POINTS = 660, 13
LINES, CLOSING_LINES = 9, 3
# For each crowd: the name of its icons, its columns, and the most that can be filled.
CROWDS = {100: ("large", 10, 100), 1000: ("small", 50, 10 * FEWEST_IN_A_HUNDRED)}
# Heights of a tree's three rows, and how far a line stays from a label.
TOP, MIDDLE, BOTTOM, CLEAR = 0.9, 0.5, 0.1, 0.09


def _handout(reading: Reading) -> Handout | None:
    return reading.report and reading.report.outcome.handout


def words(reading: Reading) -> Parts:
    handout = _handout(reading)
    if handout is None:
        return {"title": [["Nothing to hand over yet: see the Report"]]}

    def lines(*paragraphs: str) -> list[list[str]]:
        return [[line] for paragraph in paragraphs for line in wrap(paragraph, ROOM, POINTS)]

    icons = handout.icons
    return {
        "title": [[handout.title]],
        "lines": lines(*handout.paragraphs),
        "caption": lines(icons.caption),
        "keys": [[f"● {icons.filled_key}", f"○ {icons.empty_key}"]],
        "tree": lines(handout.tree.sentence) if handout.tree else [],
        "closing": lines(handout.closing),
    }


def pictures(reading: Reading) -> Parts:
    handout = _handout(reading)
    if handout is None:
        return {}
    total, filled = handout.icons.total, handout.icons.filled
    size, columns, _ = CROWDS[total]
    rows, width = total // columns, 0.44 if total == 100 else 1
    icons = [(width * (at % columns + 0.5) / columns, 1 - (at // columns + 0.5) / rows) for at in range(total)]
    parts: Parts = {f"{size} filled": icons[:filled], f"{size} empty": icons[filled:]}
    if handout.tree:
        root, fork = handout.tree.root, (0.5, TOP - CLEAR)
        own, other = _branch(0.25), _branch(0.75)
        parts |= {
            "own lines": [fork, own[0]],
            "other lines": [fork, other[0]],
            "own fork": own[1],
            "other fork": other[1],
        }
        parts["root"] = [(0.5, TOP, root.text)]
        for name, x, branch in zip(("own", "other"), (0.25, 0.75), root.branches, strict=True):
            leaves: list[Label] = [
                (x + side, BOTTOM, leaf.text) for side, leaf in zip((-0.125, 0.125), branch.branches, strict=True)
            ]
            parts[name] = [(x, MIDDLE, branch.text), *leaves]
    return parts


def _branch(x: float) -> tuple[Point, list[Point]]:
    """Where the line from the root ends, and the fork to the leaves."""
    return (x, MIDDLE + CLEAR), [(x - 0.125, BOTTOM + CLEAR), (x, MIDDLE - CLEAR), (x + 0.125, BOTTOM + CLEAR)]
