"""A simulated Excel with the built add-in loaded: pyopenvba's interpreter and object model. It is not Excel.

The VBA is read back from the file by oletools. What pyopenvba lacks is added here, after Microsoft's reference: cells
that call VBA functions, `Application.Caller`, links, `MacroOptions`, events, and `Declare`, which goes to `windows`.
"""

import warnings
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

from pyopenvba._a1 import Area
from pyopenvba.apps.excel import Application, ExcelApplication, Range, Workbook
from pyopenvba.apps.excel._engine_book import ERROR_NUMBERS, scalar
from pyopenvba.apps.excel._io import load_workbook, save_workbook
from pyopenvba.apps.excel._model import Workbooks
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.formula._calc import values as engine
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.interpreter import EMPTY, MISSING, VBAArray, VBAErrorValue, VBAObject, member
from pyopenvba.interpreter._objects import MemberSpec
from pyopenvba.interpreter._preprocess import strip_directives

with warnings.catch_warnings(action="ignore"):  # It uses names that pyparsing has deprecated.
    from oletools.olevba import VBA_Parser

ERROR_TEXTS = {number: text for text, number in ERROR_NUMBERS.items()}
NOT_IN_EXCEL_2016 = ("formula2", "hasspill", "spillparent")
SAVE_AS_OPTIONS = ("InitialFilename", "FileFilter", "FilterIndex", "Title")
MACRO_OPTIONS = ("Macro", "Description", "Category", "ArgumentDescriptions")


class ErrorValue(str):
    """A real error value, as opposed to text that looks like one."""


class Holder(VBAObject):
    """A ribbon button or a document property."""

    def __init__(self, text):
        self.text = text

    @member
    def Tag(self):
        return self.text

    @member
    def Value(self):
        return self.text


def read_vba(addin):
    """Each module's source by its name."""
    parser = VBA_Parser(str(addin))
    try:
        return {Path(name).stem: source for _, _, name, source in parser.extract_macros()}
    finally:
        parser.close()


class SimulatedExcel(ExcelApplication):
    def __init__(self, addin, windows, *, bits=64):
        super().__init__()
        self.windows = windows
        self.dynamic_arrays = True
        self.links = {}  # by workbook
        self.properties = {}  # by workbook
        self.wizard = {}
        self.chosen_file = False  # What the user picks in a Save As dialog.
        self._callers = []
        self._patches = ExitStack()
        self.addin = self.application._this_workbook = Workbook(self.application, addin.name)
        self.addin.path, self.addin.code_name = str(addin.parent), "ThisWorkbook"
        for name, source in read_vba(addin).items():
            code = "".join(line for line in source.splitlines(keepends=True) if not line.startswith("Attribute "))
            code = strip_directives(code.replace(" WithEvents ", " "), constants={"Win64": bits == 64})
            if code.strip():
                kind = "class" if "Attribute VB_Base" in source else "standard"
                self.add_module(code, name=name, kind="document" if name == "ThisWorkbook" else kind)

    def __enter__(self):
        """Start Excel: the add-in opens before any workbook does."""
        interpreter = self.interpreter
        call_name, call_builtin = interpreter._call_name, Context._call

        def call_declared_or_vba(callee, arguments, frame, **options):
            if callee.name == "StrPtr":
                return interpreter.lookup(arguments[0].value.name, frame, want_slot=True)
            declared = frame.module.declares.get(callee.name.lower())
            if declared is None:
                return call_name(callee, arguments, frame, **options)
            return self._call_dll(declared, arguments, frame)

        def call_from_cell(context, call):
            if call.name.lower().startswith("_xludf."):  # how Excel marks a function that it could not find
                return engine.NAME
            if interpreter.module("Formulas").procedure(call.function) is None:
                return call_builtin(context, call)
            return self._call_udf(context, call)

        self._patches.enter_context(mock.patch.object(interpreter, "_call_name", call_declared_or_vba))
        self._patches.enter_context(mock.patch.object(Context, "_call", call_from_cell))
        # pyopenvba cuts every range at the last used cell, which Excel does not.
        self._patches.enter_context(mock.patch.object(Range, "bounded", lambda area: area.first))
        self._add_member(Application, "Caller", lambda _: self._callers[-1] if self._callers else VBAErrorValue(2023))
        self._add_member(Application, "EnableCancelKey", lambda _: 1, setter=lambda _, mode: None)
        self._add_member(Application, "MacroOptions", self._macro_options, *MACRO_OPTIONS)
        self._add_member(Workbook, "LinkSources", self._link_sources, "Type")
        self._add_member(Workbook, "ChangeLink", self._change_link, "Name", "NewName", "Type")
        self._add_member(Workbook, "CustomDocumentProperties", self._custom_property, "Index")
        self._add_member(Workbook, "SaveCopyAs", self._save_copy, "Filename")
        self._add_member(Application, "GetSaveAsFilename", lambda *_: self.chosen_file, *SAVE_AS_OPTIONS)
        self._add_member(Workbooks, "Add", self._add_from_template, "Template")
        self.run("ThisWorkbook.Workbook_Open")
        return self

    def __exit__(self, *exception):
        self._patches.close()

    @contextmanager
    def as_excel_2016(self):
        missing = {name: MemberSpec(name, "property", self._no_such_member) for name in NOT_IN_EXCEL_2016}
        with mock.patch.dict(Range._vba_members, missing), mock.patch.object(self, "dynamic_arrays", False):
            yield self

    def new_workbook(self):
        book = self.application.workbooks_.Add()
        self.raise_event("WorkbookActivate", book)
        return book

    def raise_event(self, name, book):
        self.run(f"ThisWorkbook.excelEvents_{name}", book)

    def range(self, address):
        return self.application.vba_get("Range", [address])

    def set(self, address, value):
        if isinstance(value, list):
            value = _array(value)
        self.range(address).vba_set("Value2", value)

    def enter(self, address, formula):
        self.range(address).vba_set("Formula2" if self.dynamic_arrays else "Formula", formula)
        return self.get(address)

    def enter_array(self, address, formula):
        self.range(address).vba_set("FormulaArray", formula)
        return self.get(address)

    def get(self, address):
        """A cell's value, or a range's as rows. An empty cell is None."""
        return _python(self.range(address).vba_get("Value2"))

    def spilled(self, formula, address="A1"):
        """The rows that a formula gives when typed in Excel 365."""
        first = self.enter(address, formula)
        return self.get(f"{address}#") if self.range(address).vba_get("HasSpill") else [[first]]

    def press(self, callback, *, selected=None, tag=""):
        """Press a ribbon button, and return what it said."""
        if selected:
            self.range(selected).vba_get("Select")
        self.dialogs.clear()
        self.run(callback, Holder(tag))
        return "\n".join(prompt for _, prompt, _, _ in self.dialogs)

    def _add_member(self, owner, name, getter, *parameters, setter=None):
        spec = MemberSpec(name, "method", getter, setter=setter, parameters=parameters)
        self._patches.enter_context(mock.patch.dict(owner._vba_members, {name.lower(): spec}))

    def _call_dll(self, declared, arguments, frame):
        """ByRef arguments, and strings behind StrPtr, go as variables that the DLL can write to."""
        passed = [
            self.interpreter.evaluate_call(argument.value.target, argument.value.args, frame)
            if type(argument.value).__name__ == "Index"
            else self.interpreter.lookup(argument.value.name, frame, want_slot=not parameter.by_val)
            for argument, parameter in zip(arguments, declared.params, strict=True)
        ]
        return getattr(self.windows, declared.alias)(declared.library, *passed)

    def _call_udf(self, context, call):
        book = context.book.book
        sheet, first = book.sheet_named(context.sheet), (context.row, context.column)
        arguments = [_udf_argument(book, context.evaluate(argument)) for argument in call.args]
        self._callers.append(Range(sheet, [sheet.array_formulas.get(first) or Area(*first, *first, sheet.name)]))
        try:
            result = self.interpreter.run(f"Formulas.{call.function}", arguments)
        finally:
            self._callers.pop()
        if isinstance(result, VBAArray):
            return engine.Array([[scalar(item) for item in row] for row in rows_of(result)])
        return scalar(result)

    def _macro_options(self, _, macro, description, category, argument_descriptions):
        if self.application.active_book is None:
            raise VBARuntimeError(1004, "Cannot edit a macro on a hidden workbook.")
        self.addin.saved = False
        self.wizard[macro] = (category, description, argument_descriptions.elements())

    def _link_sources(self, book, kind):
        links = self.links.get(book)
        return VBAArray([(1, len(links))], items=list(links)) if links else EMPTY

    def _change_link(self, book, old, new, kind):
        if any(sheet.vba_get("ProtectContents") for sheet in book.sheets_):
            raise VBARuntimeError(1004, "The cell or chart you're trying to change is on a protected sheet.")
        self.links[book] = [new if link == old else link for link in self.links[book]]

    def _custom_property(self, book, name):
        if name not in self.properties.get(book, {}):
            raise VBARuntimeError(5, "Invalid procedure call or argument")
        return Holder(self.properties[book][name])

    def _save_copy(self, book, path):
        save_workbook(book, Path(path))

    def _add_from_template(self, workbooks, template):
        book = load_workbook(self.application, Path(template))
        book.name, book.path = f"{Path(template).stem}1", ""
        workbooks.books.append(book)
        self.application.activate_book(book)
        return book

    @staticmethod
    def _no_such_member(_):
        raise VBARuntimeError(438, "Object doesn't support this property or method")


def rows_of(array):
    """A VBA array as rows. One dimension is one row."""
    if array.dimensions == 1:
        return [array.elements()]
    height = array.bounds[0][1] - array.bounds[0][0] + 1
    return [array.items[row::height] for row in range(height)]


def _array(rows):
    items = [EMPTY if item is None else item for column in zip(*rows, strict=True) for item in column]
    return VBAArray([(1, len(rows)), (1, len(rows[0]))], items=items)


def _udf_argument(book, value):
    if isinstance(value, engine.Reference):
        areas = [Area(area.top, area.left, area.bottom, area.right, area.sheet) for area in value.areas]
        return Range(book.sheet_named(areas[0].sheet), areas)
    if isinstance(value, engine.Array):
        rows = [[_udf_argument(book, item) for item in row] for row in value.rows]
        return VBAArray([(1, len(rows[0]))], items=rows[0]) if len(rows) == 1 else _array(rows)
    if isinstance(value, engine.CellError):
        return VBAErrorValue(ERROR_NUMBERS[value.code])
    if isinstance(value, engine.Empty):
        return MISSING if isinstance(value, engine.Omitted) else EMPTY
    return value


def _python(value):
    if isinstance(value, VBAArray):
        return [[_python(item) for item in row] for row in rows_of(value)]
    if isinstance(value, VBAErrorValue):
        return ErrorValue(ERROR_TEXTS[value.number])
    return None if value is EMPTY else value
