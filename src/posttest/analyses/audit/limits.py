"""A share that comes with the limits of its published interval, as in "83% (76 to 92)"."""

import re
from collections.abc import Sequence
from functools import cache

from posttest.analyses.analysis import Analysis, SheetPart
from posttest.analyses.expressions import FormulaCall, If, SheetColumn, all_of, is_empty, is_given, negation, reworded
from posttest.reading import ColumnKind, FileQuestion, Found, Role, listed

ENDS = {
    "lower": "lower,lower limit,lower ci,ci lower,lower 95% ci,95% ci lower,low,lo,lcl,lci,ll",
    "upper": "upper,upper limit,upper ci,ci upper,upper 95% ci,95% ci upper,high,hi,ucl,uci,ul",
}
LIKE_A_LIMIT = re.compile(r"(?<![a-z])(lower|upper|[lu]?ci|[lu]cl|confidence|interval)(?![a-z])", re.IGNORECASE)
OUR_LIMITS = "Lower limit", "Upper limit"


@cache
def limit_roles(share: Role) -> tuple[Role, ...]:
    names = share.heading, *share.spellings.split(",")

    def spellings(end: str) -> str:
        return ",".join(f"{name} {word},{word} {name}" for name in names for word in ENDS[end].split(","))

    return tuple(Role(f"{share.key}_{end}", f"{share.heading} {end}", ColumnKind.SHARE, spellings(end)) for end in ENDS)


def with_limits(analysis: Analysis, share: Role) -> SheetColumn:
    """The share's own column, or where it has limits a working column that holds their distribution."""
    value, ends = analysis.roles[share], limit_roles(share)
    lower, upper = map(analysis.roles.get, ends)
    if not (lower and upper):
        if lower or upper:
            key = ends[bool(lower)].key
            raise FileQuestion(
                f"{share.heading} has only one limit. Give the other a column, with --column {key}=NAME."
            )
        return value
    is_exact = all_of(is_empty(lower), is_empty(upper))
    published = FormulaCall("BETA_FROM_CI", [value, lower, upper, None, ...], ["distribution"])
    name = share.heading.lower()
    problem = SheetColumn(f"Problem with the {name}", "number")
    reason = reworded(published.problem(), estimate=value.quoted, lower=lower.quoted, upper=upper.quoted)
    analysis.add(problem, If(is_exact, "", reason), SheetPart.WORKINGS)
    is_partial = all_of(negation(is_exact), negation(all_of(is_given(lower), is_given(upper))))
    analysis.checks += [(is_partial, f"Give both limits of the {name}, or neither."), (is_given(problem), problem)]
    used = If(is_exact, If(is_empty(value), "", value), If(is_empty(problem), published.giving("distribution"), ""))
    return analysis.add(SheetColumn(f"{share.heading} used", "interval"), used, SheetPart.WORKINGS)


def ask_about_other_limits(found: Found, shares: Sequence[Role]) -> None:
    """Limits that went unused would leave a share known exactly, and the interval too narrow."""
    bare = [share for share in shares if limit_roles(share)[0] not in found.indexes]
    headings = [heading for index, heading in enumerate(found.table.headings) if index not in found.indexes.values()]
    if "Probability of the condition" in headings:
        headings = [heading for heading in headings if not heading.startswith(OUR_LIMITS)]
    if bare and (unused := [heading for heading in headings if LIKE_A_LIMIT.search(heading)]):
        lower, upper = limit_roles(bare[0])
        raise FileQuestion(
            f"Are there limits of an interval under {listed(unused)}? If so, give each limit its own column, headed "
            f'like "{lower.heading}" and "{upper.heading}". If not, rename that column.'
        )
