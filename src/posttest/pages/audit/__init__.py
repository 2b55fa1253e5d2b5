"""An audit's report for a governance meeting: one page of verdicts, and then the groups, time, gaps and method."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from posttest import wording
from posttest.analyses.audit import sentences
from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.listings import listings
from posttest.analyses.audit.results import Breakdown, Share
from posttest.core.targets import TargetVerdict
from posttest.pages.audit import figures
from posttest.pages.audit.scale import PlotAxis
from posttest.pages.rendering import render
from posttest.wording import audit as words

TONES = {
    TargetVerdict.MISSED: "alert",
    TargetVerdict.UNCLEAR: "caution",
    TargetVerdict.MET: "good",
    TargetVerdict.CONSISTENT: "muted",
}
METHODS = {"exact": "exact (Clopper-Pearson) confidence", "wilson": "Wilson confidence"}
TINY = 5  # patients
# A longer list of groups or periods is cut to its head, and given whole at the back.
MOST_ROWS, HEAD_ROWS, MOST_AT_THE_BACK = 25, 10, 1000


@dataclass(frozen=True)
class Excerpt:
    rows: Sequence[Share]
    is_whole: bool


def report(audit: Audit, title: str | None, source: str) -> str:
    """`source` is the name of the file that was counted."""
    verdicts = {finding.headline.verdict for finding in audit.findings}
    method = str(audit.settings.method).lower()
    return render(
        "audit/report.html",
        audit=audit,
        title=title or "Audit report",
        source=source,
        today=date.today(),
        tone=next((tone for verdict, tone in TONES.items() if verdict in verdicts and tone != "muted"), ""),
        tones=TONES,
        level=wording.stated_percent(audit.level),
        method=METHODS.get(method, f"credible ({method})"),
        says=sentences,
        words=words,
        wording=wording,
        figures=figures,
        scale_for=PlotAxis.fitting,
        excerpt=_excerpt,
        tiny=TINY,
        has_tiny_groups=audit.records.is_of_patients
        and any(0 < share.cases < TINY for listing in listings(audit) for _, share in listing.rows),
        most_at_the_back=MOST_AT_THE_BACK,
    )


def _excerpt(breakdown: Breakdown) -> Excerpt:
    groups = breakdown.groups
    if len(groups) <= MOST_ROWS:
        return Excerpt(groups, True)
    return Excerpt([*groups[:HEAD_ROWS], *[group for group in groups[HEAD_ROWS:] if group.side][:HEAD_ROWS]], False)
