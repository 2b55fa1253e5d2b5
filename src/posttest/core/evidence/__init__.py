"""Evidence: all that a result says about a patient is its likelihood ratio, which we hold as a distribution."""

from posttest.core.evidence.ratios import (
    NO_EVIDENCE,
    SOURCES,
    Ratio,
    combined,
    elsewhere,
    known,
    of_result,
    of_shares,
    published,
    tabulated,
)
from posttest.core.evidence.stored import STORED_SCORES
from posttest.core.evidence.terms import log_quantiles, summaries

__all__ = [
    "NO_EVIDENCE",
    "SOURCES",
    "STORED_SCORES",
    "Ratio",
    "combined",
    "elsewhere",
    "known",
    "log_quantiles",
    "of_result",
    "of_shares",
    "published",
    "summaries",
    "tabulated",
]
