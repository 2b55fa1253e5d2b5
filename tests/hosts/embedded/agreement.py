"""Comparing the embedded engine's cells with another host's."""

import math

from posttest.formulas import CellError


def agree(ours, theirs, error_type):
    """Calc has error codes of its own and no truth values, and hosts differ in how they give an empty cell."""
    if isinstance(ours, CellError) or isinstance(theirs, error_type):
        return isinstance(ours, CellError) and isinstance(theirs, error_type)
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-12)
    return ("" if ours is None else ours) == ("" if theirs is None else theirs)
