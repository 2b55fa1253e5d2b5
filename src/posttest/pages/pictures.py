"""A matplotlib figure in the house style, as SVG within a page or as a file. matplotlib loads at the first drawing."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from markupsafe import Markup

from posttest import palette

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Inches. The text of A4 and of Letter is a little wider, so that 9 points stay 9 points on paper.
FULL_WIDTH = 7.0
HALF_WIDTH = 3.4
PNG_DPI = 300
# Text is measured in DejaVu Sans, which comes with matplotlib and is wider than any of these.
FONTS = '"Segoe UI", "Helvetica Neue", Arial, "Liberation Sans", sans-serif'
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

STYLE: dict[str, Any] = {
    "font.size": 9,
    "text.color": palette.INK,
    "text.parse_math": False,  # A user's "$5 to $10" is not mathematics.
    "axes.edgecolor": palette.MUTED,
    "axes.labelcolor": palette.INK,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.prop_cycle": f"cycler('color', {list(palette.SERIES)})",
    "xtick.color": palette.MUTED,
    "ytick.color": palette.MUTED,
    "xtick.labelcolor": palette.INK,
    "ytick.labelcolor": palette.INK,
    "grid.color": palette.GRID_LINE,
    "grid.linewidth": 0.7,
    "lines.linewidth": 1.6,
    "lines.markersize": 5,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "posttest",
}


@dataclass(frozen=True)
class Picture:
    name: str
    alt: str
    figure: Figure

    def inline(self) -> Markup:
        """The <svg> element for a page."""
        root = self._tree()
        del root.attrib["width"], root.attrib["height"]
        root.set("class", "picture")
        root.set("style", f"--width: {self.figure.get_figwidth():g}in")
        return Markup(ElementTree.tostring(root, encoding="unicode"))

    def svg(self) -> bytes:
        root = self._tree()
        root.attrib.update({"xmlns": "http://www.w3.org/2000/svg", "font-family": FONTS})
        return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)

    def png(self) -> bytes:
        return self._saved(format="png", dpi=PNG_DPI, metadata={"Software": None, "Description": self.alt})

    def _saved(self, **options: Any) -> bytes:
        content = io.BytesIO()
        with _house_style():
            self.figure.savefig(content, **options)
        return content.getvalue()

    def _tree(self) -> ElementTree.Element:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")  # The reader's own fonts draw it.
            saved = self._saved(format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        root = ElementTree.fromstring(NOT_IN_XML.sub(" ", saved.decode()))
        _fit_for_a_page(root, prefix=re.sub(r"\W", "-", self.name))
        root.attrib.update({"role": "img", "aria-label": NOT_IN_XML.sub(" ", self.alt), "stroke-linejoin": "round"})
        return root


@contextmanager
def drawing(name: str, alt: str, *, height: float, width: float = FULL_WIDTH) -> Iterator[Picture]:
    """A picture, to draw on its `figure` within the block. Sizes are in inches.

    `name` must differ from the others on its page. `alt` says what the picture shows, for those who cannot see it.
    """
    from matplotlib.figure import Figure

    with _house_style():
        yield Picture(name, alt, Figure(figsize=(width, height), layout="constrained"))


@contextmanager
def _house_style() -> Iterator[None]:
    from matplotlib import style

    with style.context(STYLE, after_reset=True):
        yield


def _fit_for_a_page(root: ElementTree.Element, prefix: str) -> None:
    """Drop namespaces, the font and the style sheet, which would apply to the whole page; give ids its own prefix."""
    ids: dict[str, str] = {}

    def renamed(old: str) -> str:
        return ids.setdefault(old, f"{prefix}-{len(ids)}")

    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [child for child in element if not child.tag.endswith("}style")]
        attributes = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        for name, value in attributes.items():
            if name == "href" and value.startswith("#"):
                attributes[name] = "#" + renamed(value[1:])
            elif name in ("clip-path", "style"):
                value = re.sub(r"font-family: [^;]*(; )?", "", value)
                attributes[name] = re.sub(r"(?<=url\(#)[^)]+", lambda found: renamed(found[0]), value)
        if (old := attributes.pop("id", None)) and element.tag != "g":
            attributes["id"] = renamed(old)
        element.attrib = attributes
