"""A report's figure."""

from typing import NamedTuple

from posttest.pages.pictures import Picture


class CaptionedFigure(NamedTuple):
    picture: Picture
    caption: str


def shortened(label: str, most: int) -> str:
    """A label that would crowd out its plot loses its middle: the ends, such as a year, tell labels apart."""
    label = " ".join(label.split())
    return label if len(label) <= most else f"{label[: most - 13]}\u2026{label[-12:]}"
