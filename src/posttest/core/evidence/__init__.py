"""Evidence: all that a result says about a patient is its likelihood ratio, which we hold as a distribution."""

from posttest.core.evidence.ratios import (
    NO_EVIDENCE,
    SOURCES,
    Ratio,
    Shares,
    combined,
    elsewhere,
    known,
    of_result,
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
    "Shares",
    "combined",
    "elsewhere",
    "known",
    "log_quantiles",
    "of_result",
    "published",
    "summaries",
    "tabulated",
]
