"""What every benchmark shares: a measurement with its target, a timer, and the papers' method as the baseline."""

import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

DRAWS = 100_000


@dataclass(frozen=True)
class Measurement:
    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def margin(self):
        """How many times better than its target; below 1 is a miss. None where there is no target."""
        if self.at_least is not None:
            return self.value / self.at_least
        if self.at_most is not None:
            return self.at_most / self.value if self.value > 0 else float("inf")
        return None

    def __str__(self):
        figure = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        line = f"{self.what:<72} {figure:>9} {self.unit}"
        if self.margin is None:
            return line
        target = f"at least {self.at_least:g}" if self.at_least is not None else f"at most {self.at_most:g}"
        return f"{line}  ({target}: {'met' if self.margin >= 1 else 'MISSED'})"


def seconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - start


def processor_seconds(job, *arguments):
    """For work in this process: other programs disturb it less. Too coarse on Windows for single calls."""
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def peak_mebibytes():
    """Of this process, on Linux. getrusage would count the parent's peak too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def papers_method(rng, sensitivity=(60, 20), specificity=(135, 15), base=(10, 90)):
    hit, reject, prior = (rng.beta(*shapes, DRAWS) for shapes in (sensitivity, specificity, base))
    after = hit * prior / (hit * prior + (1 - reject) * (1 - prior))
    return after.mean(), *np.quantile(after, [0.025, 0.975])


def papers_method_seconds():
    """One row of the baseline, timed now."""
    rng = np.random.default_rng()
    return statistics.median(seconds(papers_method, rng) for _ in range(15))
