"""Find a table's columns by their names, never by their position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from posttest.reading.cells import UNCALCULATED, Mask
from posttest.reading.roles import ColumnKind, Found, Role, TableKind, forms, plain
from posttest.reading.survey import ANSWER, NUMBER, ROWS_SAMPLED, sort_of
from posttest.reading.table import FileQuestion, InputTable, TableError, columns_named, listed, parts_of, rows_named

SEVERAL = "More than one column could be"


@dataclass(frozen=True)
class Finder:
    """Looks for any of some kinds of table, with the user's own choices of column (role key: heading) first."""

    layouts: Sequence[TableKind]
    chosen: Mapping[str, str] = field(default_factory=dict)
    named: Sequence[str] = ()  # columns that the user named for other uses, such as grouping

    def known(self, headings: Sequence[str]) -> int:
        """How many of the columns that we look for are among these, in the kind of table that fits them best."""
        named = sum(bool(columns_named(name, headings)) for name in self.named)
        return named + max(len(self._filled(layout, headings)) for layout in self.layouts)

    def find(self, tables: Sequence[InputTable]) -> Found:
        """The one table that has the columns of one of the kinds, or an error that lists what was found."""
        layouts = self._layouts_with_chosen_roles()
        matches = [_without_spare_rows(self._best(self._without_hidden(table), layouts)) for table in tables]
        usable = [match for match in matches if not match.faults and len(match.table)]
        with_named = [
            match for match in usable if all(columns_named(name, match.table.headings) for name in self.named)
        ]
        usable = with_named or usable
        usable = [match for match in usable if _typed_rows(match.table).any()] or usable
        if len(usable) > 1:
            raise FileQuestion(_which_of([match.table for match in usable]))
        found = max(usable or matches, key=lambda match: (self.known(match.table.headings), len(match.table)))
        self._ask_about_hidden(next(t for t, match in zip(tables, matches, strict=True) if match is found), found)
        if not usable:
            if not len(found.table) and len({table.sheet for table in tables}) > 1:
                raise TableError(
                    "No sheet has such a table with rows under its headings. Enter your data, and save it."
                )
            raise TableError(_why_not(found))
        others = [match.table for match in matches if match is not found and len(match.table)]
        # A block of the same shape may well be more of the same rows, under headings that we do not know.
        if alike := [other for other in others if _shape(other) == _shape(found.table)]:
            raise FileQuestion(_which_of([found.table, *alike]))
        _note_the_others(found.table, others)
        return found

    def _layouts_with_chosen_roles(self) -> list[TableKind]:
        layouts = [layout for layout in self.layouts if set(self.chosen) <= {role.key for role in layout.roles}]
        if not layouts:
            choices = "; ".join(
                f"for {layout.name}: {', '.join(role.key for role in layout.roles)}"
                for layout in self.layouts
                if layout.roles
            )
            raise TableError(f"No kind of table has the columns {listed(self.chosen)}. --column takes, {choices}.")
        return layouts

    def _without_hidden(self, table: InputTable) -> InputTable:
        """A hidden column goes no further unless the user names it."""
        names = *self.chosen.values(), *self.named
        hidden = table.hidden - {index for name in names for index in columns_named(name, table.headings)}
        if not hidden:
            return table
        kept = [index for index in range(len(table.headings)) if index not in hidden]
        headings = listed(table.headings[index] or "(no heading)" for index in sorted(hidden))
        return replace(
            table,
            headings=[table.headings[index] for index in kept],
            columns=[table.columns[index] for index in kept],
            notes=[*table.notes, f"Left out, as hidden: the column{'s' * (len(hidden) > 1)} {headings}."],
            hidden=frozenset(),
        )

    def _ask_about_hidden(self, whole: InputTable, found: Found) -> None:
        """A hidden column that would change the answer is neither ignored nor revealed."""
        if whole.choices.hidden == "skip":
            return
        for role in self._filled(found.layout, whole.headings):
            index = self._candidates(role, whole.headings)[0]
            if index in whole.hidden and role.kind is not ColumnKind.LABEL and role not in found.indexes:
                raise FileQuestion(
                    f'The column "{whole.headings[index]}" is hidden. To use it, and show it in the results, add '
                    f'--column "{role.key}={whole.headings[index]}". To leave it out, add --hidden skip.'
                )

    def _best(self, table: InputTable, layouts: Sequence[TableKind]) -> Found:
        def fit(match: Found) -> tuple[int, bool]:
            return sum(role.kind is not ColumnKind.LABEL for role in match.indexes), not match.faults

        best = max((self._match(table, layout) for layout in layouts if not layout.recognises), key=fit, default=None)
        if best and all(fault.startswith(SEVERAL) for fault in best.faults) and not _counts_answers(best):
            return best
        by_cells = (layout for layout in layouts if layout.recognises and len(table) and layout.recognises(table))
        if layout := next(by_cells, None):
            return self._match(table, layout)
        return best or Found(table, layouts[0], {}, ["None of its columns holds what is needed."])

    def _filled(self, layout: TableKind, headings: Sequence[str]) -> list[Role]:
        return [role for role in layout.roles if self._candidates(role, headings)]

    def _candidates(self, role: Role, headings: Sequence[str]) -> list[int]:
        """The columns with one of the role's names, the likeliest first; or else with one as part of their heading."""
        if role.key in self.chosen:
            return columns_named(self.chosen[role.key], headings)
        taken = {index for name in self.chosen.values() for index in columns_named(name, headings)}
        whole = [(index, heading) for index, heading in enumerate(headings) if index not in taken]
        parts = [(index, part) for index, heading in whole for part in parts_of(heading)]
        for names in (whole, parts):
            ranks = [(rank, at, name) for at, name in names if (rank := role.rank(name, headings[at])) is not None]
            if not any(
                plain("Yes") in forms(name) for _, name in names if ranks
            ):  # except beside Yes, "No" is "number"
                ranks = [each for each in ranks if "no" not in forms(each[2])]
            if ranks:
                return list(dict.fromkeys(index for _, index, _ in sorted(ranks)))
        return []

    def _match(self, table: InputTable, layout: TableKind) -> Found:
        indexes: dict[Role, int] = {}
        faults = []
        for role in layout.roles:
            candidates = self._candidates(role, table.headings)
            if not candidates:
                if role.key in self.chosen:
                    faults.append(f'There is no column "{self.chosen[role.key]}" to use as {role.key}.')
                continue
            names = [table.headings[index] for index in candidates]
            if len(names) > 1 and role.kind is not ColumnKind.LABEL:
                fix = f"Choose with --column {role.key}=NAME" if len(set(names)) > 1 else "Rename all but one"
                faults.append(f"{SEVERAL} {role.key}: {listed(names)}. {fix}.")
            elif role.kind is not ColumnKind.LABEL and (other := _role_at(candidates[0], indexes)):
                faults.append(f'"{names[0]}" cannot be both {other.key} and {role.key}. Check --column.')
            indexes[role] = candidates[0]
        for need in layout.needs:
            lacking = [
                [role for role in roles if role not in indexes and role.key not in self.chosen] for roles in need
            ]
            faults += _what_to_add(lacking) if all(lacking) else []
        return Found(table, layout, indexes, faults)


def _typed_rows(table: InputTable) -> Mask:
    """Those that hold more than formulas with no stored result."""
    if not any(UNCALCULATED in cells.distinct for cells in table.columns):
        return np.ones(len(table), bool)
    return np.any([cells.each(lambda cell: cell not in ("", UNCALCULATED), bool) for cells in table.columns], axis=0)


def _without_spare_rows(match: Found) -> Found:
    """A template that a program filled in has rows of such formulas, beside inputs that are empty."""
    table, keep = match.table, _typed_rows(match.table)
    if keep.all():
        return match
    for index in match.indexes.values():
        keep |= ~table.columns[index].is_empty
    return replace(match, table=table.where(keep))


def _counts_answers(match: Found) -> bool:
    """Whether a column that is headed as a count, such as "Met", holds Yes and No instead."""
    columns = (match.table.columns[index] for role, index in match.indexes.items() if role.kind is ColumnKind.COUNT)
    return any(
        ANSWER in (sorts := set(map(sort_of, cells[:ROWS_SAMPLED]))) and NUMBER not in sorts for cells in columns
    )


def _shape(table: InputTable) -> tuple[str | None, int, int]:
    values = sum(not {NUMBER, ANSWER}.isdisjoint(map(sort_of, cells[:ROWS_SAMPLED])) for cells in table.columns)
    return table.sheet, len(table.columns), values


def _role_at(index: int, indexes: Mapping[Role, int]) -> Role | None:
    return next((role for role, at in indexes.items() if at == index and role.kind is not ColumnKind.LABEL), None)


def _what_to_add(lacking: list[list[Role]]) -> list[str]:
    """`lacking` has what each way of meeting a need still lacks. To offer only one invites the wrong column."""
    nearest = min(lacking, key=len)
    others = dict.fromkeys(roles[0] for roles in lacking if len(roles) == len(nearest) == 1 and roles != nearest)
    instead = "".join(f' If you have "{role.heading}" instead, add --column {role.key}=NAME.' for role in others)
    return [
        f'No column was found for {role.key}. Head it "{role.heading}", or add --column {role.key}=NAME.{instead}'
        for role in nearest
    ]


def _which_of(tables: Sequence[InputTable]) -> str:
    sheets = dict.fromkeys(table.sheet or "" for table in tables)
    if len(sheets) > 1:
        return f"Several sheets hold such a table: {listed(sheets)}. Choose one with --sheet."
    places = [f"  --cells {table.address} for the one headed {listed(table.headings, most=6)}" for table in tables]
    return "\n".join(
        ["There are several tables, with different headings. Give them the same headings, or choose one:", *places[:10]]
    )


def _note_the_others(table: InputTable, others: Sequence[InputTable]) -> None:
    for other in others:
        if other.sheet == table.sheet:
            table.note(f"Left out, as another table: {other.address} ({rows_named(other.row_numbers)}).")
    sheets = dict.fromkeys(other.sheet or "" for other in others if other.sheet != table.sheet)
    if sheets:
        table.notes.insert(
            0, f'Only the sheet "{table.sheet}" was read. Not found to hold such a table: {listed(sheets)}.'
        )


def _why_not(match: Found) -> str:
    table = match.table
    where = f'Sheet "{table.sheet}"' if table.sheet else "The file"
    if not table.headings:
        return f"{where} is empty."
    if not match.faults:
        return f"{where} has headings, but no rows under them."
    advice = "" if all(fault.startswith(SEVERAL) for fault in match.faults) else match.layout.advice
    lines = [f"{where} cannot be read as {match.layout.name}.", *match.faults, advice]
    return "\n".join([*filter(None, lines), f"Its columns are: {listed(table.headings)}."])
