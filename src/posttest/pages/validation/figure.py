"""A report's figure."""

import re
from typing import NamedTuple

from posttest.pages.pictures import Picture


class CaptionedFigure(NamedTuple):
    picture: Picture
    caption: str


def file_name(kind: str, number: int, count: int, subject: str) -> str:
    """Of several figures of a kind, each says what it shows, and they sort in order."""
    words = re.findall(r"[a-z0-9]+", subject.lower()[:40])
    return "-".join([kind, str(number).zfill(len(str(count))), *words]) if count > 1 else kind


def shortened(label: str, most: int) -> str:
    """A label that would crowd out its plot loses its middle: the ends, such as a year, tell labels apart."""
    label = " ".join(label.split())
    return label if len(label) <= most else f"{label[: most - 13]}\u2026{label[-12:]}"
