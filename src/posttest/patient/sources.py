"""What an answer rests on: the evidence as it was entered, and whose methods were used."""

from collections.abc import Sequence
from importlib.metadata import version

from posttest import wording
from posttest.core import evidence, proportions
from posttest.core.distributions import Distribution
from posttest.patient.case import DiagnosticTest, Group, Level, Origin, Pathway
from posttest.patient.report import Evidence, Figure
from posttest.wording import patient as words

VERSION = version("posttest")


def evidence_of(pathway: Pathway) -> tuple[Evidence, ...]:
    """Every group, then every test."""
    groups = (of_group(pathway, group) for group in pathway.groups)
    return *groups, *(of_test(pathway, test, test.levels) for test in pathway.tests)


def credits_of(pathway: Pathway, *, nomogram: bool = True) -> tuple[str, ...]:
    labels = [test.related for test in pathway.tests if test.related]
    origins = {test.origin for test in pathway.tests}
    return words.credits(
        VERSION,
        nomogram=nomogram,
        opinion=any(group.is_opinion for group in pathway.groups),
        widened=bool(origins & {Origin.STUDY, Origin.REVIEW}),
        pooled=Origin.TABLES in origins,
        related=len(set(labels)) < len(labels),
    )


def of_group(pathway: Pathway, group: Group) -> Evidence:
    figure = _probability(pathway, "Probability before testing", group.base_rate, group.entered)
    return Evidence("Base rate" + (f": {group.name}" if group.name else ""), "", group.source, (figure,))


def of_test(pathway: Pathway, test: DiagnosticTest, levels: Sequence[Level]) -> Evidence:
    """With the likelihood ratios of those levels."""
    figures = [_probability(pathway, each.name, each.distribution, each.entered) for each in test.measures]
    summaries = evidence.summaries([(level.ratio, (1 - pathway.credibility) / 2) for level in levels])
    for level, ratio in zip(levels, summaries, strict=True):
        texts = wording.ratios(ratio.estimate, ratio.lower, ratio.upper)
        figures.append(Figure(f"Likelihood ratio: {level.name}", texts, level.entered))
    related = [other.name for other in pathway.tests if test.related and other.related == test.related]
    origin = "A confirmatory test" if test.origin is Origin.CONFIRMATORY else f"From {test.origin.value}"
    about, label = f"{origin}.", ""
    if len(related) > 1:
        related.remove(test.name)
        about, label = f"{about} Related to {words.listed(related)}.", f"Related: set {test.related}"
    return Evidence(test.name, about, test.source, tuple(figures), origin, label)


def _probability(pathway: Pathway, label: str, distribution: Distribution, entered: str) -> Figure:
    [summary] = proportions.summaries([(distribution, (1 - pathway.credibility) / 2)])
    return Figure(label, wording.percents(summary.estimate, summary.lower, summary.upper, places=1), entered)
