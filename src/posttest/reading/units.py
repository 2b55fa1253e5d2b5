"""Units that put a number on another scale, as a heading, a cell or a cell's format names them."""

import re
import unicodedata

PERCENT = 100.0
SIZES = {"cent": 1e2, "hundred": 1e2, "mille": 1e3, "thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6}
UNIT = re.compile(
    r"""(?P<percent> (?<![\d.])(?<!\d\s)% | \bper\s?cent(age)?s?\b | \bpct\b )
      | (?P<mille> \u2030 )
      | (?P<thousands> \bin\sthousands\b | \(thousands\) | ['\u2019]000s?\b | \(000s?\) )
      | (?P<millions> \bin\smillions\b | \(millions\) )
      | (\bper\s?|/\s?) ( 10(\^|\*\*|e|(?=[\u00b3\u2074-\u2076]))(?P<power>[\d\u00b3\u2074-\u2076])
                        | (?P<number>100+([,.'\s]?000)*|10?([,.'\s]000)+|10?(?=\s?(k|m|thousand|million)\b))
                          \s?(?P<size>k|m|thousand|million)?\b (?!\s?[a-z]?[lg]\b)
                        | (?P<word>(ten\s|hundred\s)?(hundred|mille|thousand|million))\b )
      | (?<!as\s)\bper\s (?P<round>[1-9]0+([,.'\s]000)*|[2-9]([,.'\s]000)+)\b (?!\s?(day|min|hour|[a-z]?[lg]\b))""",
    re.IGNORECASE | re.VERBOSE,
)
# The units that have one size, by their group in UNIT.
NAMED = {"percent": PERCENT, "mille": 1e3, "thousands": 1e-3, "millions": 1e-6}


def unit_in(text: str) -> float | None:
    """What the numbers are out of, if the text says so: 100 for "Target (%)", 1000 for "Deaths per 1,000"."""
    found = UNIT.search(text.replace("_", " "))
    if found is None:
        return None
    if found.lastgroup in NAMED:
        return NAMED[found.lastgroup]
    if found["power"]:
        return 10.0 ** unicodedata.digit(found["power"])
    unit = float(re.sub(r"\D", "", found["number"] or found["round"] or "1"))
    for word in (found["size"] or found["word"] or "").lower().split():
        unit *= SIZES.get(word, 10)
    return unit


def without_unit(heading: str) -> str:
    """ "Prevalence" for "Prevalence per 1,000 adults" or "% prevalence"."""
    heading = heading.replace("_", " ")
    found = UNIT.search(heading)
    if found is None:
        return heading
    return re.sub(r"(\W+(in|as))?\W*$", "", heading[: found.start()]) or heading[found.end() :]


def is_unit(text: str) -> bool:
    """Whether the text is a unit, perhaps of something: "%", "(per 1,000 births)"."""
    return UNIT.match(text.lstrip("([ ")) is not None


def of_one(number: float, unit: float = PERCENT) -> float:
    """What a spreadsheet stores for a typed percentage: 0.07 for 7%, where dividing may end in ...001."""
    return float(f"{number / unit:.15g}")
