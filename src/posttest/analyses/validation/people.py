"""Reading a row for each person into a `Study`, as the user's choices say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from posttest.analyses.settings import Settings
from posttest.analyses.validation import coding
from posttest.analyses.validation.exhibits import tail_of
from posttest.analyses.validation.scale import read_scale
from posttest.analyses.validation.scores import PERSON, SCORE, STATUS
from posttest.analyses.validation.study import ScoredTest, Study, YesNoTest
from posttest.reading import FileQuestion, Found, TableError, listed, read_labels

# What a choice is filed under when it holds for every column.
EVERY_COLUMN = ""


@dataclass(frozen=True)
class Plan:
    """The columns to analyse. Each mapping is by a column's name as given here, or by `EVERY_COLUMN`."""

    tests: Sequence[str] = ()
    scores: Sequence[str] = ()
    by: Sequence[str] = ()
    positive: Mapping[str, Sequence[str]] = field(default_factory=dict)
    negative: Mapping[str, Sequence[str]] = field(default_factory=dict)
    directions: Mapping[str, str] = field(default_factory=dict)
    cutoffs: Mapping[str, Sequence[float]] = field(default_factory=dict)
    bands: Mapping[str, Sequence[float]] = field(default_factory=dict)


def read_study(found: Found, plan: Plan, settings: Settings) -> Study:
    table = found.table
    scores = plan.scores or ([found.heading(SCORE)] if SCORE in found.indexes else [])
    used = [found.indexes[STATUS], *map(table.index, (*plan.tests, *scores))]
    for index in used:
        if used.count(index) > 1:
            raise TableError(f'"{table.headings[index]}" is named twice. Give each column once.')
    directions = {name: plan.directions.get(name, settings.direction) for name in scores}
    _require_choices(found, settings, [name for name, direction in directions.items() if direction not in (">=", "<=")])
    status = coding.read_status(table, found.indexes[STATUS], settings.condition)

    tests = []
    for values in (plan.positive, plan.negative):
        for name, wanted in values.items():
            coding.check_named_values(table, list(map(table.index, [name] if name else plan.tests)), wanted)
    for name in plan.tests:
        positive, negative = (each.get(name, each.get(EVERY_COLUMN, ())) for each in (plan.positive, plan.negative))
        index = table.index(name)
        tests.append(YesNoTest(table.headings[index], coding.read_results(table, index, positive, negative)))
    scored = [
        ScoredTest(
            read_scale(table, table.index(name), directions[name] == ">="),
            *(np.unique(each.get(name, each.get(EVERY_COLUMN, ()))) for each in (plan.cutoffs, plan.bands)),
        )
        for name in scores
    ]
    by = list(map(table.index, plan.by))
    subgroups = coding.read_subgroups(table, by) if by else {}
    named = dict(zip(coding.subgroup_names(table, by, subgroups), subgroups.values(), strict=True))
    study = Study(table, status, tests, scored, named, tail_of(settings))
    if len(scores) > 1:
        _check_shared_direction(
            study, [each for name, each in zip(scores, scored, strict=True) if name not in plan.directions]
        )
    _note_doubts(found, study)
    return study


def _check_shared_direction(study: Study, sharing: Sequence[ScoredTest]) -> None:
    """A score that is turned the wrong way loses every comparison, with a convincing p-value."""
    for test in sharing:
        if study.curves[test][0].area.upper < 0.5:
            given, other = ("high", "low") if test.scale.high_is_positive else ("low", "high")
            raise FileQuestion(
                f'--direction {given} is for all the scores, but {other} scores of "{test.name}" go with the '
                f'condition. Check --condition, then add --direction "{test.name}={other}", or "{test.name}={given}" '
                "if you meant it."
            )


def _note_doubts(found: Found, study: Study) -> None:
    table = found.table
    for test in study.tests:
        (fn, tp, *_), (tn, fp, *_) = study.tally(test)
        if tp * tn < fp * fn:
            table.note(f"{test.name} does worse than chance: check which result is positive, and the condition.")
    for scored, curves in study.curves.items():
        if curves[0].area.estimate < 0.5:
            table.note(f"{scored.name} does worse than chance: check the direction and the condition.")
    if PERSON in found.indexes:
        people = table.columns[found.indexes[PERSON]]
        codes = people.codes[study.is_known & ~people.is_empty]
        if repeats := len(codes) - np.count_nonzero(np.bincount(codes)):
            table.note(
                f'"{found.heading(PERSON)}" repeats an earlier row\'s in {repeats:,} of {len(table):,} rows. Each row '
                "counts as a different person: if some are the same, the intervals are too narrow."
            )


def _require_choices(found: Found, settings: Settings, undirected: Sequence[str]) -> None:
    """Neither the status that is the condition nor a score's direction is ever guessed."""
    missing = []
    if settings.condition == "":
        statuses = listed(read_labels(found.table, found.indexes[STATUS]).names, most=8)
        missing.append(f"Say which status means that the condition is present, with --condition. Found: {statuses}.")
    if undirected:
        which = f"Say which scores of {listed(undirected)} point to the condition"
        missing.append(f"{which}, with --direction high or --direction low.")
    if missing:
        raise FileQuestion("\n".join(missing))
