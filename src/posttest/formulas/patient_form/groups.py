"""A group of patients, with its base rate given in one of seven ways."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from posttest import wording
from posttest.core import elicitation, proportions
from posttest.core.distributions import Beta, Distribution, Known, Uniform, from_counts
from posttest.formulas.patient_form.entries import Cells, Entries, Entry, Tone, call, out_of
from posttest.formulas.patient_form.layout import LONGEST_NAME, LONGEST_SOURCE, WAY_ROWS, InputArea, Way
from posttest.formulas.patient_form.layout import GroupRow as Row
from posttest.formulas.probabilities import read_value
from posttest.patient.case import Group

OPINIONS = Way.OPINION, Way.ADJUSTED, Way.BOUND
MISSING_MODE = "Enter the percentage that you think most likely for such patients."
SD_REFUSED = "No curve has this SD and most likely value. Try a larger SD."


class BaseRate(NamedTuple):
    distribution: Distribution
    entered: str
    caution: str = ""


class ReadGroup(NamedTuple):
    entries: Entries
    name: str
    way: Way | None
    group: Group | None  # None while it has a problem.


def is_begun(entries: Entries) -> bool:
    rows = next((rows for way, rows in WAY_ROWS.items() if way == entries.cells[Row.WAY][0]), None)
    return entries.has([Row.NAME, *(range(Row.CASES, Row.SOURCE) if rows is None else rows)])


@lru_cache(maxsize=64)
def read_group(area: InputArea, cells: Cells, is_alone: bool, others: tuple[str, ...]) -> ReadGroup:
    """`others` has the names of the groups above it."""
    entries = Entries(area, cells)
    name = entries.text(Row.NAME, LONGEST_NAME, missing="" if is_alone else "Enter a name, such as Low risk.")
    if name and name.casefold() in map(str.casefold, others):
        entries.refuse(Row.NAME, "Another group has this name.")
    if not name:
        entries.say(Row.NAME, "Needed only if there are several groups.")
    way = entries.choice(Row.WAY, Way, "Choose one of the ways.")
    entries.say(Row.WAY, "Choose from the list, then fill in the yellow cells. Grey ones have no effect.")
    source = entries.text(Row.SOURCE, LONGEST_SOURCE)
    base = READERS[way](entries) if way else None
    if base is None or entries.problem:
        return ReadGroup(entries, name, way, None)
    return ReadGroup(entries, name, way, Group(name, *base[:2], source, way in OPINIONS, base.caution))


def fitted(name: str, *arguments: Entry) -> Distribution | None:
    """The distribution that a public formula gives."""
    value = read_value(call(name, *arguments) or 0.0)
    return value if isinstance(value, Distribution) else None


def published(entries: Entries, what: str, *places: tuple[int, int]) -> BaseRate | None:
    """An estimate and its 95% limits, each at a row and column."""
    parts = "estimate", "lower limit of the 95% interval", "upper limit of the 95% interval"
    estimate, lower, upper = (
        entries.share(*place, f"Enter the published {part} of the {what}.")
        for place, part in zip(places, parts, strict=True)
    )
    if estimate is None or lower is None or upper is None:
        return None
    if lower > estimate:
        entries.refuse(places[1][0], "The lower limit cannot be above the estimate.", places[1][1])
    elif upper < estimate:
        entries.refuse(places[2][0], "The upper limit cannot be below the estimate.", places[2][1])
    elif beta := fitted("BETA_FROM_CI", estimate, lower, upper):
        return BaseRate(beta, "{} ({} to {})".format(*(entries.stated(*place) for place in places)))
    else:
        slip = "This interval does not fit its estimate. Check all three for a typing slip."
        entries.refuse(places[2][0], slip, places[2][1])
    return None


def _counts(entries: Entries) -> BaseRate | None:
    cases = entries.count(Row.CASES, missing="Enter how many in the study had the condition.")
    total = entries.count(Row.TOTAL, missing="Enter how many people were studied.", least=1)
    if cases is None or total is None:
        return None
    if cases > total:
        entries.refuse(Row.CASES, "This is more than the number of people in the study.")
        return None
    entries.read_back(Row.CASES, cases, total, "base rate")
    return BaseRate(from_counts(cases, total), out_of(cases, total))


def _sd(entries: Entries, missing: str = "") -> float | None:
    sd = entries.share(Row.SD, missing=missing)
    if sd == 0:
        entries.refuse(Row.SD, "The SD must be above 0%: no opinion is certain.")
    elif sd is not None and sd >= elicitation.WIDEST_SD:
        entries.refuse(Row.SD, "The SD must be below 28.87%, which is that of knowing nothing.")
    return sd


def _opinion(entries: Entries) -> BaseRate | None:
    mode = entries.share(Row.VALUE, missing=MISSING_MODE)
    entries.note_if_tiny(Row.VALUE)
    sd = _sd(entries, "Enter an SD. Try half your most likely value, then adjust it by the even bet.")
    if mode is None or sd is None:
        return None
    if beta := fitted("ELICIT_BETA", mode, sd):
        return BaseRate(beta, f"Opinion: most likely {entries.stated(Row.VALUE)}, SD {entries.stated(Row.SD)}")
    entries.refuse(Row.SD, SD_REFUSED)
    return None


def _adjusted(entries: Entries) -> BaseRate | None:
    """An opinion that is the study's own until the user types one."""
    study, typed = _counts(entries), (entries.share(Row.VALUE), _sd(entries))
    entries.note_if_tiny(Row.VALUE)
    if study is None:
        return None
    cases, total = entries.count(Row.CASES), entries.count(Row.TOTAL) or 0
    values, texts = [], []
    for row, own, output in zip((Row.VALUE, Row.SD), typed, ("mode", "sd"), strict=True):
        offer = call("BETA_CI", cases, total, None, None, output)
        if isinstance(offer, float):
            offered = wording.percent(offer, places=2, observed=True)
            entries.say(row, f"The study offers {offered}." + " That is used until you type your own." * (own is None))
        elif own is None:
            entries.say(row, "Enter your own: this study is too small to offer one.", Tone.TO_DO)
            return None
        values.append(offer if own is None else own)
        texts.append(offered if own is None else entries.stated(row))
    beta = fitted("ELICIT_BETA", *values)
    if not isinstance(beta, Beta):
        entries.refuse(Row.SD, SD_REFUSED)
        return None
    caution = ""
    if typed != (None, None) and beta.a + beta.b > 1.01 * total + 1:
        entries.say(Row.SD, "This SD claims more patients than the study had. A larger one is safer.", Tone.WARNING)
        caution = "The opinion on the base rate claims more patients than the study that it started from."
    return BaseRate(beta, "Opinion, starting from {}: most likely {}, SD {}".format(study.entered, *texts), caution)


def _bound(entries: Entries) -> BaseRate | None:
    mode = entries.share(Row.VALUE, missing=MISSING_MODE)
    entries.note_if_tiny(Row.VALUE)
    surprise = "Enter a percentage that you would be surprised to see the base rate pass."
    bound = entries.share(Row.BOUND, missing=surprise, inner=True)
    certainty = entries.share(Row.CERTAINTY, missing="Enter how sure you are, such as 95%.", inner=True)
    if mode is None or bound is None or certainty is None:
        return None
    if bound == mode:
        entries.refuse(Row.BOUND, "The bound must differ from the most likely value.")
    elif beta := fitted("ELICIT_BOUND", mode, bound, certainty):
        side = "below" if bound > mode else "above"
        sure = f"{entries.stated(Row.CERTAINTY)} sure that it is {side} {entries.stated(Row.BOUND)}"
        entries.say(Row.CERTAINTY, f"You are {sure}.")
        return BaseRate(beta, f"Opinion: most likely {entries.stated(Row.VALUE)}, and {sure}")
    else:
        entries.refuse(Row.CERTAINTY, "No curve fits these three. Be surer, or bring the bound closer.")
    return None


def _published(entries: Entries) -> BaseRate | None:
    entries.note_if_tiny(Row.VALUE)
    return published(entries, "base rate", (Row.VALUE, 0), (Row.LOWER, 0), (Row.UPPER, 0))


def _range(entries: Entries) -> BaseRate | None:
    low = entries.share(Row.LOWER, missing="Enter the lowest base rate that is plausible.")
    high = entries.share(Row.UPPER, missing="Enter the highest base rate that is plausible.")
    entries.note_if_tiny(Row.UPPER)
    if low is None or high is None:
        return None
    if high - low < 1e-12:
        entries.refuse(Row.UPPER, "The highest value must be above the lowest.")
        return None
    entries.say(Row.UPPER, "Every value in the range is taken as equally likely.")
    return BaseRate(Uniform(low, high), f"from {entries.stated(Row.LOWER)} to {entries.stated(Row.UPPER)}")


def _known(entries: Entries) -> BaseRate | None:
    value = entries.share(Row.VALUE, missing="Enter a percentage, or a frequency such as 1 in 10,000.", inner=True)
    if value is None:
        return None
    entries.note_if_tiny(Row.VALUE)
    entries.say(Row.VALUE, f"That is {wording.percent(value)}, taken as exact.")
    return BaseRate(Known.of(value), f"{entries.stated(Row.VALUE)}, known")


READERS: dict[Way, Callable[[Entries], BaseRate | None]] = {
    Way.COUNTS: _counts,
    Way.OPINION: _opinion,
    Way.ADJUSTED: _adjusted,
    Way.BOUND: _bound,
    Way.PUBLISHED: _published,
    Way.RANGE: _range,
    Way.KNOWN: _known,
}


def feedback(way: Way | None, group: Group) -> list[str]:
    """What a base rate implies, to check an opinion by: the even bet first."""
    base = group.base_rate
    if isinstance(base, Known):
        return ["This base rate is taken as exact."]
    middle, median = proportions.summaries([(base, 0.25), (base, 0.5)])
    mean, low, high = wording.percents(middle.estimate, middle.lower, middle.upper, places=1)
    less_sure = "be surer; if on the rest, less sure" if way is Way.BOUND else "lower the SD; if on the rest, raise it"
    lines = [
        f"It is an even bet that the base rate is between {low} and {high}.",
        f"If you would rather bet on the shaded part, {less_sure}." * group.is_opinion,
        f"Mean {mean} (the estimate), median {wording.percent(median.lower)}, SD {wording.percent(middle.sd)}.",
    ]
    if isinstance(base, Beta):
        shapes = f"beta({wording.ratio(base.a)}, {wording.ratio(base.b)})"
        lines.append(f"It is worth about {wording.count(round(base.a + base.b))} patients: {shapes}.")
    return lines
