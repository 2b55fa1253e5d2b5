"""A column has one scale and one coding, decided from all of its cells."""

import datetime
from dataclasses import replace

import numpy as np
import pytest

from posttest.reading import (
    Choices,
    ColumnKind,
    FileQuestion,
    InputTable,
    TableError,
    YesNo,
    read_answers,
    read_column,
    read_dates,
    read_labels,
    read_scores,
)
from posttest.reading.units import unit_in


def column(cells, heading="Column", captions=(), **choices):
    cells = cells.split("|") if isinstance(cells, str) else cells
    return replace(
        InputTable.of([heading], [[cell] for cell in cells]), choices=Choices(**choices), captions=captions
    ), 0


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        *[
            (each, 100)
            for each in (
                "Rate (%)",
                "% met",
                "Rate (percent)",
                "Rate per cent",
                "rate_pct",
                "per 100 births",
                "Sensitivity % (95% CI)",
            )
        ],
        *[
            (each, 1e3)
            for each in (
                "Rate (per 1000)",
                "Rate per 1,000",
                "Rate /1 000",
                "Rate (\u2030)",
                "per thousand",
                "rate_per_1000",
            )
        ],
        *[
            (each, 1e5)
            for each in ("per 100,000", "per 100.000", "per 100k", "per 10^5", "per 10\u2075", "per hundred thousand")
        ],
        ("Rate (per 500)", 500),
        ("Target, as per 2020 or per 30 days", None),
        *[(each, 1e6) for each in ("per million", "per 1m", "per 1,000,000")],
        *[
            (each, None)
            for each in (
                "Sensitivity (95% CI)",
                "Lower 95 %",
                "mg/100 ml",
                "Score /10",
                "Percentile",
                "N/A",
                "1/10/2024",
            )
        ],
    ],
)
def test_units_in_headings(heading, unit):
    assert unit_in(heading) == unit


@pytest.mark.parametrize(
    ("cells", "heading", "shares"),
    [
        ("0.9|0.85|1", "Target", [0.9, 0.85, 1]),
        ("90|5|85%|0", "Target", [0.9, 0.05, 0.85, 0]),
        (">=90|\u2264 5|80", "Target", [">=90%", "<=5%", 0.8]),
        ("0.5|2%", "Rate per 1000", [0.0005, 0.02]),
        ("5 per 1000|2%", "Rate", [0.005, 0.02]),
    ],
)
def test_shares(cells, heading, shares):
    assert read_column(*column(cells, heading), ColumnKind.SHARE).tolist() == shares


@pytest.mark.parametrize(
    ("cells", "captions"), [("1|0.5", []), ("90|0.5", []), ("0.5|2%", []), ("0.5", ["Rates are per 1,000"])]
)
def test_an_unclear_scale_is_asked_about(cells, captions):
    with pytest.raises(FileQuestion, match='--unit "Column=share"'):
        read_column(*column(cells, captions=captions), ColumnKind.SHARE)
    assert 0.005 in read_column(*column(cells, captions=captions, units={"column": 100}), ColumnKind.SHARE)


def test_a_count_under_a_heading_in_percent_is_no_count():
    assert read_column(*column("80", "Met (%)"), ColumnKind.COUNT).tolist() == ["80%"]
    assert read_column(*column("4.1", "Met (thousands)"), ColumnKind.COUNT).tolist() == [4100]


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        ("Yes| n |TRUE|Not met|N/A||?|maybe", "YES NO YES NO NOT_APPLICABLE MISSING MISSING OTHER"),
        ("1|0|1.0|-|yes|9", "YES NO YES OTHER YES OTHER"),
        ("+|-|-|0", "YES NO NO OTHER"),
        ("positive|-|-|-", "YES OTHER OTHER OTHER"),
        ("yes|0|0|0", "YES OTHER OTHER OTHER"),
        ("1|2|1", "OTHER OTHER OTHER"),
        ("0|1|2", "OTHER OTHER OTHER"),
    ],
)
def test_answers(cells, answers):
    assert [YesNo(each).name for each in read_answers(*column(cells))] == answers.split()


def test_labels_ignore_case_and_spaces_and_keep_the_commonest_spelling():
    names, codes = read_labels(*column("ward b|Ward A||Ward B |Ward B|WardA|Ward A"))
    assert (names, codes.tolist()) == (["Ward B", "Ward A", ""], [0, 1, 2, 0, 0, 1, 1])


def test_scores():
    values, sides, is_unreadable = read_scores(*column("5.2%|6|<5|\u2265 100|-Inf|NA|refused"))
    np.testing.assert_equal(values, [5.2, 6, 5, 100, -np.inf, np.nan, np.nan])
    assert (sides.tolist(), is_unreadable.tolist()) == ([0, 0, -1, 1, 0, 0, 0], [0] * 6 + [1])


def test_a_percentage_that_has_lost_its_format_among_scores():
    with pytest.raises(FileQuestion, match="--unit"):
        read_scores(*column("5.2%|0.06"))
    assert read_scores(*column("5.2%|0.06", units={"Column": 1})).values.tolist() == [5.2, 6]


@pytest.mark.parametrize(
    ("cells", "code"),
    [("21|28|999", 999), ("21|28|-99", -99), ("0.1|35|9999", 9999), ("0|30|99", 99), ("0|1|2|3|5|30|-1", -1)],
)
def test_a_code_far_from_all_scores_is_asked_about(cells, code):
    with pytest.raises(FileQuestion, match=f"--missing={code}"):
        read_scores(*column(cells))
    assert np.isnan(read_scores(*column(cells, missing=(code,))).values[-1])
    assert read_scores(*column(cells, has_no_other_codes=True)).values[-1] == code


@pytest.mark.parametrize("cells", ["85|88|99", "12|640|999", "-3|2|-1", "3|30|88", "1|2|>999", "1|2|1000"])
def test_an_ordinary_score_is_not(cells):
    assert not np.isnan(read_scores(*column(cells)).values).any()


@pytest.mark.parametrize(
    "cell",
    [
        *[
            "2024-03-25",
            "2024/3/25",
            "25/03/2024",
            "3/25/24",
            "25.3.2024",
            "25-Mar-24",
            "25th March 2024",
            "Mon, March 25, 2024",
            "20240325",
        ],
        *["2024-03-25T10:30:00Z", "25/03/2024 10:30 PM", datetime.datetime(2024, 3, 25, 10), 45376.0],
    ],
)
def test_dates(cell):
    assert read_dates(*column([cell, "", "NA"], "Date")).tolist() == [datetime.date(2024, 3, 25), None, None]


@pytest.mark.parametrize("cell", ["Sept 2024", "Sep-24", "2024-09", "09/2024"])
def test_a_month_is_its_first_day(cell):
    assert read_dates(*column([cell])).tolist() == [datetime.date(2024, 9, 1)]


@pytest.mark.parametrize(
    "cells", ["2023|2024", "2010/11|2011/12", "Round 1|Round 2", "Q1 2024", "1.1|1.2", "45376", "March"]
)
def test_what_is_no_column_of_dates(cells):
    assert read_dates(*column(cells)) is None


def test_one_date_settles_the_order_of_the_others():
    assert str(read_dates(*column("01/02/2024|13/02/2024"))[0]) == "2024-02-01"
    assert str(read_dates(*column("01/02/2024|02/13/2024"))[0]) == "2024-01-02"


@pytest.mark.parametrize(
    "cells", ["01/02/2024|2024-02-13", "01/02/2024|13/02/2024|02/13/2024", [datetime.date(2024, 2, 1), "13/02/2024"]]
)
def test_an_unclear_order_is_asked_about(cells):
    with pytest.raises(FileQuestion, match="--dates dmy"):
        read_dates(*column(cells))
    assert str(read_dates(*column(cells, dates="dmy"))[0]) == "2024-02-01"


@pytest.mark.parametrize("scale", ["x1000", "out of 1,000", "pro 100.000", "cases in 1000", "per lakh", "\xd7 10-3"])
def test_a_scale_that_is_no_known_unit_is_asked_about(scale):
    heading = f"Prevalence ({scale})"
    with pytest.raises(FileQuestion, match="seems to name a scale"):
        read_column(*column("0.5|0.25", heading), ColumnKind.SHARE)
    assert read_column(*column("0.5", heading, units={heading: 1000}), ColumnKind.SHARE) == [0.0005]


@pytest.mark.parametrize("heading", ["Target 2000", "Target (2005)", "Target (max 100%)", "Target (0-100)"])
def test_other_numbers_in_a_heading_are_no_scale(heading):
    assert read_column(*column("90", heading), ColumnKind.SHARE) == [0.9]


@pytest.mark.parametrize("heading", ["Target (1 in)", "Prevalence (1 in N)", "Prevalence (odds)"])
def test_odds_are_not_taken_for_shares(heading):
    with pytest.raises(TableError, match="takes shares"):
        read_column(*column("20|10", heading), ColumnKind.SHARE)


def test_counts_in_thousands_millions_and_lakhs():
    assert read_column(*column("2", "Total (millions)"), ColumnKind.COUNT) == [2e6]
    assert read_column(*column("1,20,000"), ColumnKind.COUNT) == [120_000]
    titled = {"heading": "Met", "captions": ["Numbers in thousands"]}
    with pytest.raises(FileQuestion, match="Met=in thousands"):
        read_column(*column("30", **titled), ColumnKind.COUNT)
    assert read_column(*column("30", **titled, units={"Met": 1}), ColumnKind.COUNT) == [30]


@pytest.mark.parametrize(
    ("key", "cells", "answers"),
    [
        ("0=yes 1=no", "0|1", "YES NO"),
        ("1 = Yes, 2 = No, 9 = unknown", "1|2|9|0", "YES NO MISSING OTHER"),
        ("no=1; yes=2", "1|2", "NO YES"),
        ("1=negative", "1|0", "NO YES"),
        ("2=N/A", "1|0|2", "YES NO NOT_APPLICABLE"),
        ("1=not met, 0=met", "1|0", "NO YES"),
        ("1=male, 2=female", "1|2", "OTHER OTHER"),
    ],
)
def test_a_key_in_the_heading_is_followed(key, cells, answers):
    assert [YesNo(each).name for each in read_answers(*column(cells, f"VTE ({key})"))] == answers.split()


@pytest.mark.parametrize("heading", ["Standard 1: No falls", "Q1: met with family", "Day 0: Positive culture"])
def test_a_numbered_heading_is_no_key(heading):
    assert read_answers(*column("1|0", heading)).tolist() == [YesNo.YES, YesNo.NO]


@pytest.mark.parametrize(
    ("cells", "more", "code"),
    [
        ("1|4|8|999|997", {}, "997 and 999"),
        ("1|4|8|999|888", {"missing": (999,)}, "888"),
        ("10|80|99", {"heading": "Score (99 = not done)"}, "99"),
        ("10|80|0", {"captions": ["0 = not recorded"]}, "0"),
    ],
)
def test_every_missing_code_is_asked_about(cells, more, code):
    with pytest.raises(FileQuestion, match=f"has {code} in"):
        read_scores(*column(cells, **more))


@pytest.mark.parametrize(
    ("cells", "heading", "values"),
    [
        ("7 mg/L|<5 mg/l", "CRP", [7, 5]),
        ("7|12 H|9*", "CRP", [7, 12, 9]),
        ("7|8 mg/L", "CRP (mg/L)", [7, 8]),
        ("7|8 months", "Age", [7, np.nan]),
        ("7 mg/L|8 mg/dL", "CRP", [np.nan, np.nan]),
    ],
)
def test_scores_with_a_unit_or_a_flag(cells, heading, values):
    np.testing.assert_equal(read_scores(*column(cells, heading)).values, values)
