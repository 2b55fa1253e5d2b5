"""The formulas, each declared once in the module of its topic."""

from posttest.formulas.catalog import (
    audits,
    beta_ci,
    diagnostics,
    elicitation,
    patient,
    pooling,
    posttest,
    ranges,
    ratios,
    scores,
    series,
    targets,
)
from posttest.formulas.declaration import Formula, RowFormula

_TOPICS = posttest, beta_ci, elicitation, ratios, series, pooling, ranges, diagnostics, scores, audits, targets, patient

# All that a host must answer.
FORMULAS: dict[str, Formula] = {formula.name: formula for topic in _TOPICS for formula in topic.FORMULAS}
# Those for users, which the reference lists and Python has too.
PUBLIC_FORMULAS = {name: formula for name, formula in FORMULAS.items() if isinstance(formula, RowFormula)}
