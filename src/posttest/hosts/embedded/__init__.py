"""Formulas and workbooks evaluated with no spreadsheet program, by formualizer.

It answers some ordinary formulas differently from Excel and Calc, with no error. So we vouch only for our own formulas
and for the `forms` that our workbooks use, on values that pass the `guards`. Anything else is in doubt.
"""

from posttest.hosts.embedded.engine import Rows, Value
from posttest.hosts.embedded.one_formula import Doubt, evaluate
from posttest.hosts.embedded.workbook import Workbook, recalculate

__all__ = ["Doubt", "Rows", "Value", "Workbook", "evaluate", "recalculate"]
