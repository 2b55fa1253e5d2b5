"""The axis that the small interval plots of one table share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from posttest.analyses.audit.results import Share
from posttest.wording import stated_percent

MOST_STEPS = 4
ROOM = 15  # characters of labels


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
        """Each one's place and label. Where labels are long, only some have one."""
        shares = [number * self.step for number in range(self.first, self.last + 1)]
        labels = list(map(stated_percent, shares))
        for stride in (1, 2, len(labels) - 1):
            if (len(labels) - 1) % stride == 0 and sum(map(len, labels[::stride])) <= ROOM:
                break
        labels = [label if place % stride == 0 else "" for place, label in enumerate(labels)]
        return list(zip(map(self.at, shares), labels, strict=True))
