"""How a call was typed and entered. Calc hands over 0 for an argument that was left out, and 1 for TRUE().

Nor does it say which cell is calling. So the call is looked for among the formulas of the open workbooks.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

PIECE = re.compile(r""""[^"]*"|'[^']*'|[\w.]*\(|[{});]|[^"'(){};\w.]+|[\w.]+""")
NUMBER = re.compile(r"-?[0-9]+\.?[0-9]*")
RANGE_OR_ARRAY = re.compile(r"\{[^{}]*}|(\$?(\w+|'[^']*')\.)?\$?[A-Z]{1,3}\$?[0-9]+(:[$A-Z0-9]+)?")
ROWS = ()  # Stands for whatever those hold.
# What an argument is typed as: what Calc hands over for it, and what it means.
HIDDEN = {"": (0, None), "TRUE()": (1, True), "FALSE()": (0, False)}
# These pass on the first of many values. Any other function, such as INDEX or SUM, may make good use of them all.
TAKE_THE_FIRST = {
    "",
    "IF",
    "IFERROR",
    "IFNA",
    "ISERROR",
    "ISNUMBER",
    "ABS",
    "FIXED",
    "ROUND",
    "ROUNDDOWN",
    "ROUNDUP",
    "TEXT",
}


class Call(NamedTuple):
    hidden: tuple[tuple[int, Any], ...] = ()  # The place and meaning of each argument that Calc hides.
    shows_only_the_first: bool = False

    def meant(self, cells: Sequence[Any]) -> list[Any]:
        return [dict(self.hidden).get(at, cell) for at, cell in enumerate(cells)]


def calls_in(formula: str, name: str) -> Iterator[tuple[list[str], bool]]:
    """For each call of `name`: its arguments' texts, and whether only its first result can reach the cell.

    The formula is as Calc's interface spells it, where an array formula starts with a brace.
    """
    pieces = PIECE.findall(formula)
    brackets: list[list[int]] = []  # Where each open one starts, and each of its semicolons.
    for at, piece in enumerate(pieces):
        if piece[-1] in "({":
            brackets.append([at])
        elif piece == ";" and brackets:
            brackets[-1].append(at)
        elif piece in ")}" and brackets:
            marks = [*brackets.pop(), at]
            if pieces[marks[0]].upper() == name + "(":
                texts = ["".join(pieces[marks[i] + 1 : marks[i + 1]]).strip() for i in range(len(marks) - 1)]
                yield texts, all(pieces[start].rstrip("(") in TAKE_THE_FIRST for start, *_ in brackets)


class TypedCalls:
    """The calls of one of our formulas, found by what Calc hands over for their constants."""

    def __init__(self, name: str, formulas: Iterable[str]) -> None:
        # By the number of arguments and the places of the constants, and then by their values.
        self._calls: dict[tuple[int, tuple[int, ...]], dict[Any, set[Call]]] = defaultdict(lambda: defaultdict(set))
        for texts, only_first in (call for text in formulas if name in text.upper() for call in calls_in(text, name)):
            constants = {at: value for at, value in enumerate(map(_constant, texts)) if value is not None}
            hidden = tuple((at, HIDDEN[text][1]) for at, text in enumerate(texts) if text in HIDDEN)
            self._calls[len(texts), tuple(constants)][tuple(constants.values())].add(Call(hidden, only_first))

    def like(self, cells: Sequence[Any]) -> set[Call]:
        """Those that may have handed over these arguments. One in a macro or a defined name is taken as it comes."""
        found: set[Call] = set()
        for (count, places), by_values in self._calls.items():
            if count == len(cells):
                values = (ROWS if isinstance(cells[at], (list, tuple)) else cells[at] for at in places)
                found |= by_values.get(tuple(values), set())
        return found or {Call()}


def _constant(text: str) -> object:
    if text in HIDDEN:
        return HIDDEN[text][0]
    if RANGE_OR_ARRAY.fullmatch(text):
        return ROWS
    if NUMBER.fullmatch(text) and len(text) < 15:  # Calc may have rounded a longer one to write it.
        return float(text)
    return text[1:-1] if text.startswith('"') and text.endswith('"') and text.count('"') == 2 else None
