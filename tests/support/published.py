"""Pathways to publish, and how to tell whether what a published one shows is right."""

import csv
import math
import re
from datetime import date
from itertools import pairwise
from pathlib import Path

from posttest.core import evidence
from posttest.core.distributions import from_counts
from posttest.lookup import calculate
from posttest.patient.case import DiagnosticTest, Group, Level, Origin, Pathway

SHIPPED = Path(__file__).parents[2] / "workbooks"
REFERENCE = Path(__file__).parents[1] / "reference" / "pathway.csv"
CLAIM = re.compile(r"(below|above|between) [\d.]+%(?: and [\d.]+%)?(?: is|,) ([<>]?[\d.]+%)")
FIGURE = re.compile(r"[<>]?[\d.]+%")


def level(name, ratio, bounds=None):
    published = evidence.published(ratio, ratio / 1.5, ratio * 1.6, 0.95)
    wide = evidence.elsewhere(published, "study")
    return Level(name, published, wide, entered=f"{ratio:.2g}", direction=math.log(ratio), bounds=bounds)


def made_up_test(name, levels=2, strength=2.0, **more):
    names = ("Positive", "Negative") if levels == 2 else [f"Grade {grade}" for grade in range(levels)]
    ratios = (strength ** (1 - 2.1 * position / (levels - 1)) for position in range(levels))
    return DiagnosticTest(name, tuple(map(level, names, ratios)), Origin.STUDY, "Made up", **more)


def made_up(*tests, groups=("Clinic", "Ward"), condition="gout", **more):
    rates = (Group(name, from_counts(10 + 15 * at, 100), "Some of 100", "Made up") for at, name in enumerate(groups))
    return Pathway(condition, tuple(rates), tests, **{"stop_below": 0.05, "treat_above": 0.7} | more)


def scored(name="Score", cuts=(0.5, 1000)):
    """Low, Middle and High, by a raw value. The lowest value is 0."""
    edges = (0, *cuts, math.inf)
    levels = map(level, ("Low", "Middle", "High"), (0.1, 1.5, 9), pairwise(edges))
    return DiagnosticTest(name, tuple(levels))


def looked_up(pathway, note=""):
    return calculate(pathway, date(2020, 2, 3), note)


def reference_outcomes():
    """Each outcome of the example, by its group and its two results."""
    with REFERENCE.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    keys = [tuple(row.pop(name).replace("not done", "Not done") for name in ("group", "d_dimer", "ct")) for row in rows]
    return {key: {name: float(text) for name, text in row.items()} for key, row in zip(keys, rows, strict=True)}


def agrees(text, *values):
    """Whether the percentages in `text` are these values, given their rounding and the core's stated accuracy."""
    figures = FIGURE.findall(text)
    return len(figures) == len(values) and all(map(_figure_agrees, figures, values))


def _figure_agrees(figure, value, error=None):
    shown = float(figure.strip("<>%")) / 100
    error = min(0.0005, 0.01 * value * (1 - value)) if error is None else error
    if figure[0] in "<>":
        return value < shown + error if figure[0] == "<" else value > shown - error
    return abs(shown - value) <= error + 0.005 / 10 ** len(figure.rstrip("%").partition(".")[2])


def check_answer(row, *, estimate, limits, wider, sureness):
    """Against a row of the reference."""
    assert agrees(estimate, row["estimate"])
    assert agrees(limits, row["narrow_lower"], row["narrow_upper"])
    assert agrees(wider, *([row["lower"], row["upper"]] * (row["lower"] != row["narrow_lower"])))
    chances = {
        "below": 1 - row["above_2_percent"],
        "between": row["above_2_percent"] - row["above_80_percent"],
        "above": row["above_80_percent"],
    }
    claims = CLAIM.findall(sureness)
    assert claims
    assert all(_figure_agrees(figure, chances[place], 0.0005) for place, figure in claims)


def check_course(key, figures):
    """`figures` has a text for each step towards the outcome `key`, then for each result of a test not done."""
    outcomes, (group, d_dimer, ct) = reference_outcomes(), key
    steps = dict.fromkeys([(group, "Not done", "Not done"), (group, d_dimer, "Not done"), key])
    leads = [
        other
        for test in (1, 2)
        for other in outcomes
        if key[test] == "Not done" and other != key and (*other[:test], "Not done", *other[test + 1 :]) == key
    ]
    for text, row in zip(figures, map(outcomes.get, [*steps, *leads]), strict=True):
        assert agrees(text, row["estimate"], row["lower"], row["upper"]), (group, d_dimer, ct, text)
