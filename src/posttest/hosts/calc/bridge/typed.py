"""How a call was typed. Calc hands over 0 for an argument that was left out, and 1 or 0 for TRUE() or FALSE().

Nor does it say which cell is calling. So the call is looked for among the formulas of the open workbooks.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

PIECE = re.compile(r""""[^"]*"|'[^']*'|[\w.]*\(|[{});]|[^"'(){};\w.]+|[\w.]+""")
NUMBER = re.compile(r"-?[0-9]+\.?[0-9]*")
RANGE_OR_ARRAY = re.compile(r"\{[^{}]*}|(\$?(\w+|'[^']*')\.)?\$?[A-Z]{1,3}\$?[0-9]+(:[$A-Z0-9]+)?")
ROWS = ()  # Stands for whatever those hold.
# What an argument is typed as: what Calc hands over for it, and what it means.
HIDDEN = {"": (0, None), "TRUE()": (1, True), "FALSE()": (0, False)}


def calls_in(formula: str, name: str) -> Iterator[list[str]]:
    """The text of each argument, for each call of `name`. The formula is as Calc's interface spells it."""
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
                yield ["".join(pieces[marks[i] + 1 : marks[i + 1]]).strip() for i in range(len(marks) - 1)]


class TypedCalls:
    """The calls of one of our formulas, found by what Calc hands over for their constants."""

    def __init__(self, name: str, formulas: Iterable[str]) -> None:
        # By the number of arguments and the places of the constants, then by their values: what the hidden ones mean.
        self._calls: dict[tuple[int, tuple[int, ...]], dict[Any, set[Any]]] = defaultdict(lambda: defaultdict(set))
        for texts in (call for formula in formulas if name in formula.upper() for call in calls_in(formula, name)):
            constants = {at: value for at, value in enumerate(map(_constant, texts)) if value is not None}
            meanings = tuple((at, HIDDEN[text][1]) for at, text in enumerate(texts) if text in HIDDEN)
            self._calls[len(texts), tuple(constants)][tuple(constants.values())].add(meanings)

    def readings(self, cells: Sequence[Any]) -> list[list[Any]]:
        """What the arguments may mean. More than one where calls that were typed differently look the same."""
        found: set[Any] = set()
        for (count, places), by_values in self._calls.items():
            if count == len(cells):
                values = (ROWS if isinstance(cells[at], (list, tuple)) else cells[at] for at in places)
                found |= by_values.get(tuple(values), set())
        return [[dict(meanings).get(at, cell) for at, cell in enumerate(cells)] for meanings in found or [()]]


def _constant(text: str) -> object:
    if text in HIDDEN:
        return HIDDEN[text][0]
    if RANGE_OR_ARRAY.fullmatch(text):
        return ROWS
    if NUMBER.fullmatch(text) and len(text) < 15:  # Calc may have rounded a longer one to write it.
        return float(text)
    return text[1:-1] if text.startswith('"') and text.endswith('"') and text.count('"') == 2 else None
