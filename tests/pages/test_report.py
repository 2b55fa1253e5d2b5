"""A patient's Report as a page."""

from dataclasses import replace
from datetime import date

import pytest
from bs4 import BeautifulSoup

from posttest.pages.patient.report import report_page
from posttest.patient import report_of
from posttest.patient.case import Case, PatientResult, Sides
from posttest.workbooks.patient.stored import read_pathway
from tests.support.browser import overflow, printed
from tests.support.published import SHIPPED, check_course, made_up, made_up_test

pytestmark = pytest.mark.slow
AWKWARD = '</style><b>"O\'Neil" & \\41 $x$'


@pytest.fixture(scope="module")
def case():
    pathway = read_pathway(SHIPPED / "pathway-example.xlsx")
    test = pathway.tests[0]
    results = (PatientResult(test, test.levels[1], "740"),)
    return Case(pathway, pathway.groups[1], results, AWKWARD, "Dr Made-Up", date(2020, 2, 3), (AWKWARD,))


def parsed(case):
    return BeautifulSoup(report_page(case), "html.parser")


def test_it_has_the_report_its_charts_and_the_patients_page(case):
    page, report = parsed(case), report_of(case)
    rows = page.select('[aria-label="Steps"] tbody tr:not(.section)')
    cells = [[cell.text for cell in row("td")] for row in rows]
    figures = [f"{estimate} {wider or limits}" for estimate, limits, wider, _ in cells]
    check_course(("Moderate risk", "500 to 999", "Not done"), figures)
    handout = report.outcome.handout
    parts = (report.letter, report.challenge.title, *report.credits, *handout.paragraphs, handout.tree.sentence)
    assert [part for part in parts if part not in page.text] == []
    assert len(page.select("svg[aria-label]")) == 4
    assert len(page.select(".icons .has")) == 7
    assert page.text.count(AWKWARD) == 3
    assert not page.script


def test_a_doubted_test_gets_no_letter_and_no_page_for_the_patient():
    pathway = made_up(test := made_up_test("Swab", strength=0.3, is_doubted=True))
    page = parsed(Case(pathway, pathway.groups[0], (PatientResult(test, test.levels[0]),)))
    assert "worse than chance" in page.text
    assert not page.select("#letter, #handout")


def test_before_any_result_one_sided_and_with_no_threshold():
    pathway = made_up(made_up_test("Swab"), stop_below=None, treat_above=None, sides=Sides.UPPER)
    page = parsed(Case(pathway, pathway.groups[0]))
    assert "at most" in page.select_one(".intervals").text
    assert "Verdict" not in page.text
    assert len(page.select("svg")) == 2


@pytest.mark.host
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_three_pages_that_each_name_the_patient(open_page, case, paper):
    page = open_page(report_page(replace(case, notes=())), width=360)
    assert overflow(page) == 0
    report, charts, handout = sheets = printed(page, paper)
    assert all(AWKWARD in sheet for sheet in sheets)
    assert "Crawford" in report
    assert charts.startswith("Charts")
    assert handout.startswith("What your test result means")
