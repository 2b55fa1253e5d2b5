"""CUTOFF_TABLE and ROC_AUC: from patients' raw scores."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from posttest.core import roc
from posttest.core.cutoffs import Cohort
from posttest.core.distributions import Floats
from posttest.core.summaries import Summary
from posttest.formulas import intervals
from posttest.formulas.blocks import Block, side_by_side
from posttest.formulas.cells import shown
from posttest.formulas.declaration import Argument, Cell, Kind, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, VALUE, CellError, Problem
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import LEVEL, label, number, one_of
from posttest.wording import intervals as words

_CUTOFF_OUTPUTS = Outputs(
    {
        "cutoff": "The cut-off",
        "true_positives": "How many with the condition test positive",
        "n_with": "How many have the condition",
        "true_negatives": "How many without the condition test negative",
        "n_without": "How many do not have it",
        "dropped": "How many patients were left out for an empty score or status",
    }
    | intervals.PROBLEM,
    Output(("cutoff", "true_positives", "n_with", "true_negatives", "n_without")),
)
_AREA_OUTPUTS = intervals.outputs(intervals.LIMITS)
_DIRECTIONS = '">=" if high scores are positive, or "<=" if low ones are'
_NUMBER = Kind(number, "a number", default=None)
_ARGUMENTS = (
    Argument("scores", "A column with each patient's score.", _NUMBER, whole=True),
    Argument(
        "status",
        'A column with each patient\'s true state, in two values such as "ill" and "well".',
        Kind(label, "a status", default=None),
        whole=True,
    ),
    Argument(
        "condition_label",
        "The value of status that means the condition is present.",
        Kind(label, "the status that means the condition is present"),
        whole=True,
    ),
    Argument(
        "direction",
        f"{_DIRECTIONS}.",
        Kind(one_of({">=": True, "<=": False}, _DIRECTIONS), _DIRECTIONS, is_option=True),
    ),
)
_EXAMPLE = '{3;7;5;2;7},{"well";"ill";"ill";"well";"well"},"ill",">="'


class _Patients:
    """Those who have both a score and a status."""

    def __init__(self, scores: Block, status: Block, condition_label: Block) -> None:
        values, (found, codes) = _scores(scores), _statuses(status)
        side_by_side("patient", scores=scores, status=status)
        if not condition_label.is_single:
            raise Problem(VALUE, "condition_label is a range: give the one status that means the condition is present.")
        if type(wanted := condition_label.first()) is CellError:
            raise Problem(wanted, wanted.reason)
        listed = ", ".join(map(shown, found[:4])) or "nothing"
        if len(found) > 2:
            raise Problem(
                VALUE, f"status holds more than two values ({listed}): use one for each state, or leave it empty."
            )
        if wanted not in found:
            raise Problem(VALUE, f"condition_label is {shown(wanted)}, but status holds {listed}: enter one of those.")
        has_score, has_status = ~np.isnan(values), codes >= 0
        complete = has_score & has_status
        kept = slice(None) if complete.all() else complete
        self.scores, self.has_condition = values[kept], codes[kept] == found.index(wanted)
        self.fewest = min(cases := np.count_nonzero(self.has_condition), len(self.scores) - cases)
        if not self.fewest:
            raise Problem(NUM, "status must include scored patients both with and without the condition.")
        self.dropped = float(np.count_nonzero(has_score ^ has_status))

    @cached_property
    def cohort(self) -> Cohort:
        return Cohort(self.scores, self.has_condition)


def _scores(block: Block) -> Floats:
    cells = block.cells
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiu" and not np.isinf(cells).any():
        return cells.astype(float, copy=False)
    return np.array(block.sound_values("Patient"), dtype=float)


def _statuses(block: Block) -> tuple[list[str], NDArray[np.integer]]:
    """The statuses that occur, and for each patient the index of theirs, or -1."""
    if isinstance(cells := block.cells, np.ndarray):
        is_other = cells != cells[0]
        pair = [block.parse(cells[at]) for at in (0, is_other.argmax())]
        # An array of two plain values need not be read cell by cell.
        if (
            {*map(type, pair)} == {str}
            and pair[0] != pair[1]
            and (is_other == (cells == cells[is_other.argmax()])).all()
        ):
            return pair, is_other.view(np.int8)
    values = block.sound_values("Patient")
    found = [value for value in dict.fromkeys(values) if value is not None]
    return found, np.fromiter(map({None: -1, **{value: at for at, value in enumerate(found)}}.get, values), np.int32)


def _gather_patients(scores: Block, status: Block, condition_label: Block) -> dict[str, Block]:
    return {"patients": Block.parsed([_Patients(scores, status, condition_label)])}


def _gather_cutoffs(
    scores: Block, status: Block, condition_label: Block, cutoffs: Block, output: Block
) -> dict[str, Block]:
    patients = _Patients(scores, status, condition_label)
    if cutoffs.is_single and cutoffs.first() is None:
        asked = output.first()
        about_cohort = isinstance(asked, Output) and set(asked.names) <= {"dropped", "problem"}
        cutoffs = Block.parsed(patients.cohort.distinct_scores()[: 1 if about_cohort else None].tolist())
    return {"patients": Block.parsed([patients]), "cutoffs": cutoffs}


def _prepare_cutoff(patients: _Patients, direction: bool, cutoffs: float | None) -> tuple[float, bool, _Patients]:
    if cutoffs is None:
        raise Problem(VALUE, "cutoffs is empty: enter a number.")
    return cutoffs, direction, patients


def _counts(rows: Sequence[tuple[float, bool, _Patients]], output: Output) -> list[Sequence[Cell]]:
    cutoffs, high = np.array([row[0] for row in rows]), np.array([row[1] for row in rows])
    patients = rows[0][2]
    cohort = patients.cohort
    correct = np.where(
        high, cohort.correct(cutoffs, high_is_positive=True), cohort.correct(cutoffs, high_is_positive=False)
    )
    values = {
        "cutoff": cutoffs,
        "true_positives": correct[0],
        "n_with": cohort.n_with,
        "true_negatives": correct[1],
        "n_without": cohort.n_without,
        "dropped": patients.dropped,
    }
    return [np.broadcast_to(values[name], len(rows)).tolist() for name in output.names]


def _areas(questions: Sequence[tuple[tuple[_Patients, bool], float]]) -> list[Summary]:
    return [
        Summary(*roc.area(patients.scores, patients.has_condition, tail, high_is_positive=high))
        for (patients, high), tail in questions
    ]


_AREA = Quantity("Area under the ROC curve", _areas, words.INDEX, "confidence")


def _prepare_area(patients: _Patients, direction: bool, level: float) -> Interval:
    if patients.fewest < 2:
        raise Problem(NUM, "status must include at least two scored patients with the condition, and two without.")
    if patients.scores.min() == patients.scores.max():
        raise Problem(NUM, "scores are all the same, so they cannot tell anyone apart: check the range.")
    return Interval(_AREA, (patients, direction), level)


FORMULAS = [
    RowFormula(
        "CUTOFF_TABLE",
        "From patients' raw scores, a row for each cut-off: the cut-off, true positives, n with, true negatives and "
        "n without, ready for the other formulas.",
        f"=CUTOFF_TABLE({_EXAMPLE})",
        (
            *_ARGUMENTS,
            _CUTOFF_OUTPUTS.argument(),
            Argument(
                "cutoffs", "The cut-offs to use. Default: every distinct score, lowest first.", _NUMBER, optional=True
            ),
        ),
        _CUTOFF_OUTPUTS,
        _prepare_cutoff,
        _counts,
        gather=_gather_cutoffs,
        has_a_row_each=True,
    ),
    RowFormula(
        "ROC_AUC",
        "From patients' raw scores, the area under the ROC curve, with DeLong's confidence interval.",
        f"=ROC_AUC({_EXAMPLE})",
        (*_ARGUMENTS, LEVEL, _AREA_OUTPUTS.argument()),
        _AREA_OUTPUTS,
        _prepare_area,
        intervals.columns,
        gather=_gather_patients,
    ),
]
