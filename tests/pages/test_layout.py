"""What all pages share: the template, the palette and the figures."""

import io
import re
import subprocess
import sys
from itertools import product
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from posttest import palette
from posttest.pages import marks, rendering
from posttest.pages.pictures import drawing
from tests.support.browser import opened, overflow, printed

AWKWARD = '</svg><b id="x">$5 & $10_^\\ url(#a) 中'
PAGE = """{% extends "layout/base.html" %}{% import "layout/parts.html" as parts %}
{% block title %}{{ text }}{% endblock %}
{% block content %}
{{ parts.facts([("Who", text), ("Left out", "")]) }}
<p class="callout caution lead">{{ text }}</p><h2>Results</h2>
{% call parts.table("Results", ["", "Share"] + ["Another column"] * 5, [[text] + ["12% (8% to 17%)"] * 6], [1]) %}
{{ parts.section(text, 7) }}{{ parts.row([text, parts.badge(text, "good")] + [""] * 5, strong=true) }}
{% endcall %}
{% for picture in pictures %}{{ parts.figure(picture, text) }}{% endfor %}
{% endblock %}"""


def forest(name):
    with drawing(name, AWKWARD, height=1.8) as picture:
        shares, ratios = picture.figure.subplots(1, 2)
        marks.intervals(shares, [AWKWARD, "None", "All"], [(0.2, 0.1, 0.4), None, (0.3, 0.2, 0.35)], summaries=[2])
        marks.percent_axis(shares.xaxis, "Share")
        marks.reference_line(shares, 0.25, "Target")
        marks.intervals(ratios, [""], [(3, 0.05, 2000)])
        marks.ratio_axis(ratios, "Ratio")
    return picture


def sample(*pictures):
    return rendering._environment().from_string(PAGE).render(text=AWKWARD, pictures=pictures)


def contrast(*colours):
    def luminance(colour):
        parts = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_text_colours_meet_wcag_aa():
    inks = [palette.INK, palette.MUTED, palette.ACCENT, palette.GOOD, palette.CAUTION, palette.ALERT]
    tints = [colour for name, colour in vars(palette).items() if name.endswith("_TINT")]
    assert min(contrast(*pair) for pair in product(inks, tints)) >= 4.5
    assert min(contrast(colour, "#FFFFFF") for colour in palette.SERIES) >= 4.5
    assert contrast(palette.INPUT_BORDER, "#FFFFFF") >= 3


def test_users_text_stays_text():
    page = BeautifulSoup(sample(), "html.parser")
    assert page.title.string == page.h1.string == page.select_one(".badge").string == AWKWARD
    assert not page.select("b, script")
    assert "Left out" not in page.text


@pytest.mark.slow
def test_matplotlib_waits_for_a_drawing():
    code = "import sys, posttest.pages.pictures, posttest.pages.marks; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_figures_keep_text_as_typed_and_their_ids_apart():
    html = sample(forest("first"), forest("second"))
    page = BeautifulSoup(html, "html.parser")
    texts = [text.string for text in page.svg.find_all("text")]
    assert {AWKWARD, "30%", "0.1", "10"} <= set(texts)
    assert page.svg["aria-label"] == AWKWARD
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|="url\()#([\w-]+)', html)) == set(ids)
    assert html == sample(forest("first"), forest("second"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Glyph")
def test_figures_save_as_svg_and_300_dpi_png():
    picture = forest("saved")
    assert ElementTree.fromstring(picture.svg()).tag == "{http://www.w3.org/2000/svg}svg"
    assert Image.open(io.BytesIO(picture.png())).size == (2100, 540)


@pytest.mark.host
def test_a_wide_table_and_figure_fit_a_phone_and_paper(open_page):
    page = open_page(sample(forest("wide")), width=360)
    assert overflow(page) == 0
    for paper in ("A4", "Letter"):
        (sheet,) = printed(page, paper)
        assert sheet.count("17%)") == 6


@pytest.mark.host
def test_the_policy_blocks_what_is_not_in_the_page_and_the_tests_notice(browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(sample().replace("<main>", '<main><img src="beside.png">'), encoding="utf-8")
    with pytest.raises(AssertionError, match="Content Security Policy"), opened(browser, path):
        pass
