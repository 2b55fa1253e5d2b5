"""Count each standard as a whole, in its groups and over time, and compare those."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from posttest.analyses.audit.labels import Grouping, grouping
from posttest.analyses.audit.periods import Periods
from posttest.analyses.audit.proportions import HALF
from posttest.analyses.audit.results import Breakdown, Change, Share, StandardResult, Trend
from posttest.analyses.audit.standards import Records, Standard
from posttest.analyses.settings import START_SHEET, Settings
from posttest.core.control import FEWEST_PERIODS, laney
from posttest.core.differences import newcombe
from posttest.core.distributions import Floats
from posttest.core.funnel import fit_funnel, sides
from posttest.formulas import FORMULAS, CellError, run
from posttest.formulas.kinds import LEVEL
from posttest.reading import InputTable, TableError, listed

MOST_GROUPS = 20_000
FEWEST_UNITS = 3  # for a funnel


class Audit:
    def __init__(self, records: Records, settings: Settings, by: Sequence[int], periods: Periods | None) -> None:
        """`by` are the columns to group by."""
        self.records, self.settings, self.periods = records, settings, periods
        self.level = LEVEL.parse(settings.level)
        if isinstance(self.level, CellError):
            raise TableError(f'On the sheet "{START_SHEET}", {self.level.reason}')
        self.groupings = _groupings(records, [index for index in by or records.units if index not in records.naming])
        # The worst first, and "all met" last.
        self.findings = sorted(map(self._finding, records.standards), key=lambda each: -each.headline.urgency())
        self.findings += [self._finding(records.combined)] if records.combined else []

    def groups_over_time(self) -> list[tuple[str, list[Share]]]:
        """Each standard's name, with its share in each of the smallest groups in each period."""
        if not (self.groupings and self.periods):
            return []
        crossed = self.groupings[-1].crossed(self.periods.grouping)
        standards = [*self.records.standards, *filter(None, [self.records.combined])]
        return [(each.name, [share for share in self._shares(each, crossed) if share.cases]) for each in standards]

    def _finding(self, standard: Standard) -> StandardResult:
        [whole] = self._shares(standard, Grouping.whole(len(self.records.table)))
        headline, trend, rounds = whole, None, []
        if self.periods:
            trend = self._trend(standard, self.periods)
            if self.periods.are_rounds and trend.counted:
                headline = trend.counted[-1]
                keys, codes = self.periods.grouping.keys, self.periods.grouping.codes
                rounds = [codes == keys.index(period.key) for period in trend.counted[-2:]]
        breakdowns = [self._breakdown(standard, each, rounds, headline) for each in self.groupings]
        return StandardResult(standard.name, whole, headline, breakdowns, trend, standard is self.records.combined)

    def _breakdown(self, standard: Standard, by: Grouping, rounds: Sequence[np.ndarray], whole: Share) -> Breakdown:
        """`rounds` marks the rows of a re-audit's last two rounds."""
        *earlier, groups = [self._shares(standard, by, rows) for rows in rounds] or [self._shares(standard, by)]
        if earlier:
            groups = [
                replace(now, change=self._change(now, then)) for now, then in zip(groups, earlier[0], strict=True)
            ]
        units = [group for group in groups if group.total and all(group.key)]
        others = [group for group in groups if group.cases and not (group.total and all(group.key))]
        funnel = None
        if len(units) >= FEWEST_UNITS:
            met, totals = _counts(units)
            funnel = fit_funnel(met, totals)
            units = _within(units, *funnel.limits(totals))
        units.sort(key=lambda unit: -unit.urgency(whole, funnel.spread if funnel else 0))
        return Breakdown(by.headings, units + others, funnel)

    def _trend(self, standard: Standard, periods: Periods) -> Trend:
        shares = dict(zip(periods.positions, self._shares(standard, periods.grouping), strict=False))
        shares = {position: share for position, share in shares.items() if share.cases}
        positions = [position for position, share in shares.items() if share.total]
        counted = [shares[position] for position in positions]
        chart = since_first = None
        if len(counted) >= FEWEST_PERIODS:
            chart = laney(*_counts(counted))
            charted = zip(_within(counted, chart.lower, chart.upper), chart.shifts.tolist(), strict=True)
            counted = [replace(share, shift=shift) for share, shift in charted]
        elif len(counted) > 1:
            since_first = self._change(counted[-1], counted[0])
            pairs = zip(counted[1:], counted, strict=False)
            counted[1:] = [replace(now, change=self._change(now, then)) for now, then in pairs]
        shares.update(zip(positions, counted, strict=True))
        return Trend(list(shares.values()), positions, chart, since_first)

    def _change(self, now: Share, then: Share) -> Change | None:
        if not (now.total and then.total):
            return None
        figures = np.array([now.met, now.total, then.met, then.total, (1 - self.level) / 2])[:, None]
        return Change(then, *(float(figure[0]) for figure in newcombe(*figures)))

    def _shares(self, standard: Standard, by: Grouping, rows: np.ndarray | None = None) -> list[Share]:
        """Of each group, counting only `rows` if they are given."""
        size = len(by.keys)
        codes = by.codes if rows is None else np.where(rows, by.codes, np.intp(size))
        no, yes, *rest = standard.tally(codes, size + 1)[:size].T
        totals = no + yes
        intervals = np.full((size, 3), np.nan)
        if (has_cases := totals > 0).any():
            intervals[has_cases] = _intervals(yes[has_cases], totals[has_cases], self.level, self.settings.method)
        counts = np.array([yes, totals, *rest]).T.tolist()
        each = zip(by.keys, counts, standard.targets(codes, size + 1), intervals.tolist(), strict=False)
        return [Share(key, *tally, target, *interval) for key, tally, target, interval in each]  # type: ignore[call-arg]


def _intervals(met: Floats, totals: Floats, level: float, method: object) -> Floats:
    counts = (np.where(each == 0.5, HALF, each.astype(object)) if 0.5 in each else each for each in (met, totals))
    rows = run(FORMULAS["BETA_CI"], [*counts, level, None, "estimate,lower,upper,problem", method])
    if problem := next((row[-1] for row in rows if row[-1]), None):
        raise TableError(str(problem))
    return np.array([row[:-1] for row in rows])


def _counts(shares: Sequence[Share]) -> tuple[Floats, Floats]:
    return np.array([share.met for share in shares]), np.array([share.total for share in shares])


def _within(shares: Sequence[Share], lower: Floats, upper: Floats) -> list[Share]:
    """The shares, each with its limits and its side of them."""
    found = sides(np.array([share.observed for share in shares]), lower, upper)
    each = zip(shares, lower.tolist(), upper.tolist(), found.tolist(), strict=True)
    return [replace(share, limits=(low, high), side=side) for share, low, high, side in each]


def _groupings(records: Records, indexes: Sequence[int]) -> list[Grouping]:
    """Each column alone and then all together, less any that would repeat those groups."""
    singles = [grouping(records.table, [index]) for index in indexes]
    for single in singles:
        _note_near_twins(records.table, _require_few(single))
    if len(singles) < 2:
        return singles
    crossed = singles[0]
    for single in singles[1:]:
        crossed = _require_few(crossed.crossed(single))
    return [*(single for single in singles if 1 < len(single.keys) < len(crossed.keys)), crossed]


def _note_near_twins(table: InputTable, groups: Grouping) -> None:
    """A stray full stop makes a new group, but "1.2" and "12" are two: the user must say."""
    alike: dict[str, list[str]] = {}
    for (name,) in groups.keys:
        alike.setdefault(re.sub(r"[\s.,;:'_-]", "", name.casefold()), []).append(name)
    if twins := [name for names in alike.values() if len(names) > 1 for name in names]:
        table.note(f"Kept as different groups, though only their punctuation differs: {listed(twins, 10)}.")


def _require_few(groups: Grouping) -> Grouping:
    if len(groups.keys) > MOST_GROUPS:
        raise TableError(
            f"{listed(groups.headings)} would give {len(groups.keys):,} groups, and an audit takes up to "
            f"{MOST_GROUPS:,}. Check --by."
        )
    return groups
