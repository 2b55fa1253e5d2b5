"""What a result column holds, declared once and used three ways.

An expression can be written as a formula for one row, written as a formula for a range of rows, or calculated here
for a CSV file. The statistics are always a `FormulaCall` to one of ours; the rest is only IF and comparison.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from types import EllipsisType
from typing import Any

import numpy as np

from posttest.formulas import PUBLIC_FORMULAS, run
from posttest.reading import Values, as_text

# Which rows of a block each call has calculated, and its results.
Calls = dict["FormulaCall", tuple[Values, list[Values]]]


@dataclass(frozen=True)
class Place:
    """Where a formula stands."""

    address: Callable[["SheetColumn"], str]
    typed_cells: str | None  # the row's own cells, such as A5:D5; None for a range formula
    output: int | None = None  # which of a call's outputs the cell shows; None for all

    @property
    def is_range(self) -> bool:
        return self.typed_cells is None


@dataclass(frozen=True)
class Rows:
    """The rows being calculated: some or all of a block."""

    columns: Mapping["SheetColumn", Values]
    size: int  # of the block
    chosen: Values
    calls: Calls

    @classmethod
    def all(cls, columns: Mapping["SheetColumn", Values], size: int) -> "Rows":
        return cls(columns, size, np.arange(size), {})

    def __len__(self) -> int:
        return len(self.chosen)

    def where(self, mask: Values) -> "Rows":
        return replace(self, chosen=self.chosen[mask])


class Expression(ABC):
    @abstractmethod
    def formula(self, place: Place) -> str: ...

    @abstractmethod
    def values(self, rows: Rows) -> Any:
        """One value for all rows, or an array with a row for each."""


Term = Expression | str | float | None
Argument = Term | EllipsisType


def formula_of(term: Term, place: Place) -> str:
    if isinstance(term, Expression):
        return term.formula(place)
    if isinstance(term, str):
        return '"' + term.replace('"', '""') + '"'
    return "" if term is None else as_text(term)


def values_of(term: Term, rows: Rows) -> Any:
    return term.values(rows) if isinstance(term, Expression) else term


@dataclass(frozen=True, eq=False)
class SheetColumn(Expression):
    """A column of the sheet; in an expression, its cell in the same row."""

    heading: str
    shows: str = "text"  # or "number", "share", "probability", "ratio", "interval", "sentence"

    @property
    def quoted(self) -> str:
        """How a message names it."""
        return f"[{self.heading[:40]}]"  # Excel allows 255 characters in a formula's text

    def formula(self, place: Place) -> str:
        return place.address(self)

    def values(self, rows: Rows) -> Values:
        return rows.columns[self][rows.chosen]


@dataclass(frozen=True)
class Setting(Expression):
    """What holds for every row, such as a named cell: how a formula writes it, and its value."""

    name: str
    value: str | float

    def formula(self, place: Place) -> str:
        return self.name

    def values(self, rows: Rows) -> str | float:
        return self.value


@dataclass(frozen=True)
class If(Expression):
    condition: Expression
    then: Term
    otherwise: Term

    def formula(self, place: Place) -> str:
        return f"IF({','.join(formula_of(term, place) for term in (self.condition, self.then, self.otherwise))})"

    def values(self, rows: Rows) -> Any:
        holds = np.asarray(self.condition.values(rows), dtype=bool)
        if holds.all() or not holds.any():
            return values_of(self.then if holds.all() else self.otherwise, rows)
        then, otherwise = values_of(self.then, rows.where(holds)), values_of(self.otherwise, rows.where(~holds))
        merged = np.empty((len(rows), *max(np.shape(then)[1:], np.shape(otherwise)[1:])), dtype=object)
        merged[holds], merged[~holds] = then, otherwise
        return merged


@dataclass(frozen=True)
class UnlessRowIsEmpty(Expression):
    """Keeps a sheet's spare rows blank. A table that was read, or that has range formulas, has no empty rows."""

    term: Term

    def formula(self, place: Place) -> str:
        formula = formula_of(self.term, place)
        return formula if place.is_range else f'IF(COUNTA({place.typed_cells})=0,"",{formula})'

    def values(self, rows: Rows) -> Any:
        return values_of(self.term, rows)


@dataclass(frozen=True, eq=False)
class FormulaCall:
    """One of our formulas, and all that is wanted of it. Its `output` argument stands where `arguments` has `...`."""

    name: str
    arguments: Sequence[Argument]
    outputs: Sequence[str]
    of: Sequence[str] = ("",)  # the measures, or the state, that the outputs are given for in turn

    def giving(self, *outputs: str) -> "CallOutput":
        return CallOutput(self, [(measure, output) for measure in self.of for output in outputs])

    def problem(self) -> "CallOutput":
        return CallOutput(self, [(self.of[0], "problem")])

    def asking_for(self, columns: Sequence[tuple[str, str]]) -> list[Term]:
        measures, outputs = zip(*columns, strict=True)
        if measures[0] and tuple(dict.fromkeys(outputs)) == PUBLIC_FORMULAS[self.name].outputs.default.names:
            outputs = ()  # They go without saying, and Excel's VBA can enter only a short array formula.
        words = ",".join(filter(None, dict.fromkeys((*measures, *outputs))))
        return [words if term is ... else term for term in self.arguments]

    @property
    def columns(self) -> list[tuple[str, str]]:
        return [(measure, output) for measure in self.of for output in (*self.outputs, "problem")]

    def results(self, rows: Rows) -> list[Values]:
        """All its columns, for every row of the block. A row is calculated once, when it is first wanted."""
        if self not in rows.calls:
            rows.calls[self] = np.zeros(rows.size, dtype=bool), [np.empty(rows.size, object) for _ in self.columns]
        done, results = rows.calls[self]
        if len(new := rows.where(~done[rows.chosen])):
            found = run(PUBLIC_FORMULAS[self.name], [values_of(term, new) for term in self.asking_for(self.columns)])
            # A fault in a setting gives one error for the whole call.
            block = np.broadcast_to(np.array(found, dtype=object), (len(new), len(results)))
            for index, cells in enumerate(block.T):
                if len(new) == rows.size and set(map(type, cells)) == {float}:
                    results[index] = cells.astype(float)  # a quarter of the memory
                else:
                    results[index][new.chosen] = cells
            done[new.chosen] = True
        return results


@dataclass(frozen=True)
class CallOutput(Expression):
    """Some of a call's columns, each a measure and an output."""

    call: FormulaCall
    columns: Sequence[tuple[str, str]]

    def formula(self, place: Place) -> str:
        arguments = self.call.asking_for(self.columns if place.output is None else [self.columns[place.output]])
        return f"{self.call.name}({','.join(formula_of(term, place) for term in arguments)})"

    def values(self, rows: Rows) -> Values:
        results = dict(zip(self.call.columns, self.call.results(rows), strict=True))
        columns = [results[column][rows.chosen] for column in self.columns]
        return columns[0] if len(columns) == 1 else np.column_stack(columns)


@dataclass(frozen=True)
class Operation(Expression):
    """An operator or a built-in function: how it is written, and the same on arrays."""

    written: str
    function: Callable[..., Any]
    terms: Sequence[Term]
    written_for_ranges: str | None = None

    def formula(self, place: Place) -> str:
        written = self.written_for_ranges if place.is_range and self.written_for_ranges else self.written
        return written.format(*(formula_of(term, place) for term in self.terms))

    def values(self, rows: Rows) -> Any:
        return self.function(*(values_of(term, rows) for term in self.terms))


def _operator(written: str, function: Callable[..., Any]) -> Callable[..., Operation]:
    return lambda *terms: Operation(written, function, terms)


def _are_numbers(values: Any) -> Any:
    if isinstance(values, np.ndarray) and values.dtype == float:
        return True
    return np.frompyfunc(lambda value: isinstance(value, float), 1, 1)(values)


def is_number(term: Term) -> Operation:
    # ISNUMBER looks at only the first cell of a range in the embedded host; everywhere, numbers sort before text.
    return Operation("ISNUMBER({})", _are_numbers, [term], written_for_ranges='({}<"")')


is_empty = _operator('{}=""', lambda values: values == "")
is_given = _operator('{}<>""', lambda values: values != "")
equal = _operator("{}={}", operator.eq)
unequal = _operator("{}<>{}", operator.ne)
less = _operator("{}<{}", operator.lt)
plus = _operator("({}+{})", operator.add)
minus = _operator("({}-{})", operator.sub)
times = _operator("{}*{}", operator.mul)
over = _operator("{}/{}", operator.truediv)


def negation(condition: Expression) -> Operation:
    return Operation("NOT({})", np.logical_not, [condition], written_for_ranges="(1-({}))")


def all_of(*conditions: Expression) -> Operation:
    """AND, written as a product, because AND would fold a range into one answer."""
    return Operation("*".join(["({})"] * len(conditions)), lambda *each: reduce(np.logical_and, each), conditions)


def joined(*terms: Term) -> Operation:
    join = np.frompyfunc(lambda *cells: "".join(map(as_text, cells)), len(terms), 1)
    return Operation("&".join(["{}"] * len(terms)), join, terms)


def reworded(problem: Term, **names: str) -> Operation:
    """A formula's problem, with what the user calls each argument in place of its name."""
    # A name such as "total" is also a plain word, so it is replaced only where a sentence is about it.
    changes = [(f"{old} ", f"{new} ") if "_" in old else (f"{old} is", f"{new} is") for old, new in names.items()]
    written = "{0}"
    for number, name in enumerate(names):
        written = f"SUBSTITUTE({written},{{{2 * number + 1}}},{{{2 * number + 2}}}{',1' * ('_' not in name)})"

    def reword(text: Any) -> Any:
        if text and type(text) is str:
            for old, new in changes:
                text = text.replace(old, new, -1 if "_" in old else 1)
        return text

    each = np.frompyfunc(reword, 1, 1)
    return Operation(written, lambda texts, *_: each(texts), [problem, *chain.from_iterable(changes)])


def first_of(*cases: tuple[Expression, Term], otherwise: Term = "") -> Term:
    """The term of the first case whose condition holds."""
    for condition, term in reversed(cases):
        otherwise = If(condition, term, otherwise)
    return otherwise
