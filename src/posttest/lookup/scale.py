"""One scale for all of a pathway's outcomes: even in log odds, so that 0.1% and 2% are as clear as 50% and 80%."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from posttest import wording
from posttest.patient.report import Answer, StatedInterval

# In log odds: the least and the most room beyond the thresholds and base rates. Far past those, no decision changes.
LEAST_MARGIN, MOST_MARGIN = 2.0, 4.5
# Of the scale's 100 places, what a label's character and the space between labels take on a phone.
CHARACTER_WIDTH, LABEL_GAP = 2.4, 3.0
# The roundest first, as those that come later give way.
TICKS = (
    0.5,
    *(share for power in (1, 2, 3, 4, 5, 6, 7) for share in (10.0**-power, round(1 - 10.0**-power, power))),
    *(0.25, 0.75, 0.03, 0.97),
)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def showing(cls, intervals: Sequence[StatedInterval], landmarks: Sequence[float]) -> Self:
        """A scale that holds every landmark, and the intervals as far as they stay near those."""
        first, last = _log_odds(min(landmarks)), _log_odds(max(landmarks))
        below = first - _log_odds(min(each.lower or each.estimate for each in intervals))
        above = _log_odds(max(each.upper if each.upper < 1 else each.estimate for each in intervals)) - last
        # Strong evidence for a rare condition is worth seeing, however far it leads from the base rate.
        most_below, most_above = MOST_MARGIN + max(first, 0), MOST_MARGIN + max(-last, 0)
        return cls(first - min(max(below, LEAST_MARGIN), most_below), last + min(max(above, LEAST_MARGIN), most_above))

    def place(self, probability: float) -> float:
        """From 0 to 100. What lies beyond an end is put at that end."""
        return round(min(max(100 * (_log_odds(probability) - self.low) / (self.high - self.low), 0.0), 100.0), 1)

    def places(self, answer: Answer) -> tuple[float, ...]:
        """Of the estimate, its limits, and its wider limits."""
        narrow, wide = answer.probability, answer.widest
        return tuple(map(self.place, (narrow.estimate, narrow.lower, narrow.upper, wide.lower, wide.upper)))

    def ticks(self) -> list[tuple[float, str]]:
        """The places and labels of round probabilities that have room."""
        kept: list[tuple[float, str]] = []
        for share in TICKS:
            place, label = self.place(share), wording.stated_percent(share)
            needed = (LABEL_GAP + CHARACTER_WIDTH * len(label)) / 2
            room = [abs(place - other) - (LABEL_GAP + CHARACTER_WIDTH * len(text)) / 2 for other, text in kept]
            if min(place + LABEL_GAP, 100 - place + LABEL_GAP, *room) >= needed:
                kept.append((place, label))
        return sorted(kept)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-15), 1 - 1e-15)
    return math.log(probability / (1 - probability))
