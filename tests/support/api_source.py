"""`python -m tests.support.api_source` rewrites the Python functions from the formulas' declarations."""

import textwrap
from pathlib import Path

from posttest.formulas import PUBLIC_FORMULAS

PATH = Path(__file__).parents[2] / "src" / "posttest" / "api" / "__init__.py"
INTRODUCTION = '''"""A function for each formula, written by `python -m tests.support.api_source`."""

from posttest.api.calls import Cells, InputError, Result, call
'''


def _wrapped(text, indent, hanging=0):
    return textwrap.wrap(text, 120, initial_indent=" " * indent, subsequent_indent=" " * (indent + hanging))


def _function(formula):
    yield from ["", "", f"def {formula.name.lower()}("]
    yield from (f"    {each.name}: Cells{' = None' * each.optional}," for each in formula.arguments)
    yield from [") -> Result:", *_wrapped(f'"""{formula.help}', 4), "", "    Args:"]
    for each in formula.arguments:
        yield from _wrapped(f"{each.name}: {each.help}", 8, 4)
    yield from ['    """', f'    return call("{formula.name}", locals())']


def source():
    names = ["InputError", "Result", *sorted(name.lower() for name in PUBLIC_FORMULAS)]
    lines = [INTRODUCTION, "__all__ = [", *(f'    "{name}",' for name in names), "]"]
    return "\n".join([*lines, *(line for formula in PUBLIC_FORMULAS.values() for line in _function(formula))]) + "\n"


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
