"""The points of the three charts. Each distribution is drawn from its quantiles."""

import math

import numpy as np
from scipy import special

from posttest.core import evidence, posterior, proportions
from posttest.core.distributions import Distribution, Floats
from posttest.core.posterior import Patient
from posttest.patient.answers import together
from posttest.patient.report import Charts, Curve, Report, StatedInterval
from posttest.wording import patient as words

SCORES = np.linspace(-3.6, 3.6, 25)
FINE_SCORES = np.linspace(-3.6, 3.6, 73)
WEIGHTS = np.exp(-(FINE_SCORES**2) / 2) / np.exp(-(FINE_SCORES**2) / 2).sum()
SHIFTS = np.linspace(-12, 12, 81)  # Of the base rate's log odds. The middle one is this patient.
# A curve's ends are in view out to this normal score.
IN_VIEW = 2.6
# Curves that fill this much of the scale can spare room for the thresholds.
WIDE_VIEW = 0.25


def charts_of(report: Report) -> Charts:
    case, answer = report.case, report.outcome.answer
    base, ratio = case.group.base_rate, together(case.results, case.pathway.overlap)
    before_odds, after_odds = _log_odds(Patient(base, evidence.NO_EVIDENCE)), _log_odds(Patient(base, ratio))
    before = report.steps[0].answer.probability
    tail = (1 - case.pathway.credibility) / 2
    [summary] = evidence.summaries([(ratio, tail)])
    [base_summary] = proportions.summaries([(base, tail)])

    limits = np.interp(special.ndtri([tail, 1 - tail]), FINE_SCORES, after_odds)
    rates = _shifted_means(before_odds, before.estimate)
    means = _shifted_means(after_odds, answer.probability.estimate)
    lower, upper = special.expit(limits[:, None] + SHIFTS)
    highest_rate = 1 if before.estimate > 0.03 else round_span(3 * before.estimate)
    wider = [limit for limit in (answer.widest.lower, answer.widest.upper) if 0 < limit < 1]
    view = _view(*_ends(before_odds), *_ends(after_odds), *wider)
    if view[1] - view[0] >= WIDE_VIEW:
        view = _view(*view, *filter(None, (case.pathway.stop_below, case.pathway.treat_above)))
    return Charts(
        before=_curve(before_odds, before),
        after=_curve(after_odds, answer.probability) if case.results else None,
        wider=answer.wider,
        view=view,
        ratio=(summary.estimate, summary.lower, summary.upper),
        base_limits=(base_summary.lower, base_summary.upper),
        by_base_rate=tuple(zip(rates.tolist(), means.tolist(), lower.tolist(), upper.tolist(), strict=True)),
        dot=(before.estimate, answer.probability.estimate),
        by_base_rate_view=(highest_rate, round_span(float(np.interp(highest_rate, rates, upper)))),
        captions=words.CAPTIONS,
    )


def curve_of(base_rate: Distribution, marked: StatedInterval) -> tuple[Curve, tuple[float, float]]:
    """A base rate's curve alone, and the stretch of probabilities that shows it."""
    log_odds = _log_odds(Patient(base_rate, evidence.NO_EVIDENCE))
    return _curve(log_odds, marked), _view(*_ends(log_odds))


def round_span(least: float) -> float:
    """The smallest of 100%, 50%, 25%, 10%, 5%, 2.5%... that covers `least`. A fifth of each is a round number."""
    decade = 10.0 ** math.ceil(math.log10(max(least, 1e-9)))
    return min(1, next(decade / part for part in (4, 2, 1) if least <= decade / part or part == 1))


def _log_odds(patient: Patient) -> Floats:
    """At FINE_SCORES: the cubic through the four nearest quantiles."""
    half = SCORES[: len(SCORES) // 2 + 1]
    *_, lower, upper = np.array(posterior.medians([(patient, tail) for tail in special.ndtr(half).tolist()])).T
    known = special.logit(np.clip([*lower, *upper[-2::-1]], 1e-15, 1 - 1e-15))
    place = (FINE_SCORES - SCORES[0]) / (SCORES[1] - SCORES[0])
    start = np.clip(place.astype(int) - 1, 0, len(SCORES) - 4)
    weights = [
        math.prod((place - start - other) / (own - other) for other in range(4) if other != own) for own in range(4)
    ]
    return np.maximum.accumulate(sum(weight * known[start + own] for own, weight in enumerate(weights)))


def _curve(log_odds: Floats, marked: StatedInterval) -> Curve:
    chances = special.expit(log_odds)
    if log_odds[-1] - log_odds[0] < 1e-6:
        return Curve(((marked.estimate, 0), (marked.estimate, 1), (marked.estimate, 0)), marked)
    # At the very ends the slope is known from one side only, which would put a spike on a flat curve.
    inner = slice(3, -3)
    slopes = np.maximum(np.gradient(log_odds), 1e-12) * chances * (1 - chances)
    chances, density = chances[inner], (WEIGHTS / slopes)[inner]
    # A density can be infinite at 0% or 100%, which would flatten the rest: it is cut off there.
    reach = abs(FINE_SCORES[inner])
    top = min(density[reach < 2].max(), 1.5 * density[reach < 0.7].max())
    points = zip(chances.tolist(), np.minimum(density / top, 1).tolist(), strict=True)
    return Curve(((float(chances[0]), 0), *points, (float(chances[-1]), 0)), marked)


def _ends(log_odds: Floats) -> list[float]:
    return [float(end) for end in special.expit(np.interp([-IN_VIEW, IN_VIEW], FINE_SCORES, log_odds))]


def _view(*chances: float) -> tuple[float, float]:
    """All probabilities, unless these huddle at one end."""
    span = round_span(min(max(chances), 1 - min(chances)))
    return (1 - span, 1) if max(chances) > span else (0, span)


def _shifted_means(log_odds: Floats, mean: float) -> Floats:
    """The mean at each of SHIFTS. The quantiles' small error is taken out, to put the patient's dot on the curve."""
    means = np.clip(special.expit(log_odds + SHIFTS[:, None]) @ WEIGHTS, 1e-15, 1 - 1e-15)
    error = special.logit(means[len(SHIFTS) // 2]) - special.logit(min(mean, 1 - 1e-15))
    corrected: Floats = special.expit(special.logit(means) - error)
    return corrected
