"""What an audit's results say, for a meeting that has two minutes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from posttest import wording
from posttest.analyses.audit.counting import Audit
from posttest.analyses.audit.results import Breakdown, Change, Share, StandardResult
from posttest.core.targets import TargetVerdict
from posttest.wording.audit import against, change, counted, in_a_list, printed_target

SIDES = {1: "high", -1: "low", 0: "within"}
SIDE_WORDS = {1: "above", -1: "below"}
OFF_TARGET = TargetVerdict.MISSED, TargetVerdict.BELOW, TargetVerdict.ABOVE
WORTH_A_WORD = 0.05  # the share of answers that may be missing before the first page says so
MOST_NAMED = 4  # in one sentence
FEW_UNITS = 10  # or fewer, which say little of the usual spread between units
MOST_POINTS = 3  # of one kind
MANY_STANDARDS = 10  # past which the first page has room for less about each


def count_of(share: Share) -> str:
    return f"{wording.count(share.met)} of {wording.count(share.total)}"


def figures_of(share: Share) -> tuple[str, str]:
    """The observed share, and its interval."""
    if not share.total:
        return "", ""
    observed, lower, upper = against(share.observed, share.lower, share.upper, share.target)
    return observed, f"{lower} to {upper}"


def change_of(found: Change | None) -> str:
    return change(found.estimate, found.lower, found.upper) if found else ""


def meaning_of(found: Change, share: Share) -> str:
    """Whether a change is clear, and where the target says which way is better, whether it is that way."""
    if not found.side:
        return "no clear change"
    if share.target and share.target.sign:
        return "better" if (found.side < 0) == share.target.is_ceiling else "worse"
    return "higher" if found.side > 0 else "lower"


def standing_of(group: Share) -> str:
    return SIDES[group.side] if group.limits and group.shift is None else ""


def signal_of(period: Share) -> str:
    if period.side and period.shift is not None:
        return f"{SIDE_WORDS[period.side]} the limits"
    return f"run {SIDE_WORDS[period.shift]} average" if period.shift else ""


def headline(audit: Audit) -> str:
    """One or two plain sentences on the standards' verdicts."""
    findings = [finding for finding in audit.findings if not finding.is_combined or finding.headline.target]
    named = {verdict: [each for each in findings if each.headline.verdict is verdict] for verdict in TargetVerdict}
    judged = sum(map(len, named.values()))
    if len(findings) == 1:
        return _of_one_standard(findings[0])
    if not judged:
        return "There is no target to judge these standards by, so none is called met or missed."
    of_all = f"of {counted(judged, 'standard')}{' with a target' * (judged < len(findings))}"
    sentences = []
    for verdict in OFF_TARGET:
        if found := named[verdict]:
            verb = (
                "missed target"
                if verdict is TargetVerdict.MISSED
                else f"{'is' if len(found) == 1 else 'are'} {verdict}"
            )
            sentences.append(f"{len(found)} {of_all} {verb}: {in_a_list(list(map(_with_figures, found)), MOST_NAMED)}.")
    if len(named[TargetVerdict.MET]) == judged:
        rest = [finding.name for finding in findings if not finding.headline.verdict]
        return "Every target was met." + f" There is no verdict on {in_a_list(rest, MOST_NAMED)}." * bool(rest)
    if not sentences:
        sentences.append(
            "No target was clearly missed." if named[TargetVerdict.UNCLEAR] else "None is clearly off target."
        )
    if unclear := [finding.name for finding in named[TargetVerdict.UNCLEAR]]:
        verb = "is" if len(unclear) == 1 else "are"
        sentences.append(f"{in_a_list(unclear, MOST_NAMED)} {verb} not yet clear.")
    return " ".join(sentences)


def _with_figures(finding: StandardResult) -> str:
    return f"{finding.name} ({figures_of(finding.headline)[0]} against {printed_target(finding.headline.target)})"


def _of_one_standard(finding: StandardResult) -> str:
    share = finding.headline
    if not share.total:
        return f"{finding.name}: nothing to count."
    when = f" in {share.label}" if finding.is_reaudited else ""
    result, target = f"{finding.name}: {figures_of(share)[0]}{when} ({count_of(share)}).", printed_target(share.target)
    match share.verdict:
        case None:
            parts = (group for breakdown in finding.breakdowns for group in breakdown.groups)
            return f"{result} No target is set{' for it as a whole' * any(part.target for part in parts)}."
        case TargetVerdict.MET | TargetVerdict.MISSED:
            return f"{result} The target of {target} was {share.verdict}."
        case TargetVerdict.UNCLEAR:
            return f"{result} It is not yet clear whether the target of {target} is met."
    return f"{result} That is {share.verdict.replace('target', 'the target')} of {target}."


def is_crowded(audit: Audit) -> bool:
    return len(audit.findings) > MANY_STANDARDS


def points(audit: Audit) -> list[str]:
    """What else needs attention: groups, changes, signals and gaps in the record."""
    findings = [finding for finding in audit.findings if not finding.is_combined]
    said, most = [], 1 if is_crowded(audit) else MOST_POINTS
    for kind in (_changes, _signals, _outliers, _groups_off_target):
        found = [
            (f"{finding.name}: {point}" if len(findings) > 1 else point[0].upper() + point[1:])
            for finding in findings
            for point in kind(finding)
        ]
        said += found[:most]
        if found[most:]:
            said[-1] += f" See the later pages for {len(found) - most} more like this."
    return [*said, *_reassurances(findings), *_gaps(findings)]


def _reassurances(findings: Sequence[StandardResult]) -> Iterator[str]:
    """What was looked for, and found nowhere."""
    for breakdowns in zip(*(finding.breakdowns for finding in findings), strict=True):
        if any(each.funnel for each in breakdowns) and not any(each.outliers for each in breakdowns):
            groups = max(sum(bool(group.limits) for group in each.groups) for each in breakdowns)
            differing = [
                _with_extremes(finding.name, each)
                for finding, each in zip(findings, breakdowns, strict=True)
                if each.differs
            ]
            by = f"{groups:,} groups by {in_a_list(breakdowns[0].headings)}"
            if not differing:
                yield f"None of the {by} stands out from the others."
            else:
                yield f"None of the {by} stands out, but they differ by more than chance in {in_a_list(differing, 2)}."
    trends = [finding.trend for finding in findings if finding.trend]
    if any(trend.chart for trend in trends) and not any(signals_in(trend.counted) for trend in trends):
        yield "There is no clear change over time."


def _with_extremes(name: str, breakdown: Breakdown) -> str:
    """Among few groups, which the funnel may fail to single out."""
    units = sorted((group for group in breakdown.groups if group.limits), key=lambda unit: unit.observed)
    lowest, highest = (f"{figures_of(unit)[0]} ({unit.label})" for unit in (units[0], units[-1]))
    return f"{name}, from {lowest} to {highest}" if len(units) <= FEW_UNITS else name


def _changes(finding: StandardResult) -> Iterator[str]:
    latest = finding.trend.counted[-1] if finding.trend and finding.trend.counted else None
    if latest and latest.change and latest.change.side:
        meaning, since = meaning_of(latest.change, latest), latest.change.since.label
        yield f"{meaning} in {latest.label} than in {since}, a change of {change_of(latest.change)}."


def _signals(finding: StandardResult) -> Iterator[str]:
    if finding.trend and finding.trend.chart and (signals := signals_in(finding.trend.counted)):
        yield f"not steady over time. {signals}"


def signals_in(periods: Sequence[Share]) -> str:
    sentences = []
    for side in SIDE_WORDS:
        if beyond := [period.label for period in reversed(periods) if period.side == side]:
            sentences.append(f"Unusually {SIDES[side]} in {in_a_list(beyond, MOST_NAMED)}.")
    # A period that tells nothing does not break a run, so a run may have gaps.
    shifted = [(period.shift, place) for place, period in enumerate(periods) if period.shift]
    runs = [(shift, [place for _, place in run]) for shift, run in groupby(shifted, itemgetter(0))]
    for shift, run in runs[-2:]:
        where = "mostly " * (len(run) <= run[-1] - run[0]) + SIDE_WORDS[shift]
        sentences.append(f"{where.capitalize()} the average from {periods[run[0]].label} to {periods[run[-1]].label}.")
    return " ".join(sentences)


def _outliers(finding: StandardResult) -> Iterator[str]:
    for breakdown in finding.breakdowns:
        if breakdown.outliers:
            yield outliers_in(breakdown, MOST_NAMED, start="by")


def outliers_in(breakdown: Breakdown, most: int, start: str = "By") -> str:
    def named(side: int) -> str:
        names = [f"{unit.label} ({figures_of(unit)[0]})" for unit in breakdown.outliers if unit.side == side]
        return f"{in_a_list(names, most)} {'is' if len(names) == 1 else 'are'} unusually {SIDES[side]}" if names else ""

    found = "; ".join(filter(None, map(named, dict.fromkeys(unit.side for unit in breakdown.outliers))))
    return f"{start} {in_a_list(breakdown.headings)}, {found or 'none stands out from the others'}."


def funnel_meaning(breakdown: Breakdown) -> str:
    """What this funnel's limits allow for, and so what it means to lie outside them."""
    assert breakdown.funnel
    are_few = sum(bool(group.limits) for group in breakdown.groups) <= FEW_UNITS
    if breakdown.funnel.spread:
        meaning = "The funnel allows for the spread between groups: 1 or 2 ordinary groups in 100 still lie outside."
    else:
        meaning = "The funnel allows for chance alone: 1 in 500 groups that are truly alike lies outside."
    if are_few and breakdown.outliers:
        return f"{meaning} So few cannot show what spread is usual: one outside differs, but need not be abnormal."
    if are_few and breakdown.funnel.spread:
        return f"{meaning} Among so few, one that is far off can widen it enough to stay inside: see the list."
    return meaning


def _groups_off_target(finding: StandardResult) -> Iterator[str]:
    for breakdown in finding.breakdowns[-1:]:
        judged = [group for group in breakdown.groups if group.verdict and all(group.key)]
        for verdict in OFF_TARGET:
            if len(judged) > 1 and (names := [group.label for group in judged if group.verdict is verdict]):
                verb = "missed" if verdict is TargetVerdict.MISSED else verdict.replace("target", "the target")
                where = f"{len(names):,} of {len(judged):,} groups by {in_a_list(breakdown.headings)}"
                yield f"{verb} in {where}: {in_a_list(names, MOST_NAMED)}."


def _gaps(findings: Sequence[StandardResult]) -> Iterator[str]:
    shares = {finding.name: finding.headline for finding in findings}
    gaps = {name: each.not_recorded / each.cases for name, each in shares.items() if each.not_recorded}
    worst = sorted((name for name in gaps if gaps[name] > WORTH_A_WORD), key=lambda name: -gaps[name])
    if worst:
        named = in_a_list([f"{name} ({wording.percent(gaps[name], places=0, observed=True)})" for name in worst], 3)
        yield f"Often not recorded: {named}. Those patients are not in the totals."
    if other := sum(finding.whole.other for finding in findings):
        yield f"{counted(other, 'answer was', 'answers were')} not Yes, No or N/A, and not counted."


def aside(finding: StandardResult) -> str:
    """What the first page says under a standard about its other periods."""
    if not finding.trend or not finding.trend.counted:
        return ""
    latest = finding.trend.counted[-1]
    if not finding.is_reaudited:
        verdict = f", {latest.verdict}" if latest.verdict else ""
        return f"Latest, {latest.label}: {count_of(latest)}, {figures_of(latest)[0]}{verdict}."
    if not latest.change:
        return f"Counted only in {latest.label}."
    then = latest.change.since
    return (
        f"{latest.label}. It was {count_of(then)} ({figures_of(then)[0]}) in {then.label}: "
        f"{change_of(latest.change)}, {meaning_of(latest.change, latest)}."
    )
