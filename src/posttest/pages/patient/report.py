"""One patient's Report, its charts and the page for the patient."""

from posttest import wording
from posttest.pages.patient import charts
from posttest.pages.pictures import FULL_WIDTH, HALF_WIDTH
from posttest.pages.rendering import render
from posttest.patient import charts_of, report_of
from posttest.patient.case import Case


def report_page(case: Case) -> str:
    report = report_of(case)
    points = charts_of(report)
    pictures = [charts.before_and_after(report, points, "before-and-after", FULL_WIDTH)]
    if case.results:
        pictures += [charts.nomogram(report, points), charts.by_base_rate(report, points)]
    return render(
        "patient/report.html",
        case=case,
        report=report,
        credibility=wording.stated_percent(case.pathway.credibility),
        captions=points.captions,
        small_chart=charts.before_and_after(report, points, "answer", HALF_WIDTH),
        charts=pictures,
    )
