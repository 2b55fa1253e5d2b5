"""The answer under other assumptions, for a report that will be challenged."""

from dataclasses import replace

from posttest import wording
from posttest.core.distributions import Known, Uniform
from posttest.patient.answers import answers_of, are_related, is_widened
from posttest.patient.case import Case, Group
from posttest.patient.report import Answer, ChallengeTable, StatedInterval
from posttest.wording import patient as words


def challenge_of(case: Case, before: StatedInterval) -> ChallengeTable:
    pathway = case.pathway
    lower, higher = (Group(wording.stated_percent(each), Known.of(each), "") for each in _other_rates(case, before))
    groups = lower, replace(case.group, name=f"{before.texts[0]}, as entered"), higher
    overlaps = sorted({0, 0.5, 1, pathway.overlap}) if are_related(case.results) else [pathway.overlap]
    if len(overlaps) > 3:
        overlaps.remove(0.5)
    pathways = [replace(pathway, overlap=overlap, stop_below=None, treat_above=None) for overlap in overlaps]
    answers = iter(answers_of([Case(each, group, case.results) for group in groups for each in pathways]))
    rows = tuple((group.name, *(_cell(next(answers)) for _ in pathways)) for group in groups)
    if len(overlaps) == 1:
        title, columns = "If the base rate were different", ["Answer"]
    else:
        title, columns = "If the base rate or the overlap were different", [_column(each, case) for each in overlaps]
    interval = words.interval_name(pathway.credibility, pathway.sides.value)
    note = f"In brackets, the {'wider interval' if is_widened(case.results) else interval}."
    return ChallengeTable(title, ("Base rate", *columns), rows, note)


def _other_rates(case: Case, before: StatedInterval) -> tuple[float, float]:
    """A range's own ends; or else half and twice the odds, or the limits where those lie further out."""
    base = case.group.base_rate
    if isinstance(base, Uniform) and base.low > 0 and base.high < 1:
        return base.low, base.high
    mean = before.estimate
    lower, higher = mean / (2 - mean), 2 * mean / (1 + mean)
    return _round(min(lower, before.lower or 1)), _round(max(higher, before.upper if before.upper < 1 else 0))


def _round(share: float) -> float:
    nearer = float(f"{max(min(share, 1 - share), 1e-9):.2g}")
    return nearer if share < 0.5 else 1 - nearer


def _column(overlap: float, case: Case) -> str:
    meaning = "as entered" if overlap == case.pathway.overlap else {0.0: "independent", 1.0: "complete"}.get(overlap)
    return f"Overlap {wording.count(overlap)}" + (f", {meaning}" if meaning else "")


def _cell(answer: Answer) -> str:
    estimate, limits = answer.probability.texts[0], answer.widest.limits
    return f"{estimate} ({limits})" if limits else estimate
