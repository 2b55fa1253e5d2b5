"""The difference between two independent shares."""

from typing import NamedTuple

import numpy as np

from posttest.core.distributions import Floats
from posttest.core.proportions import wilson_limits


class ShareDifference(NamedTuple):
    estimate: Floats
    lower: Floats
    upper: Floats


def newcombe(
    successes_1: Floats, total_1: Floats, successes_2: Floats, total_2: Floats, tails: Floats
) -> ShareDifference:
    """The first share minus the second, with limits that leave `tails` on each side.

    Each limit adds, in quadrature, how far each share's Wilson interval reaches that way
    (Newcombe 1998, Statistics in Medicine 17:873, method 10).
    """
    first, second = successes_1 / total_1, successes_2 / total_2
    lower_1, upper_1 = wilson_limits(successes_1, total_1 - successes_1, tails)
    lower_2, upper_2 = wilson_limits(successes_2, total_2 - successes_2, tails)
    estimate = first - second
    return ShareDifference(
        estimate,
        estimate - np.hypot(first - lower_1, upper_2 - second),
        estimate + np.hypot(upper_1 - first, second - lower_2),
    )
