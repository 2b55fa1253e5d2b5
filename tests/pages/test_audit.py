"""The audit's report, made by the command."""

import html
import random
import re

import pytest

from tests.support.browser import overflow, printed
from tests.support.tables import posttest, text_file

WARDS = {"Ash": 0.95, "Birch": 0.94, "Cedar": 0.95, "<b>Elm": 0.55, "Oak": 0.96}


def report(folder, text, *options):
    posttest("audit", text_file(folder, text), *options, "-o", folder / "report.html")
    return (folder / "report.html").read_text(encoding="utf-8")


def words(page):
    return " ".join(html.unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", page, flags=re.DOTALL)).split())


@pytest.fixture(scope="module")
def ward_report(tmp_path_factory):
    draw, lines = random.Random(1).random, ["Name,Ward,Date,Allergy,VTE,Weight"]
    for row in range(600):
        ward = list(WARDS)[row % 5]
        answers = ("Yes" if draw() < chance else "No" for chance in (0.99, WARDS[ward], 0.9))
        lines.append(f"Secret{row},{ward},2024-{row % 12 + 1:02}-15,{','.join(answers)}")
    lines.append("Secret,Ash,2024-01-15,Yes,Yes,ask Mrs Secret")
    options = "--by", "Ward", "--over", "Date", "--target", ">=90%", "--target", "VTE>=95%", "--title", "Wards & more"
    return report(tmp_path_factory.mktemp("report"), "\n".join(lines), *options)


@pytest.mark.slow
def test_the_answer_comes_first_and_no_patient_is_named(ward_report):
    text = words(ward_report)
    parts = "1 of 3 standards missed target: VTE", "<b>Elm (", "By Ward", "Over time", "What was missing", "Method"
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    assert "Secret" not in ward_report
    assert "<b>Elm" not in ward_report
    assert ward_report.count("Funnel plot of") == ward_report.count("Control chart of") == 4


@pytest.mark.host
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_first_page_holds_every_standard_worst_first(ward_report, open_page, paper):
    first, second, *_ = printed(open_page(ward_report), paper)
    assert re.findall(r"(VTE|Weight|Allergy|All met)\s+\d+ of 60", first) == ["VTE", "Weight", "Allergy", "All met"]
    assert second.split()[:2] == ["By", "Ward"]


@pytest.mark.host
def test_it_fits_a_phone(ward_report, open_page):
    assert not overflow(open_page(ward_report, width=360))


@pytest.mark.slow
def test_clinics_are_compared_without_their_total(tmp_path):
    text = words(report(tmp_path, "Clinic,Met,Total\nA,45,50\nB,44,50\nC,46,50\nD,20,50\nTotal,155,200"))
    assert "(155 of 200)" in text
    assert "D (40%) is unusually low" in text


def test_different_standards_are_not_added_up_or_compared(tmp_path):
    text = words(report(tmp_path, "Item,Met,Total,Target\nA,45,50,>=70%\nB,44,50,<50%\nC,46,50,"))
    assert "1 of 2 standards with a target missed target: B (88% against <50%)" in text
    assert "of 150" not in text
    assert "Funnel" not in text


def test_a_report_of_single_patients_is_refused(tmp_path):
    out = "-o", tmp_path / "report.html"
    answers = text_file(tmp_path, "ID,VTE\n1,Yes\n2,No\n3,Yes\n4,Yes")
    assert "no patient's row" in posttest("audit", answers, "--by", "ID", *out, fails=True).stderr
    tests = text_file(tmp_path, "Result,Sens,Spec,Base rate\npos,90%,80%,10%")
    assert "no patient's row" in posttest("audit", tests, *out, fails=True).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("met", "meanings"),
    [
        ([90, 88, 40], ["chance alone", "need not be abnormal"]),
        ([90, 88, 91, 40, 42], ["from 40% (W3) to 91% (W2)", "widen it enough to stay inside"]),
        (range(40, 100, 4), ["1 or 2 ordinary groups in 100"]),
    ],
)
def test_a_funnel_says_what_its_limits_mean(tmp_path, met, meanings):
    text = "Ward,Met,Total\n" + "".join(f"W{number},{count},100\n" for number, count in enumerate(met))
    said = words(report(tmp_path, text))
    assert [meaning for meaning in meanings if meaning not in said] == []
