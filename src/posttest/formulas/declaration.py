"""The parts of a formula's one declaration. Every host, the Python API and the reference page are made from these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from posttest.core.distributions import LARGEST_COUNT
from posttest.formulas.cells import content, shown
from posttest.formulas.errors import VALUE, CellError, Problem

if TYPE_CHECKING:
    from posttest.formulas.blocks import Block

Cell = float | str
Grid = list[list[Cell]]

REQUIRED: Any = object()
# Every other output is a number.
TEXT_OUTPUTS = frozenset({"text", "short", "problem", "distribution", "verdict", "new_short"})


@dataclass(frozen=True)
class Kind:
    """How to read an argument. `read` gets a cell's content, and raises a Problem that says how to mend it."""

    read: Callable[[Any], Any]
    expected: str
    default: Any = REQUIRED
    # Lookups and some hosts turn nothing into 0.
    zero_is_nothing: bool = False
    # Options do not count when asking whether a row is empty.
    is_option: bool = False
    # Whether a whole number in the range of counts stands for itself. Most cells of a large range are such.
    takes_counts: bool = False
    # Looks at a range as a whole, and raises a Problem if its shape betrays a mistake.
    check_range: Callable[["Block"], None] | None = None


@dataclass(frozen=True)
class Argument:
    name: str
    help: str
    kind: Kind
    optional: bool = False
    # A range is read as a whole, such as a column of studies. Otherwise each of its cells makes a row of results.
    whole: bool = False

    def parse(self, cell: Any) -> Any:
        """The argument's value, or a CellError."""
        kind = self.kind
        if kind.takes_counts and type(cell) in (float, int) and 1 <= cell <= LARGEST_COUNT and not cell % 1:
            return float(cell)
        try:
            value = cell if cell is None or (type(cell) is float and cell - cell == 0) else content(cell)
            if value is None or (kind.zero_is_nothing and value == 0 and value is not False):
                return self._missing if kind.default is REQUIRED else kind.default
            if type(value) is CellError:
                return CellError(value, f"{self.name} holds the error {value}: mend that cell first.", inherited=True)
            return kind.read(value)
        except Problem as problem:
            return CellError(problem.error, f"{self.name} is {shown(cell)}: {problem.error.reason}")

    @cached_property
    def _missing(self) -> CellError:
        state = "empty or 0" if self.kind.zero_is_nothing else "empty"
        return CellError(VALUE, f"{self.name} is {state}: enter {self.kind.expected}.", missing=True)


@dataclass(frozen=True, eq=False)
class Output:
    """What a call asks for. With measures, each has all the names in turn."""

    names: tuple[str, ...]
    state: str | None = None
    measures: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return self.names * max(1, len(self.measures))


@dataclass(frozen=True)
class Outputs:
    """What a formula can give: each name with its meaning, and the default list."""

    meanings: Mapping[str, str]
    default: Output
    has_states: bool = False
    measures: Mapping[str, str] = field(default_factory=dict)
    # What to compute to find a row's problem when nothing else is asked for; the default list if None.
    checked_by: tuple[str, ...] | None = None

    def argument(self) -> Argument:
        default = ",".join(self.default.names)
        others = [name for name in self.meanings if name not in self.default.names] + self._modifiers
        text = f'Names separated by commas, a column each. Default "{default}". Also {", ".join(others)}.'
        return Argument("output", text, Kind(self._read, "", self.default, True, True), optional=True)

    @property
    def _modifiers(self) -> list[str]:
        """The words that choose what the outputs are of."""
        return ["present", "absent"] * self.has_states + list(self.measures)

    @cached_property
    def _parse_once(self) -> Callable[[str], Output]:
        """Equal texts must give one object, for the runner to batch their rows."""
        return lru_cache(maxsize=1000)(self._parse)

    def _read(self, text: object) -> Output:
        if not isinstance(text, str):
            raise Problem(VALUE, f'give names in quotes, such as "{",".join(self.default.names)}".')
        return self._parse_once(text)

    def _parse(self, text: str) -> Output:
        words = [word.strip() for word in text.lower().split(",") if word.strip()]
        states = {word for word in words if self.has_states and word in ("present", "absent")}
        if len(states) > 1:
            raise Problem(VALUE, "ask for present or for absent, not both.")
        names = tuple(word for word in words if word not in states and word not in self.measures)
        for name in names:
            if name not in self.meanings:
                choices = ", ".join([*self.meanings, *self._modifiers])
                raise Problem(VALUE, f"{shown(name)} is not one of {choices}.")
        measures = tuple(word for word in words if word in self.measures)
        return Output(names or self.default.names, states.pop() if states else None, measures)


@dataclass(frozen=True, eq=False)
class Formula:
    """What every host needs to know."""

    name: str
    help: str
    example: str
    arguments: tuple[Argument, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(argument.name for argument in self.arguments)


@dataclass(frozen=True, eq=False)
class RowFormula(Formula):
    """A formula for users, which the runner lifts over ranges. Its functions name the arguments that they take.

    - `gather` gets arguments as blocks of cells, the whole ones above all. It returns more blocks by name, which rows
      are then made of: a cohort, say, or the steps of a series.
    - `prepare` checks one row's values together, and returns a case or raises a Problem. It may be two functions, of
      which the second gets the first's result as its first argument.
    - `compute` takes a batch of cases and an Output, and returns a list of cells for each column but "problem".
    - `arrange` may lay out the one row of a call that had no ranges.
    """

    outputs: Outputs
    prepare: Callable[..., Any] | tuple[Callable[..., Any], Callable[..., Any]]
    compute: Callable[[list[Any], Output], Sequence[Sequence[Cell]]]
    gather: Callable[..., Mapping[str, "Block"]] | None = None
    arrange: Callable[[Sequence[Cell], Output, Output], Grid] | None = None
    # Whether in Python whole arguments give arrays, as a series does, and not single values.
    has_a_row_each: bool = False

    @cached_property
    def output_index(self) -> int:
        return self.names.index("output")


@dataclass(frozen=True, eq=False)
class SheetFormula(Formula):
    """A formula that only our own workbooks call. `calculate` gets each argument, by name, as rows of unread cells."""

    calculate: Callable[..., Grid]
