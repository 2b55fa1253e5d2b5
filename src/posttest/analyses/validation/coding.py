"""What the columns of a row for each person say: the true status, a test's results, and the subgroups."""

from collections.abc import Collection, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from posttest.reading import FileQuestion, InputTable, TableError, YesNo, listed, read_answers, read_labels, status_code

Flags = NDArray[np.bool_]
Findings = NDArray[np.int8]

MOST_SUBGROUPS = 30
UNLABELLED = "(empty)"
# In lower case, without spaces or hyphens. Other words for yes and no say nothing here: to fail a screen is positive.
OF_A_TEST = {
    *("yes", "y", "true", "positive", "pos", "detected", "reactive"),
    *("no", "n", "false", "negative", "neg", "ve", "notdetected", "nonreactive"),
}
NOT_KNOWN = {"unknown", "notknown", "unk", "?", "missing", "notdone", "nottested", "notrecorded", "pending", "lost"}
UNSETTLED = {
    *("indeterminate", "ind", "indet", "equivocal", "inconclusive", "borderline", "intermediate", "undetermined"),
    *("invalid", "uninterpretable", "nondiagnostic", "inadequate", "unsatisfactory", "failed", "error"),
    *("unclear", "uncertain", "unsure", "+/", "\u00b1"),
}


class Finding(IntEnum):
    """Of a test, or of the reference standard."""

    NEGATIVE = 0
    POSITIVE = 1
    INDETERMINATE = 2
    MISSING = 3


class _Values:
    """The different values in a column, and what each says by itself."""

    def __init__(self, table: InputTable, index: int) -> None:
        self.heading = table.headings[index]
        self.names, self._codes = read_labels(table, index)
        answers = np.empty(len(self.names), np.int8)
        answers[self._codes] = read_answers(table, index)
        self.findings = {
            name: _plain_finding(name, answer) for name, answer in zip(self.names, answers.tolist(), strict=True)
        }
        self.definite = self.meaning(Finding.POSITIVE, Finding.NEGATIVE, None)

    def meaning(self, *findings: Finding | None) -> list[str]:
        return [name for name in self.names if self.findings[name] in findings]

    def matching(self, wanted: Sequence[str | float]) -> list[str]:
        keys = {_key(value) for value in wanted}
        return [name for name in self.names if name and _key(name) in keys]

    def with_synonyms(self, names: Sequence[str]) -> list[str]:
        """Y says what Yes does."""
        findings = {self.findings[name] for name in names} & {Finding.POSITIVE, Finding.NEGATIVE}
        return list(dict.fromkeys([*names, *self.meaning(*findings)]))

    def are_one(self, names: Sequence[str]) -> bool:
        return set(names) <= set(self.with_synonyms(self.matching(names[:1])))

    def each_row(self, positive: Sequence[str], negative: Sequence[str]) -> Findings:
        def finding(name: str) -> Finding:
            if name in positive or name in negative:
                return Finding(name in positive)
            return Finding.MISSING if self.findings[name] is Finding.MISSING else Finding.INDETERMINATE

        return np.array(list(map(finding, self.names)), np.int8)[self._codes]


def _plain_finding(name: str, answer: int) -> Finding | None:
    word = name.casefold().replace(" ", "").replace("-", "")
    if answer in (YesNo.YES, YesNo.NO) and (word in OF_A_TEST or not word[:1].isalpha()):
        return Finding(answer == YesNo.YES)
    if answer in (YesNo.MISSING, YesNo.NOT_APPLICABLE) or word in NOT_KNOWN or not word:
        return Finding.MISSING
    return Finding.INDETERMINATE if word in UNSETTLED else None


def _key(value: str | float) -> str | float:
    code = status_code(value)
    return (code or str(value)).casefold().replace(" ", "") if isinstance(code, str) else code


def read_status(table: InputTable, index: int, condition: str | float) -> Findings:
    """`condition` is the status of those who have it."""
    values = _Values(table, index)
    found = listed(values.names, most=8) or "nothing"
    if not (present := values.with_synonyms(values.matching([condition]))):
        raise TableError(f'--condition is not among the values of "{values.heading}". Give one of these: {found}.')
    absent = [name for name in values.definite if name not in present]
    if not absent:
        raise TableError(
            f'Nobody is known to be without the condition: "{values.heading}" holds only {found}. '
            "An empty or unknown status counts as missing. Add people who are known to be free of it."
        )
    if not values.are_one(absent):
        raise TableError(
            f'"{values.heading}" holds more than two statuses: {found}. '
            "Use one for each state, and leave the cell empty where it is not known."
        )
    if unsettled := [name for name in values.meaning(Finding.INDETERMINATE) if name not in present]:
        table.note(
            f'In "{values.heading}", {listed(unsettled)} counts as unknown. To include those people, give them the '
            f"status {listed(present[:1])} or {listed(absent[:1])}."
        )
    return values.each_row(present, absent)


def read_results(table: InputTable, index: int, positive: Sequence[str], negative: Sequence[str]) -> Findings:
    """`positive` and `negative` are the values that the user says mean so. With both, any other is indeterminate."""
    values = _Values(table, index)
    negatives = values.with_synonyms(values.matching(negative))
    positives = values.with_synonyms(values.matching(positive))
    if not positives and not negatives:
        positives = values.meaning(Finding.POSITIVE)
    rest = [name for name in values.definite if name not in (*positives, *negatives)]
    is_told = bool(values.matching([*positive, *negative]))
    if set(positives) & set(negatives):
        raise TableError(f'--positive and --negative name the same result of "{values.heading}". Check both.')
    if not (positives and negatives):
        # Beside "passed", a word such as "failed" may be the other result, and not an indeterminate one.
        has_own_words = any(values.findings[name] is None for name in (*positives, *negatives))
        may_be_the_other = not rest and has_own_words and values.meaning(Finding.INDETERMINATE)
        if not values.are_one(rest) or (not is_told and values.meaning(None)) or may_be_the_other:
            fix = (
                "which are negative, with --negative" if positives and is_told else "which is positive, with --positive"
            )
            raise FileQuestion(
                f'"{values.heading}" holds {listed(values.names, most=8)}. Say {fix} VALUE; repeat it for more. '
                "Given both --positive and --negative, any other result is indeterminate. For a score, use --score."
            )
        positives, negatives = (rest, negatives) if negatives else (positives, rest)
    unsettled = [
        name for name in values.names if name not in (*positives, *negatives, *values.meaning(Finding.MISSING))
    ]
    meanings = {"positive": positives, "negative": negatives, "indeterminate": unsettled}
    coding = "; ".join(f"{meaning} is {listed(names, most=8)}" for meaning, names in meanings.items() if names)
    if not coding:
        raise TableError(f'"{values.heading}" holds no results. Check --test.')
    table.note(f'In "{values.heading}", {coding}.')
    return values.each_row(positives, negatives)


def check_named_values(table: InputTable, indexes: Sequence[int], values: Sequence[str]) -> None:
    """Refuse a misspelt --positive or --negative, which no test's column holds."""
    columns = [_Values(table, index) for index in indexes] if values else []
    for value in values:
        if not any(column.matching([value]) for column in columns):
            found = listed(dict.fromkeys(name for column in columns for name in column.names), most=8)
            raise TableError(f'No test has the result "{value}". Check its spelling against these: {found}.')


def read_subgroups(table: InputTable, indexes: Sequence[int]) -> dict[tuple[str, ...], Flags]:
    """The rows of each combination of those columns' labels that occurs, in the order of the labels."""
    labels = [read_labels(table, index) for index in indexes]
    combined = np.zeros(len(table), np.int64)
    for names, codes in labels:
        combined = combined * len(names) + codes
    kinds, firsts = np.unique(combined, return_index=True)
    if len(kinds) > MOST_SUBGROUPS:
        raise TableError(
            f"{listed(table.headings[index] for index in indexes)} would make {len(kinds):,} subgroups, and at most "
            f"{MOST_SUBGROUPS} fit. Add a column with a few categories, and give that to --by."
        )
    found = {
        tuple(names[codes[first]] for names, codes in labels): combined == kind
        for kind, first in zip(kinds, firsts, strict=True)
    }
    return dict(sorted(found.items(), key=lambda item: list(map(_place_in_order, item[0]))))


def _place_in_order(label: str) -> tuple[bool, bool, str | float]:
    key = _key(label)
    return not label, isinstance(key, str), key


def subgroup_names(table: InputTable, indexes: Sequence[int], subgroups: Collection[Sequence[str]]) -> list[str]:
    """A label such as "1" or "No" means nothing without its heading, which its whole column then gets."""
    columns = []
    for index, labels in zip(indexes, zip(*subgroups, strict=True), strict=False):
        is_unclear = any(
            len(label) < 2 or not label[0].isalpha() or label.casefold() in OF_A_TEST | NOT_KNOWN | {"na"}
            for label in filter(None, labels)
        )
        heading = table.headings[index]
        columns.append([f"{heading}: {label or UNLABELLED}" if is_unclear or not label else label for label in labels])
    return [", ".join(parts) for parts in zip(*columns, strict=True)]
