"""The published page, used in Chromium."""

import math
import re
from dataclasses import replace

import pytest

from posttest.core import evidence
from posttest.core.distributions import Known
from posttest.pages.patient.pathway import pathway_page
from posttest.patient.case import DiagnosticTest, Group, Level, Sides
from tests.support.browser import overflow, printed
from tests.support.published import (
    SHIPPED,
    check_answer,
    check_course,
    looked_up,
    made_up,
    made_up_test,
    reference_outcomes,
    scored,
)

pytestmark = pytest.mark.host

# Only what can be seen.
READ = """() => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const texts = (selector) => seen(selector).map((each) => each.innerText);
  const answer = (name) => texts(`#answer [data-text=${name}]`).join();
  const names = ["estimate", "limits", "wider", "sureness"];
  return {
    answer: Object.fromEntries(names.map((name) => [name, answer(name)])),
    course: texts("#course .figures"),
    notes: texts("#notes p").join(),
    icons: [document.querySelectorAll(".icons .has").length, document.querySelectorAll(".icons i").length],
  };
}"""


@pytest.fixture
def example():
    return (SHIPPED / "pathway-example.html").read_text(encoding="utf-8")


def published(*tests, **more):
    return pathway_page(looked_up(made_up(*tests, **more)))


def choose(page, *names):
    for position, name in enumerate(names):
        page.locator("fieldset").nth(position).get_by_label(name, exact=True).check()


def estimate(page):
    return page.evaluate(READ)["answer"]["estimate"]


def test_every_outcome_of_the_example_matches_the_reference(open_page, example):
    assert len(example.encode()) < 300_000
    page = open_page(example)
    for key, row in reference_outcomes().items():
        choose(page, *key)
        shown = page.evaluate(READ)
        check_answer(row, **shown["answer"])
        check_course(key, shown["course"])
        assert all(part in shown["notes"] for part in (*key, shown["answer"]["estimate"]) if part != "Not done")
        filled, total = shown["icons"]
        assert abs(filled - total * row["estimate"]) <= 0.55


def test_marks_lie_on_the_right_side_of_the_thresholds(open_page, example):
    page = open_page(example)
    for key, expected in {
        ("Low risk", "Below 500", "Not done"): "stop",
        ("High risk", "Not done", "Not done"): "between",
        ("High risk", "2,500 or more", "Positive"): "treat",
    }.items():
        choose(page, *key)
        bar, stop, treat = (page.locator(f".gauge .{name}").bounding_box() for name in ("wide", "stop", "treat"))
        edges = stop["x"] + stop["width"], treat["x"]
        zones = {
            ("stop", "between", "treat")[sum(x > edge for edge in edges)] for x in (bar["x"], bar["x"] + bar["width"])
        }
        assert zones == {expected} == {page.locator(".verdict").get_attribute("data-zone")}


def test_a_patient_by_keyboard_alone_and_then_the_next(open_page, example):
    page = open_page(example, permissions=["clipboard-read", "clipboard-write"])
    assert estimate(page) == ""
    for key in [
        "Tab",
        "Tab",
        "Space",
        "ArrowRight",
        "Tab",
        "Tab",
        *"740",
        "Enter",
        "Tab",
        "ArrowRight",
        "Tab",
        "Enter",
    ]:
        page.keyboard.press(key)
    shown = page.evaluate(READ)
    check_answer(reference_outcomes()["Moderate risk", "500 to 999", "Positive"], **shown["answer"])
    assert page.evaluate("navigator.clipboard.readText()") == shown["notes"]
    for key in [*["Shift+Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    assert estimate(page) == page.get_by_role("textbox").input_value() == ""
    page.keyboard.press("Space")
    check_answer(reference_outcomes()["Low risk", "Not done", "Not done"], **page.evaluate(READ)["answer"])


def test_nothing_is_kept(open_page, example):
    page = open_page(example)
    address = page.url
    choose(page, "High risk")
    page.get_by_role("textbox").fill("740")
    assert page.evaluate("[localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]
    assert page.url == address
    page.goto("about:blank")
    page.go_back()
    assert estimate(page) == page.get_by_role("textbox").input_value() == ""


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        (
            "en-GB",
            {
                "Low": ["0", "0.49", "0,49", ".1", " 0.499 ", "0,499", "<0.5", "≤ 0.4"],
                "Middle": ["0.5", "0,5", "999.99", "1.250", "12,5", "7.", "+3"],
                "High": ["1000", "1 000", "1,000.5", "1.000,5", "1,000,000", ">4000", "≥ 1000", "1000,000"],
                "Not done": [" "],
                None: [
                    "1,250",
                    "-11",
                    "0.009",
                    "abc",
                    "740 ng",
                    "1e3",
                    "0x10",
                    "1.2.3",
                    "1 2",
                    "<0.6",
                    "<=0.5",
                    "<-10",
                    ">900",
                    "-",
                    "5%",
                    "1,25,0",
                ],
            },
        ),
        ("de-DE", {"Middle": ["1,25", "1.25"], None: ["1.250", "1,250"]}),
    ],
)
def test_a_typed_value_picks_its_level_or_leaves_no_answer(open_page, locale, typed):
    page = open_page(published(scored(), groups=[""]), locale=locale)
    for expected, texts in typed.items():
        for text in texts:
            page.get_by_role("textbox").fill(text)
            assert page.locator(".test :checked + span").all_inner_texts() == [expected] * bool(expected), text
            assert bool(estimate(page)) == bool(expected) != page.locator(".problem").is_visible(), text
    page.get_by_label("High").check()
    assert estimate(page)
    assert page.get_by_role("textbox").input_value() == ""


def test_a_cut_off_that_includes_its_own_value(open_page):
    test = scored(cuts=(10, math.nextafter(44, 45)))
    test = replace(test, levels=(replace(test.levels[0], bounds=(-math.inf, 10)), *test.levels[1:]))
    page = open_page(published(test))
    for text, expected in {
        "-2": "Low",
        "\N{MINUS SIGN}50": "Low",
        "44": "Middle",
        "44.001": "High",
        ">44": "High",
        "<10": "Low",
        "10": "Middle",
    }.items():
        page.get_by_role("textbox").fill(text)
        assert page.locator(".test :checked + span").inner_text() == expected


def test_users_text_stays_text(open_page):
    text = '</script><b>&amp; {{ 1 }} "it\'s" <!-- \\n, ok'
    test = made_up_test(text)
    test = replace(test, source=text, levels=(replace(test.levels[0], name=text), test.levels[1]))
    page = open_page(pathway_page(looked_up(made_up(test, groups=[text, "B"], condition=text), note=text)))
    choose(page, text, text)
    assert page.evaluate(READ)["notes"].count(text) == 4
    assert page.locator("#note").inner_text() == text
    assert text in page.title()


def test_known_values_one_group_and_no_thresholds(open_page):
    levels = tuple(
        Level(name, ratio, ratio) for name, ratio in [("Yes", evidence.known(9)), ("No", evidence.known(0.1))]
    )
    pathway = made_up(DiagnosticTest("Test", levels), stop_below=None, treat_above=None, sides=Sides.LOWER)
    page = open_page(pathway_page(looked_up(replace(pathway, groups=(Group("", Known.of(0.1), "10%"),)))))
    assert estimate(page) == "10.0%"
    page.get_by_label("Yes").check()
    shown = page.evaluate(READ)
    assert shown["answer"] == {"estimate": "50.0%", "limits": "", "wider": "", "sureness": ""}
    assert shown["course"] == ["10.0%", "50.0%"]
    assert not re.search("Group|Treat|Stop", page.locator("#calculator").inner_text())


def test_on_a_phone_it_fits_and_the_answer_stays_in_sight(open_page, example):
    page = open_page(example, width=360, height=640)
    choose(page, "Low risk", "Below 500", "Negative")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_selector("#summary:not(.unseen)")
    assert estimate(page) in page.locator("#summary").inner_text()
    page.get_by_text("Every outcome", exact=True).first.click()
    assert overflow(page) == 0


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_example_prints_on_one_page(open_page, example, paper):
    page = open_page(example)
    (empty,) = printed(page, paper)
    assert "High risk" in empty
    for key in [("Low risk", "Not done", "Not done"), ("Low risk", "Not done", "Positive")]:
        choose(page, *key)
        (sheet,) = printed(page, paper)
        assert all(part in sheet for part in (estimate(page), "Low risk", "12 of 400", "posttest", "Published"))
        assert "High risk" not in sheet


@pytest.mark.parametrize("levels", [[2] * 6, [8] * 3])
def test_a_long_pathway_prints_on_one_page(open_page, levels):
    page = open_page(published(*(made_up_test(f"Finding {at}", each) for at, each in enumerate(levels)), groups=[""]))
    assert "".join(printed(page, "Letter")).count("Likelihood ratio") == sum(levels), "with no patient, all evidence"
    for test in page.locator(".test").all():
        test.get_by_role("radio").last.check()
        assert len(printed(page, "Letter")) == 1


def test_a_viewer_that_runs_no_script_says_so_and_lists_the_outcomes(open_page, example):
    page = open_page(example, java_script_enabled=False)
    assert page.locator("#no-script").is_visible()
    assert not page.locator("form").is_visible()
    assert page.locator("details tbody tr").count() == len(reference_outcomes())
