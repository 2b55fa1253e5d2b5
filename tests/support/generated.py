"""Calls with any mix of cell values, and what must hold of each result. Tests run a few, the benchmark a million."""

import datetime
import decimal
import math
import re

from posttest.formulas import FORMULAS, CellError, run

ODD_CELLS = [
    *(
        None,
        "",
        " ",
        True,
        False,
        0,
        0.0,
        -0.0,
        1,
        1.0,
        -1,
        2,
        95,
        0.5,
        0.05,
        0.999,
        1e9,
        1e9 + 1,
        1e308,
        5e-324,
        1e-15,
    ),
    *(1 - 1e-16, 1 - 1e-12, 1e-9, 1e-10, 10**400, math.nan, math.inf, -math.inf, -2146826243, -2146826238, 1000.0),
    *("#N/A", "#DIV/0!", "60", " 5% ", "0,05", "1,000", "1e999", "nan", "x" * 256, "x" * 255, "٣", "=1+1", "\0", "é"),
    *("beta(0.1, 0.1)", "beta(1e9, 1e9)", "beta(1e9, 0.1)", "beta(0, 1)", "beta(1", "normal(0, 1)", "normal(1, 1e-15)"),
    *("normal(0.5, 0)", "uniform(0, 1)", "uniform(0, 1e-15)", "uniform(0.5, 0.5)", "positive", "-", "cohort", ">="),
    *("independent", "lower", "exact", "problem", "present", ",", datetime.date(2020, 1, 10), decimal.Decimal("NaN")),
    *(
        b"60",
        1j,
        {},
        [],
        [[]],
        [[1.0], [2.0, 3.0]],
        [[[1.0]]],
        [[1.0, 2.0], [3.0, 4.0]],
        [[1.0, None]],
        [[None], [5.0]],
    ),
]
_PAIRS = {"true_positives", "true_negatives", "base_cases", "successes", "with_in_band", "without_in_band"}
_METHODS = {
    "POOL_TABLE": [None, "ml"],
    **{name: [None, "uniform", "exact", "wilson"] for name in ("BETA_CI", "DIAG_TABLE")},
}
_WORDS = {
    "level": [None, 0.5, 0.95, 0.999],
    "sides": [None, None, "lower", "upper"],
    "method": [None, "jeffreys", "uniform"],
    "result": ["positive", "negative"],
    "results": [[["+"], ["-"]], [["+"], ["+"]], "-"],
    "overlap": ["independent", 1e-9, 0.7, 1 - 1e-12],
    "scores": [[[1.0], [2.0], [2.0], [None]], [[1.0], [2.0], [2.0], [1e300]], [[0.0]] * 4],
    "status": [[["a"], ["b"], ["a"], ["b"]]],
    "condition_label": ["a"],
    "direction": [">=", "<="],
    "cutoffs": [None, 1.5],
    "source": ["study", "review"],
    "scope": [None, "average"],
    "groups": [None, None, [["a"], ["b"]], [["a"], ["A"]]],
    "target": [">=90%", "<5%", 0.5, ">=100%"],
}


def _share(rng):
    edge = 10 ** -rng.uniform(0, 16)
    return rng.choice([rng.random(), rng.random(), edge, 1 - edge, 0.0, 1.0])


def _count(rng):
    return float(math.ceil(10 ** (9 * rng.random() ** 3)))


def _pair(rng):
    total, (low, high) = _count(rng), sorted([_share(rng), _share(rng)])
    return rng.choice(
        [
            (float(rng.choice([0, 1, total, total - 1, round(total * low)])), total),
            (float(round(total * high)), total),
            (high, None),
            (f"beta({total * rng.uniform(0.1, 1)}, {_count(rng) * rng.uniform(0.1, 1)})", None),
            (f"normal({high}, {low})", None),
            (f"uniform({low}, {high})", None),
        ]
    )


def _printed(rng):
    lower, estimate, upper = sorted(
        10 ** rng.uniform(-12, 12) if rng.random() < 0.2 else rng.expovariate(0.2) for _ in range(3)
    )
    return estimate, rng.choice([lower, lower, 0.0, estimate]), upper


def _ratio(rng):
    if rng.random() < 0.3:
        return _printed(rng)[0]
    made = (
        ("LR_FROM_CI", _printed(rng))
        if rng.random() < 0.5
        else ("LR_POS", [*_pair(rng), *_pair(rng), None, None, "distribution"])
    )
    return run(FORMULAS[made[0]], made[1])[0][0]


def _shares_of_counts(rng, size):
    totals = [_count(rng) for _ in range(size)]
    return [(float(round(total * _share(rng))), total) for total in totals]


def _first_cells(formula, rng):
    """For formulas whose first arguments must agree with each other."""
    size = rng.randint(2, 6)
    if formula.name in ("LR_POOLED", "POOL_TABLE"):
        counts = [[[rng.choice([0.0, _count(rng), float(rng.randint(1, 99))])] for _ in range(size)] for _ in range(4)]
        return ["positive"] * (formula.name == "LR_POOLED") + counts
    makers = {
        "LR_FROM_CI": lambda: _printed(rng),
        "LR_COMBINE": lambda: [[[_ratio(rng)] for _ in range(rng.choice([2, size]))]],
        "DIFF_CI": lambda: sum(_shares_of_counts(rng, 2), ()),
        "FUNNEL_TABLE": lambda: [
            [[cell] for cell in cells] for cells in zip(*_shares_of_counts(rng, size), strict=True)
        ],
    }
    return list(makers.get(formula.name, list)())


def call(formula, rng):
    """Arguments that are mostly valid, though extreme, with none, one or many replaced by odd cells."""
    cells = _first_cells(formula, rng)
    shares = iter(sorted(_share(rng) for _ in range(4)))
    for position, argument in enumerate(formula.arguments):
        name = argument.name
        if position < len(cells):
            continue
        if name in _PAIRS:
            cells += _pair(rng)
        elif name == "output":
            names = [*formula.outputs.meanings, *formula.outputs.measures, *["absent"] * formula.outputs.has_states]
            cells.append(rng.choice([None, ",".join(rng.choices(names, k=3))]))
        elif name == "ratio":
            cells.append(_ratio(rng))
        elif name == "method" and formula.name in _METHODS:
            cells.append(rng.choice(_METHODS[formula.name]))
        elif name in _WORDS:
            cells.append(rng.choice(_WORDS[name]))
        else:
            cells.append(_count(rng) - 1 if len(name) == 2 and name != "sd" else next(shares))
    if formula.name == "BETA_FROM_CI":
        cells[:2] = cells[1], cells[0]
    for _ in range(rng.choice([0, 0, 1, 1, 2, 8])):
        cells[rng.randrange(len(cells))] = rng.choice(ODD_CELLS)
    return cells


def check(formula, cells):
    rows = run(formula, cells)
    context = formula.name, cells, rows
    assert len({len(row) for row in rows}) == 1, context
    for cell in (cell for row in rows for cell in row):
        if isinstance(cell, CellError):
            assert 0 < len(cell.reason) <= 255, context
            assert "unexpectedly" not in cell.reason, context
        elif isinstance(cell, str):
            assert len(cell) <= 255, context
            # A problem may quote such a value, but no figure may be one.
            assert not re.search(r"(: |\(|to |^|LR )-?(nan|inf)\b", cell), context
        else:
            assert type(cell) is float, context
            assert math.isfinite(cell), context
    is_plain = cells[formula.output_index] is None and not any(
        isinstance(cell, list) and len(cell) == 1 for cell in cells
    )
    if is_plain and formula.outputs.default.names[-2:] == ("lower", "upper"):
        for row in rows:
            if len(row) <= 4 and all(type(cell) is float for cell in row[-2:]) and len(row) > 1:
                assert row[-2] <= row[-1], context
                if formula.name.startswith(("PTP", "BETA")):
                    assert all(0 <= cell <= 1 for cell in row), context
    return rows
