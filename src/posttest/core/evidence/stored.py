"""A log ratio of any shape in 148 bytes, and the way back to the sampler's table. Users store these: never change them.

The bytes are the median, then the 48 rises from each of STORED_SCORES to the next. All are big-endian 32-bit floats,
the rises without their last byte.
"""

from collections.abc import Sequence

import numpy as np

from posttest.core.distributions import Floats
from posttest.core.sampling import SCORES

# Every second score of the sampler's, out to a chance of 1 in a billion.
STORED_SCORES: Floats = np.linspace(-6, 6, 49)
PACKED_SIZE = 4 + 3 * (len(STORED_SCORES) - 1)

_MEDIAN = len(STORED_SCORES) // 2
_BEYOND = np.arange(1, (len(SCORES) // 2 - 2 * _MEDIAN) // 2 + 1)
# Past the stored scores, no tail of ours grows faster than the square of the score does.
_FASTEST_GROWTH = 0.04
# Gives, from the logs of a side's rises, the log of each one's inner half over its outer half.
_SHRINKING = np.array(np.gradient(np.eye(_MEDIAN + len(_BEYOND)), axis=1, edge_order=2)) / -2


def packed(log_quantiles: Floats) -> list[bytes]:
    """From rows of quantiles at STORED_SCORES."""
    rises = np.diff(np.maximum.accumulate(log_quantiles, axis=1)).astype(np.float32)
    rounded = (rises.view(np.uint32) + 0x80).astype(">u4")[:, :, None].view(np.uint8)[:, :, :3]
    medians = log_quantiles[:, _MEDIAN, None].astype(">f4")
    return [median.tobytes() + rest.tobytes() for median, rest in zip(medians, rounded, strict=True)]


def tables(packs: Sequence[bytes]) -> Floats:
    """Rows at SCORES.

    Each rise is split in two by how fast the rises around it grow, which keeps the table rising and a hard edge sharp.
    The sides are treated apart, since a published ratio has a corner at its median.
    """
    median, rises = _unpacked(packs)
    outwards = np.log(np.maximum([rises[:, _MEDIAN - 1 :: -1], rises[:, _MEDIAN:]], 1e-99))
    last = outwards[..., -1:]
    growth = np.minimum(last - outwards[..., -2:-1], _FASTEST_GROWTH)
    outwards = np.concatenate([outwards, last + growth * _BEYOND], axis=2)
    whole = np.exp(outwards)
    reached = np.empty((*whole.shape, 2))
    ends = reached[..., 1] = whole.cumsum(axis=2)
    reached[..., 0] = ends - whole / (1 + np.exp(outwards[:, :, None] @ _SHRINKING)[:, :, 0])
    below, above = reached.reshape(2, len(median), -1)
    return np.concatenate([median - below[:, ::-1], median, median + above], axis=1)


def _unpacked(packs: Sequence[bytes]) -> tuple[Floats, Floats]:
    given = np.frombuffer(b"".join(packs), np.uint8).reshape(len(packs), PACKED_SIZE)
    whole = np.zeros((len(packs), len(STORED_SCORES), 4), np.uint8)
    whole[:, 0], whole[:, 1:, :3] = given[:, :4], given[:, 4:].reshape(len(packs), -1, 3)
    values = whole.view(">f4")[:, :, 0].astype(float)
    return values[:, :1], values[:, 1:]
