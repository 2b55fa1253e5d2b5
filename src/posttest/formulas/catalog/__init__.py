"""The formulas, each declared once in the module of its topic."""

from posttest.formulas.catalog import (
    beta_ci,
    cutoffs,
    diagnostics,
    elicitation,
    posttest,
    ranges,
    ratios,
    series,
    targets,
)
from posttest.formulas.declaration import Formula

FORMULAS: dict[str, Formula] = {
    formula.name: formula
    for topic in (posttest, beta_ci, elicitation, ratios, ranges, series, diagnostics, cutoffs, targets)
    for formula in topic.FORMULAS
}
