"""LR_POOLED and POOL_TABLE: what several studies of one test say together."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from posttest.core import evidence, pooling
from posttest.core.evidence import STORED_SCORES, Ratio
from posttest.core.summaries import Summary
from posttest.formulas import intervals, tables
from posttest.formulas.blocks import Block, side_by_side
from posttest.formulas.catalog import ratios
from posttest.formulas.declaration import Argument, Cell, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, VALUE, Problem
from posttest.formulas.intervals import Interval, Quantity
from posttest.formulas.kinds import LEVEL, RESULT, SIDES, choice
from posttest.wording import intervals as words

# A column each of tp, fn, fp and tn, with None for an arm that a study lacks.
_Studies = tuple[list[float | None], ...]

_STUDIES = tuple(
    replace(count, help=f"A column with a row for each study. {count.help}", whole=True) for count in tables.COUNTS
)
_EXAMPLE = "{60;45;19},{20;5;2},{15;20;9},{135;80;22}"
_NEW_SETTING, _AVERAGE = "new setting", "average"
_SCOPES = {_NEW_SETTING: "to expect in a new setting", _AVERAGE: "in the average study"}
_RATIOS = {
    (positive, scope): intervals.ratio_quantity(f"{subject} {where}")
    for positive, subject in ratios.OF_RESULT.items()
    for scope, where in _SCOPES.items()
}

_MEASURES = {name: tables.LABELS[name] for name in ("sensitivity", "specificity", "lr_pos", "lr_neg", "dor")}
_FACTS = {
    "sd_sensitivity": "SD of logit sensitivity",
    "sd_specificity": "SD of logit specificity",
    "correlation": "Correlation",
    "studies": "Studies",
    "patients": "Patients",
}
_PARAMETERS = {name: name.replace("_", " ") for name in pooling.Parameters._fields}
_IN_NEW_SETTING = {"new_lower": "lower", "new_upper": "upper", "new_short": "short"}
_TABLE_OUTPUTS = Outputs(
    intervals.LIMITS
    | {
        "new_lower": "The lower limit for a new setting",
        "new_upper": "The upper limit for a new setting",
        "new_short": "As `short`, for a new setting",
    },
    Output(("estimate", "lower", "upper", "new_lower", "new_upper")),
    measures=_MEASURES | _FACTS | _PARAMETERS,
)
ON_BOUNDARY = "none: boundary fit"


def _gather(tp: Block, fn: Block, fp: Block, tn: Block) -> dict[str, Block]:
    side_by_side("study", tp=tp, fn=fn, fp=fp, tn=tn)
    # Before reading them all, so that a whole sheet of rows is refused at once.
    counted = (cell for cell in tp.cells if type(cell) in (int, float) and cell)
    if next(islice(counted, pooling.MOST_STUDIES, None), None):
        raise Problem(NUM, f"tp has too many rows: at most {pooling.MOST_STUDIES} studies can be pooled.")
    studies = tuple(block.sound_values("Study") for block in (tp, fn, fp, tn))
    for position, counts in enumerate(zip(*studies, strict=True), 1):
        if None in counts and (half := tables.half_an_arm(*counts)):
            raise Problem(VALUE, f"Study {position}: {half}")
    return {"studies": Block.parsed([studies])}


def _gather_table(tp: Block, fn: Block, fp: Block, tn: Block, output: Block) -> dict[str, Block]:
    return _gather(tp, fn, fp, tn) | {"output": tables.with_measures(output, (*_MEASURES, *_FACTS))}


def _pooled(studies: _Studies, method: Any) -> pooling.Pooled:
    try:
        return pooling.pool(*studies, method=method)  # type: ignore[arg-type,misc]
    except pooling.PoolingError as error:
        raise Problem(NUM, str(error)) from None


@lru_cache(maxsize=256)
def _ratio(pooled: pooling.Pooled, positive: bool, new_setting: bool) -> Ratio:
    return evidence.tabulated(pooled.log_ratios(STORED_SCORES, positive=positive, new_setting=new_setting), new_setting)


def _prepare_ratio(result: bool, studies: _Studies, scope: str, level: float, sides: str) -> Interval:
    ratio = _ratio(_pooled(studies, "bayes"), result, scope == _NEW_SETTING)
    return Interval(_RATIOS[result, scope], ratio, level, sides)


@lru_cache(maxsize=1024)
def _summary(pooled: pooling.Pooled, measure: str, new_setting: bool, tail: float) -> Summary:
    estimate, lower, upper = pooled.interval(
        "odds_ratio" if measure == "dor" else measure, tail, new_setting=new_setting
    )
    return Summary(estimate, math.nan, lower, upper)


def _cell(pooled: pooling.Pooled, level: float, method: str, measure: str, name: str) -> Cell:
    if measure not in _MEASURES:
        facts = pooled.parameters._asdict() | {"patients": pooled.n_with + pooled.n_without}
        value = float(facts[measure] if measure in facts else getattr(pooled, measure))
        return "" if name != "estimate" else intervals.UNDEFINED if math.isnan(value) else value
    new_setting = name in _IN_NEW_SETTING
    if new_setting and pooled.on_boundary:
        return ON_BOUNDARY
    quantity = Quantity(
        f"{_MEASURES[measure]}, pooled from {pooled.studies} studies",
        lambda questions: [_summary(pooled, measure, new_setting, tail) for _, tail in questions],
        words.PROBABILITY if measure in ("sensitivity", "specificity") else words.RATIO,
        "confidence" if method == "ml" else "credible",
    )
    return intervals.columns([Interval(quantity, None, level)], Output((_IN_NEW_SETTING.get(name, name),)))[0][0]


def _prepare_table(studies: _Studies, level: float, method: str) -> tuple[pooling.Pooled, float, str]:
    return _pooled(studies, method), level, method


def _columns(rows: Sequence[tuple[pooling.Pooled, float, str]], output: Output) -> list[list[Cell]]:
    return [[_cell(*row, measure, name) for row in rows] for measure in output.measures for name in output.names]


FORMULAS = [
    RowFormula(
        "LR_POOLED",
        f"The likelihood ratio of a result, from 2 to {pooling.MOST_STUDIES} studies of the test: its median and "
        "credible interval.",
        f'=LR_POOLED("positive",{_EXAMPLE})',
        (
            RESULT,
            *_STUDIES,
            Argument(
                "scope",
                '"new setting" (default) for the ratio to expect in your patients, or "average" for the average study.',
                choice(*_SCOPES),
                optional=True,
            ),
            LEVEL,
            SIDES,
            ratios.OUTPUTS.argument(),
        ),
        ratios.OUTPUTS,
        _prepare_ratio,
        intervals.columns,
        gather=_gather,
    ),
    RowFormula(
        "POOL_TABLE",
        "A labelled table of a test's pooled sensitivity, specificity, likelihood ratios and odds ratio, each with its "
        "interval and its interval for a new setting, and how much the studies differ.",
        f"=POOL_TABLE({_EXAMPLE})",
        (
            *_STUDIES,
            LEVEL,
            replace(
                _TABLE_OUTPUTS.argument(),
                help='Names separated by commas, a column each. Default "estimate,lower,upper,new_lower,new_upper". '
                "Also text, short, new_short, problem; and measures, such as sensitivity, lr_pos or "
                "correlation, to get only those.",
            ),
            Argument(
                "method",
                '"bayes" (default), or "ml" for maximum likelihood with Wald limits, as Cochrane reviews have.',
                choice("bayes", "ml"),
                optional=True,
            ),
        ),
        _TABLE_OUTPUTS,
        _prepare_table,
        _columns,
        gather=_gather_table,
        arrange=tables.labelled(_TABLE_OUTPUTS.measures),
    ),
]
