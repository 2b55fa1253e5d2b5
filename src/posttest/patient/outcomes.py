"""All that follows from a group and its results, for one case or for thousands."""

import math
from collections.abc import Iterator, Sequence

from posttest.patient.answers import answers_of, related_labels
from posttest.patient.case import Case
from posttest.patient.handout import handout_of
from posttest.patient.report import Answer, Outcome, Verdict, Zone
from posttest.wording import patient as words

# Weaker evidence is not expected to overturn a base rate, so nobody is surprised when it does not.
STRONG = math.log(4)


def outcomes_of(cases: Sequence[Case]) -> list[Outcome]:
    return [outcome_of(case, steps) for case, steps in zip(cases, steps_of(cases), strict=True)]


def steps_of(cases: Sequence[Case]) -> list[list[Answer]]:
    """For each case, the answer before testing and after each result. Cases that begin alike share the work."""
    paths = [[(case.pathway, case.group, case.results[:n]) for n in range(len(case.results) + 1)] for case in cases]
    distinct = list(dict.fromkeys(step for path in paths for step in path))
    answers = dict(zip(distinct, answers_of([Case(*step) for step in distinct]), strict=True))
    return [[answers[step] for step in path] for path in paths]


def outcome_of(case: Case, steps: Sequence[Answer]) -> Outcome:
    answer, pathway = steps[-1], case.pathway
    doubts = tuple(words.doubted(result.test.name) for result in case.results if result.test.is_doubted)
    if doubts:
        return Outcome(answer, doubts, "", None)
    sentence = words.for_the_notes(
        pathway.condition,
        case.group.name,
        [result.text for result in case.results],
        figures(case, answer),
        answer.wider.limits if answer.wider else "",
        in_words(answer.verdict),
    )
    return Outcome(answer, tuple(_cautions(case, steps)), sentence, handout_of(case, steps[0], answer))


def figures(case: Case, answer: Answer) -> str:
    name = words.interval_name(case.pathway.credibility)
    return words.with_interval(answer.probability.texts[0], name, answer.probability.limits)


def in_words(verdict: Verdict | None) -> str:
    return f"This is {verdict.headline[0].lower()}{verdict.headline[1:]}. {verdict.sureness}" if verdict else ""


def _cautions(case: Case, steps: Sequence[Answer]) -> Iterator[str]:
    for result, before, after in zip(case.results, steps, steps[1:], strict=False):
        move = after.probability.estimate - before.probability.estimate
        if move * result.level.direction < 0 and after.probability.texts[0] != before.probability.texts[0]:
            yield words.moved_the_other_way(result.test.name, result.level.direction > 0)

    directions = [result.level.direction for result in case.results]
    for sign in (1, -1):
        all_point_so = directions and min(sign * each for each in directions) > 0 and sign * sum(directions) > STRONG
        if all_point_so and _falls_short(steps[-1], sign > 0):
            yield words.against_the_base_rate(case.pathway.condition, sign > 0, len(directions))

    labels = related_labels(case.results)
    for label in dict.fromkeys(labels):
        related = [result for result, own in zip(case.results, labels, strict=True) if own == label]
        if len({result.level.direction > 0 for result in related}) > 1:
            yield words.disagreement([result.test.name for result in related])
    if case.group.caution:
        yield case.group.caution


def _falls_short(answer: Answer, is_for: bool) -> bool:
    """The condition stays clearly on the side of evens that the results point away from, and they reach no verdict."""
    probability, zone = answer.probability, answer.verdict and answer.verdict.zone
    if is_for:
        return zone is not Zone.TREAT and (probability.estimate if probability.upper == 1 else probability.upper) < 0.5
    return zone is not Zone.STOP and (probability.lower or probability.estimate) > 0.5
