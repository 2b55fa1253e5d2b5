"""From results to the probability of the condition, in batches."""

from collections.abc import Sequence
from dataclasses import replace

from posttest import wording
from posttest.core import evidence, posterior, proportions
from posttest.core.evidence import Ratio
from posttest.core.posterior import Patient
from posttest.patient.case import Case, Pathway, PatientResult, Sides
from posttest.patient.report import Answer, StatedInterval
from posttest.patient.verdicts import verdict_of

# A limit this many times a small estimate needs none of its decimals. One far below it is only said to be remote.
FAR, REMOTE = 10, 1e-5


def together(results: Sequence[PatientResult], overlap: float, *, wide: bool = False) -> Ratio:
    """One likelihood ratio for all the results."""
    ratios = [result.level.wide_ratio if wide else result.level.ratio for result in results]
    return evidence.combined(ratios, overlap, related_labels(results))


def related_labels(results: Sequence[PatientResult]) -> list[str]:
    """A label that each result shares with those that it overlaps."""
    return [result.test.related or f"alone {at}" for at, result in enumerate(results, 1)]


def are_related(results: Sequence[PatientResult]) -> bool:
    return len(set(related_labels(results))) < len(results)


def is_widened(results: Sequence[PatientResult]) -> bool:
    return any(result.level.wide_ratio is not result.level.ratio for result in results)


def interval(estimate: float, lower: float, upper: float, sides: Sides = Sides.BOTH) -> StatedInterval:
    texts = wording.percents(estimate, lower, upper, places=1)
    if upper - lower <= 1e-9 * min(estimate, 1 - estimate):
        return StatedInterval(estimate, estimate, estimate, texts, "")
    if upper > FAR * estimate:
        texts = *texts[:2], wording.percent(upper)
    if sides is Sides.LOWER:
        return StatedInterval(estimate, lower, 1, (*texts[:2], "100%"), f"at least {texts[1]}")
    if sides is Sides.UPPER:
        return StatedInterval(estimate, 0, upper, (texts[0], "0%", texts[2]), f"at most {texts[2]}")
    if lower < REMOTE < estimate / FAR:
        texts = texts[0], f"<{wording.stated_percent(REMOTE)}", texts[2]
    return StatedInterval(estimate, lower, upper, texts, f"{texts[1]} to {texts[2]}")


def answers_of(cases: Sequence[Case]) -> list[Answer]:
    """The estimate is the papers' mean, before any widening: that of a very wide distribution drifts towards 50%."""
    narrow = [_patient(case, wide=False) for case in cases]
    widened = {at: _patient(case, wide=True) for at, case in enumerate(cases) if is_widened(case.results)}
    tested = iter(
        posterior.summaries([(narrow[at], case.pathway.tail) for at, case in enumerate(cases) if case.results])
    )
    untested = iter(
        proportions.summaries([(case.group.base_rate, case.pathway.tail) for case in cases if not case.results])
    )
    summaries = [next(tested if case.results else untested) for case in cases]
    wide_limits = posterior.medians([(each, cases[at].pathway.tail) for at, each in widened.items()])
    wider_limits = dict(zip(widened, wide_limits, strict=True))
    asked = [
        (widened.get(at, narrow[at]), threshold)
        for at, case in enumerate(cases)
        for threshold in (case.pathway.stop_below, case.pathway.treat_above)
        if threshold is not None
    ]
    chances = iter(posterior.chances(asked))

    def answer(pathway: Pathway, at: int) -> Answer:
        estimate, _, lower, upper = summaries[at]
        probability, wider = interval(estimate, lower, upper, pathway.sides), None
        if at in wider_limits:
            wider = interval(estimate, wider_limits[at].lower, wider_limits[at].upper, pathway.sides)
            wider = replace(wider, texts=(probability.texts[0], *wider.texts[1:]))
        below = None if pathway.stop_below is None else next(chances)[0]
        above = None if pathway.treat_above is None else next(chances)[1]
        return Answer(probability, wider, below, above, verdict_of(pathway, estimate, below, above))

    return [answer(case.pathway, at) for at, case in enumerate(cases)]


def _patient(case: Case, *, wide: bool) -> Patient:
    return Patient(case.group.base_rate, together(case.results, case.pathway.overlap, wide=wide))
