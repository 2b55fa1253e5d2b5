"""Fresh random arguments for every formula, as a UDF takes them: lists of rows, or single values for one row."""

import numpy as np
from scipy import special

import posttest

FORMS = ("counts", "zero cells", "fixed", "normal", "uniform", "elicited")
_SENSITIVITY = _SPECIFICITY = (0.5, 0.99)
_BASE_RATE = (0.01, 0.5)


def arguments(name, form, rows, rng):
    """None where the formula does not take that form. A series has three tests, and a review 33 studies."""
    given = columns(name, form, rows, rng)
    return None if given is None else [_cells(column) for column in given]


def columns(name, form, rows, rng):
    """The same as arrays."""
    if name in _PLAIN:
        return _PLAIN[name](rows, rng) if form == "counts" else None
    return _with_probabilities(name, form, rows, rng)


def _cells(column):
    if not isinstance(column, list | np.ndarray):
        return column
    values = column.tolist() if isinstance(column, np.ndarray) else column
    return values[0] if len(values) == 1 else [[value] for value in values]


def _counts(span, rows, rng, zero):
    totals = np.rint(np.exp(rng.uniform(np.log(10), np.log(2000), rows)))
    counts = rng.binomial(totals.astype(int), rng.uniform(*span, rows)).astype(float)
    return np.where(zero, 0.0 if span is _BASE_RATE else totals, counts), totals


def _pair(form, span, rows, rng, zero=False):
    if form in ("counts", "zero cells"):
        return _counts(span, rows, rng, zero & (form == "zero cells"))
    centres, widths = rng.uniform(*span, rows), rng.uniform(0.005, 0.08, rows)
    if form == "fixed":
        return centres, None
    if form == "normal":
        texts = [f"normal({centre:.4f}, {sd:.4f})" for centre, sd in zip(centres, widths, strict=True)]
    elif form == "uniform":
        ends = np.clip([centres - widths, centres + widths], 0, 1).T
        texts = [f"uniform({low:.4f}, {high:.4f})" for low, high in ends]
    else:
        weights = centres * (1 - centres) / widths**2
        texts = [f"beta({1 + m * k:.6g}, {1 + (1 - m) * k:.6g})" for m, k in zip(centres, weights, strict=True)]
    return texts, None


def _test(form, rows, rng):
    """With zero cells, every row has one, and half have two. A fixed sensitivity goes with a counted specificity."""
    which = rng.integers(4, size=rows)
    sensitivity = _pair(form, _SENSITIVITY, rows, rng, which != 0)
    return *sensitivity, *_pair("counts" if form == "fixed" else form, _SPECIFICITY, rows, rng, which != 1)


def _results(rows, rng):
    return rng.choice(["positive", "negative"], rows)


def _printed_ratios(rows, rng):
    estimates, spreads = np.exp(rng.normal(0, 2, rows)), rng.uniform(0.1, 1, rows)
    return estimates, *(estimates * np.exp(side * spreads * rng.uniform(0.9, 1.1, rows)) for side in (-1, 1))


def _ratios(form, rows, rng):
    """Numbers, published ratios, or the text of one study's."""
    if form == "fixed":
        return _printed_ratios(rows, rng)[0]
    if form == "normal":
        return posttest.lr_from_ci(*_printed_ratios(rows, rng)).distribution
    return posttest.lr_pos(*_test(form, rows, rng), output="distribution").distribution


def review(studies, rng):
    """tp, fn, fp and tn: made up, and as varied as the studies of the Mini-Mental State Examination."""
    totals = np.ceil(rng.lognormal([4.3, 5.2], 1, (studies, 2))).astype(int).T
    logits = rng.multivariate_normal([1.4, 2.2], [[0.85, -0.6], [-0.6, 1.3]], studies).T
    tp, tn = rng.binomial(totals, special.expit(logits))
    return np.array([tp, totals[0] - tp, totals[1] - tn, tn], dtype=float)


def _with_probabilities(name, form, rows, rng):
    if name == "BETA_CI":
        return _pair(form, _SENSITIVITY, rows, rng, True)
    if name in ("LR_POS", "LR_NEG"):
        return _test(form, rows, rng)
    if name == "DIAG_TABLE":
        tp, n_with, tn, n_without = _test(form if form == "zero cells" else "counts", rows, rng)
        return tp, n_with - tp, n_without - tn, tn, *_pair(form, _BASE_RATE, rows, rng)
    if name == "LR_BAND":
        return (
            (*_counts((0.3, 0.9), rows, rng, False), *_counts((0.3, 0.9), rows, rng, False))
            if form == "counts"
            else None
        )
    thresholds = rng.uniform(0.01, 0.99, rows)
    if name.startswith("PTP_LR"):
        evidence = _ratios(form, rows, rng), *_pair(form, _BASE_RATE, rows, rng)
        return evidence if name == "PTP_LR" else (thresholds, *evidence)
    if name == "LR_ELSEWHERE":
        return _ratios(form, rows, rng), "study"
    if name == "LR_COMBINE":
        return (_ratios(form, 3, rng), 0.5) if rows == 1 else None
    if name.startswith("PTP_SERIES"):
        series = _results(3, rng), 0.5, *_test(form, 3, rng), *_pair(form, _BASE_RATE, 1, rng)
        if name == "PTP_SERIES":
            return series if rows == 1 else None
        return thresholds, *series
    six = *_test(form, rows, rng), *_pair(form, _BASE_RATE, rows, rng)
    return (thresholds, _results(rows, rng), *six) if name == "PTP_ABOVE" else six


def _bound(rows, rng):
    modes = rng.uniform(0.05, 0.5, rows)
    return modes, modes + rng.uniform(0.03, 0.25, rows), rng.uniform(0.8, 0.99, rows)


def _published(rows, rng):
    shares, sizes = rng.uniform(*_SENSITIVITY, rows), rng.uniform(110, 2000, rows)
    return shares, *special.betaincinv(shares * sizes, (1 - shares) * sizes, [[0.025], [0.975]])


def _ends(low, high, rows, rng):
    return np.sort(rng.uniform(low, high, (2, rows)), axis=0)


def _scores(rows, rng):
    ill = np.arange(max(rows, 20)) % 3 == 0
    return np.round(rng.normal(50 + 10 * ill, 10), 1), np.where(ill, "ill", "well"), "ill", ">="


_PLAIN = {
    "ELICIT_BETA": lambda rows, rng: (rng.uniform(*_BASE_RATE, rows), rng.uniform(0.005, 0.2, rows)),
    "ELICIT_BOUND": _bound,
    "BETA_FROM_CI": _published,
    "PTP_RANGE": lambda rows, rng: (*_ends(*_BASE_RATE, rows, rng), *_ends(0.1, 20, rows, rng)),
    "LR_RANGE": lambda rows, rng: (_results(rows, rng), *_ends(0.5, 0.99, rows, rng), *_ends(0.5, 0.99, rows, rng)),
    "LR_FROM_CI": _printed_ratios,
    "LR_POOLED": lambda rows, rng: ("positive", *review(33, rng)) if rows == 1 else None,
    "POOL_TABLE": lambda rows, rng: review(33, rng) if rows == 1 else None,
    "CUTOFF_TABLE": _scores,
    "ROC_AUC": _scores,
    "DIFF_CI": lambda rows, rng: (*_counts(_BASE_RATE, rows, rng, False), *_counts(_BASE_RATE, rows, rng, False)),
    "FUNNEL_TABLE": lambda rows, rng: _counts(_BASE_RATE, max(rows, 20), rng, False),
    "TARGET_VERDICT": lambda rows, rng: (">=80%", *_ends(0.5, 0.99, rows, rng)),
}
