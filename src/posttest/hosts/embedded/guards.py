"""Checks on the values that reach a function. Each returns the value as the function should have it.

Where hosts differ, or the engine is not known to agree with them, a guard notes a doubt and does the best it can.
Guards work on the engine's values, where an error is a dict and a range is a list of rows. An error always passes.
"""

import math
import re
from collections.abc import Callable
from contextvars import ContextVar
from decimal import Decimal
from typing import Any

WRONG_KIND = {"type": "Error", "kind": "Value"}
PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
# Hosts read dates, times, sums of money and truth values from text, each in its own way and by its locale.
MAY_BE_READ = re.compile(r"^(?![<>]).*\d|^\s*(true|false)\s*$", re.IGNORECASE | re.DOTALL)
WORDS = re.compile(r"[^\W\d]+([ /-][^\W\d]+)*")
LONGEST_SMALL_NUMBER = 14  # Up to so many characters, every host writes it out, as in 0.00001.
TRUTH_VALUE = "a truth value, which is a number in Calc and not in Excel"

# About the formula being calculated. An error value would not do: ISNUMBER or IFERROR would hide it.
_doubt = ContextVar("doubt", default="")


def doubt(about: str) -> None:
    _doubt.set(_doubt.get() or about)


def take_doubt() -> str:
    """The first since it was last taken, or ""."""
    if about := _doubt.get():
        _doubt.set("")
    return about


def single(given: Any) -> Any:
    if type(given) is not list:
        return given
    if len(given) != 1 or len(given[0]) != 1:
        doubt("several values where one is expected")
    return given[0][0]


def number(given: Any, least: float = -math.inf, most: float = math.inf) -> Any:
    if type(given) is not float:
        given = single(given)
        if type(given) is dict:
            return given
        if type(given) is str and not PLAIN_NUMBER.fullmatch(given):
            if MAY_BE_READ.search(given):
                doubt("text as a number")
            return WRONG_KIND
        given = float(given or 0)
    if not least <= given <= most:
        doubt("an argument outside its usual range")
    return given


def strictly_number(given: Any) -> Any:
    """SUM and its like skip other values when they come from a cell, and not when they are calculated."""
    if type(given) not in (float, int, dict):
        doubt("something other than a number among numbers")
    return [[given, None]]


def numbers(given: Any) -> Any:
    """With no text, which the engine would read, and never a lone value, which it would take for a typed one."""
    cells = [cell for row in given for cell in row] if type(given) is list else [given]
    if bool in map(type, cells):
        doubt(TRUTH_VALUE)
    return [[cell for cell in cells if type(cell) is not str] + [None, None]]


def whole(given: Any, least: float, most: float) -> Any:
    checked = number(given, least, most)
    if type(checked) is float and (type(given) is str or not checked.is_integer()):
        doubt("a fraction or text where a whole number is expected")
    return checked


def text(given: Any) -> Any:
    given = single(given)
    if given is None or isinstance(given, str | dict):
        return given or ""
    written = str(given).upper() if type(given) is bool else f"{given + 0.0:.15G}"
    if "E-" in written and len(in_full := f"{Decimal(written):f}") <= LONGEST_SMALL_NUMBER:
        return in_full
    if "E" in written:
        doubt("a truth value, or a very large or small number, as text")
    return written


def some_text(given: Any) -> Any:
    if not (given := text(given)):
        doubt("a search for an empty text")
    return given


def truth(given: Any) -> Any:
    given = single(given)
    if given is None or type(given) is str:
        doubt("text or an empty cell as a truth value")
        return given
    return given if type(given) is dict else bool(given)


def condition(given: Any) -> Any:
    """As `truth`, but IF takes an empty cell for false in every host."""
    return truth(number(given) if given is None or given == "" else given)


def value(given: Any) -> Any:
    if type(given := single(given)) is bool:
        doubt(TRUTH_VALUE)
    return given


def sought(given: Any) -> Any:
    if (given := value(given)) is None:
        doubt("a search for an empty cell")
    return given


def rank(result: Any) -> Any:
    if type(result) is dict and result["kind"] == "Na":
        doubt("the rank of a number that is not in the list")
    return result


def word(given: Any) -> Any:
    given = single(given)
    if type(given) is not str or not WORDS.fullmatch(given) or MAY_BE_READ.search(given):
        doubt("a criterion that is not a plain word")
    return given


_ALL = single, number, strictly_number, numbers, whole, text, some_text, truth, condition, value, sought, rank, word
GUARDS: dict[str, Callable[..., Any]] = {guard.__name__: guard for guard in _ALL}
