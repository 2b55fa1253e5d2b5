"""The sentences of a patient's Report, for clinicians."""

from collections.abc import Sequence

from posttest.wording.numbers import chance, stated_percent

# A letter has room for this many characters of results.
LONGEST_LISTING = 170
WIDER_NAME = "Allowing for differences between settings"
DISCLAIMER = (
    "It assumes that the patients studied were like this one. An aid to clinical judgement, not a medical device."
)
CAPTIONS = (
    "Each curve shows how plausible each probability is: the wider the curve, the less is known. They are drawn to the "
    "same height. Under them, a bar marks each credible interval and a dot its estimate.",
    "The line runs from the base rate, through the likelihood ratio, to the probability after testing. Thick bars are "
    "credible intervals. The band joins the extremes, which rarely meet, so it ends wider than the interval.",
    "The same results leave a higher probability where the base rate is higher. The band is the credible interval, "
    "for a base rate as uncertain as this one. The dot is this patient.",
)


def listed(items: Sequence[str]) -> str:
    """As in "A, B and C"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def interval_name(credibility: float, sides: str = "two-sided") -> str:
    return f"{stated_percent(credibility)} credible interval" + ("" if sides == "two-sided" else ", one-sided")


def title(condition: str, results: int) -> str:
    when = "before testing" if not results else "after the result" if results == 1 else f"after {results} results"
    return f"Probability of {condition} {when}"


def stop_threshold(threshold: float) -> str:
    return f"the {stated_percent(threshold)} threshold for stopping testing"


def treat_threshold(threshold: float) -> str:
    return f"the {stated_percent(threshold)} threshold for treatment"


def sureness(*claims: tuple[str, float]) -> str:
    """Each claim is a place, such as "below 2%", and the chance of being there."""
    (place, first), *others = claims
    rest = "".join(f", and that it is {place}, {chance(other)}" for place, other in others)
    return f"The chance that the true probability is {place} is {chance(first)}{rest}."


def doubted(test: str) -> str:
    return (
        f"{test} does worse than chance, so there is no letter. Look for a swapped or mistyped number; if the figures "
        "are right, confirm them on the Tests sheet."
    )


def moved_the_other_way(test: str, is_for: bool) -> str:
    points, moved = ("towards", "fell") if is_for else ("away from", "rose")
    return (
        f"The result of {test} points {points} the condition, yet the estimate {moved}: the test's accuracy is so "
        "uncertain that the result says little. Go by the interval."
    )


def against_the_base_rate(condition: str, is_for: bool, results: int) -> str:
    subject = "This result goes" if results == 1 else "These results go"
    still = "less" if is_for else "more"
    was = "uncommon" if is_for else "common"
    return f"{subject} against the base rate: {condition} is {was} in such patients, and still {still} likely than not."


def disagreement(tests: Sequence[str]) -> str:
    return f"{listed(tests)} are related but disagree, so more than usual depends on how far they overlap."


def with_interval(estimate: str, name: str, limits: str) -> str:
    return f"{estimate} ({name} {limits})" if limits else estimate


def for_the_notes(condition: str, group: str, results: Sequence[str], figures: str, wider: str, verdict: str) -> str:
    given = "; ".join(filter(None, (group, *results)))
    allowing = f"; {wider} allowing for differences between settings" if wider else ""
    when = "" if results else " before testing"
    return f"{given}{'. ' * bool(given)}Probability of {condition}{when}: {figures}{allowing}. {verdict}".strip()


def findings(whose: str, results: Sequence[tuple[str, str]]) -> str:
    """Each result is a test's name and what it showed."""
    if len(results) == 1:
        return "{} {} result was {}.".format(whose, *results[0])
    listing = "; ".join(map(", ".join, results))
    if len(listing) > LONGEST_LISTING:
        return f"{whose} {len(results)} results are listed in the report."
    return f"{whose} results were: {listing}."


def letter(
    *,
    condition: str,
    group: str,
    before: str,
    results: Sequence[tuple[str, str]],
    figures: str,
    wider: str,
    are_related: bool,
    verdict: str,
) -> str:
    start = f"Before testing, the probability of {condition}" + (f" for this group ({group})" if group else "")
    if not results:
        sentences = [f"{start} is estimated at {figures}."]
    else:
        given = f"Given {'this' if len(results) == 1 else 'these'}, the probability is {figures}."
        sentences = [f"{start} was estimated at {before}.", findings("The", results), given]
    if are_related:
        sentences.append("This allows for related tests partly repeating one another.")
    if wider:
        sentences.append(f"As tests perform differently from place to place, a safer range is {wider}.")
    return " ".join(filter(None, (*sentences, verdict)))


def credits(
    version: str, *, nomogram: bool, opinion: bool, widened: bool, pooled: bool, related: bool
) -> tuple[str, ...]:
    methods = [
        f"Made with posttest {version}.",
        f"Credible interval{' and base rate from opinion' * opinion}: Crawford, Garthwaite and Betkowska (2009).",
    ]
    if nomogram:
        methods.append("Nomogram's band: Srinivasan, Westover and Bianchi (2012).")
    if pooled:
        methods.append("Pooling: the bivariate model of Reitsma and others (2005), and Chu and Cole (2006).")
    own = ["differences between settings"] * widened + ["related tests"] * related
    if own:
        methods.append(f"Allowing for {' and for '.join(own)}: posttest's own method, described in its manual.")
    return " ".join(methods), DISCLAIMER
