"""Each job as one would write it plainly in numpy or scipy: 100,000 draws, or a search with brentq. One row a call.

A formula that is not here is set against the papers' method.
"""

import numpy as np
from scipy import optimize, stats

from tests.benchmarks.harness import DRAWS
from tests.reference import sampled

RNG = np.random.default_rng()


def _limits(values):
    return np.quantile(values, [0.5, 0.025, 0.975])


def _test():
    return RNG.beta(60, 20, DRAWS), RNG.beta(135, 15, DRAWS)


def likelihood_ratio():
    hit, reject = _test()
    return _limits(hit / (1 - reject))


def series(tests, every_step=True):
    """The log odds after each step, or the last."""
    logs, base = [], RNG.beta(10, 90, DRAWS)
    for test in range(tests):
        hit, reject = _test()
        logs.append(np.log(hit / (1 - reject) if test % 2 else (1 - hit) / reject))
    # Plug-in ratios stand in for the medians, which spares the baseline that work.
    strengths, logs, start = np.resize([-1.3, 2.0], tests), np.array(logs), np.log(base / (1 - base))
    for size in range(1, tests + 1) if every_step else [tests]:
        yield 1 / (1 + np.exp(-start - sampled.weights(strengths[:size], 0.5) @ logs[:size]))


def whole_series(tests):
    return [sampled.summary(values) for values in series(tests)]


def _shapes(mode, weight):
    return 1 + mode * weight, 1 + (1 - mode) * weight


def _width(estimate, size):
    return np.diff(stats.beta.ppf([0.025, 0.975], estimate * size, (1 - estimate) * size))[0]


BASELINES = {
    "ELICIT_BETA": lambda: optimize.brentq(lambda k: stats.beta.std(*_shapes(0.05, k)) - 0.039, 0, 1e4),
    "ELICIT_BOUND": lambda: optimize.brentq(lambda k: stats.beta.cdf(0.3, *_shapes(0.1, k)) - 0.95, 0, 1e4),
    "BETA_FROM_CI": lambda: optimize.brentq(lambda n: _width(0.81, n) - 0.06, 5, 1e4),
    "LR_POS": likelihood_ratio,
    "LR_NEG": likelihood_ratio,
    "PTP_SERIES": lambda: whole_series(3),
    "PTP_SERIES_ABOVE": lambda: [(values > 0.5).mean() for values in series(3, every_step=False)],
}
