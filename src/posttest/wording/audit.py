"""An audit's shares, targets and changes in words."""

from collections.abc import Sequence

from posttest.core.targets import Target
from posttest.wording.numbers import Figures, count, decimals, percents, stated_percent

_PRINTED_SIGNS = {">=": "≥", "<=": "≤"}
_MOST_PLACES = 5


def against(observed: float, lower: float, upper: float, target: Target | None) -> Figures:
    """A share and its limits, written so that it is plain on which side of the target each limit lies."""
    if target is None:
        return percents(observed, lower, upper, observed=True)
    for places in (0, 1):
        share, *texts = percents(observed, lower, upper, places=places, observed=True)
        limits = [_beside(text, limit, target.share) for text, limit in zip(texts, (lower, upper), strict=True)]
        if limits == texts:
            break
    return share, limits[0], limits[1]


def _beside(text: str, limit: float, target: float) -> str:
    """A limit that was rounded onto the target, or past it, becomes ">95%" or "<95%"."""
    if limit == target or not text[0].isdigit():
        return text
    is_plain = (float(text.removesuffix("%")) - round(100 * target, 10)) * (limit - target) > 0
    return text if is_plain else "<>"[limit > target] + stated_percent(target)


def typed_target(target: Target | None) -> str:
    """As it is typed, and read back: ">=90%"."""
    return target.sign + stated_percent(target.share) if target else ""


def printed_target(target: Target | None) -> str:
    return _PRINTED_SIGNS.get(target.sign, target.sign) + stated_percent(target.share) if target else ""


def change(estimate: float, lower: float, upper: float) -> str:
    """In percentage points, with enough decimals to see whether the interval holds 0: "+20 points (+5 to +33)"."""
    points = 100 * estimate, 100 * lower, 100 * upper
    for places in range(_MOST_PLACES):
        figures = decimals(*points, places=places)
        if all(float(text) or not value for text, value in zip(figures, points, strict=True)):
            break
    shift, least, most = (f"+{text}" if float(text) > 0 else text for text in figures)
    return f"{shift} point{'s' * (shift[1:] != '1')} ({least} to {most})"


def counted(number: float, noun: str, plural: str = "") -> str:
    """ "1 row", "1,495 rows"."""
    return f"{count(number)} {noun if number == 1 else plural or noun + 's'}"


def in_a_list(names: Sequence[str], most: int = 5) -> str:
    """ "A, B and C", or "A, B and 7 more"."""
    items = [*names[:most], f"{count(len(names) - most)} more"] if len(names) > most + 1 else list(names)
    separator = "; " if any(", " in item for item in items) else ", "
    return " and ".join(filter(None, [separator.join(items[:-1]), *items[-1:]]))
