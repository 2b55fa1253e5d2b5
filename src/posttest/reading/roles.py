"""The parts that columns play, and the names by which each is known."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TypeGuard

from posttest.reading.table import REMARK, InputTable
from posttest.reading.units import unit_in, without_unit


class ColumnKind(Enum):
    """What a column holds, which decides how its cells are read."""

    COUNT = auto()
    SHARE = auto()  # a number from 0 to 1, or a percentage
    UNCERTAIN = auto()  # a count, a probability or a distribution: the first of a formula's pair of arguments
    SCORE = auto()
    STATUS = auto()  # a word, or a code such as 1
    NAME = auto()
    RESULT = auto()
    LABEL = auto()  # only shown, so a second candidate is no ambiguity


NUMERIC = {ColumnKind.COUNT, ColumnKind.SHARE, ColumnKind.UNCERTAIN, ColumnKind.SCORE}
# These number the rows, although "Patients", "Trials" and "No" are counts.
NUMBERINGS = {"patient", "case", "control", "sample", "trial", "no."}


def plain(name: str) -> str:
    """A name without its case, spaces, punctuation or plural. A sign at its end is a word: True +ve."""
    name = unicodedata.normalize("NFKC", name).casefold().strip()
    name = re.sub(r"\+(ve)?$", "pos", re.sub(r"[-\u2013\u2212](ve)?$", "neg", name))
    return re.sub(r"[\W_]", "", name).removesuffix("s")


@lru_cache(maxsize=50_000)
def forms(heading: str) -> tuple[str, ...]:
    """A heading's plain name: whole, without a remark in brackets, and without a unit."""
    return plain(heading), plain(REMARK.sub("", heading)), plain(without_unit(REMARK.sub("", heading)))


@dataclass(frozen=True)
class Role:
    """The part that a column plays."""

    key: str  # as in --column KEY=NAME
    heading: str  # in our templates
    kind: ColumnKind
    spellings: str = ""  # other headings, separated by commas, the likeliest first
    prompt: str = ""
    total: "Role | None" = None  # the column without which this one cannot hold counts

    @cached_property
    def names(self) -> list[str]:
        return [plain(name) for name in (self.heading, self.key, *self.spellings.split(",")) if name]

    def takes_as_share(self, cell: object) -> TypeGuard[float]:
        """Whether this cell is best shown as a percentage."""
        return isinstance(cell, float) and (
            self.kind is ColumnKind.SHARE or (self.kind is ColumnKind.UNCERTAIN and 0 < cell < 1)
        )

    def rank(self, name: str, heading: str) -> int | None:
        """The place of `name`, which is a heading or a part of it, among this role's names."""
        rank = next((self.names.index(form) for form in forms(name) if form in self.names), None)
        if rank is None or self.kind is not ColumnKind.COUNT:
            return rank
        is_rate = "%" in heading or (unit_in(heading) or 0) > 1
        return None if is_rate or name.casefold() in NUMBERINGS else rank


@dataclass(frozen=True)
class TableKind:
    """A kind of table. Each need is met by any one of its sets of roles, and the first is the one we ask for."""

    name: str
    roles: tuple[Role, ...]
    needs: tuple[tuple[tuple[Role, ...], ...], ...]
    advice: str = ""  # for when columns are missing
    recognises: Callable[[InputTable], bool] | None = (
        None  # a kind known by its cells, tried if none is by its headings
    )


@dataclass(frozen=True)
class Found:
    """A table, the kind that it is, and the index of the column that plays each role."""

    table: InputTable
    layout: TableKind
    indexes: dict[Role, int]
    faults: list[str] = field(default_factory=list)

    def heading(self, role: Role) -> str:
        return self.table.headings[self.indexes[role]]

    def without_totals(self) -> "Found":
        return replace(self, table=self.table.without_totals())
