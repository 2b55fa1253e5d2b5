"""An audit of proportions: a row per clinic or standard."""

from posttest.analyses.analysis import INTERVAL, Analysis, Part, Step
from posttest.analyses.counts import Counts, check_counts
from posttest.analyses.expressions import (
    Call,
    Column,
    If,
    all_of,
    first_of,
    is_empty,
    is_given,
    is_number,
    joined,
    less,
    over,
)
from posttest.analyses.settings import Settings
from posttest.reading import Found, Kind, Layout, Role

LABEL = Role(
    "label",
    "Clinic or standard",
    Kind.LABEL,
    "standard,criterion,indicator,clinic,ward,site,hospital,practice,unit,team,name",
)
MET = Role(
    "met",
    "Met",
    Kind.COUNT,
    "n met,number met,met standard,standard met,successes,success,numerator,events,compliant,passed,achieved,yes,x,k",
    "How many met the standard: a count, not a percentage.",
)
NOT_MET = Role("not_met", "Not met", Kind.COUNT, "unmet,failures,failed,non-compliant,not achieved,no")
TOTAL = Role(
    "total",
    "Out of",
    Kind.COUNT,
    "of,of how many,n,n total,total n,denominator,audited,number audited,eligible,samples,sample size,trials,"
    "patients,total patients,total cases",
    "How many were looked at.",
)
TARGET = Role("target", "Target", Kind.SHARE, "goal,benchmark,target rate", "Optional: a percentage, such as 90%.")
COUNTS = Counts(MET, NOT_MET, TOTAL)
PROPORTIONS = Layout(
    "proportions", (LABEL, *COUNTS.roles, TARGET), (COUNTS.pairs,), 'A table of patients needs a column "Result".'
)


class Proportions(Analysis):
    def __init__(self, found: Found, settings: Settings) -> None:
        super().__init__(found)
        met, total = COUNTS.column(self, MET), COUNTS.column(self, TOTAL)
        check_counts(self, COUNTS)
        is_share = all_of(less(0, met), less(met, 1))
        self.checks.append((is_share, joined(met, " is a share. Enter how many met the standard.")))
        if target := self.roles.get(TARGET):
            is_wrong = If(is_number(target), If(less(target, 0), 1, less(1, target)), is_given(target))
            self.checks.append((is_wrong, "Type the target as just a number up to 100 and a % sign, such as 90%."))
        arguments = [met, total, settings.cell("level"), None, ..., settings.cell("method")]
        interval = Call("BETA_CI", arguments, INTERVAL)
        self.add_problem(interval.problem())

        is_sound = all_of(is_empty(self.problem), is_given(total))
        observed = self.add(Column("Observed", "share"), If(is_sound, over(met, total), ""))
        self.interval = [Column(heading, "probability") for heading in ("Estimate", "Lower limit", "Upper limit")]
        self.steps.append(Step(self.interval, If(is_sound, interval.giving(*INTERVAL), ""), Part.RESULTS))
        _, lower, upper = self.interval
        if target:
            # An interval may stop short of 0% or 100% although every case went that way: 50 of 50 is not below 100%.
            verdict = first_of(
                (all_of(less(target, lower), less(target, observed)), "above target"),
                (all_of(less(upper, target), less(observed, target)), "below target"),
                otherwise="consistent with target",
            )
            self.add(Column("Against target", "interval"), If(all_of(is_sound, is_given(target)), verdict, ""))
