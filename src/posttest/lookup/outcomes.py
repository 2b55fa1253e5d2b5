"""Numbering a pathway's outcomes, and calculating them all."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import islice, product

from posttest.lookup.scale import Scale
from posttest.patient import outcomes_of, prospect_of
from posttest.patient.case import Case, Pathway, PatientResult
from posttest.patient.report import Handout, Outcome

MOST_OUTCOMES = 20_000
BATCH = 500


@dataclass(frozen=True)
class Lookup:
    """An outcome's number is the sum of each choice times its stride.

    Groups count from 0. A test's choice is 0 while it is not done, and then counts its levels from 1. So each step
    towards an outcome, and each place that one more test could lead, is itself an outcome.
    """

    pathway: Pathway
    outcomes: Sequence[Outcome]
    day: date
    note: str = ""

    @property
    def title(self) -> str:
        return f"Probability of {self.pathway.condition}"

    @property
    def group_stride(self) -> int:
        return len(self.outcomes) // len(self.pathway.groups)

    @cached_property
    def strides(self) -> list[int]:
        choices = [len(test.levels) + 1 for test in self.pathway.tests]
        return [math.prod(choices[position + 1 :]) for position in range(len(choices))]

    @cached_property
    def scale(self) -> Scale:
        thresholds = [each for each in (self.pathway.stop_below, self.pathway.treat_above) if each is not None]
        base_rates = [outcome.answer.probability.estimate for outcome in self.outcomes[:: self.group_stride]]
        return Scale.showing([outcome.answer.widest for outcome in self.outcomes], [*thresholds, *base_rates])

    def describe(self, number: int) -> str:
        """An outcome's group and results: "Low risk; CT: Positive"."""
        choices = (
            (test, number // stride % (len(test.levels) + 1))
            for test, stride in zip(self.pathway.tests, self.strides, strict=True)
        )
        results = [f"{test.name}: {test.levels[choice - 1].name}" for test, choice in choices if choice]
        group = self.pathway.groups[number // self.group_stride].name
        return "; ".join(filter(None, [group, *results])) or "Before testing"

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        """All that is said, by name, for each outcome. "prospect0" is what the first test could change."""
        rows = list(map(_texts, self.outcomes))
        prospects = {f"prospect{position}": self._prospects(position) for position in range(len(self.strides))}
        return {name: [row[name] for row in rows] for name in rows[0]} | prospects

    @cached_property
    def places(self) -> list[tuple[float, ...]]:
        """For each outcome, where its marks go on the scale."""
        return [self.scale.places(outcome.answer) for outcome in self.outcomes]

    @cached_property
    def icons(self) -> list[tuple[int, int]]:
        """For each outcome, how many of the patient's icons are filled, and of how many."""
        return [(handout.icons.filled, handout.icons.total) for handout in map(_handout, self.outcomes)]

    def _prospects(self, position: int) -> list[str]:
        test, stride = self.pathway.tests[position], self.strides[position]
        span = stride * (len(test.levels) + 1)
        answers = [outcome.answer for outcome in self.outcomes]
        return [
            prospect_of(test, now, answers[number + stride : number + span : stride]).sentence
            if number % span < stride
            else ""
            for number, now in enumerate(answers)
        ]


def count_outcomes(pathway: Pathway) -> int:
    return len(pathway.groups) * math.prod(len(test.levels) + 1 for test in pathway.tests)


def publishable(pathway: Pathway, test_names: Sequence[str] = ()) -> Pathway:
    """The pathway with only the tests named, if any are. Raises ValueError where it cannot be published."""
    names = ", ".join(f'"{test.name}"' for test in pathway.tests)
    known = {_folded(test.name) for test in pathway.tests}
    for name in test_names:
        if _folded(name) not in known:
            raise ValueError(f'There is no test "{name}". The tests are {names}.')
    wanted = set(map(_folded, test_names)) or known
    pathway = replace(pathway, tests=tuple(test for test in pathway.tests if _folded(test.name) in wanted))
    if (outcomes := count_outcomes(pathway)) > MOST_OUTCOMES:
        raise ValueError(
            f"These groups and tests have {outcomes:,} outcomes, and at most {MOST_OUTCOMES:,} can be published. "
            f"Choose fewer tests, with --test NAME for each one to keep. The tests are {names}."
        )
    for test in pathway.tests:
        if test.is_doubted:
            raise ValueError(
                f'"{test.name}" does worse than chance. Correct or confirm its figures on the Tests sheet, '
                "or leave it out by giving --test NAME for each of the others."
            )
    return pathway


def calculate(pathway: Pathway, day: date, note: str = "", advance: Callable[[float], None] | None = None) -> Lookup:
    """Calculate every outcome, telling `advance` how many each batch held."""
    choices = [[None, *(PatientResult(test, level) for level in test.levels)] for test in pathway.tests]
    cases = (
        Case(pathway, group, tuple(filter(None, results))) for group in pathway.groups for results in product(*choices)
    )
    outcomes: list[Outcome] = []
    while batch := list(islice(cases, BATCH)):
        outcomes += outcomes_of(batch)
        if advance:
            advance(len(batch))
    return Lookup(pathway, outcomes, day, note)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _handout(outcome: Outcome) -> Handout:
    assert outcome.handout, "Only a doubted test leaves none, and `publishable` refuses that."
    return outcome.handout


def _texts(outcome: Outcome) -> dict[str, str]:
    answer, verdict, handout = outcome.answer, outcome.answer.verdict, _handout(outcome)
    return {
        "estimate": answer.probability.texts[0],
        "limits": answer.probability.limits,
        "wider": answer.wider.limits if answer.wider else "",
        "widest": answer.widest.limits,
        "zone": verdict.zone.value if verdict else "",
        "short": verdict.short if verdict else "",
        "headline": verdict.headline if verdict else "",
        "sureness": verdict.sureness if verdict else "",
        "cautions": "\n".join(outcome.cautions),
        "sentence": outcome.sentence,
        "caption": handout.icons.caption,
        "filled": handout.icons.filled_key,
        "empty": handout.icons.empty_key,
    }
