"""TARGET_VERDICT: an interval against a target."""

import re
from collections.abc import Sequence

from posttest.core.targets import Target
from posttest.formulas import intervals
from posttest.formulas.cells import from_digits
from posttest.formulas.declaration import Argument, Cell, Kind, Output, Outputs, RowFormula
from posttest.formulas.errors import NUM, VALUE, Problem
from posttest.formulas.kinds import SHARE, share

Judged = tuple[Target, float, float, float]

SIGNS = {">=": ">=", "=>": ">=", "≥": ">=", ">": ">", "<=": "<=", "=<": "<=", "≤": "<=", "<": "<"}
_TYPED = re.compile(rf"({'|'.join(SIGNS)})?(\d*[.,]?\d+)(%?)")
_EXPECTED = "a percentage up to 100 with its % sign, such as >=90%, <5% or 90%"
_OUTPUTS = Outputs(
    {
        "verdict": '"met", "missed" or "not yet clear"; for a target with no sign, "above target", "below target" or '
        '"consistent with target"',
        "share": "The target as a number",
        "urgency": "A number from 0 to 9 to sort by, highest for the worst miss",
    }
    | intervals.PROBLEM,
    Output(("verdict",)),
)


def read_target(value: object) -> Target:
    """A number from 0 to 1, or text such as "≥ 92,5 %". No target reaches 1,000, so a comma is a decimal mark."""
    if isinstance(value, float) and 0 <= value <= 1:
        return Target(float(value))
    if isinstance(value, str) and (typed := _TYPED.fullmatch("".join(value.split()))):
        sign, digits, percent = typed.groups("")
        number = float(from_digits(digits.replace(",", ".") + "%"))
        # With no % sign, <0.5 could be 0.5% or 50%.
        if number <= 1 and (percent or not 0 < number <= 0.01):
            return Target(number, SIGNS.get(sign, ""))
    raise Problem(VALUE, f"enter {_EXPECTED}.")


def _prepare(target: Target, lower: float, upper: float, observed: float | None) -> Judged:
    if lower > upper:
        raise Problem(NUM, f"lower is {lower:.12g}, above upper ({upper:.12g}): put the lower limit first.")
    return target, (lower + upper) / 2 if observed is None else observed, lower, upper


def _columns(rows: Sequence[Judged], output: Output) -> list[list[Cell]]:
    def column(name: str) -> list[Cell]:
        if name == "verdict":
            return [target.verdict(*figures).value for target, *figures in rows]
        return [target.share if name == "share" else target.urgency(*figures) for target, *figures in rows]

    return list(map(column, output.names))


FORMULAS = [
    RowFormula(
        "TARGET_VERDICT",
        "Whether a target is met, missed or not yet clear. It is met or missed only if the whole interval is.",
        '=TARGET_VERDICT(">=90%",0.925,0.982)',
        (
            Argument("target", 'Such as ">=90%" or "<5%", or a bare 90%.', Kind(read_target, _EXPECTED)),
            Argument("lower", "The interval's lower limit.", SHARE),
            Argument("upper", "Its upper limit.", SHARE),
            Argument(
                "observed",
                "The observed share. With it, 50 of 50 is never short of 100%, though a credible interval is.",
                Kind(share, "a share", None),
                optional=True,
            ),
            _OUTPUTS.argument(),
        ),
        _OUTPUTS,
        _prepare,
        _columns,
    )
]
