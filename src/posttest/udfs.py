"""The xlwings UDFs: one function for each formula, under the formula's own name.

Each takes single values or lists of rows, and returns a list of rows with an error as its text. None raises.
"""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import xlwings as xw

from posttest.formulas import FORMULAS, Formula, Grid, run

Udf = Callable[..., Grid]


def _udf(formula: Formula) -> Udf:
    # Any argument may be left out of a cell's formula: the runner says which were needed.
    signature = Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in formula.names])

    def udf(*cells: Any, **named: Any) -> Grid:
        if named:
            cells = tuple(map(signature.bind(*cells, **named).arguments.get, formula.names))
        return run(formula, cells)

    udf.__name__ = udf.__qualname__ = formula.name
    udf.__doc__, udf.__annotations__ = formula.help, {}
    udf.__signature__ = signature  # type: ignore[attr-defined]
    decorated: Udf = udf
    for argument in formula.arguments:
        # Without err_to_str an error cell would arrive as None, and pass for "not given".
        decorated = xw.arg(argument.name, ndim=2, err_to_str=True, doc=argument.help)(decorated)
    # No call_in_wizard=False: its check makes every cell 0 while a workbook opens (xlwings issue 1574).
    decorated = xw.func(category="posttest")(decorated)
    return decorated


globals().update({name: _udf(formula) for name, formula in FORMULAS.items()})
__all__ = list(FORMULAS)
