"""The validation report and its figures."""

import re

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.support.browser import overflow, printed
from tests.support.tables import posttest, text_file

pytestmark = pytest.mark.slow

# Made up.
PEOPLE = "<b>a</b>,_b,swab,ill,site\n" + "".join(
    f"{n % 7 + 3 * (n % 2)},{n % 5 + n % 2},{'pos' if n % 4 else 'neg'},{'yes' if n % 2 else 'no'},{'AB'[n < 20]}\n"
    for n in range(40)
)
STUDY = "--score=<b>a</b>", "--score=_b", "--test=swab", "--status=ill", "--condition=yes", "--direction=high"
REVIEW = "Test,Paper,TP,FN,FP,TN\n" + "".join(
    f"{'CT' if n % 2 else 'MRI'},Author {n},{30 + 7 * (n % 9)},{2 + n % 11},{1 + n % 13},{60 + n}\n" for n in range(60)
)


def report(folder, text, *options):
    posttest("validate", text_file(folder, text), *options, "-o", folder / "report.html")
    return (folder / "report.html").read_text(encoding="utf-8")


def figure_texts(html):
    return [[text.get_text() for text in svg("text")] for svg in BeautifulSoup(html, "html.parser")("svg")]


def test_a_studys_report_names_its_curves_its_omissions_and_its_methods(tmp_path):
    html = report(tmp_path, PEOPLE + ",3,equivocal,yes,A\n1,1,neg,,A", *STUDY, "--cutoff=_b=2", "--cutoff=_b=4")
    page, curves = BeautifulSoup(html, "html.parser"), figure_texts(html)[0]
    assert not page.body("b")
    assert [each[: each.index(" AUC 0.")] for each in curves if "AUC" in each] == ["<b>a</b> (n = 40):", "_b (n = 41):"]
    assert {"\u2265 2", "\u2265 4"} <= set(curves) and sum(each.endswith(" *") for each in curves) == 1
    text = page.get_text()
    assert all(each in text for each in ("status: 1 of 42 (row 43)", "no score: 1 of 42 (row 42)", "worst case"))
    cited = list(dict.fromkeys(re.findall(r"\[(\d+)\]", text)))
    references = [each.get_text() for each in page.select(".references li")]
    assert cited == [str(number + 1) for number in range(len(references))]
    assert any(each.startswith("DeLong") for each in references) and "Reitsma JB, Glas" not in text


def test_a_reviews_forest_plot_has_each_study_once_with_its_counts_and_each_tests_summary(tmp_path):
    summary, *forests = figure_texts(report(tmp_path, REVIEW, "--pool"))
    assert {"CT (30 studies)", "95% credible region", "95% prediction region for a new setting"} <= set(summary)
    texts = [text for forest in forests for text in forest]
    assert len(forests) == 2 and texts.count("Pooled average") == texts.count("New setting") == 2
    assert sorted(text for text in texts if text.startswith("Author")) == sorted(f"Author {n}" for n in range(60))
    assert "119" in texts


def test_figures_are_files_at_300_dpi_and_never_written_over_unasked(tmp_path):
    arguments = "validate", text_file(tmp_path, PEOPLE), *STUDY, "--figures", tmp_path / "figures"
    posttest(*arguments)
    names = sorted(path.name for path in (tmp_path / "figures").iterdir())
    assert names == ["forest.png", "forest.svg", "roc.png", "roc.svg"]
    with Image.open(tmp_path / "figures" / "roc.png") as image:
        assert (round(image.info["dpi"][0]), image.width) == (300, 1500)
    assert "--overwrite" in posttest(*arguments, fails=True).stderr


@pytest.mark.host
@pytest.mark.parametrize(
    ("text", "options"),
    [(PEOPLE, (*STUDY, "--by=site", "--base-rate=5%")), (REVIEW, ("--pool-method=ml",))],
    ids=["study", "review"],
)
def test_the_report_fits_a_phone_and_prints(tmp_path, open_page, text, options):
    page = open_page(report(tmp_path, text, *options), width=360)
    assert not overflow(page)
    assert "Statistical methods" in "".join(printed(page, "Letter"))


def test_a_forest_plots_later_page_says_whose_studies_it_continues(tmp_path):
    _, _, second = figure_texts(report(tmp_path, REVIEW.replace("MRI", "CT", 25), "--pool"))
    assert "CT (continued)" in second


@pytest.mark.parametrize(("base_rate", "is_exact"), [("10%", True), ("10/100", False), ("beta(3, 39)", False)])
def test_the_methods_say_whether_the_prevalence_was_uncertain(tmp_path, base_rate, is_exact):
    html = report(tmp_path, PEOPLE, "--test=swab", "--status=ill", "--condition=yes", "--base-rate", base_rate)
    assert ("taken as exact" in html, "and that prevalence" in html) == (is_exact, not is_exact)
