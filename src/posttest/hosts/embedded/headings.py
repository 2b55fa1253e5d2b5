"""Names for the columns of a formula's result, for a reader who has no sheet around it."""

import formualizer

from posttest.formulas import PUBLIC_FORMULAS
from posttest.formulas.declaration import Output
from posttest.hosts.embedded.calls import respell
from posttest.hosts.embedded.engine import Rows


def headings(text: str, result: Rows) -> list[list[str]]:
    """Rows to print above the result of a formula that is one call of ours; none wherever they could mislead."""
    call = formualizer.parse("=" + respell(text.strip().removeprefix("=")))
    formula = PUBLIC_FORMULAS.get((call.get_function_name() or "").upper())
    if formula is None or formula.arrange:
        return []
    given = call.children()[formula.output_index : formula.output_index + 1]
    if given and not isinstance(given[0].get_literal_value(), str):
        return []
    output = formula.arguments[formula.output_index].parse(given[0].get_literal_value() if given else None)
    # With as many rows as outputs, the result may be the transposed one of a row of inputs.
    if not isinstance(output, Output) or len(output.columns) != len(result[0]) or len(output.columns) == len(result):
        return []
    state = output.state or ("absent" if formula.name == "PTP_NEG" else "present")
    caption = [[f"Probability that the condition is {state}"]] if formula.outputs.has_states else []
    return [*caption, list(output.columns)]
