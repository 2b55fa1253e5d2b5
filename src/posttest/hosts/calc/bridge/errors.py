"""Calc's error values. It keeps one as a NaN with the error's code in its low bits."""

from __future__ import annotations

import struct

CODES = {"#NUM!": 503, "#VALUE!": 519, "#NULL!": 521, "#REF!": 524, "#NAME?": 525, "#DIV/0!": 532, "#N/A": 32767}
TEXTS = {code: text for text, code in CODES.items()}
VALUES = {text: struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | code))[0] for text, code in CODES.items()}


def text_of_code(code: int) -> str:
    return TEXTS.get(code, "#VALUE!")


def text_of_value(nan: float) -> str:
    return text_of_code(struct.unpack("<Q", struct.pack("<d", nan))[0] & 0xFFFF)
