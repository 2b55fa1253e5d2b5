"""The sentences of the page for the patient: no percentages, and no terms of art."""

from collections.abc import Sequence

from posttest.wording.numbers import count, frequency
from posttest.wording.patient import capital

CLOSING = (
    "These numbers come from studies of other people. They cannot say for certain what is true for you. "
    "Ask your clinician what they mean for you, and what happens next."
)


def title(results: int) -> str:
    return ("Your chance before any test", "What your test result means", "What your test results mean")[min(results, 2)]


def paragraphs(
    condition: str, results: Sequence[str], before: float, after: float, lower: float, upper: float
) -> tuple[str, ...]:
    start = f"Before any test, {_people(before, 'like you')} {condition}."
    if not results:
        return start, *_range(lower, upper)
    these = "this result" if len(results) == 1 else "these results"
    if after < 0.5:
        meaning = f"So {'almost all' if after < 0.02 else 'most' if after < 0.4 else 'just over half'} do not have it."
    else:
        meaning = f"So {'almost all' if after > 0.98 else 'most' if after > 0.6 else 'just over half'} have it."
    return (
        f"Your {'result' if len(results) == 1 else 'results'}: {'; '.join(results)}.",
        start,
        f"With {these}, {_people(after, 'like you')} it. {meaning}",
        *_range(lower, upper),
    )


def _people(share: float, which: str) -> str:
    words = frequency(share)
    return f"{words} people {which} {'has' if ' 1 in ' in words else 'have'}"


def _range(lower: float, upper: float) -> tuple[str, ...]:
    fewest, most = (frequency(limit).removeprefix("about ") for limit in (lower, upper))
    if lower <= 0 or upper >= 1:
        return (f"That is an estimate. It could be as {f'high as {most}' if lower <= 0 else f'low as {fewest}'}.",)
    return (f"That is an estimate. It could be as low as {fewest}, or as high as {most}.",) if fewest != most else ()


def icons(condition: str, share: float, filled: int, total: int, results: int) -> tuple[str, str, str]:
    """The caption, and the keys to the filled and the empty figures."""
    crowd = f"{count(total)} people like you" + ("", " with this result", " with these results")[min(results, 2)]
    if filled == 0:
        caption = f"{crowd}. Most likely none of them has {condition}: it is {frequency(share)}."
        return caption, f"Fewer than 1 has {condition}", "The rest do not"
    if filled == total:
        caption = f"{crowd}. Most likely all of them have {condition}: it is {frequency(share)}."
        return caption, f"Nearly all have {condition}", "Fewer than 1 does not"
    return f"{crowd}.", f"{count(filled)} {have(filled, condition)}", f"{count(total - filled)} {do_not(total - filled)}"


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
