"""The rule for related results: the strongest each way counts in full, and the others are discounted."""

from collections.abc import Sequence
from typing import NamedTuple

# Log ratios this close are a tie: a ratio's text keeps about seven digits.
_TIE = 1e-6


class Strength(NamedTuple):
    """Of a log ratio. The fields are in the order in which they settle a tie."""

    width: float
    upper: float
    median: float


def weights(group: Sequence[Strength], overlap: float) -> list[float]:
    """What each result's log ratio is multiplied by. A tie goes to the wider, so that order does not matter."""
    found = [1 - overlap] * len(group)
    for is_against in (False, True):
        side = {at: abs(each.median) for at, each in enumerate(group) if (each.median < -_TIE) == is_against}
        if side:
            least = max(side.values()) - _TIE
            found[max((at for at in side if side[at] >= least), key=group.__getitem__)] = 1.0
    return found
