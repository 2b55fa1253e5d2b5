"""A test: its accuracy, where that comes from, what it is related to, and the bounds of its levels."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from posttest import wording
from posttest.core import evidence
from posttest.formulas.patient_form import accuracy
from posttest.formulas.patient_form.accuracy import COUNTS, LIMITS, MEASURES, YES_NO, Accuracy, Study
from posttest.formulas.patient_form.entries import Cells, Entries, Tone
from posttest.formulas.patient_form.layout import (
    LEVEL_ROWS,
    LONGEST_NAME,
    LONGEST_SOURCE,
    AccuracyForm,
    Column,
    Confirmed,
    CutOff,
    InputArea,
    Related,
    Source,
)
from posttest.formulas.patient_form.layout import TestRow as Row
from posttest.patient.case import DiagnosticTest, Level, Origin

Bounds = tuple[float, float] | None

WITH_LEVELS = AccuracyForm.LEVELS, AccuracyForm.RATIOS
ORIGINS = {Source.STUDY: Origin.STUDY, Source.REVIEW: Origin.REVIEW, Source.OURS: Origin.OURS}
# What LR_ELSEWHERE calls each origin that it widens.
WIDENED = {Origin.STUDY: "study", Origin.REVIEW: "review"}
OTHER_SIDE = {
    CutOff.AT_OR_ABOVE: CutOff.BELOW,
    CutOff.ABOVE: CutOff.AT_OR_BELOW,
    CutOff.AT_OR_BELOW: CutOff.ABOVE,
    CutOff.BELOW: CutOff.AT_OR_ABOVE,
}
RELATED_NOTES = {
    Related.NONE: "Its errors are taken to be independent of the other tests'.",
    Related.CONFIRMATORY: "A definitive test: related to no other, and as accurate here as anywhere.",
}


class ReadTest(NamedTuple):
    entries: Entries
    name: str
    level_names: tuple[str, ...]
    test: DiagnosticTest | None  # None while it has a problem.


def is_begun(entries: Entries) -> bool:
    """Figures in grey cells count too: their test must not be left out unnoticed."""
    rows = (entries.cells[row] for row in (Row.NAME, *LEVEL_ROWS))
    has_entry = any(row.count(None) < len(row) for row in rows)
    return has_entry or takes_studies(entries) or entries.has(MEASURES, COUNTS + LIMITS)


def takes_studies(entries: Entries) -> bool:
    return str(entries.cells[Row.FORM][0]).casefold() == AccuracyForm.TABLES.casefold()


def name_of(entries: Entries, number: int) -> str:
    return entries.text(Row.NAME, LONGEST_NAME) or f"Test {number}"


@lru_cache(maxsize=64)
def read_test(
    area: InputArea,
    cells: Cells,
    number: int,
    is_alone: bool,
    is_twin: bool,
    is_matched: bool,
    studies: tuple[Study, ...],
) -> ReadTest:
    """`is_twin` says that a test above has its name, and `is_matched` that another is marked as it is."""
    entries = Entries(area, cells)
    name, source = name_of(entries, number), entries.text(Row.SOURCE, LONGEST_SOURCE)
    if is_twin:
        entries.refuse(Row.NAME, "Another test has this name.")
    form = entries.choice(Row.FORM, AccuracyForm, "Choose the form of its figures.")
    missing = "Choose. Tests that tend to err on the same patients are related: give them the same letter."
    related = entries.choice(Row.RELATED, Related, "" if is_alone else missing)
    if related and related not in RELATED_NOTES and not is_matched:
        entries.say(Row.RELATED, "No other test has this letter yet, so it counts as related to none.", Tone.WARNING)
    elif related:
        overlap = "Results of tests with this letter partly repeat one another, so they count for less."
        entries.say(Row.RELATED, RELATED_NOTES.get(related, overlap))
    else:
        entries.say(Row.RELATED, "Needed only if there are several tests.")
    origin = _origin(entries, form, related)
    if form is None:
        return ReadTest(entries, name, (), None)

    if form in WITH_LEVELS:
        rows = accuracy.level_rows(entries, form)
        figures = (accuracy.counted_levels if form is AccuracyForm.LEVELS else accuracy.published_ratios)(entries, rows)
        names, bounds = tuple(rows.values()), _level_bounds(entries, list(rows))
        for row, level, each in zip(rows, figures.levels if figures else (), bounds, strict=False):
            entries.say(row, _read_back(level, each))
    else:
        figures = accuracy.pooled(entries, studies) if form is AccuracyForm.TABLES else accuracy.yes_no(entries, form)
        names, (bounds, rules) = YES_NO, _cut_off(entries)
        if figures and rules:
            stated = zip(figures.levels, rules, strict=True)
            figures = figures._replace(levels=tuple(_with_rule(level, rule) for level, rule in stated))
    entries.say(Row.FORM, "Counts are best. The list has other forms; grey cells have no effect.")
    is_doubted = figures is not None and _is_doubted(entries, figures)
    if figures is None or origin is None or entries.problem:
        return ReadTest(entries, name, names, None)
    levels = tuple(
        replace(_widened(level, origin, related), bounds=each)
        for level, each in zip(figures.levels, bounds, strict=True)
    )
    label = related.name if related and related not in RELATED_NOTES else ""
    test = DiagnosticTest(name, levels, origin, source, label, figures.measures, is_doubted)
    return ReadTest(entries, name, names, test)


def _origin(entries: Entries, form: AccuracyForm | None, related: Related | None) -> Origin | None:
    if form is AccuracyForm.TABLES:
        return Origin.TABLES
    if related is Related.CONFIRMATORY:
        return Origin.CONFIRMATORY
    source = entries.choice(Row.ORIGIN, Source, "Choose where its figures come from.")
    if source is Source.OURS:
        entries.say(Row.ORIGIN, "Only for figures measured in your own setting. The interval is not widened.")
    elif source:
        entries.say(Row.ORIGIN, "Accuracy varies between settings, so the Report adds a wider interval.")
    return ORIGINS[source] if source else None


def _widened(level: Level, origin: Origin, related: Related | None) -> Level:
    if origin in WIDENED and not level.ratio.allows_for_settings:
        return replace(level, wide_ratio=evidence.elsewhere(level.ratio, WIDENED[origin]))
    return replace(level, wide_ratio=level.ratio) if related is Related.CONFIRMATORY else level


def _is_doubted(entries: Entries, figures: Accuracy) -> bool:
    if not accuracy.is_worse_than_chance(figures.levels) or entries.choice(Row.CONFIRMED, Confirmed):
        return False
    slip = "This test does worse than chance. Check for a swapped or mistyped number."
    entries.say(Row.FORM, slip, Tone.WARNING)
    entries.say(Row.CONFIRMED, "There is no letter until you mend its figures, or confirm them here.", Tone.WARNING)
    return True


def _with_rule(level: Level, rule: str) -> Level:
    return replace(level, entered="; ".join(filter(None, (rule, level.entered))))


def _cut_off(entries: Entries) -> tuple[list[Bounds], list[str]]:
    """The bounds of Positive and of Negative, and the same in words."""
    if not entries.has([Row.CUT_OFF], (Column.TEXT, Column.FROM)):
        entries.say(Row.CUT_OFF, "Optional. With a cut-off, typing a patient's value or score picks the result.")
        return [None, None], []
    rule = entries.choice(Row.CUT_OFF, CutOff, "Choose the side of the cut-off that is positive.")
    value = entries.number(Row.CUT_OFF, Column.FROM, "Enter the cut-off beside it.")
    if rule is None or value is None:
        return [None, None], []
    entries.say(Row.CUT_OFF, f"A value {rule.lower()} {wording.count(value)} is positive; any other is negative.")
    edge = math.nextafter(value, math.inf) if rule in (CutOff.ABOVE, CutOff.AT_OR_BELOW) else value
    high, low = (edge, math.inf), (-math.inf, edge)
    bounds: list[Bounds] = [high, low] if rule in (CutOff.AT_OR_ABOVE, CutOff.ABOVE) else [low, high]
    return bounds, [f"{side.lower()} {wording.count(value)}" for side in (rule, OTHER_SIDE[rule])]


def _level_bounds(entries: Entries, rows: list[int]) -> list[Bounds]:
    """Each level runs from its own value to just below the next one's. The lowest needs no value."""
    if not entries.has(rows, [Column.FROM]):
        return [None] * len(rows)
    starts: list[float] = []
    for row in rows:
        missing = "Enter the value that this level starts from. Only the lowest can go without."
        start = entries.number(row, Column.FROM, missing if -math.inf in starts else "")
        if start in starts:
            entries.refuse(row, "Another level starts from this value.", Column.FROM)
        starts.append(-math.inf if start is None else start)
    ordered = sorted(starts)
    if starts not in (ordered, ordered[::-1]):
        order = "List the levels in order of their values. Each starts from its lowest value."
        entries.refuse(rows[-1], order, Column.FROM)
    return [(start, min((each for each in starts if each > start), default=math.inf)) for start in starts]


def _read_back(level: Level, bounds: Bounds) -> str:
    ratio = f"Ratio {wording.ratio(math.exp(level.direction), 2)}."
    if level.shares and level.formula.startswith("LR_BAND"):
        ratio = f"{level.entered}. {ratio}"
    if bounds is None:
        return ratio
    ends = [
        f"{word} {wording.count(end)}"
        for word, end in zip(("from", "below"), bounds, strict=True)
        if abs(end) < math.inf
    ]
    return f"Values {' to '.join(ends)}. {ratio}"
