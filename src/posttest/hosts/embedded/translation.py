"""A formula rewritten for the engine, with our operations and guards in it; and what in it we cannot vouch for."""

import re
from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import NamedTuple

import formualizer
from formualizer import ASTNode

from posttest.formulas import FORMULAS
from posttest.hosts.embedded import forms
from posttest.hosts.embedded.calls import respell
from posttest.hosts.embedded.forms import FORMS, Takes
from posttest.hosts.embedded.guards import GUARDS
from posttest.hosts.embedded.operations import COMPARISONS, FUNCTIONS, ON_EACH, OVER_RANGES
from posttest.hosts.embedded.references import ADDRESS, LAST_COLUMN, LAST_ROW, Area, column_letters, with_ranked_rows

# The names under which the engine knows our operations and guards.
HELPERS = {name: f"POSTTEST_{name.upper()}" for name in (*FUNCTIONS, *GUARDS, "program")}
UNREADABLE = (formualizer.ParserError, formualizer.TokenizerError, RecursionError, IndexError)
ODD_REFERENCE = "a table, another workbook, or a name or reference of an unusual kind"
ODD_FORMULA = "a formula that is very long or of an unusual kind"
RANGE_IN_PLAIN_CELL = "a range where one value is expected"
LITERALS = {str: forms.TEXT, bool: forms.TRUTH, float: forms.NUMBER, int: forms.NUMBER}


class Translation(NamedTuple):
    text: str
    references: tuple[str, ...]
    # Ranges that must hold no truth value. A guard would read one again for each cell of a column of MAX or RANK.
    searched: tuple[str, ...]
    # Why we cannot vouch for it: functions by their names, which have no spaces, and other things in words.
    unvouched: tuple[str, ...]


class Size(IntEnum):
    ONE = 0
    COMPUTED = 1  # Perhaps many, as from one of our formulas.
    RANGE = 2  # A reference to many, of which a formula that is no array may take only its own row's.


class Term(NamedTuple):
    text: str
    size: Size = Size.ONE
    gives: Takes = forms.ANYTHING
    area: Area | None = None  # Where it is a bare reference.
    literal: object = None
    steps: tuple[
        "Term | str", ...
    ] = ()  # Where it is a run of operators: its operands and operators, in postfix order.


class Translator:
    """For the formulas of one sheet. `names` are its defined names in lower case, and no cell lies below `height`."""

    def __init__(self, names: Mapping[str, str], sheets: Collection[str], height: int) -> None:
        self._names, self._sheets, self._height = names, {sheet.lower() for sheet in ("", *sheets)}, height
        self._patterns: dict[tuple[str, bool], Translation] = {}
        self._references: list[str] = []
        self._searched: list[str] = []
        self._unvouched: list[str] = []
        self._is_in_name = False

    def translate(self, formula: str, *, is_array: bool) -> Translation:
        """A formula that is filled down is worked on once, as a pattern with a field for each row."""
        ranked, rows = with_ranked_rows(formula)
        if (ranked, is_array) not in self._patterns:
            self._patterns[ranked, is_array] = self._pattern(ranked, is_array)
        text, references, searched, unvouched = self._patterns[ranked, is_array]
        references, searched = (tuple([each.format(*rows) for each in found]) for found in (references, searched))
        return Translation(text.format(*rows), references, searched, unvouched)

    def _pattern(self, formula: str, is_array: bool) -> Translation:
        self._references, self._searched, self._unvouched, self._is_in_name = [], [], [], False
        try:
            text = self._operand(self._whole(formula, is_array), is_array).text
            formualizer.parse(f"=F({text.format(*range(1, len(formula)))})")  # It has a limit on nesting.
        except UNREADABLE:
            text = self._refuse(ODD_FORMULA).text
        return Translation(
            text,
            *(tuple(dict.fromkeys(found)) for found in (self._references, self._searched, self._unvouched)),
        )

    def _refuse(self, what: str, text: str = "#VALUE!") -> Term:
        self._unvouched.append(what)
        return Term(text)

    def _whole(self, formula: str, is_array: bool) -> Term:
        return self._term(formualizer.parse("=" + respell(formula)), is_array)

    def _term(self, node: ASTNode, is_array: bool) -> Term:
        match node.node_type():
            case "Literal":
                text, value = _escaped(node.to_formula()[1:]), node.get_literal_value()
                return Term(text, gives=LITERALS.get(type(value), forms.ANYTHING), literal=value)
            case "Array":
                return Term(_escaped(node.to_formula()[1:]), Size.COMPUTED)
            case "Omitted":
                return self._refuse("an argument that is left out", "")
            case "Reference":
                return self._reference(str(node.get_reference_string()), is_array)
            case "Function":
                return self._function(str(node.get_function_name()).upper(), node.children(), is_array)
            case "UnaryOp" | "BinaryOp":
                return self._operator(str(node.get_operator()), node.children(), is_array)
        return self._refuse(ODD_FORMULA)

    def _reference(self, reference: str, is_array: bool) -> Term:
        area = Area.of(reference)
        if area is None and (meaning := self._names.get(reference.lower())):
            was_in_name, self._is_in_name = self._is_in_name, True
            term = self._whole(meaning, is_array)
            self._is_in_name = was_in_name
            return term
        if area is None or area.sheet.lower() not in self._sheets:
            return self._refuse(ODD_REFERENCE)
        prefix, _, cells = reference.rpartition("!")
        if area.right - area.left == LAST_COLUMN or (self._is_in_name and cells.count("$") < 2):
            return self._refuse(ODD_REFERENCE)
        if area.height > LAST_ROW:  # The engine would cut each whole column at a last row of its own.
            cells = area._replace(bottom=max(self._height, 2) - 1).cells
        elif not self._is_in_name:
            cells = ADDRESS.sub(lambda found: f"{found[2]}{{{int(found[4]) - 1}}}", cells)
        self._references.append(text := _escaped(prefix and prefix + "!") + cells)
        return Term(text, Size.RANGE if area.height * area.width > 1 else Size.ONE, area=area)

    def _operator(self, sign: str, nodes: list[ASTNode], is_array: bool) -> Term:
        while sign == "&" and nodes[0].get_operator() == "&":
            nodes = [*nodes[0].children(), *nodes[1:]]
        terms = [self._term(node, is_array) for node in nodes]
        if len(terms) == 1 and sign == "+":
            return terms[0]
        if len(terms) == 1 and sign in "-%":
            sign, terms = ("*", [*terms, Term("-1")]) if sign == "-" else ("/", [*terms, Term("100")])
        if sign not in ON_EACH:
            return self._refuse(ODD_REFERENCE)
        gives = forms.TRUTH if sign in COMPARISONS else forms.TEXT if sign == "&" else forms.NUMBER
        return self._on_each(sign, terms, gives, is_array)

    def _on_each(self, name: str, terms: list[Term], gives: Takes, is_array: bool) -> Term:
        terms = [self._operand(term, is_array) for term in terms]
        steps = (*(step for term in terms for step in term.steps or [term]), f"{name}:{len(terms)}")
        operands = list(dict.fromkeys(step.text for step in steps if isinstance(step, Term)))
        program = " ".join(str(operands.index(step.text)) if isinstance(step, Term) else step for step in steps)
        text = f'{HELPERS["program"]}("{program}",{",".join(operands)})'
        return Term(text, min(Size.COMPUTED, max(term.size for term in terms)), gives, steps=steps)

    def _operand(self, term: Term, is_array: bool) -> Term:
        return self._refuse(RANGE_IN_PLAIN_CELL, term.text) if term.size is Size.RANGE and not is_array else term

    def _function(self, name: str, nodes: list[ASTNode], is_array: bool) -> Term:
        terms = [self._term(node, is_array or name == "SUMPRODUCT") for node in nodes]
        if name in FORMULAS:
            return Term(_call(name, terms), Size.COMPUTED)
        form = FORMS.get(name)
        takes = form and form.takes(len(terms))
        if form is None or takes is None:
            return self._refuse(name, _call(name, terms))
        if name == "SUMPRODUCT" and terms[0].size is Size.ONE:
            return self._refuse(name, _call(name, terms))
        if name in ON_EACH or (name in OVER_RANGES and is_array and terms[0].size is not Size.ONE):
            return self._on_each(name, terms, form.gives, is_array)
        if name == "INDEX":
            return self._index(terms, takes)
        if name == "IFERROR":
            terms[0] = self._argument(name, terms[0], forms.SINGLE)
        terms = [self._argument(name, term, each) for term, each in zip(terms, takes, strict=True)]
        if name == "RANK":
            return Term(f"{HELPERS['rank']}({_call(name, terms)})", gives=form.gives)
        if form.gives is not forms.BRANCH:
            return Term(_call(HELPERS.get(name, name), terms), gives=form.gives)
        branches = {term.gives for term, each in zip(terms, takes, strict=True) if each is forms.BRANCH}
        gives = branches.pop() if len(branches) == 1 and len(terms) > 2 else forms.ANYTHING
        return Term(_call(name, terms), max(term.size for term in terms), gives)

    def _index(self, terms: list[Term], takes: tuple[Takes, ...]) -> Term:
        """A typed 0 asks for a whole row or column. One position alone is clear only in a single row or column."""
        block, *positions = terms
        if block.area and block.area.height > 1 and len(positions) == 2 and positions[0].literal == 0:
            column = positions[1].literal
            if column in range(1, block.area.width + 1) and isinstance(column, float):
                return _column_of(block.text, block.area, int(column) - 1)
        is_line = block.area and 1 in (block.area.height, block.area.width)
        if (len(positions) == 1 and not is_line) or (block.size is Size.ONE and not block.area):
            self._refuse("INDEX")
        positions = [each if each.literal == 0 else self._argument("INDEX", each, takes[1]) for each in positions]
        is_one = all(each.literal != 0 for each in positions)
        return Term(_call("INDEX", [block, *positions]), Size.ONE if is_one else block.size)

    def _argument(self, function: str, term: Term, takes: Takes) -> Term:
        """The term behind the guard that its place calls for, unless it is known to pass."""
        if (takes.is_single and term.size is Size.RANGE) or (takes is forms.RANGE and not term.area):
            return self._refuse(function, term.text)
        if takes in (forms.NUMBERS, forms.RANGE) and term.size is Size.RANGE and term.area and function != "SUMPRODUCT":
            self._searched.append(term.text)
            return term
        if takes is forms.NUMBERS and term.size is Size.ONE and not term.area:
            takes = forms.STRICTLY_NUMBER
        is_small_enough = term.size is Size.ONE or not takes.is_single
        if takes is forms.ZERO and term.literal != 0:
            return self._refuse(function, term.text)
        if takes.guard not in GUARDS or (is_small_enough and takes.is_met_by(term.gives, term.literal)):
            return term
        bounds = [Term(repr(bound)) for bound in takes.bounds]
        return Term(
            _call(HELPERS[takes.guard], [term, *bounds]), Size.ONE if takes.is_single else term.size, term.gives
        )


def _column_of(reference: str, area: Area, index: int) -> Term:
    """The engine would read the whole block to give one column of it."""
    prefix, mark, cells = reference.rpartition("!")
    text = prefix + mark + re.sub("[A-Za-z]+", column_letters(area.left + index), cells)
    return Term(text, Size.RANGE, area=area._replace(left=area.left + index, right=area.left + index))


def _call(name: str, terms: list[Term]) -> str:
    return f"{name}({','.join(term.text for term in terms)})"


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
