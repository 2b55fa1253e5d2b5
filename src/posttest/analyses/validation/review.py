"""A review: which of its 2x2 tables belong together, and their pooled figures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal

import numpy as np

from posttest.analyses.validation.coding import MOST_SUBGROUPS, Flags, read_subgroups, subgroup_names
from posttest.analyses.validation.studies import STUDY, WITH_INTERVAL, YEAR, Studies
from posttest.core import pooling
from posttest.reading import FileQuestion, Found, InputTable, TableError, UserFile, as_text, listed, read_labels

PoolMethod = Literal["bayes", "ml"]
POOL_METHODS: tuple[PoolMethod, ...] = "bayes", "ml"
ALL_STUDIES = "All studies"
NAMES_A_TEST = re.compile(
    r"((index|diagnostic|screening|type of|name of) )?"
    r"(test|assay|(bio)?marker|modality|tool|instrument|questionnaire|technique|device|kit|review|section)s?"
    r"( ?(name|type|used|evaluated))?"
)


POOLED_SHEET = "Pooled"
# What stands beside each choice on that sheet.
METHOD_LABEL, BY_LABEL, ALL_LABEL = "Pooling method", "Subgroups by", "Also pool all rows"


@dataclass(frozen=True)
class Pooling:
    method: PoolMethod | None = None  # without one, rows are only grouped
    by: Sequence[str] = ()
    pool_all: bool = False  # different tests are pooled together only with this

    def or_as_saved_in(self, source: UserFile, *, keep_method: bool) -> "Pooling":
        """One of our own workbooks keeps its pooling, so that the command gives what the workbook shows."""
        saved = {label: as_text(cell) for label, cell in source.labelled_cells(POOLED_SHEET).items()}
        method = next((each for each in POOL_METHODS if each == saved.get(METHOD_LABEL, "").casefold()), None)
        if method is None:
            return self
        if self.by or self.pool_all:
            return replace(self, method=method if keep_method else self.method)
        return Pooling(method if keep_method else self.method, saved.get(BY_LABEL, "").splitlines(), ALL_LABEL in saved)


@dataclass(frozen=True, eq=False)
class StudyGroup:
    name: str
    rows: Flags
    # The label that its rows have in each column that sets them apart.
    labels: dict[int, str]
    pooled: pooling.Pooled | None = None
    why_not: str = ""


@dataclass(frozen=True, eq=False)
class Review:
    studies: Studies
    groups: list[StudyGroup]
    asked: Pooling

    @property
    def method(self) -> PoolMethod | None:
        return self.asked.method

    @cached_property
    def labels(self) -> list[str]:
        return _labels(self.studies.found)

    @property
    def sections(self) -> list[StudyGroup]:
        """The groups that list their studies. Each study is in one."""
        return [group for group in self.groups if group.labels] or self.groups

    @property
    def pools(self) -> list[tuple[StudyGroup, pooling.Pooled]]:
        return [(group, group.pooled) for group in self.groups if group.pooled]


def labelled_by_study(found: Found) -> Found:
    """Where no heading says which column names the study, it is the column of text that tells most rows apart."""
    table, tests = found.table, _test_columns(found.table)
    if len(table) > pooling.MOST_STUDIES or (STUDY in found.indexes and found.indexes[STUDY] not in tests):
        return found
    indexes = {role: index for role, index in found.indexes.items() if role is not STUDY}
    # Results that we wrote earlier stand after the user's own columns.
    own = takewhile(lambda index: not table.headings[index].endswith(WITH_INTERVAL), range(len(table.headings)))
    names = {
        index: list(filter(None, read_labels(table, index).names)) for index in own if index not in indexes.values()
    }
    worded = [index for index in names if all(re.search(r"[^\W\d]", name) for name in names[index])]
    # A test's name labels a row only if no other row has it.
    usable = [index for index in worded if len(names[index]) >= len(table) / (1 if index in tests else 2)]
    best = max(usable, key=lambda index: (len(names[index]), index not in tests), default=None)
    return Found(table, found.layout, indexes if best is None else {STUDY: best} | indexes)


def _test_columns(table: InputTable) -> list[int]:
    words = (" ".join(re.findall(r"[^\W_]+", heading.casefold())) for heading in table.headings)
    return [index for index, heading in enumerate(words) if NAMES_A_TEST.fullmatch(heading)]


def review_of(studies: Studies, asked: Pooling) -> Review:
    method, by, pool_all = asked.method, asked.by, asked.pool_all
    found, table = studies.found, studies.found.table
    is_study = ~table.is_total
    indexes = list(dict.fromkeys(map(table.index, by)))
    for index in _test_columns(table):
        tests = np.unique(read_labels(table, index).codes[is_study])
        if len(tests) < 2 or index in indexes or pool_all or (len(tests) > MOST_SUBGROUPS and not method):
            continue
        if len(tests) < is_study.sum():
            indexes.insert(0, index)
            table.note(f'"{table.headings[index]}" names {len(tests)} tests or groups, which are kept apart.')
        elif method:
            raise FileQuestion(
                f'Each row has its own "{table.headings[index]}", so no two are studies of the same test. '
                "If they all are, add --pool-all."
            )
    subgroups = read_subgroups(table, indexes) if indexes else {}
    groups = [
        StudyGroup(name, rows & is_study, dict(zip(indexes, names, strict=True)))
        for name, (names, rows) in zip(subgroup_names(table, indexes, subgroups), subgroups.items(), strict=True)
        if (rows & is_study).any()
    ]
    if pool_all or not groups:
        groups.append(StudyGroup(ALL_STUDIES, is_study, {}))
    if method:
        _check_repeats(found, _labels(found), groups, may_ask=not (by or pool_all))
        groups = [_pooled(group, studies, method) for group in groups]
        if not any(group.pooled for group in groups):
            raise TableError(groups[0].why_not)
    return Review(studies, groups, asked)


def _labels(found: Found) -> list[str]:
    table = found.table
    studies, years = (
        list(map(as_text, table.columns[found.indexes[role]])) if role in found.indexes else [""] * len(table)
        for role in (STUDY, YEAR)
    )
    return [
        (study if year in study else f"{study} {year}").strip() if study else f"Row {number}"
        for study, year, number in zip(studies, years, table.row_numbers, strict=True)
    ]


def _check_repeats(found: Found, labels: Sequence[str], groups: Sequence[StudyGroup], *, may_ask: bool) -> None:
    """Two rows of one study may be two tests or cut-offs on the same people, who would then count twice."""
    table = found.table
    for group in groups:
        counts = Counter(labels[row].casefold() for row in np.flatnonzero(group.rows).tolist())
        repeated = [row for row in np.flatnonzero(group.rows).tolist() if counts[labels[row].casefold()] > 1]
        if not repeated:
            continue
        cause = f"More than one row is labelled {listed(dict.fromkeys(labels[row] for row in repeated), most=3)}"
        if not may_ask:
            table.note(f"{group.name}: {cause.replace('More', 'more', 1)}. Each is pooled as a study of its own.")
            continue
        others = (index for index in range(len(table.headings)) if index not in found.indexes.values())
        telling = [
            table.headings[index]
            for index in others
            if len({(labels[row], table.columns[index][row]) for row in repeated})
            > len({labels[row] for row in repeated})
            and len(set(table.columns[index])) <= len(table) / 2
        ]
        raise FileQuestion(
            f"{cause}. If those are different tests, cut-offs or kinds of patient, add --by and the column that says "
            f"which{f' (perhaps {listed(telling)})' if telling else ''}. If they are different people, add --pool-all."
        )


def _pooled(group: StudyGroup, studies: Studies, method: PoolMethod) -> StudyGroup:
    tp, fn, fp, tn = counts = studies.sound_counts()[:, group.rows]
    try:
        if np.count_nonzero(np.nansum(counts, axis=0)) < 2:
            raise pooling.PoolingError("Pooling needs at least 2 studies with sound counts.")
        return replace(group, pooled=pooling.pool(tp, fn, fp, tn, method))
    except pooling.PoolingError as error:
        advice = str(error).replace('the method "bayes"', "--pool-method bayes")
        return replace(group, why_not=advice)
