"""The axis that the small interval plots of one table share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from posttest.analyses.audit.results import Share
from posttest.wording import stated_percent

MOST_STEPS = 4


@dataclass(frozen=True)
class PlotAxis:
    step: float
    first: int  # in steps
    last: int

    @classmethod
    def fitting(cls, shares: Iterable[Share]) -> "PlotAxis":
        """The finest with round ends that holds every interval and target."""
        marks = [
            mark
            for share in shares
            if share.total
            for mark in (share.lower, share.observed, share.upper, *([share.target.share] if share.target else ()))
        ] or [0, 1]
        steps = (multiple * 10.0**power for power in range(-8, 0) for multiple in (1, 2, 2.5, 5))
        scales = (cls(s, math.floor(min(marks) / s + 1e-9), math.ceil(max(marks) / s - 1e-9)) for s in steps)
        return next(scale for scale in scales if 0 < scale.last - scale.first <= MOST_STEPS)

    def at(self, share: float) -> str:
        """How far across the plot it lies."""
        return f"{(share / self.step - self.first) / (self.last - self.first):.1%}"

    @property
    def ticks(self) -> list[tuple[str, str]]:
        """Each one's place and label. Where labels are long, only the ends have one."""
        shares = [number * self.step for number in range(self.first, self.last + 1)]
        labels = list(map(stated_percent, shares))
        if sum(map(len, labels)) > 18:
            labels[1:-1] = [""] * (len(labels) - 2)
        return list(zip(map(self.at, shares), labels, strict=True))
