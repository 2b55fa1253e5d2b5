"""An audit's results as tables: to read on a screen, as CSV, and as the rows of a workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from posttest import wording
from posttest.analyses.audit import sentences
from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.labels import CHANGE, COMPARED, RESULT_HEADINGS, SIGNAL, STANDARD
from posttest.analyses.audit.proportions import (
    LABEL,
    MET,
    NOT_APPLICABLE,
    NOT_MET,
    PROPORTIONS,
    TOTAL,
    Proportions,
)
from posttest.analyses.audit.results import NOT_RECORDED, Share
from posttest.analyses.audit.targets import TARGET
from posttest.reading import Found, InputTable
from posttest.wording.audit import in_a_list, typed_target

ALL = "All"
OTHER = "Other answers"

Field = Callable[[Share], str | float]

COUNTED: dict[str, Field] = {
    MET.heading: lambda share: share.met,
    NOT_MET.heading: lambda share: share.total - share.met,
    TOTAL.heading: lambda share: share.total,
}
LEFT_OUT: dict[str, Field] = {
    NOT_APPLICABLE.heading: lambda share: share.not_applicable,
    NOT_RECORDED: lambda share: share.not_recorded,
    OTHER: lambda share: share.other,
}
REMARKS: dict[str, Field] = {
    COMPARED: sentences.standing_of,
    CHANGE: lambda share: sentences.change_of(share.change),
    SIGNAL: sentences.signal_of,
}


@dataclass(frozen=True)
class Listing:
    """The shares of every standard, in one set of groups or periods."""

    name: str
    title: str
    headings: tuple[str, ...]  # of the shares' labels
    rows: list[tuple[str, Share]]  # each with its standard's name
    is_over_time: bool = False

    def used(self, fields: dict[str, Field]) -> dict[str, Field]:
        """Those that say something of some row."""
        return {heading: each for heading, each in fields.items() if any(each(share) for _, share in self.rows)}

    def table(self, fields: dict[str, Field]) -> list[list[str | float]]:
        """The headings, and then the rows."""
        rows: list[list[str | float]] = [[STANDARD.heading, *self.headings, *fields]]
        for name, share in self.rows:
            labels = [label or NOT_RECORDED for label in share.key]
            rows.append([name, *labels, *(each(share) for each in fields.values())])
        return rows

    def by_standard(self) -> Iterator["Listing"]:
        for name, rows in groupby(self.rows, itemgetter(0)):
            yield replace(self, title=f"{self.title}: {name}", rows=list(rows))


def listings(audit: Audit) -> list[Listing]:
    """The standards, then each set of groups, then the periods. In a re-audit the first two are of its latest round."""
    findings, over = audit.findings, audit.periods.grouping.headings if audit.periods else ()
    is_reaudit = any(finding.is_reaudited for finding in findings)
    when, latest = (over, ", latest round") if is_reaudit else ((), "")

    def dated(share: Share, headline: Share) -> Share:
        return share.relabelled((*share.key, *(headline.key or (ALL,)))) if is_reaudit else share

    headlines = [(each.name, dated(each.headline.relabelled(()), each.headline)) for each in findings]
    found = [Listing("Standards", f"Standards{latest}", when, headlines)]
    for number, by in enumerate(audit.groupings):
        rows = [
            (each.name, dated(group, each.headline)) for each in findings for group in each.breakdowns[number].groups
        ]
        name = f"Groups {number + 1}" if number else "Groups"
        found.append(Listing(name, f"By {in_a_list(by.headings)}{latest}", by.headings + when, rows))
    if over:
        rows = [(each.name, period) for each in findings if each.trend for period in each.trend.periods]
        found.append(Listing("Periods", "Over time", over, rows, is_over_time=True))
    return found


def to_read(audit: Audit) -> Iterator[list[str]]:
    """Paragraphs and tables for a terminal."""
    yield [sentences.headline(audit)]
    yield from ([point] for point in sentences.points(audit))
    shown: dict[str, Field] = {
        "Share": lambda share: sentences.figures_of(share)[0],
        f"{wording.stated_percent(audit.level)} interval": lambda share: sentences.figures_of(share)[1],
        TARGET.heading: lambda share: typed_target(share.target),
        "Verdict": lambda share: str(share.verdict or ""),
    }
    counts = {heading: COUNTED[heading] for heading in (MET.heading, TOTAL.heading)}
    overview, *details = listings(audit)
    for listing in (overview, *(part for each in details for part in each.by_standard())):
        yield from ([""], [listing.title])
        rows = listing.table(counts | listing.used(shown | LEFT_OUT | REMARKS))
        for row in rows if listing is overview else (row[1:] for row in rows):
            yield [cell if isinstance(cell, str) else wording.count(cell) for cell in row]


def as_one_table(audit: Audit) -> Iterator[list[str | float]]:
    """For CSV: a row for each standard, group and period, with "All" under a column that is added up."""
    over = audit.periods.grouping.headings if audit.periods else ()
    headings = (audit.groupings[-1].headings if audit.groupings else ()) + over
    parts = listings(audit)
    parts[0] = Listing("", "", (), [(each.name, each.whole) for each in audit.findings])  # even in a re-audit
    if audit.groupings and over:
        listed = {(name, share.key) for part in parts if part.headings == headings for name, share in part.rows}
        rows = [(name, share) for name, shares in audit.groups_over_time() for share in shares]
        parts.append(Listing("", "", headings, [row for row in rows if (row[0], row[1].key) not in listed]))
    figures: list[Field] = [
        lambda share: share.observed,
        lambda share: share.estimate,
        lambda share: share.lower,
        lambda share: share.upper,
        lambda share: str(share.verdict or ""),
    ]
    fields = COUNTED | LEFT_OUT | {TARGET.heading: lambda share: typed_target(share.target)}
    fields |= {heading: _if_counted(each) for heading, each in zip(RESULT_HEADINGS, figures, strict=True)}
    fields |= _comparisons(audit)
    yield [STANDARD.heading, *headings, *fields]
    for part in parts:
        for name, share in part.rows:
            labels = dict(zip(part.headings, share.key, strict=True))
            cells = (each(share) for each in fields.values())
            yield [name, *(labels.get(heading, ALL) or NOT_RECORDED for heading in headings), *cells]


def _if_counted(field: Field) -> Field:
    return lambda share: field(share) if share.total else ""


def _comparisons(audit: Audit) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    if audit.groupings or audit.periods:
        fields["Lowest expected"] = lambda share: share.limits[0] if share.limits else ""
        fields["Highest expected"] = lambda share: share.limits[1] if share.limits else ""
    if audit.groupings:
        fields[COMPARED] = sentences.standing_of
    if audit.periods:
        fields[SIGNAL] = sentences.signal_of
        fields[CHANGE] = lambda share: share.change.estimate if share.change else ""
        fields["Change: lower limit"] = lambda share: share.change.lower if share.change else ""
        fields["Change: upper limit"] = lambda share: share.change.upper if share.change else ""
    return fields


def as_proportions(listing: Listing, audit: Audit) -> Proportions:
    """The listing as a table of counts, whose intervals and verdicts a workbook calculates."""

    def target(share: Share) -> str | float:
        return share.target.share if share.target and not share.target.sign else typed_target(share.target)

    fields = COUNTED | listing.used(LEFT_OUT) | {TARGET.heading: target} | listing.used(REMARKS)
    headings, *rows = listing.table(fields)
    places = {heading: place for place, heading in enumerate(fields, 1 + len(listing.headings))}
    indexes = {LABEL: 0} | {role: places[role.heading] for role in (MET, NOT_MET, TOTAL, TARGET)}
    table = InputTable.of(list(map(str, headings)), rows)
    analysis = Proportions(Found(table, PROPORTIONS, indexes), audit.settings)
    analysis.label_indexes = list(range(1 + len(listing.headings)))
    return analysis
