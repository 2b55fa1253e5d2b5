"""Every number and sentence that a person reads, written once."""

from posttest.wording.numbers import (
    chance,
    count,
    decimal,
    decimals,
    frequency,
    p_value,
    percent,
    percents,
    ratio,
    ratios,
    short,
    stated_percent,
)

__all__ = [
    "chance",
    "count",
    "decimal",
    "decimals",
    "frequency",
    "p_value",
    "percent",
    "percents",
    "ratio",
    "ratios",
    "short",
    "stated_percent",
]
