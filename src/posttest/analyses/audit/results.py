"""What an audit found: each standard as a whole, in its groups and over time."""

import math
from dataclasses import dataclass, replace

from posttest.core.control import ControlChart
from posttest.core.funnel import Funnel
from posttest.core.targets import Target, TargetVerdict, urgency_of_share

NOT_RECORDED = "Not recorded"
CLEAR_DISPERSION = 2  # chance alone seldom gives more, even among a few units

Limits = tuple[float, float]


@dataclass(frozen=True)
class Change:
    since: "Share"
    estimate: float
    lower: float
    upper: float

    @property
    def side(self) -> int:
        """1 if the share clearly rose, -1 if it clearly fell, and otherwise 0."""
        return (self.lower > 0) - (self.upper < 0)


@dataclass(frozen=True)
class Share:
    """One count with its interval. With a total of 0 it has none, and no verdict."""

    key: tuple[str, ...]  # its labels
    met: float
    total: float
    not_applicable: float
    not_recorded: float
    other: float
    target: Target | None
    estimate: float
    lower: float
    upper: float
    change: Change | None = None
    limits: Limits | None = None  # of the funnel, or of the control chart
    side: int = 0  # 1 above those limits, -1 below them
    shift: int | None = None  # on a control chart: 1 in a long run above its centre, -1 below it, or 0

    @property
    def label(self) -> str:
        return ", ".join(part or NOT_RECORDED for part in self.key)

    def relabelled(self, key: tuple[str, ...]) -> "Share":
        return replace(self, key=key)

    @property
    def observed(self) -> float:
        return self.met / self.total

    @property
    def is_rare(self) -> bool:
        """With no target to go by, what happens to fewer than half is sorted as a harm."""
        return self.met < self.total / 2

    @property
    def verdict(self) -> TargetVerdict | None:
        return self.target.verdict(self.observed, self.lower, self.upper) if self.target and self.total else None

    @property
    def stands_out_well(self) -> bool:
        """Whether it is beyond its limits on the side that its target says is better."""
        return bool(self.side and self.target and self.target.sign and (self.side < 0) == self.target.is_ceiling)

    @property
    def cases(self) -> float:
        return self.total + self.not_applicable + self.not_recorded + self.other

    def urgency(self, whole: "Share | None" = None, spread: float = 0) -> float:
        """Higher for worse. With no target, a group goes by how far it is from the `whole` for its size.

        `spread` is the funnel's, beside which size counts for less.
        """
        if not self.total:
            return -1
        if self.target:
            return self.target.urgency(self.observed, self.lower, self.upper)
        if whole is None:
            return urgency_of_share(self.observed, lower_is_better=False)
        distance = (self.observed - whole.observed) / math.sqrt(1 / self.total + 4 * spread**2)
        return urgency_of_share(0.5 + math.atan(distance) / math.pi, whole.is_rare)


@dataclass(frozen=True)
class Breakdown:
    headings: tuple[str, ...]
    groups: list[Share]  # the worst first
    funnel: Funnel | None

    @property
    def differs(self) -> bool:
        """Whether the groups are spread more widely than chance explains."""
        return self.funnel is not None and self.funnel.dispersion > CLEAR_DISPERSION and self.funnel.spread > 0

    @property
    def outliers(self) -> list[Share]:
        return [group for group in self.groups if group.side]


@dataclass(frozen=True)
class Trend:
    periods: list[Share]  # those with anything recorded, in order
    positions: list[int]
    chart: ControlChart | None
    since_first: Change | None  # of the latest period, where there are too few for a chart

    @property
    def counted(self) -> list[Share]:
        return [period for period in self.periods if period.total]


@dataclass(frozen=True)
class StandardResult:
    """All that was found of one standard."""

    name: str
    whole: Share
    headline: Share  # in a re-audit, the latest round; otherwise the whole
    breakdowns: list[Breakdown]
    trend: Trend | None
    is_combined: bool

    @property
    def is_reaudited(self) -> bool:
        return self.headline is not self.whole
