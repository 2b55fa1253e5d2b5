"""Find a table's columns by their names, never by their position."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TypeGuard

from posttest.reading.table import Table, TableError, listed, printable


class Kind(Enum):
    """What a column holds, which decides how its cells are read."""

    COUNT = auto()
    SHARE = auto()  # a number from 0 to 1, or a percentage
    UNCERTAIN = auto()  # a count, a probability or a distribution: the first of a formula's pair of arguments
    SCORE = auto()
    STATUS = auto()  # a word, or a code such as 1
    NAME = auto()
    RESULT = auto()
    LABEL = auto()  # only shown, so a second candidate is no ambiguity


# These number the rows, although "Patients", "Trials" and "No" are counts.
NUMBERINGS = {"patient", "case", "control", "sample", "trial", "no."}


def plain(name: str) -> str:
    """A name without its case, spaces, punctuation or plural. A sign at its end is a word: True +ve."""
    name = unicodedata.normalize("NFKC", name).casefold().strip()
    name = re.sub(r"\+(ve)?$", "pos", re.sub(r"[-\u2013\u2212](ve)?$", "neg", name))
    return re.sub(r"[\W_]", "", name).removesuffix("s")


@lru_cache(maxsize=50_000)
def _forms(heading: str) -> tuple[str, str]:
    return plain(heading), plain(re.sub(r"[(\[].*?[)\]]", "", heading))


@dataclass(frozen=True)
class Role:
    """The part that a column plays."""

    key: str  # as in --column KEY=NAME
    heading: str  # in our templates
    kind: Kind
    spellings: str = ""  # other headings, separated by commas, the likeliest first
    prompt: str = ""
    total: "Role | None" = None  # the column without which this one cannot hold counts

    @cached_property
    def names(self) -> list[str]:
        return [plain(name) for name in (self.heading, self.key, *self.spellings.split(",")) if name]

    def takes_as_share(self, cell: object) -> TypeGuard[float]:
        """Whether this cell is best shown as a percentage."""
        could_be_share = self.kind in (Kind.COUNT, Kind.UNCERTAIN)
        return isinstance(cell, float) and (self.kind is Kind.SHARE or (could_be_share and 0 < cell < 1))

    def rank(self, heading: str) -> int | None:
        """The place of the heading among this role's names, with or without a remark in brackets."""
        if self.kind is Kind.COUNT and ("%" in heading or heading.casefold() in NUMBERINGS):
            return None
        return next((self.names.index(form) for form in _forms(heading) if form in self.names), None)


@dataclass(frozen=True)
class Layout:
    """A kind of table. Each need is met by any one of its sets of roles, and the first is the one we ask for."""

    name: str
    roles: tuple[Role, ...]
    needs: tuple[tuple[tuple[Role, ...], ...], ...]
    advice: str = ""  # for when columns are missing
    recognises: Callable[[Table], bool] | None = None  # a kind known by its cells, tried if none is by its headings


@dataclass(frozen=True)
class Found:
    """A table, the kind that it is, and the index of the column that plays each role."""

    table: Table
    layout: Layout
    indexes: dict[Role, int]
    faults: list[str] = field(default_factory=list)

    def heading(self, role: Role) -> str:
        return self.table.headings[self.indexes[role]]

    def without_totals(self) -> "Found":
        return replace(self, table=self.table.without_totals())


@dataclass(frozen=True)
class Finder:
    """Looks for any of some kinds of table, with the user's own choices of column (role key: heading) first."""

    layouts: Sequence[Layout]
    chosen: Mapping[str, str] = field(default_factory=dict)
    named: Sequence[str] = ()  # columns that the user named for other uses, such as grouping

    def known(self, headings: Sequence[str]) -> int:
        """How many roles these headings fill, in the kind of table that fits them best."""
        return sum(bool(_named(name, headings)) for name in self.named) + max(
            sum(bool(self._candidates(role, headings)) for role in layout.roles) for layout in self.layouts
        )

    def find(self, tables: Sequence[Table]) -> Found:
        """The one table that has the columns of one of the kinds, or an error that lists what was found."""
        layouts = self._layouts_with_chosen_roles()
        matches = [self._best(table, layouts) for table in tables]
        usable = [match for match in matches if not match.faults and len(match.table)]
        if len(usable) > 1:
            sheets = listed(match.table.sheet or "" for match in usable)
            raise TableError(f"Several sheets hold such a table: {sheets}. Choose one with --sheet.")
        if usable:
            return usable[0]
        nearest = max(matches, key=lambda match: (self.known(match.table.headings), len(match.table)))
        raise TableError(_why_not(nearest))

    def _layouts_with_chosen_roles(self) -> list[Layout]:
        layouts = [layout for layout in self.layouts if set(self.chosen) <= {role.key for role in layout.roles}]
        if not layouts:
            choices = "; ".join(
                f"for {layout.name}: {', '.join(role.key for role in layout.roles)}" for layout in self.layouts
            )
            raise TableError(f"No kind of table has the columns {listed(self.chosen)}. --column takes, {choices}.")
        return layouts

    def _best(self, table: Table, layouts: Sequence[Layout]) -> Found:
        def fit(match: Found) -> tuple[int, bool]:
            roles = [role for role in match.layout.roles if role.kind is not Kind.LABEL]
            return sum(bool(self._candidates(role, table.headings)) for role in roles), not match.faults

        by_headings = [self._match(table, layout) for layout in layouts if not layout.recognises]
        best = max(by_headings, key=fit, default=None)
        if best and not best.faults:
            return best
        by_cells = (self._match(table, layout) for layout in layouts if layout.recognises and layout.recognises(table))
        return next(by_cells, best or Found(table, layouts[0], {}, [layouts[0].advice or "No column fits."]))

    def _candidates(self, role: Role, headings: Sequence[str]) -> list[int]:
        if role.key in self.chosen:
            return _named(self.chosen[role.key], headings)
        taken = {index for name in self.chosen.values() for index in _named(name, headings)}
        ranks = {index: role.rank(heading) for index, heading in enumerate(headings) if index not in taken}
        if not any(plain("Yes") in _forms(heading) for heading in headings):  # alone, "No" is short for "number"
            ranks = {index: rank for index, rank in ranks.items() if "no" not in _forms(headings[index])}
        return [index for _, index in sorted((rank, index) for index, rank in ranks.items() if rank is not None)]

    def _match(self, table: Table, layout: Layout) -> Found:
        indexes: dict[Role, int] = {}
        faults = []
        for role in layout.roles:
            candidates = self._candidates(role, table.headings)
            if not candidates:
                if role.key in self.chosen:
                    faults.append(f'There is no column "{self.chosen[role.key]}" to use as {role.key}.')
                continue
            names = [table.headings[index] for index in candidates]
            if len(names) > 1 and role.kind is not Kind.LABEL:
                fix = f"Choose with --column {role.key}=NAME" if len(set(names)) > 1 else "Rename all but one"
                faults.append(f"More than one column could be {role.key}: {listed(names)}. {fix}.")
            if role.kind is not Kind.LABEL and (other := _role_at(candidates[0], indexes)):
                faults.append(f'"{names[0]}" cannot be both {other.key} and {role.key}. Check --column.')
            indexes[role] = candidates[0]
        for need in layout.needs:
            missing = min(([role for role in roles if role not in indexes] for roles in need), key=len)
            faults += [
                f'No column was found for {role.key}. Head it "{role.heading}", or add --column {role.key}=NAME.'
                for role in missing
                if role.key not in self.chosen
            ]
        return Found(table, layout, indexes, faults)


def _role_at(index: int, indexes: Mapping[Role, int]) -> Role | None:
    return next((role for role, at in indexes.items() if at == index and role.kind is not Kind.LABEL), None)


def _named(name: str, headings: Sequence[str]) -> list[int]:
    """The columns with exactly that name, or else with that name in any case."""
    name = printable(name)
    exact = [index for index, heading in enumerate(headings) if heading == name]
    return exact or [index for index, heading in enumerate(headings) if heading.casefold() == name.casefold()]


def _why_not(match: Found) -> str:
    table = match.table
    where = f'Sheet "{table.sheet}"' if table.sheet else "The file"
    if not table.headings:
        return f"{where} is empty."
    if not match.faults:
        return f"{where} has headings, but no rows under them."
    lines = [f"{where} cannot be read as {match.layout.name}.", *match.faults, match.layout.advice]
    return "\n".join([*filter(None, lines), f"Its columns are: {listed(table.headings)}."])
