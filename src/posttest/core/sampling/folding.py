"""Folding a sum of many terms down to three: the two widest, and the convolution of the rest.

The rest share a grid that suits their own spread. What error the grid leaves is then blurred by two wider terms.
"""

import math
from collections.abc import Iterable

import numpy as np
from scipy import special

from posttest.core.distributions import Floats
from posttest.core.sampling.sums import MIDDLE, MOST_TERMS, NO_SPREAD, SCORES, STEP

# The grid holds a chance of all but 1e-9 on either side, in as many bins as hostile series need for the promised error.
_BINS, _FARTHEST = 512, 6.0
_OUTER = MIDDLE - round(_FARTHEST / STEP), MIDDLE + round(_FARTHEST / STEP)
# Past this score, what wraps around the grid matters, so the table goes on in a straight line.
_TRUSTED_SCORES = SCORES[np.abs(SCORES) <= 5.25]
_ONWARDS = np.arange(1, (len(SCORES) - len(_TRUSTED_SCORES)) // 2 + 1)
_WEIGHTS = np.exp(-0.5 * SCORES**2) / np.exp(-0.5 * SCORES**2).sum()
_CENTRES = np.arange(_BINS) - _BINS / 2
_EDGES = np.arange(_BINS + 1) - (_BINS + 1) / 2
_FREQUENCIES = np.arange(_BINS // 2 + 1)
# A spectrum times exp(-v * _BLUR) has v more variance. Times _CENTRING, its 0 moves between the grid's middle and end.
_BLUR, _CENTRING = 1 - np.cos(2 * np.pi * _FREQUENCIES / _BINS), (-1.0) ** _FREQUENCIES
# The sum is read off in bins too, and each of those has a variance of a twelfth.
_ONE_BIN = _CENTRING * np.exp(-_BLUR / 12) + 0j


def folded(sums: Iterable[Floats]) -> list[Floats]:
    """Each sum with at most three terms."""
    # The steps of a series share most of their terms, and often their grid.
    spectra: dict[tuple[bytes, float], Floats] = {}
    return [tables if len(tables) <= MOST_TERMS else _fold(tables, spectra) for tables in sums]


def _fold(tables: Floats, spectra: dict[tuple[bytes, float], Floats]) -> Floats:
    means = np.vecdot(tables, _WEIGHTS)
    centred = tables - means[:, None]
    variances = np.vecdot(centred * centred, _WEIGHTS)
    # By their far ends, so that a long tail does not make the grid coarse.
    order = (tables[:, _OUTER[1]] - tables[:, _OUTER[0]]).argsort(kind="stable")[::-1]
    varying = max(1, int(np.count_nonzero(variances > NO_SPREAD**2)))
    few = centred[order[: min(varying, MOST_TERMS)]]
    if varying > MOST_TERMS:
        rest = order[MOST_TERMS - 1 : varying]
        few[-1] = _convolved(centred[rest], math.sqrt(variances[rest].sum()), spectra)
    few[0] += means.sum()
    return few


def _convolved(tables: Floats, sd: float, spectra: dict[tuple[bytes, float], Floats]) -> Floats:
    """The table of the sum of terms whose means are 0."""
    ends = np.abs(tables.take(_OUTER, axis=1))
    reach = np.minimum(ends.sum(axis=0), np.maximum(ends.max(axis=0) + 3 * sd, (_FARTHEST + 1) * sd)).max()
    width = 2.0 ** math.ceil(math.log2(2 * reach / _BINS))
    keys = [(table.tobytes(), width) for table in tables]
    if new := {key: at for at, key in enumerate(keys) if key not in spectra}:
        spectra.update(zip(new, _spectra(tables[list(new.values())] / width), strict=True))
    table = _table(np.fft.irfft(np.multiply.reduce([_ONE_BIN, *map(spectra.__getitem__, keys)])))
    table -= table @ _WEIGHTS
    return table * (sd / math.sqrt((table * table) @ _WEIGHTS))


def _spectra(tables: Floats) -> Floats:
    """Each term's chance in each bin, transformed, and sharpened by as much variance as binning it added."""
    below = special.ndtr([np.interp(_EDGES, table, SCORES) for table in tables])
    masses = below[:, 1:] - below[:, :-1]
    added = np.vecdot(masses, _CENTRES**2) - np.vecdot(masses, _CENTRES) ** 2 - np.vecdot(tables * tables, _WEIGHTS)
    return np.fft.rfft(masses) * (_CENTRING * np.exp(added[:, None] * _BLUR))


def _table(masses: Floats) -> Floats:
    """In bins."""
    scores = special.ndtri(np.clip(np.maximum.accumulate(masses.cumsum()), 1e-13, 1 - 1e-13))
    table = np.interp(_TRUSTED_SCORES, scores, _EDGES[1:])
    return np.concatenate(
        [table[0] - (table[1] - table[0]) * _ONWARDS[::-1], table, table[-1] + (table[-1] - table[-2]) * _ONWARDS]
    )
