"""The kinds of argument that formulas share, and the shared options."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from posttest.core.distributions import LARGEST_COUNT
from posttest.formulas.cells import Percent, shown
from posttest.formulas.declaration import REQUIRED, Argument, Kind, Outputs
from posttest.formulas.errors import NUM, VALUE, Problem

_WITH_COMMA = re.compile(r"[+-]?[0-9.,\s]*[0-9][0-9.,\s]*%?")
_IS_A_SHARE = "that is a share. Enter the count of people instead."


def number(value: object, expected: str = "a number") -> float:
    if isinstance(value, float):
        return value
    if isinstance(value, str) and "," in value and _WITH_COMMA.fullmatch(value):
        raise Problem(
            VALUE, "text with a comma could mean two numbers. Enter it as a number, or write it with no comma."
        )
    raise Problem(VALUE, f"enter {expected}.")


def whole_if_nearly(value: float) -> float:
    """A published share times its total can miss a whole count by its last binary digit."""
    if value.is_integer() or type(value) is Percent or abs(value - round(value)) > 1e-13 * value:
        return value
    return float(round(value))


class Half(float):
    """A count of 0.5, written "half": as a number, it could not be told from a share of 50%."""


def is_half(value: object) -> bool:
    return isinstance(value, str) and value.lower() == "half"


def count(value: object) -> float:
    if is_half(value):
        return Half(0.5)
    result = part_count(value)
    if 0 < result < 1:
        raise Problem(VALUE, _IS_A_SHARE)
    return result


def part_count(value: object) -> float:
    """A count that may be below 1: audits share a patient between two units as halves."""
    result = whole_if_nearly(number(value, "a count"))
    if type(result) is Percent:
        raise Problem(VALUE, _IS_A_SHARE)
    if not 0 <= result <= LARGEST_COUNT:
        raise Problem(NUM, "a count cannot be negative." if result < 0 else "a count can be at most 1,000,000,000.")
    return result


def share(value: object) -> float:
    result = number(value, "a probability, such as 0.05 or 5%")
    if not 0 <= result <= 1 and round(result, 14) in (0, 1):
        return float(round(result))  # A sheet's arithmetic, such as 1 - 90% - 10%, can miss by its last binary digit.
    if 1 < result <= 100 and type(result) is not Percent:
        # A published limit such as 105% arrives as 1.05.
        hint = (
            f"If you meant {result:.12g}%, type that; if {result:.0%}, type 100%."
            if result < 1.5
            else f"For a percentage, type {result:.12g}%."
        )
        raise Problem(NUM, f"a probability cannot be above 1. {hint}")
    if not 0 <= result <= 1:
        raise Problem(NUM, "a probability lies between 0 and 1 (0% and 100%).")
    return float(result)


def inner_share(value: object) -> float:
    result = share(value)
    if result in (0, 1):
        raise Problem(NUM, "it must lie strictly between 0 and 1 (0% and 100%).")
    return result


def _level(value: object) -> float:
    given = number(value, "a level, such as 0.95 or 95%")
    level = round(given / 100 if given > 1 and type(given) is not Percent else given, 12)
    if 0 < round(given, 12) <= 0.25:
        raise Problem(NUM, f"that looks like an alpha. Enter the level itself, {1 - given:.6g}.")
    if not 0.5 <= level <= 0.999:
        raise Problem(NUM, "a level lies between 0.5 and 0.999 (50% and 99.9%).")
    return level


def label(value: float | str | bool) -> str:
    """Without its case, and spelt as a message shows it, so that 1 matches "1" but not TRUE."""
    return value.casefold() if isinstance(value, str) else shown(value).casefold()


def more_than_total(name: str, value: float, total_name: str, total: float) -> str:
    return f"{name} is {value:.12g}, which is more than {total_name} ({total:.12g}): check that they are not swapped."


def require_interval(estimate: float, lower: float, upper: float) -> None:
    """For a published estimate with its limits."""
    if lower > upper:
        raise Problem(NUM, f"lower is {lower:.6g}, which is not below upper ({upper:.6g}): put the lower limit first.")
    if not lower <= estimate <= upper:
        raise Problem(
            NUM, f"estimate is {estimate:.6g}, outside its interval of {lower:.6g} to {upper:.6g}: check all three."
        )


def one_of(words: Mapping[str, Any], expected: str) -> Callable[[object], Any]:
    def read(value: object) -> Any:
        if isinstance(value, str) and value.lower() in words:
            return words[value.lower()]
        raise Problem(VALUE, f"enter {expected}.")

    return read


def choice(*words: str, has_default: bool = True) -> Kind:
    """The first word is the default."""
    expected = ", ".join(f'"{word}"' for word in words[:-1]) + f' or "{words[-1]}"'
    return option(one_of({word: word for word in words}, expected), expected, words[0] if has_default else REQUIRED)


def option(read: Callable[[Any], Any], expected: str, default: Any = REQUIRED) -> Kind:
    return Kind(read, expected, default, zero_is_nothing=True, is_option=True)


COUNT = Kind(count, "a count (0 if there were none)", takes_counts=True)
SHARE = Kind(share, "a probability, such as 5%")
INNER_SHARE = Kind(inner_share, "a probability, such as 80%")

_RESULTS = '"positive" or "negative"'
_SIGNS = dict.fromkeys(["positive", "pos", "+"], True) | dict.fromkeys(["negative", "neg", "-"], False)
RESULT = Argument(
    "result", f"The test's result: {_RESULTS} (also pos, neg, + or -).", Kind(one_of(_SIGNS, _RESULTS), _RESULTS)
)

LEVEL = Argument(
    "level", "The interval's level, from 50% to 99.9%. Default 95%.", option(_level, "a level", 0.95), optional=True
)
SIDES = Argument(
    "sides",
    '"two-sided" (default), "lower" for a lower limit only, or "upper" for an upper limit only.',
    choice("two-sided", "lower", "upper"),
    optional=True,
)
_PRIORS = (
    'How counts become a distribution: "crawford" (default: no prior, '
    'unless successes or failures are below 1), "jeffreys" or "uniform".'
)
METHOD = Argument("method", _PRIORS, choice("crawford", "jeffreys", "uniform"), optional=True)
PROPORTION_METHOD = Argument(
    "method",
    f'{_PRIORS} Or a confidence interval for a proportion: "exact" (Clopper-Pearson) or "wilson".',
    choice("crawford", "jeffreys", "uniform", "exact", "wilson"),
    optional=True,
)


def options(outputs: Outputs, method: Argument = METHOD) -> tuple[Argument, ...]:
    return LEVEL, SIDES, outputs.argument(), method
