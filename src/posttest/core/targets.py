"""A target for a share, and what an interval says of it."""

from dataclasses import dataclass
from enum import StrEnum


class TargetVerdict(StrEnum):
    MISSED = "missed"
    UNCLEAR = "not yet clear"
    MET = "met"
    # Of a bare target, which does not say which side is better.
    BELOW = "below target"
    CONSISTENT = "consistent with target"
    ABOVE = "above target"


# The verdicts on an interval that lies below the target, across it and above it.
_VERDICTS = {
    ">": (TargetVerdict.MISSED, TargetVerdict.UNCLEAR, TargetVerdict.MET),
    "<": (TargetVerdict.MET, TargetVerdict.UNCLEAR, TargetVerdict.MISSED),
    "": (TargetVerdict.BELOW, TargetVerdict.CONSISTENT, TargetVerdict.ABOVE),
}


@dataclass(frozen=True)
class Target:
    share: float
    sign: str = ""  # >=, >, <= or <; empty for a bare target

    @property
    def is_ceiling(self) -> bool:
        return self.sign.startswith("<")

    @property
    def lower_is_better(self) -> bool:
        """For sorting alone, a bare target under a half is taken for a ceiling."""
        return self.is_ceiling if self.sign else self.share < 0.5

    def verdict(self, observed: float, lower: float, upper: float) -> TargetVerdict:
        return _VERDICTS[self.sign[:1]][1 + self._side(observed, lower, upper)]

    def urgency(self, observed: float, lower: float, upper: float) -> float:
        """From 0 to 9, higher for worse: by the verdict, and then by the shortfall. See also `urgency_of_share`."""
        way = 1 if self.lower_is_better else -1
        return (1, 6, 8)[1 + way * self._side(observed, lower, upper)] + way * (observed - self.share)

    def _side(self, observed: float, lower: float, upper: float) -> int:
        # A credible interval stops short of 100% although every case met the standard: 50 of 50 is not below 100%.
        return int(self.share < min(lower, observed)) - int(max(upper, observed) < self.share)


def urgency_of_share(observed: float, lower_is_better: bool) -> float:
    """With no target: after what is not yet clear, and before what is met."""
    return 3 + (observed if lower_is_better else 1 - observed)
