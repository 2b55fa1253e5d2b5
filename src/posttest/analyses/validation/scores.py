"""A row for each person: how its columns are found, and the sheet of raw scores."""

from collections.abc import Sequence

import numpy as np

from posttest.analyses.analysis import Analysis, SheetPart
from posttest.analyses.expressions import (
    If,
    Operation,
    SheetColumn,
    all_of,
    is_empty,
    is_given,
    is_number,
    negation,
)
from posttest.analyses.settings import Settings
from posttest.analyses.validation.coding import Finding
from posttest.analyses.validation.scale import LIMIT_SIGNS
from posttest.analyses.validation.study import Study
from posttest.reading import ColumnKind, Found, Role, TableKind, UserFile, as_text

PERSON = Role("label", "Person", ColumnKind.LABEL, "id,patient,patient id")
SCORE = Role("score", "Score", ColumnKind.SCORE, "raw score,test score", "The person's score: a number.")
STATUS = Role(
    "status",
    "Status",
    ColumnKind.STATUS,
    "outcome,diagnosis,reference standard,gold standard,true status",
    "What the reference standard found: one of two words or codes.",
)
SCORES = TableKind(
    "raw scores",
    (PERSON, SCORE, STATUS),
    (((SCORE,),), ((STATUS,),)),
    "--score NAME and --status NAME do the same. For a column of positive and negative results, give --test NAME.",
)
PEOPLE = TableKind("people's results", (PERSON, STATUS), (((STATUS,),),), "--status NAME does the same.")
SCORES_SHEET = "Scores"

# A laboratory's "<5" is among the lowest scores, not a missing one.
INFINITE = "inf", "-inf"
IS_A_LIMIT = "+".join(
    [*(f'(LEFT({{0}},1)="{sign}")' for sign in LIMIT_SIGNS), *(f'({{0}}="{word}")' for word in INFINITE)]
)
ONLY_A_LIMIT = "This is a limit. Enter a number beyond it, such as 4.9 for <5."
LIMITS_WOULD_BIAS = (
    "Leaving out scores such as <5 or >100 would bias every result. "
    "Replace each with a number beyond its limit, such as 4.9 or 101."
)
UNKNOWN = "unknown", "not known", "n/a", "?"


def is_our_workbook_of_scores(source: UserFile, saved: Settings) -> bool:
    """Its table of cut-offs would pass for 2x2 tables, but lacks any people who were added below the last row."""
    if saved.condition == "" or source.other_sheet("Studies") or not source.other_sheet(SCORES_SHEET):
        return False
    return (source.sheet or SCORES_SHEET).strip().casefold() == SCORES_SHEET.casefold()


def _is_a_limit(score: float | str) -> bool:
    return isinstance(score, str) and (score.startswith(LIMIT_SIGNS) or score.casefold() in INFINITE)


class Scores(Analysis):
    """The sheet of scores in a workbook that follows them."""

    most_rows_with_row_formulas = 2000

    def __init__(self, found: Found, unknown: Sequence[str] = ()) -> None:
        """`unknown` are more statuses that say nothing of the condition."""
        super().__init__(found)
        score, status = self.roles[SCORE], self.roles[STATUS]
        words = list(dict.fromkeys([*UNKNOWN, *map(str.casefold, unknown)]))
        is_unknown = Operation(
            "+".join(f"({{0}}={{{number}}})" for number in range(1, len(words) + 1)),
            lambda statuses, *_: np.array([as_text(each).casefold() in words for each in statuses.tolist()]),
            [status, *words],
        )
        self.checks += [
            (is_empty(score), "Left out: there is no score."),
            (Operation(IS_A_LIMIT, np.frompyfunc(_is_a_limit, 1, 1), [score]), ONLY_A_LIMIT),
            (negation(is_number(score)), "Left out: the score is not a number."),
            (is_empty(status), "Left out: there is no status."),
            (is_unknown, "Left out: the status is not known."),
        ]
        self.add_problem("")
        is_sound = all_of(is_empty(self.problem), is_given(score))
        self.used = self.add(SheetColumn("Score used", "number"), If(is_sound, score, ""), SheetPart.WORKINGS)
        known = self.add(SheetColumn("Status used", "number"), If(is_given(self.used), status, ""), SheetPart.WORKINGS)
        self.names = {"Scores_typed": score, "Scores": self.used, "Statuses": known, "Score_problems": self.problem}

    @classmethod
    def as_read(cls, found: Found, study: Study, condition: str | float) -> "Scores":
        """With the study's one score in the units that the user sees, and each status in one spelling."""
        typed, statuses = (np.array(found.table.columns[found.indexes[role]], dtype=object) for role in (SCORE, STATUS))
        scores = cls(found, [word for word in dict.fromkeys(map(as_text, statuses[~study.is_known])) if word.strip()])
        values = study.scored[0].scale.values
        score, status = values.astype(object), scores.inputs[scores.roles[STATUS]].astype(object)
        # A code for a missing score must not stay a number.
        score[np.isnan(values)] = [as_text(cell).strip() for cell in typed[np.isnan(values)]]
        status[~study.is_known] = [as_text(cell) if as_text(cell).strip() else "" for cell in statuses[~study.is_known]]
        for finding in (Finding.POSITIVE, Finding.NEGATIVE):
            first = status[rows := study.status == finding][0]
            status[rows] = first if finding is Finding.NEGATIVE or _same(first, condition) else condition
        scores.inputs |= {scores.roles[SCORE]: score, scores.roles[STATUS]: status}
        return scores


def _same(first: str | float, second: str | float) -> bool:
    return as_text(first).casefold() == as_text(second).casefold()
