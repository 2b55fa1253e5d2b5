"""A log ratio of any shape in 148 bytes, and the way back to the sampler's table. Users store these: never change them.

The bytes are the median, then the 48 rises from each of STORED_SCORES to the next. All are big-endian 32-bit floats,
the rises without their last byte.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from posttest.core.distributions import Floats
from posttest.core.sampling import SCORES

# Closest beside the median, where a published ratio has a corner, and out to a chance of 1 in a billion.
_OUTWARDS = np.concatenate([np.arange(0, 1, 0.125), np.arange(1, 4, 0.25), np.arange(4, 6.1, 0.5)])
STORED_SCORES: Floats = np.concatenate([-_OUTWARDS[:0:-1], _OUTWARDS])
PACKED_SIZE = 4 + 3 * (len(STORED_SCORES) - 1)

_MEDIAN, _WIDTHS = len(STORED_SCORES) // 2, np.diff(_OUTWARDS)
# The rises below the median and those above it, each from the median outwards.
_BY_SIDE = np.array([np.arange(_MEDIAN)[::-1], _MEDIAN + np.arange(_MEDIAN)])


def packed(log_quantiles: Floats) -> list[bytes]:
    """From rows of quantiles at STORED_SCORES."""
    rises = np.diff(np.maximum.accumulate(log_quantiles, axis=1)).astype(np.float32)
    rounded = (rises.view(np.uint32) + 0x80).astype(">u4")[:, :, None].view(np.uint8)[:, :, :3]
    medians = log_quantiles[:, _MEDIAN, None].astype(">f4")
    return [median.tobytes() + rest.tobytes() for median, rest in zip(medians, rounded, strict=True)]


def tables(packs: Sequence[bytes]) -> Floats:
    """Rows at SCORES.

    Each stored rise is shared out among its steps by how fast the rises around it grow, which keeps the table rising
    and a hard edge sharp. The two sides are treated apart.
    """
    median, rises = _unpacked(packs)
    outwards = np.maximum(rises.take(_BY_SIDE, axis=1), 1e-99)
    smoothing, owners, firsts = _steps()
    shares = np.exp(np.log(outwards / _WIDTHS) @ smoothing)
    totals = np.add.reduceat(shares, firsts, axis=2)[:, :, :-1]
    reached = (shares * (outwards / totals).take(owners, axis=2)).cumsum(axis=2)
    return np.concatenate([median - reached[:, 0, ::-1], median, median + reached[:, 1]], axis=1)


@cache
def _steps() -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """For one side: the matrix from the rises' log slopes to the steps', each step's rise, each rise's first step."""
    scores, middles = SCORES[SCORES >= 0], (_OUTWARDS[1:] + _OUTWARDS[:-1]) / 2
    # Past the stored scores, the table goes on in a straight line.
    places = np.minimum((scores[1:] + scores[:-1]) / 2, _OUTWARDS[-1])
    owners = _OUTWARDS.searchsorted(places) - 1
    smoothing = np.zeros((len(middles), len(places)))
    for step, nearest in enumerate(np.clip(owners, 1, len(middles) - 2)):
        three = slice(nearest - 1, nearest + 2)
        smoothing[three, step] = np.polyfit(middles[three] - places[step], np.eye(3), 2)[-1]
    return smoothing, owners, scores.searchsorted(_OUTWARDS)


def _unpacked(packs: Sequence[bytes]) -> tuple[Floats, Floats]:
    given = np.frombuffer(b"".join(packs), np.uint8).reshape(len(packs), PACKED_SIZE)
    whole = np.zeros((len(packs), len(STORED_SCORES), 4), np.uint8)
    whole[:, 0], whole[:, 1:, :3] = given[:, :4], given[:, 4:].reshape(len(packs), -1, 3)
    values = whole.view(">f4")[:, :, 0].astype(float)
    return values[:, :1], values[:, 1:]
