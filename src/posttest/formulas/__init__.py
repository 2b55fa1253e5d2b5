"""The formulas as cells see them: their declarations, and the runner that evaluates one."""

from posttest.formulas.catalog import FORMULAS, PUBLIC_FORMULAS
from posttest.formulas.cells import ERRORS
from posttest.formulas.declaration import Argument, Cell, Formula, Grid, RowFormula
from posttest.formulas.errors import CellError
from posttest.formulas.runner import run

__all__ = [
    "ERRORS",
    "FORMULAS",
    "PUBLIC_FORMULAS",
    "Argument",
    "Cell",
    "CellError",
    "Formula",
    "Grid",
    "RowFormula",
    "run",
]
