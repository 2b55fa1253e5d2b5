"""The sentences of the page for the patient: no percentages, and no terms of art."""

from collections.abc import Sequence

from posttest.wording.numbers import count
from posttest.wording.patient import capital, findings

# With fewer than this many in 100, rounding to whole people would mislead.
FEWEST_IN_A_HUNDRED = 3
CLOSING = (
    "These numbers come from studies of other people. They cannot say for certain what is true for you. "
    "Ask your clinician what they mean for you, and what happens next."
)


def title(results: int) -> str:
    return ("Your chance before any test", "What your test result means", "What your test results mean")[
        min(results, 2)
    ]


def paragraphs(
    condition: str, results: Sequence[tuple[str, str]], before: float, after: float, lower: float, upper: float
) -> tuple[str, ...]:
    """All in one crowd where that can be done: beside "7 in 100", readers take "45 in 1,000" for the larger."""
    crowd = crowd_for(after)
    start = f"Before any test, {_people(before, crowd)} {condition}."
    if not results:
        return start, *_range(lower, upper, crowd)
    fewer = min(after, 1 - after)
    if fewer > 0.48:
        meaning = "So it is about as likely as not."
    elif fewer < 0.02:
        meaning = f"So almost {'none' if after < 0.5 else 'all'} of them have it."
    else:
        meaning = f"So {'most' if fewer < 0.4 else 'over half'} {'do not ' * (after < 0.5)}have it."
    noun, these = ("result", "this") if len(results) == 1 else ("results", "these")
    return (
        findings("Your", results),
        start,
        f"With {these} {noun}, {_people(after, crowd)} it. {meaning}",
        *_range(lower, upper, crowd),
    )


def crowd_for(share: float) -> int:
    """The smallest that has someone on each side."""
    if FEWEST_IN_A_HUNDRED <= 100 * share < 99.5:
        return 100
    return next((10**power for power in range(3, 6) if min(share, 1 - share) * 10**power >= 0.95), 10**6)


def _in(share: float, crowd: int) -> str:
    people = round(share * crowd)
    if 0 < people < crowd:
        return f"{count(people)} in {count(crowd)}"
    return f"{f'more than {count(crowd - 1)}' if people else 'fewer than 1'} in {count(crowd)}"


def _about(share: float, crowd: int) -> str:
    """What is too rare to count in this crowd is 1 in a round number."""
    if share < 0.95e-6:
        return "fewer than 1 in 1,000,000"
    if share < 0.95 / crowd or (100 * share < FEWEST_IN_A_HUNDRED and crowd == 100):
        return f"about 1 in {count(float(f'{1 / share:.2g}'))}"
    words = _in(share, crowd)
    return f"about {words}" if words[0].isdigit() else words


def _people(share: float, crowd: int) -> str:
    words = _about(share, crowd)
    return f"{words} people like you {'has' if ' 1 in ' in words else 'have'}"


def _range(lower: float, upper: float, crowd: int) -> tuple[str, ...]:
    fewest, most = _in(lower, crowd), _in(upper, crowd)
    low = f"as low as {fewest}" if fewest[0].isdigit() else fewest
    high = f"as high as {most}" if most[0].isdigit() else most
    ends = [low] * (lower > 0) + [high] * (upper < 1)
    return (f"That is an estimate. It could be {', or '.join(ends)}.",) if fewest != most else ()


def icons(condition: str, share: float, filled: int, total: int, results: int) -> tuple[str, str, str]:
    """The caption, and the keys to the filled and the empty figures."""
    crowd = f"{count(total)} people like you" + ("", " with this result", " with these results")[min(results, 2)]
    if filled == 0:
        caption = f"{crowd}. Most likely none of them has {condition}: it is {_about(share, crowd_for(share))}."
        return caption, f"fewer than 1 has {condition}", "the rest do not"
    if filled == total:
        caption = f"{crowd}. Most likely all of them have {condition}: it is {_about(share, crowd_for(share))}."
        return caption, f"nearly all have {condition}", "fewer than 1 does not"
    return (
        f"{crowd}.",
        f"{count(filled)} {have(filled, condition)}",
        f"{count(total - filled)} {do_not(total - filled)}",
    )


def have(people: int, what: str = "it") -> str:
    return f"{'has' if people == 1 else 'have'} {what}"


def do_not(people: int) -> str:
    return "does not" if people == 1 else "do not"


def get_result(level: str, *, same: bool) -> str:
    """What a branch's people do: they get the patient's result, or another."""
    opposites = {"positive": "negative", "negative": "positive"}
    if level.casefold() in opposites:
        return f"test {level.casefold() if same else opposites[level.casefold()]}"
    return "get your result" if same else "get another result"


def branch(people: int, label: str) -> str:
    return capital(f"{count(people) if people else 'fewer than 1'} {label}")


def tree(crowd: int, label: str, with_it: int, without: int) -> str:
    return (
        f"Of {count(crowd)} people like you, about {count(with_it + without)} {label}: "
        f"{count(with_it)} {have(with_it)}, {count(without)} {do_not(without)}."
    )
