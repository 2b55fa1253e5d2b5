"""The formulas in a released manual give what they gave, but for the changes that the changelog lists."""

import json
from pathlib import Path

import pytest

from posttest.hosts.embedded import evaluate

RELEASED = json.loads((Path(__file__).parents[1] / "released" / "formulas-0.1.0.json").read_text(encoding="utf-8"))
# The overlap rule, and the fit to a published interval.
CHANGED = ("PTP_SERIES", "BETA_FROM_CI")


@pytest.mark.parametrize("formula", RELEASED)
def test_a_documented_formula(formula):
    released = [
        [cell if isinstance(cell, str) else pytest.approx(cell, rel=1e-4, abs=1e-4) for cell in row]
        for row in RELEASED[formula]
    ]
    assert (evaluate(formula) == released) != any(name in formula for name in CHANGED)
