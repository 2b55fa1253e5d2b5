"""A column of raw scores as numbers in order, with "<5", ">100" and Inf in their places."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from posttest import wording
from posttest.analyses.validation.coding import Flags
from posttest.core.distributions import Floats
from posttest.reading import InputTable, TableError, as_text, read_scores

AT_LEAST, AT_MOST = "\u2265", "\u2264"
LIMIT_SIGNS = "<", ">", AT_MOST, AT_LEAST
_BEYOND_ALL = 1e300
# "<5" is placed this far below 5, relative to its size: clear of what counts as a tie, and of any real cut-off.
_JUST_PAST = 1e-10


@dataclass(frozen=True, eq=False)
class ScoreColumn:
    name: str
    values: Floats  # NaN where there is none
    is_unreadable: Flags
    high_is_positive: bool
    # The values that stand in for scores past a limit, or for infinite ones, with what they stand for.
    stand_ins: dict[float, str]
    bottom: float
    top: float

    def can_cut(self, cutoffs: Floats) -> Flags:
        """Whether it is known on which side of each cut-off the scores past a limit lie."""
        if self.high_is_positive:
            return (self.bottom < cutoffs) & (cutoffs <= self.top)
        return (self.bottom <= cutoffs) & (cutoffs < self.top)

    def require_can_cut(self, cutoffs: Floats) -> None:
        for cutoff in cutoffs[~self.can_cut(cutoffs)]:
            limit = self.stand_ins[self.bottom if cutoff <= self.bottom else self.top]
            raise TableError(
                f'"{self.name}" has scores of {limit}, which could lie on either side of {wording.count(cutoff)}. '
                "Choose cut-offs within the limits of measurement."
            )

    def rule(self, cutoff: float) -> str:
        """Which scores are positive at that cut-off."""
        return self.stand_ins.get(cutoff) or f"{AT_LEAST if self.high_is_positive else AT_MOST} {wording.count(cutoff)}"

    def band_names(self, edges: Floats) -> list[str]:
        """From the lowest band up. As at a cut-off, a score on an edge goes to the more positive side."""
        words = list(map(wording.count, edges))
        between = pairwise(words)
        if self.high_is_positive:
            return [f"Below {words[0]}", *(f"{low} to below {high}" for low, high in between), f"{words[-1]} or more"]
        return [f"{words[0]} or less", *(f"Above {low}, up to {high}" for low, high in between), f"Above {words[-1]}"]


def read_scale(table: InputTable, index: int, high_is_positive: bool) -> ScoreColumn:
    """All that may lie past a limit tie there, since their order is not known. Leaving them out would bias it."""
    name, cells = table.headings[index], table.columns[index]
    measured = read_scores(table, index)
    for row in np.flatnonzero(measured.is_unreadable).tolist():
        if as_text(cells[row]).strip().startswith(LIMIT_SIGNS):
            raise TableError(
                f'"{name}" in row {table.row_numbers[row]} is past a limit that has no number. Leaving out the lowest '
                "or highest scores would bias every result: type the limit itself, as in <5."
            )
    values = measured.values.clip(-_BEYOND_ALL, _BEYOND_ALL)
    ends, stand_ins = {}, {}
    for side, strict, loose in ((-1, "<", AT_MOST), (1, ">", AT_LEAST)):
        ends[side] = side * np.inf
        if (rows := np.flatnonzero(measured.sides == side)).size:
            limit = side * (side * measured.values[rows]).min()
            texts = {as_text(cells[row]) for row in rows[measured.values[rows] == limit].tolist()}
            is_loose = any(loose in text or "=" in text for text in texts)
            ends[side] = limit + (0 if is_loose else side * _JUST_PAST * (abs(limit) or 1))
            stand_ins[ends[side]] = text = f"{loose if is_loose else strict} {wording.count(limit)}"
            values[rows] = ends[side]
            tied = np.count_nonzero(side * values >= side * ends[side])
            table.note(f'In "{name}", scores of {text} count as tied, past all others ({tied:,} in all).')
        elif (values == side * _BEYOND_ALL).any():
            ends[side] = side * _BEYOND_ALL
            stand_ins[ends[side]] = "infinite" if side > 0 else "minus infinity"
    if ends[-1] >= ends[1]:
        raise TableError(f'"{name}" has scores of {" and of ".join(stand_ins.values())}, which overlap. Check them.')
    values = values.clip(ends[-1], ends[1])
    return ScoreColumn(name, values, measured.is_unreadable, high_is_positive, stand_ins, ends[-1], ends[1])
