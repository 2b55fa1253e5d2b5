"""A likelihood ratio in a cell: a number, or text such as "LR 7.6 (95%: 4.8 to 13) [AUACC...]".

Users paste the text as values, so it is a stored format; docs/architecture.md defines it.
"""

import base64
import math
import zlib
from collections.abc import Sequence

import numpy as np
from scipy import special

from posttest import wording
from posttest.core import evidence
from posttest.core.cache import Cached
from posttest.core.evidence import STORED_SCORES, Ratio, stored
from posttest.core.evidence.ratios import Tabulated
from posttest.formulas.blocks import Block
from posttest.formulas.cells import Percent, content
from posttest.formulas.declaration import Argument, Kind
from posttest.formulas.errors import LONGEST_TEXT, NUM, VALUE, Problem
from posttest.formulas.kinds import number

SMALLEST, LARGEST = 1e-12, 1e12

_START, _WIDENED, _VERSION = "LR ", " widened", b"\x01"
_EXPECTED = 'a likelihood ratio: a number above 0, or the output "distribution" of an LR_ formula'
_SCORES = np.concatenate([STORED_SCORES, special.ndtri([0.5, 0.025, 0.975])])
# So many ratios' lines fit in memory with ease.
_AT_ONCE = 128


def positive_ratio(value: object, expected: str = "a likelihood ratio") -> float:
    ratio = number(value, expected)
    if type(ratio) is Percent:
        raise Problem(VALUE, "a likelihood ratio is no percentage. Enter a plain number, such as 7.5 or 0.2.")
    if ratio <= 0:
        raise Problem(NUM, "a likelihood ratio is above 0. If a source prints 0, use its counts instead.")
    if not SMALLEST <= ratio <= LARGEST:
        raise Problem(NUM, "a likelihood ratio lies between 0.000000000001 and 1,000,000,000,000.")
    return ratio


def _read(value: object) -> Ratio:
    if not (isinstance(value, str) and value[: len(_START)].upper() == _START):
        return evidence.known(positive_ratio(value, _EXPECTED))
    words, _, code = value.partition(" [")
    try:
        data = base64.b64decode(code.removesuffix("]"), validate=True)
    except ValueError:
        data = b""
    if len(data) != 1 + stored.PACKED_SIZE + 4 or data[-4:] != _checksum(words, data[:-4]):
        raise Problem(
            VALUE,
            "this ratio's text was cut short or edited. Copy the whole cell again, or use LR_FROM_CI on the figures.",
        )
    if data[:1] != _VERSION:
        raise Problem(VALUE, "this ratio's text was made by a later version of posttest: upgrade.")
    return Tabulated(data[1:-4], words.endswith(_WIDENED))


def read_ratio(cell: object) -> Ratio:
    """Raises a Problem if the cell holds none."""
    return _read(content(cell))


def _checksum(words: str, data: bytes) -> bytes:
    """Of the words too, so that editing the figures that one can read is refused, and not ignored."""
    return zlib.crc32(words.encode(errors="replace") + data).to_bytes(4)


@Cached
def write_ratios(ratios: Sequence[Ratio]) -> list[str]:
    texts = []
    for start in range(0, len(ratios), _AT_ONCE):
        batch = ratios[start : start + _AT_ONCE]
        logs = evidence.log_quantiles(batch, np.tile(_SCORES, (len(batch), 1)))
        with np.errstate(over="ignore"):
            figures = np.exp(logs[:, len(STORED_SCORES) :]).tolist()
        for ratio, packed, summary in zip(batch, stored.packed(logs[:, : len(STORED_SCORES)]), figures, strict=True):
            texts.append(_text(packed, ratio.allows_for_settings, *summary))
    return texts


def _text(packed: bytes, is_widened: bool, median: float, lower: float, upper: float) -> str:
    if math.isclose(lower, upper, rel_tol=1e-12) and SMALLEST <= median <= LARGEST and not is_widened:
        return f"{median:.12g}"
    for figures in ("{} (95%: {} to {})".format(*wording.ratios(median, lower, upper)), f"{median:.2g}"):
        words = _START + figures + _WIDENED * is_widened
        code = base64.b64encode(_VERSION + packed + _checksum(words, _VERSION + packed))
        if len(text := f"{words} [{code.decode()}]") <= LONGEST_TEXT:
            break
    return text


def _refuse_limits(block: Block) -> None:
    """LR_POS and its kin give three cells unless asked for their distribution, which would pass for three ratios."""
    if block.width != 3:
        return
    rows = zip(*(block.cells[start::3] for start in range(3)), strict=True)
    numbers = [row for row in rows if all(type(cell) in (int, float) for cell in row)]
    if numbers and all(lower < estimate < upper for estimate, lower, upper in numbers):
        raise Problem(
            VALUE,
            'The ratio is an estimate with its two limits: ask its formula for the output "distribution", or use '
            "LR_FROM_CI. If they really are three ratios, put them in a column.",
        )


RATIO_KIND = Kind(_read, _EXPECTED, check_range=_refuse_limits)
RATIO = Argument(
    "ratio",
    'A likelihood ratio: a number that is known exactly, or the "distribution" of any LR_ formula but LR_RANGE.',
    RATIO_KIND,
)
