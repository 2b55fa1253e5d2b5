"""The kinds of likelihood ratio. Like distributions, they are named tuples whose last field tells the kinds apart."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from scipy import special

from posttest.core.distributions import Distribution, Floats
from posttest.core.evidence import stored

# How far a test's accuracy varies between settings, by where its figures come from: the SD of the log ratio's signed
# square root. Fitted so that a 95% interval held other studies' own ratios, in 27 published reviews.
SOURCES = {"study": 0.40, "review": 0.28}


class Shares(NamedTuple):
    """The share of those with the condition who have the result, over the same share of those without."""

    with_condition: Distribution
    without: Distribution
    kind: str = "shares"

    @property
    def allows_for_settings(self) -> bool:
        return False


class SplitNormal(NamedTuple):
    """A log ratio that is normal on each side of its median. With no spread, it is known."""

    log_median: float
    sd_below: float
    sd_above: float
    kind: str = "split normal"

    @property
    def allows_for_settings(self) -> bool:
        return False


class Tabulated(NamedTuple):
    """Any shape: quantiles of the log ratio, as `stored` packs them."""

    packed: bytes
    allows_for_settings: bool
    kind: str = "tabulated"


class Widened(NamedTuple):
    """A ratio that was measured on other patients."""

    ratio: "Ratio"
    variation: float
    kind: str = "widened"

    @property
    def allows_for_settings(self) -> bool:
        return True


class Combined(NamedTuple):
    """Several results of one patient. Those in a group overlap, and groups are independent."""

    groups: tuple[tuple["Ratio", ...], ...]
    overlap: float
    kind: str = "combined"

    @property
    def allows_for_settings(self) -> bool:
        return any(ratio.allows_for_settings for group in self.groups for ratio in group)


Ratio = Shares | SplitNormal | Tabulated | Widened | Combined


def known(value: float) -> Ratio:
    return SplitNormal(math.log(value), 0.0, 0.0)


NO_EVIDENCE = known(1.0)


def of_result(positive: bool, sensitivity: Distribution, specificity: Distribution) -> Ratio:
    return Shares(sensitivity, specificity.flipped()) if positive else Shares(sensitivity.flipped(), specificity)


def published(estimate: float, lower: float, upper: float, level: float) -> Ratio:
    """Each side has the SD that meets its limit. A lower limit printed as 0 takes the upper side's."""
    score = float(special.ndtri((1 + level) / 2))
    above = math.log(upper / estimate) / score
    return SplitNormal(math.log(estimate), math.log(estimate / lower) / score if lower else above, above)


def tabulated(log_quantiles: Floats, allows_for_settings: bool) -> Ratio:
    """From the log ratio at STORED_SCORES."""
    return Tabulated(stored.packed(log_quantiles[None])[0], allows_for_settings)


def elsewhere(ratio: Ratio, source: str) -> Ratio:
    if ratio.allows_for_settings:
        raise ValueError("ratio already allows for differences between settings: use it as it is.")
    return Widened(ratio, SOURCES[source])


def combined(ratios: Sequence[Ratio], overlap: float, groups: Sequence[Hashable] | None = None) -> Ratio:
    """`groups` has a label for each ratio. Without it, all are one group."""
    if len(ratios) < 2:
        return ratios[0] if ratios else NO_EVIDENCE
    members: dict[Hashable, list[Ratio]] = {}
    for ratio, label in zip(ratios, groups or [None] * len(ratios), strict=True):
        members.setdefault(label, []).append(ratio)
    return Combined(tuple(map(tuple, members.values())), overlap)
