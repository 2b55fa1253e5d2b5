"""One formula, with no workbook around it."""

import formualizer

from posttest.hosts.embedded.engine import Rows, reporting, start
from posttest.hosts.embedded.translation import Translator


class Doubt(Exception):
    """We cannot vouch for a formula. The arguments say what it uses."""


def evaluate(formula: str) -> Rows:
    """The result as rows. Raises ValueError for what is no formula, and Doubt for one that we cannot vouch for."""
    formula = formula.strip().removeprefix("=")
    try:
        references = list(formualizer.parse("=" + formula).walk_refs())
    except (formualizer.ParserError, formualizer.TokenizerError) as error:
        raise ValueError(
            "This is not a complete formula. Check its brackets and double quotes, and put commas between arguments "
            "and a point in decimals, as in =PTP_POS(60,80,135,150,0.1)."
        ) from error
    if references:
        raise ValueError(
            f"There are no cells or names here, so {references[0]} has no value. Type the value itself: "
            'a word in double quotes, such as "lower", or a column in braces, such as {60;45}.'
        )
    translation = Translator({}, (), 0).translate(formula, is_array=True)
    if translation.unvouched:
        raise Doubt(*translation.unvouched)
    taken: list[tuple[Rows, str]] = []
    engine = start(lambda _, rows, doubt: taken.append((rows, doubt)))
    engine.add_sheet("Sheet")
    engine.set_formula("Sheet", 1, 1, "=" + reporting(0, translation.text))
    engine.evaluate_cell("Sheet", 1, 1)
    ((rows, doubt),) = taken
    if doubt:
        raise Doubt(doubt)
    return rows
