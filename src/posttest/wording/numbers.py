"""Numbers as people read them: as many digits as tell an estimate from its limits, and no more."""

import math
from collections.abc import Callable, Set

# An estimate, its lower limit and its upper limit, in words.
Figures = tuple[str, str, str]

# Below this a probability keeps two significant figures, whatever decimals its neighbours have.
_SMALL = 0.001
_SMALLEST, _SMALLEST_IN_WORDS = 1e-8, "<0.000001%"
_MOST_PLACES, _MOST_NINES = 7, 4
# A limit past these says only that the data cannot bound the ratio on that side.
_RATIO_FLOOR, _RATIO_CEILING = 0.001, 10_000
# A round frequency may be this far from the share, or from its complement if that is smaller.
_ROUND_ENOUGH = 0.07
_FIXED = [f"z.{places}f" for places in range(40)]
_SIGNIFICANT = [f"#.{digits}g" for digits in range(40)]
# How no effect reads, for a difference and for a ratio.
_ZEROS, _ONES = ({format(null, style) for style in _FIXED} for null in (0, 1))
_SIMPLE_FRACTIONS = (1, 2), (1, 3), (1, 4), (1, 5), (1, 10), (3, 10), (4, 10), (1, 20)


def percent(share: float, *, places: int = 1, observed: bool = False) -> str:
    """One probability: "45.3%", "0.042%", ">99.9%". Only an `observed` share can be 0% or 100%."""
    if observed and share in (0, 1):
        return f"{share:.0%}"
    return _percent(share, max(places, _places_for(100 * share, 2), share >= 0.995))


def chance(share: float, *, places: int = 1) -> str:
    """How sure we are of something, where the size of a remote chance is of no use: "93.4%", "<0.1%"."""
    return "<0.1%" if share < _SMALL else percent(share, places=places)


def percents(estimate: float, lower: float, upper: float, *, places: int = 0, observed: bool = False) -> Figures:
    """A probability and its limits, sharing at least that many decimals: "3.0%", "1.3%", "5.7%"."""
    if 0.1 <= estimate < 0.99 and lower >= 0.01 and upper < 0.99:
        # Most rows of a large table: no figure is near an edge.
        middle, low, high = decimals(100 * estimate, 100 * lower, 100 * upper, places=places)
        return middle + "%", low + "%", high + "%"
    if not (observed and estimate in (0, 1)):
        nines = _places_for(max(200 * (1 - estimate), 10.0**-_MOST_NINES), 1)
        places = max(places, _places_for(100 * estimate, 2), nines)
    most = _MOST_NINES if estimate > 0.99 else _MOST_PLACES
    places, _ = _told_apart(decimal, 100 * estimate, 100 * lower, 100 * upper, places, most)

    def write(share: float) -> str:
        return f"{share:.0%}" if observed and share in (0, 1) else _percent(share, places)

    return write(estimate), write(lower), write(upper)


def _percent(share: float, places: int) -> str:
    if share < _SMALLEST:
        return _SMALLEST_IN_WORDS
    if share < 0.01:
        places = max(places, _places_for(100 * share, 2 if share < _SMALL else 1))
    text = decimal(100 * share, places)
    if share < 0.99 or float(text) < 100:
        return f"{text}%"
    return f">{100 - 10.0**-places:.{places}f}%"


def stated_percent(share: float) -> str:
    """A figure that the user gave, such as a level or a threshold, as they gave it."""
    return f"{share * 100:.10g}%"


def ratio(value: float, digits: int = 3) -> str:
    """That many significant digits, but every digit of a whole number below 1,000: "7.63", "217", "12,400"."""
    if 0.001 < value < 9 and digits > 1:  # most of a large table's, in a third of the time
        return format(value * (1 + 1e-12), _SIGNIFICANT[digits])
    if not 1e-9 < value < 1e12:
        return "infinite" if value == math.inf else f"{value:.{digits}g}"
    if value >= 999.5:
        return f"{float(f'{value:.{digits}g}'):,.0f}"
    return decimal(value, _places_for(value, digits))


def ratios(estimate: float, lower: float, upper: float, *, digits: int = 2) -> Figures:
    """A ratio and its limits: "7.6", "4.8", "13". A limit that is far out is only said to be so: ">10,000"."""
    _, (middle, low, high) = _told_apart(ratio, estimate, lower, upper, digits, _MOST_PLACES, null=_ONES)
    is_far_below, is_far_above = (
        0 < lower < _RATIO_FLOOR < estimate / 2,
        2 * estimate < _RATIO_CEILING < upper < math.inf,
    )
    return (
        middle,
        f"<{_RATIO_FLOOR}" if is_far_below else low,
        f">{_RATIO_CEILING:,}" if is_far_above else high,
    )


def decimal(value: float, places: int) -> str:
    """Halves go up, as in a spreadsheet: 5 of 8 is 63%."""
    return format(value * (1 + 1e-12), _FIXED[places])


def decimals(estimate: float, lower: float, upper: float, *, places: int = 2) -> Figures:
    """An index or a difference and its limits, sharing at least that many decimals: "0.73", "0.63", "0.83"."""
    return _told_apart(decimal, estimate, lower, upper, places, _MOST_PLACES, null=_ZEROS)[1]


def short(figures: Figures) -> str:
    """As a manuscript's table has them: "81% (78 to 84)"."""
    estimate, lower, upper = figures
    return f"{estimate} ({lower.removesuffix('%')} to {upper.removesuffix('%')})"


def frequency(share: float) -> str:
    """A round frequency: "about 1 in 5", "about 45 in 100", "about 4 in 10,000"."""
    fewer = min(share, 1 - share)
    if fewer < 1e-6:
        return "fewer than 1 in 1,000,000" if share < 0.5 else "more than 999,999 in 1,000,000"
    fractions = *_SIMPLE_FRACTIONS, *((round(fewer * 10**power), 10**power) for power in range(2, 8))
    some, among = next(each for each in fractions if abs(each[0] / each[1] - fewer) <= _ROUND_ENOUGH * fewer)
    return f"about {some if share < 0.5 else among - some:,} in {among:,}"


def count(value: float) -> str:
    """As typed, with its thousands marked: "1,495", "0.5"."""
    return f"{value:,.12g}"


def p_value(value: float) -> str:
    """As journals print it: "0.27", "0.046", "<0.001"."""
    if value < 0.001:
        return "<0.001"
    return ">0.99" if value >= 0.995 else decimal(value, 2 if value >= 0.0995 else 3)


def _places_for(value: float, digits: int) -> int:
    """The decimal places that show that many significant digits."""
    if not value > 0:
        return 0
    # Against the rounded value, so that 9.96 to two digits is 10 and not 10.0.
    return max(0, digits - 1 - math.floor(math.log10(value / (1 - 0.5 * 10.0**-digits))))


def _told_apart(
    write: Callable[[float, int], str],
    estimate: float,
    lower: float,
    upper: float,
    precision: int,
    most: int,
    null: Set[str] = frozenset(),
) -> tuple[int, Figures]:
    """The least precision, from the one given, at which neither limit reads as the estimate, or as no effect."""
    while True:
        figures = middle, low, high = write(estimate, precision), write(lower, precision), write(upper, precision)
        if precision >= most or (low != middle != high and low not in null and high not in null):
            return precision, figures
        # A limit may be just what it reads as, up to rounding error.
        limits = (low, lower), (high, upper)
        gaps = [limit - estimate for text, limit in limits if text == middle]
        gaps += [limit - float(text) for text, limit in limits if text in null]
        if not any(abs(gap) > 1e-9 * abs(estimate) for gap in gaps):
            return precision, figures
        precision += 1
