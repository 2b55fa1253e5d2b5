"""Raw scores: a row per person, and from them a 2x2 table for each cut-off."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from posttest.analyses.analysis import Analysis, Part, our_table
from posttest.analyses.counts import N_WITH, N_WITHOUT, TN, TP
from posttest.analyses.expressions import Column, If, Operation, Term, all_of, is_empty, is_given, is_number, negation
from posttest.analyses.settings import Settings
from posttest.analyses.validation.studies import STUDIES, Studies
from posttest.formulas import FORMULAS, CellError, run
from posttest.reading import Found, Kind, Layout, Role, TableError, as_text, listed

PERSON = Role("label", "Person", Kind.LABEL, "id,patient,patient id")
SCORE = Role("score", "Score", Kind.SCORE, "raw score,test score", "The person's score: a number.")
STATUS = Role(
    "status",
    "Status",
    Kind.STATUS,
    "outcome,diagnosis,reference standard,gold standard,true status",
    "What the reference standard found: one of two words or codes.",
)
SCORES = Layout(
    "raw scores", (PERSON, SCORE, STATUS), (((SCORE,),), ((STATUS,),)), "--score NAME and --status NAME do the same."
)
CUTOFF = Role("cutoff", "Cut-off", Kind.SCORE)

# A laboratory's "<5" is among the lowest scores, not a missing one.
LIMIT_SIGNS = "<", ">", "\u2264", "\u2265"
STARTS_WITH_A_SIGN = "+".join(f'(LEFT({{0}},1)="{sign}")' for sign in LIMIT_SIGNS)
ONLY_A_LIMIT = "This is a limit. Enter a number beyond it, such as 4.9 for <5."
LIMITS_WOULD_BIAS = (
    "Leaving out scores such as <5 or >100 would bias every result. "
    "Replace each with a number beyond its limit, such as 4.9 or 101."
)


def _is_a_limit(score: float | str) -> bool:
    return isinstance(score, str) and score.startswith(LIMIT_SIGNS)


class Scores(Analysis):
    most_rows_with_row_formulas = 2000

    def __init__(self, found: Found) -> None:
        super().__init__(found)
        score, status = self.roles[SCORE], self.roles[STATUS]
        self.checks += [
            (is_empty(score), "Left out: there is no score."),
            (Operation(STARTS_WITH_A_SIGN, np.frompyfunc(_is_a_limit, 1, 1), [score]), ONLY_A_LIMIT),
            (negation(is_number(score)), "Left out: the score is not a number."),
            (is_empty(status), "Left out: there is no status."),
        ]
        self.add_problem("")
        is_sound = all_of(is_empty(self.problem), is_given(score))
        self.used = self.add(Column("Score used", "number"), If(is_sound, score, ""), Part.WORKINGS)
        self.names = {"Scores_typed": score, "Scores": self.used, "Statuses": status, "Score_problems": self.problem}

    def require_choices(self, settings: Settings) -> None:
        """Neither the status that is the condition nor the direction is ever guessed."""
        missing = []
        if settings.condition == "":
            counts = Counter(map(as_text, self.inputs[self.roles[STATUS]]))
            statuses = listed((status for status, _ in counts.most_common()), most=8)
            missing.append(
                f"Say which status means that the condition is present, with --condition. Found: {statuses}."
            )
        if settings.direction == "":
            missing.append("Say which scores point to the condition, with --direction high or --direction low.")
        if missing:
            raise TableError("\n".join(missing))


class CutOffs(Studies):
    worse_than_chance = "Worse than chance here. If most cut-offs are, check the direction and the condition."

    def __init__(self, scores: Scores, settings: Settings, cutoffs: Sequence[float] = ()) -> None:
        self.scores, self.are_chosen = scores, bool(cutoffs)
        rows = _count(scores, settings, cutoffs) if len(scores) else []
        super().__init__(our_table(STUDIES, [CUTOFF, TP, N_WITH, TN, N_WITHOUT], rows), settings)
        self.cutoff = self.roles[CUTOFF]

    @property
    def is_large(self) -> bool:
        return self.scores.is_large

    def row_name(self, row: int) -> str:
        return f"cut-off {as_text(self.inputs[self.cutoff][row])}"

    def add_problem(self, last_check: Term, *, by_row: bool = False) -> None:
        """The counts are ours, so only a setting can be wrong, or one of the two groups be empty."""
        problem = If(is_empty(self.roles[TP]), "", last_check)
        self.problem = self.add(Column("Problem", "sentence"), problem, Part.REMARKS, by_row=by_row)


def _count(scores: Scores, settings: Settings, cutoffs: Sequence[float]) -> list[list[float | str]]:
    if (scores.whole(scores.problem) == ONLY_A_LIMIT).any():
        raise TableError(LIMITS_WOULD_BIAS)
    columns = [scores.whole(scores.used), scores.inputs[scores.roles[STATUS]]]
    chosen = np.array(cutoffs) if cutoffs else None
    rows = run(FORMULAS["CUTOFF_TABLE"], [*columns, settings.condition, settings.direction, None, chosen])
    if isinstance(error := rows[0][0], CellError):
        raise TableError(error.reason.replace("condition_label", "--condition"))
    return rows
