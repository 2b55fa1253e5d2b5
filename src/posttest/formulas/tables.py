"""What formulas of 2x2 tables share: the four counts, and a labelled table of measures as the result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from posttest.formulas.blocks import Block
from posttest.formulas.declaration import Argument, Cell, Grid, Output
from posttest.formulas.kinds import COUNT

# An arm that a study lacks is two empty cells.
_COUNT = replace(COUNT, default=None)
COUNTS = (
    Argument("tp", "True positives: had the condition and tested positive.", _COUNT),
    Argument("fn", "False negatives: had the condition but tested negative.", _COUNT),
    Argument("fp", "False positives: did not have the condition but tested positive.", _COUNT),
    Argument("tn", "True negatives: did not have the condition and tested negative.", _COUNT),
)
LABELS = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "lr_pos": "LR+",
    "lr_neg": "LR-",
    "dor": "Diagnostic odds ratio",
    "youden": "Youden's J",
    "ppv": "Positive predictive value",
    "npv": "Negative predictive value",
    "accuracy": "Accuracy",
}


def half_an_arm(tp: float | None, fn: float | None, fp: float | None, tn: float | None) -> str:
    """What to say if a count is empty and its partner is not. It may have been 0, but that would be a guess."""
    for name, count, partner in [("tp", tp, fn), ("fn", fn, tp), ("fp", fp, tn), ("tn", tn, fp)]:
        if count is None and partner is not None:
            return f"{name} is empty: enter {COUNT.expected}."
    return ""


def required(count: Argument, block: Block) -> Block:
    """The block, with an empty cell as a missing count."""
    missing = replace(count, kind=COUNT).parse(None)
    return block._replace(parse=lambda cell: missing if (value := block.parse(cell)) is None else value)


def with_measures(output: Block, measures: tuple[str, ...]) -> Block:
    """Where no measure is named, these are meant."""
    return output._replace(parse=lambda cell: _or_measures(output.parse(cell), measures))


@lru_cache(maxsize=256)
def _naming(output: Output, measures: tuple[str, ...]) -> Output:
    return replace(output, measures=measures)


def _or_measures(output: object, measures: tuple[str, ...]) -> object:
    return _naming(output, measures) if isinstance(output, Output) and not output.measures else output


def labelled(labels: Mapping[str, str]) -> Callable[[Sequence[Cell], Output, Output], Grid]:
    """Lays out one row of results as a row for each measure, unless the measures were named."""

    def arrange(row: Sequence[Cell], asked: Output, given: Output) -> Grid:
        if asked.measures:
            return [list(row)]
        size = len(given.names)
        parts = [list(row[start : start + size]) for start in range(0, len(row), size)]
        if given.names == ("problem",):
            return [next((part for part in parts if part != [""]), [""])]
        # Measures differ from each other unless the whole table failed or is empty.
        if all(part == parts[0] for part in parts) and all(isinstance(cell, str) for cell in parts[0]):
            return parts[:1]
        return [
            ["measure", *given.names],
            *([labels[name], *part] for name, part in zip(given.measures, parts, strict=True)),
        ]

    return arrange
