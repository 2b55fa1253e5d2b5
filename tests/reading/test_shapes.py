"""Headings that span, several blocks, totals and what stands around a table."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posttest.analyses.audit.proportions import PROPORTIONS
from posttest.reading import Choices, FileQuestion, Finder, TableError, TableKind, UserFile, read_values, rows_named
from tests.support.tables import text_file

ANY = TableKind("people", (), (), recognises=lambda table: "VTE" in table.headings or "1.1" in table.headings)
COUNTS = "Clinic,Met,Total\nNorth,41,50\nEast,20,50\n"
PEOPLE = "ID,VTE,Allergy\n1,Yes,No\n2,Yes,Yes\n3,No,No\n"


@pytest.fixture
def read(tmp_path):
    def read(text, layouts=(PROPORTIONS, ANY), **choices):
        return UserFile(text_file(tmp_path, text), choices=Choices(**choices)).find(Finder(layouts)).table

    return read


def rows(table):
    return [",".join(row) for row in zip(*table.columns, strict=True)]


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Site,Met,,Audited,\n,n,%,n,%\nA,4,80,5,9", "Site|Met (n)|Met (%)|Audited (n)|Audited (%)"),
        (
            ",Before,,After,\nSite,Met,Total,Met,Total\nA,1,2,3,4",
            "Site|Before: Met|Before: Total|After: Met|After: Total",
        ),
        ("Site,Met,,Total,\n,2022,2023,2022,2023\nA,1,2,3,4", "Site|Met: 2022|Met: 2023|Total: 2022|Total: 2023"),
        ("Site,True,False\n,positive,positive\nA,1,2", "Site|True: positive|False: positive"),
        ("Site,Met,Total,Target\n,,,(%)\nA,1,2,90", "Site|Met|Total|Target (%)"),
        (",,,Per 1000\nSite,Met,Total,Target\nA,1,2,90", "Site|Met|Total|Per 1000: Target"),
        ("Audit of 2024\nSite,Met,Total\nA,1,2", "Site|Met|Total"),
        (",Met,Total\nA,pending,pending\nB,1,2\nC,1,2", "|Met|Total"),
        ("ID,VTE,Allergy\n,(Y/N),Yes/No\n1,Y,N\n2,N,N", "ID|VTE|Allergy"),
        (",,First,Second\nID,Ward,Met,Met\n1,Ash,Met,Not met\n2,Ash,Met,Met", "ID|Ward|First: Met|Second: Met"),
        ("Hospital:,St Mary's,Auditor,J Smith,Ward,Ash\n\n" + PEOPLE, "ID|VTE|Allergy"),
        (PEOPLE + "\nYes,2,1\nNo,1,2", "ID|VTE|Allergy"),
    ],
)
def test_headings(read, text, headings):
    every = TableKind("any", (), (), recognises=lambda table: True)
    assert read(text, [every]).headings == headings.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "Clinic,Met,Total\nNorth,41,50\n\nClinic,Met,Total\nEast,20,50",
        "Clinic,Met,Total\nNorth,41,50\nTOTAL,Clinic,met\n50,East,20",
        "Clinic,Met,Total\nNorth,41,50\nPage 1 of 2\nClinic,Met,Total\nEast,20,50",
        "Clinic,Met,Total,,Clinic,Met,Total\nNorth,41,50,,East,20,50",
        "Clinic,Met,Total\nNorth,41,50\n\n,,Clinic,Met,Total\n,,East,20,50",
    ],
)
def test_blocks_with_the_same_headings_are_one_table(read, text):
    table = read(text)
    assert rows(table) == ["North,41,50", "East,20,50"]
    assert "2 blocks" in table.notes[-1]


def test_blocks_are_told_apart_by_their_titles(read):
    table = read("Audit\n2023 round\nClinic,Met,Total\nA,1,5\n\n2024 round\nClinic,Met,Total\nA,4,5")
    assert rows(table) == ["A,1,5,2023 round", "A,4,5,2024 round"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (COUNTS + "Site,Denominator,Numerator\nWest,50,20", "A4:C5"),
        (COUNTS + "\nSite,Seen,Good\nWest,50,20", "A5:C6"),
        (PEOPLE + "\nStandard,Met,Total\nVTE,2,3", "A1:C4"),
        ("ID,VTE,,Standard,Yes,No\n1,Yes,,VTE,5,1\n2,No,,Other,1,1\n" + "3,Yes\n" * 4, "D1:F3"),
        ("West,4,5\nSouth,3,5\n" + COUNTS, "3:5"),
    ],
)
def test_other_blocks_that_could_be_meant_are_asked_about(read, text, cells):
    with pytest.raises(FileQuestion, match=f"--cells {cells}"):
        read(text)


def test_runs_of_rows_under_titles(read):
    table = read("Study,Met,Total\nCT\nA,1,5\nB,2,6\n\nMRI,,\nC,3,7\nD,4,8")
    assert rows(table) == ["A,1,5,CT", "B,2,6,CT", "C,3,7,MRI", "D,4,8,MRI"]


def test_a_group_that_is_named_only_in_its_first_row(tmp_path):
    def wards(**choices):
        source = UserFile(text_file(tmp_path, "Ward,VTE\nAsh,Yes\n,No\nBirch,No\n,No"), choices=Choices(**choices))
        return list(source.find(Finder([ANY], named=["ward"])).table.columns[0])

    with pytest.raises(FileQuestion, match="--fill-down"):
        wards()
    assert (wards(fill_down=True), wards(fill_down=False)) == (
        ["Ash", "Ash", "Birch", "Birch"],
        ["Ash", "", "Birch", ""],
    )


def test_the_user_picks_the_cells(read):
    assert rows(read(COUNTS + "Site,Denominator,Numerator\nWest,50,20", cells=(range(4, 6), range(3)))) == [
        "West,50,20"
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (COUNTS + "\nMeasure,Value\nMean,61%", "another table: A5:B6"),
        (COUNTS + "Source: the clinics' returns", "footnote: row 4"),
        (COUNTS + "\nFigures are provisional\n1. Revised in May", "footnote: rows 5-6"),
        ("Clinic,Met,Total,,\nNorth,41,50,,check\nEast,20,50,,", "column E in row 2"),
    ],
)
def test_what_is_left_out_is_said(read, text, note):
    table = read(text)
    assert rows(table) == ["North,41,50", "East,20,50"]
    assert note in table.notes[0]


def test_a_row_with_no_counts_is_still_a_row(read):
    assert rows(read(COUNTS + "West\nSouth,closed,closed\nNew,NA,NA"))[2:] == [
        "West,,",
        "South,closed,closed",
        "New,NA,NA",
    ]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (COUNTS + "TOTAL:,61,100", {2}),
        (COUNTS + "All clinics,61,100", {2}),
        (COUNTS + ",61,100\n,61%,", {2}),
        (COUNTS + "West,9,10\nWales,70,110", {3}),
        (COUNTS.replace("\n", "\nEngland,71,110\nWest,9,10\n", 1), {0}),
        (COUNTS + "Upland total,61,100\nWest,9,10\nLowland total,9,10\nGrand total,70,110", {2, 4, 5}),
        (COUNTS + "Q1,61,100\nA,1,5\nB,2,5\nQ2,3,10\nYear,64,110", {2, 5, 6}),
        ("Area,Met,Total\nNorth,5,9\nA,1,4\nB,4,5\nSouth,3,10\nC,1,5\nD,2,5", {0, 3}),
        (COUNTS + "West,61,100", set()),
        (COUNTS + "Total hip replacement,4,5\nAll patients weighed,3,5\nSD,1,5", set()),
        ("Sex,Met,Total\nTotal,1,2\nTotal,3,4", set()),
        (PEOPLE + "Total,2,1\n% compliance,67%,33%", {3, 4}),
        (PEOPLE + "\nYes,2,1\nNo,1,2\nN/A,0,0", {3, 4, 5}),
        ("Name,1.1,1.2\nAnn,1,0\nBob,1,1\nCy,1,0\n,3,1", {3}),
        ("Name,1.1,1.2\nTotal,1,0\nMax,1,1\n,1,0\nTotal hip,0,1", set()),
        ("VTE,Age\nYes,60\nNo,70\nYes,1", set()),
    ],
)
def test_totals(read, text, totals):
    table = read(text)
    assert (table.totals, len(table.without_totals())) == (totals, len(table) - len(totals))
    assert bool(table.notes) == bool(totals)


def test_a_column_of_answers_is_no_count_whatever_its_heading(tmp_path):
    path = text_file(tmp_path, "N,VTE,Compliant\n1,Yes,Yes\n2,No,No")
    assert UserFile(path).find(Finder([PROPORTIONS, ANY])).layout is ANY


CELLS = ["", "", "", "Clinic", "Met", "Total", "Target", "VTE", "Yes", "No", "n", "%", "1", "0", "50", "2024", "-", "A"]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=6), min_size=1, max_size=9))
def test_any_jumble_gives_a_table_of_its_own_rows_or_a_message(tmp_path_factory, lines):
    path = text_file(tmp_path_factory.getbasetemp(), "\n".join(map(",".join, lines)))
    try:
        found = UserFile(path).find(Finder([PROPORTIONS, ANY], named=["Clinic"]))
        read_values(found)
    except TableError:
        return
    for index in found.indexes.values():
        for number, cell in zip(found.table.row_numbers, found.table.columns[index], strict=True):
            assert cell in ("", *lines[number - 1])


def test_rows_are_named_in_runs():
    assert [rows_named(each, most=2) for each in ([4], [9, 4, 5, 6], range(2, 20, 2))] == [
        "row 4",
        "rows 4-6, 9",
        "rows 2, 4 and 7 more",
    ]
