"""`python -m tests.reference.hard_rows` rewrites hard_rows.csv: hostile counts, with their results from `exact.py`."""

import csv
from pathlib import Path

import numpy as np

from tests.reference import exact

PATH = Path(__file__).with_suffix(".csv")
LEVELS = (0.5, 0.8, 0.95, 0.99, 0.999)
ROWS = 1500


def hostile_counts(rng):
    """Samples of 1 to 1e9, often with a cell of 0, 1 or 2, so that one term can be far wider than the others."""
    total = np.ceil(np.exp(rng.uniform() ** 2 * np.log(1e9)))
    fewer = min(total, rng.choice([0, 1, 2, np.floor(total * rng.uniform(0, 0.5))]))
    return float(rng.choice([fewer, total - fewer])), float(total)


def hard_row(rng):
    """Six counts and a level, then the mean and limits after a positive result."""
    six, level = [cell for _ in range(3) for cell in hostile_counts(rng)], rng.choice(LEVELS)
    return *six, level, *exact.positive(*exact.shapes(*six)).summary(level)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    with PATH.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["tp", "n_with", "tn", "n_without", "cases", "total", "level", "estimate", "lower", "upper"])
        table.writerows([f"{value:.13g}" for value in hard_row(rng)] for _ in range(ROWS))
