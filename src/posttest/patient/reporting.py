"""A Case's whole Report."""

from dataclasses import replace

from posttest.patient import sources
from posttest.patient.answers import answers_of, are_related, interval
from posttest.patient.case import Case, PatientResult, Sides
from posttest.patient.challenge import challenge_of
from posttest.patient.outcomes import figures, in_words, outcome_of, steps_of
from posttest.patient.report import Answer, Prospect, Report, StatedInterval, Step
from posttest.patient.verdicts import prospect_of
from posttest.wording import patient as words

OPPOSITE = {Sides.BOTH: Sides.BOTH, Sides.LOWER: Sides.UPPER, Sides.UPPER: Sides.LOWER}


def report_of(case: Case) -> Report:
    pathway, results = case.pathway, case.results
    [answers] = steps_of([case])
    outcome = outcome_of(case, answers)
    labels = ["Before testing" + (f": {case.group.name}" if case.group.name else ""), *(each.text for each in results)]
    prospects = _prospects(case, outcome.answer)
    used = replace(pathway, tests=tuple(result.test for result in results))
    return Report(
        case=case,
        title=words.title(pathway.condition, len(results)),
        outcome=outcome,
        absent=_absent(outcome.answer.probability, pathway.sides),
        interval_name=words.interval_name(pathway.credibility, pathway.sides.value),
        wider_name=words.WIDER_NAME,
        steps=tuple(map(Step, labels, answers)),
        prospects=prospects,
        challenge=challenge_of(case, answers[0].probability) if results else None,
        letter=outcome.sentence and _letter(case, answers[0], outcome.answer),
        evidence=(
            sources.of_group(pathway, case.group),
            *(sources.of_test(used, result.test, [result.level]) for result in results),
        ),
        other_evidence=tuple(sources.of_test(pathway, each.test, each.test.levels) for each in prospects),
        credits=sources.credits_of(replace(pathway, groups=(case.group,))),
    )


def _absent(present: StatedInterval, sides: Sides) -> StatedInterval:
    # An open end would decide the decimals.
    lower = present.estimate if sides is Sides.UPPER else present.lower
    upper = present.estimate if sides is Sides.LOWER else present.upper
    return interval(1 - present.estimate, 1 - upper, 1 - lower, OPPOSITE[sides])


def _prospects(case: Case, now: Answer) -> tuple[Prospect, ...]:
    done = {result.test for result in case.results}
    tests = [test for test in case.pathway.tests if test not in done]
    cases = [
        replace(case, results=(*case.results, PatientResult(test, level))) for test in tests for level in test.levels
    ]
    answers = iter(answers_of(cases))
    return tuple(prospect_of(test, now, [next(answers) for _ in test.levels]) for test in tests)


def _letter(case: Case, before: Answer, answer: Answer) -> str:
    return words.letter(
        condition=case.pathway.condition,
        group=case.group.name,
        before=before.probability.texts[0],
        results=case.findings,
        figures=figures(case, answer),
        wider=answer.wider.limits if answer.wider else "",
        are_related=are_related(case.results),
        verdict=in_words(answer.verdict),
    )
