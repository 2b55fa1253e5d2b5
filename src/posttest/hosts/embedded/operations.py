"""The operators, and the few functions, that we calculate in the engine's place.

Spreadsheet programs look past the last bits of a number, so that 1-0.9>=0.1 is true and INT(0.57*100) is 57. The
engine does not. Like the guards, these work on the engine's values and note doubts.
"""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from typing import Any

from posttest.hosts.embedded.guards import TRUTH_VALUE, condition, doubt, number, text, whole

LONGEST_TEXT = 32767
NEARLY = 2.0**-48  # Calc takes numbers for equal when they differ by less than this share of each.
DIVISION_BY_ZERO, OUT_OF_RANGE = ({"type": "Error", "kind": kind} for kind in ("Div", "Num"))
ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)

Operation = Callable[..., Any]


def are_equal(a: float, b: float) -> bool:
    return a == b or (abs(a - b) < min(abs(a), abs(b)) * NEARLY and not (a.is_integer() and b.is_integer()))


def subtract(a: float, b: float) -> float:
    return 0.0 if are_equal(a, b) else a - b


def power(base: float, exponent: float) -> Any:
    if base <= 0 and not (exponent > 0 and exponent.is_integer()):
        doubt("an unusual power")
    try:
        result = math.pow(base, exponent)
    except (OverflowError, ValueError):
        return OUT_OF_RANGE
    return OUT_OF_RANGE if base and not result else result


def arithmetic(operation: Operation) -> Operation:
    def calculate(a: Any, b: Any = 0.0) -> Any:
        if type(a) is not float or type(b) is not float:
            given, a, b = (a, b), number(a), number(b)
            if error := next((each for each in (*given, a, b) if type(each) is dict), None):
                return error
        result = operation(a, b)
        return OUT_OF_RANGE if type(result) is float and math.isinf(result) else result

    return calculate


def compare(holds: Operation, a: Any, b: Any) -> Any:
    if type(a) is dict or type(b) is dict:
        return a if type(a) is dict else b
    a, b = (type(b)() if a is None and b is not None else a), (type(a)() if b is None and a is not None else b)
    if type(a) is str and type(b) is str:
        if a and b and holds not in (operator.eq, operator.ne):
            doubt("texts put in order")
        return holds(a.lower(), b.lower())
    if (type(a) is bool) != (type(b) is bool) and not (
        str in (type(a), type(b)) and holds in (operator.eq, operator.ne)
    ):
        doubt(TRUTH_VALUE)
    if type(a) is str or type(b) is str:
        return holds(type(a) is str, type(b) is str)  # Numbers come before text.
    return holds(subtract(float(a or 0), float(b or 0)), 0)


def join(*parts: Any) -> Any:
    texts = [part if type(part) is str else text(part) for part in parts]
    return next((each for each in texts if type(each) is dict), None) or "".join(texts)


def left(given: Any, length: Any) -> Any:
    given, length = text(given), whole(length, 0, LONGEST_TEXT)
    return next((each for each in (given, length) if type(each) is dict), None) or given[: int(length)]


def trim(given: Any) -> Any:
    """The engine would take line breaks for spaces."""
    return " ".join(filter(None, given.split(" "))) if type(given) is str else given


def choose(test: Any, then: Any, otherwise: Any = False) -> Any:
    holds = test if type(test) is bool else condition(test)
    return holds if type(holds) is dict else filled(then if holds else otherwise)


def filled(chosen: Any) -> Any:
    if chosen is None:
        doubt("an empty cell in a calculated array, which is 0 in Excel and not in Calc")
    return chosen


def as_shown(given: float) -> Decimal:
    return Decimal(f"{given:.15g}")


def rounded(given: float, decimals: float) -> float:
    step = Decimal(1).scaleb(-int(max(-20, min(decimals, 20))))
    return float(as_shown(given).quantize(step, context=ROUNDING))


COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# These take ranges as well as single values.
ON_EACH: dict[str, Operation] = {
    "+": arithmetic(lambda a, b: subtract(a, -b)),
    "-": arithmetic(subtract),
    "*": arithmetic(operator.mul),
    "/": arithmetic(lambda a, b: a / b if b else DIVISION_BY_ZERO),
    "^": arithmetic(power),
    **{sign: partial(compare, holds) for sign, holds in COMPARISONS.items()},
    "&": join,
    "LEFT": left,
}
# These take the engine's place only over ranges. On one value it has the merit of not calculating the other branch.
OVER_RANGES: dict[str, Operation] = {
    "IF": choose,
    "IFERROR": lambda given, otherwise: filled(otherwise if type(given) is dict else given),
}
# These take single values, behind the guards of their forms.
FUNCTIONS: dict[str, Operation] = {
    "TRIM": trim,
    "INT": arithmetic(lambda given, _: float(math.floor(as_shown(given)))),
    "ROUND": arithmetic(rounded),
}
