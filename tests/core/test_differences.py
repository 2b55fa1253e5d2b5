import numpy as np
import pytest

from posttest.core.differences import newcombe

# Table II of Newcombe (1998), method 10.
PUBLISHED = [
    (56, 70, 48, 80, 0.0524, 0.3339),
    (9, 10, 3, 10, 0.1705, 0.8090),
    (5, 56, 0, 29, -0.0381, 0.1926),
    (0, 10, 0, 20, -0.1611, 0.2775),
    (10, 10, 0, 20, 0.6791, 1),
]


def test_the_papers_examples_in_one_batch():
    *counts, lower, upper = np.array(PUBLISHED).T
    difference = newcombe(*counts, np.full(len(PUBLISHED), 0.025))
    assert difference.estimate == pytest.approx(counts[0] / counts[1] - counts[2] / counts[3])
    assert difference.lower == pytest.approx(lower, abs=5e-5)
    assert difference.upper == pytest.approx(upper, abs=5e-5)


def test_swapping_the_shares_mirrors_the_interval():
    counts, tails = np.array(PUBLISHED).T[:4], np.full(len(PUBLISHED), 0.05)
    assert newcombe(*counts, tails).lower == pytest.approx(-newcombe(*counts[[2, 3, 0, 1]], tails).upper)
