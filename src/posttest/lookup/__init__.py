"""Every outcome of a pathway, calculated in advance, for files that only look them up."""

from posttest.lookup.outcomes import Lookup, calculate, count_outcomes, publishable
from posttest.lookup.scale import Scale

__all__ = ["Lookup", "Scale", "calculate", "count_outcomes", "publishable"]
