"""Breaking text into lines that fit a width. A cell that wrapped it would hide what did not fit, unnoticed."""

import unicodedata
from functools import cache

# Of Calibri's letters, in ems.
_WIDTHS = {
    letter: width
    for letters, width in ((" iljI.,;:'|!", 0.25), ("frt()-", 0.33), ("cksvxyz", 0.44), ("%w", 0.72), ("mMW@", 0.87))
    for letter in letters
}


@cache
def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return _WIDTHS.get(letter, 0.62 if letter.isupper() or not letter.isascii() else 0.51)


def wrap(text: str, room: float, points: float = 9) -> list[str]:
    """`room` is in pixels."""
    if sum(map(_width, text)) * points * 4 / 3 <= room:
        return [text] if text else []
    lines, start, space, used = [], 0, 0, 0.0
    for at, letter in enumerate(text):
        used += _width(letter)
        if letter == " ":
            space = at
        elif used * points * 4 / 3 > room:
            end = space + 1 if space > start else at
            lines.append(text[start:end].rstrip())
            start, used = end, sum(map(_width, text[end : at + 1]))
    return [*lines, text[start:]] if text[start:] else lines
