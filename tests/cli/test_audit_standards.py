"""Which columns `posttest audit` takes for standards, and which it keeps out of what is handed round."""

import pytest

from tests.support.tables import numbers, posttest, records, results, text_file, workbook


def patients(rows=40, **columns):
    """Each column repeats its cells."""
    lines = (",".join(cells[row % len(cells)] for cells in columns.values()) for row in range(rows))
    return "\n".join([",".join(columns).replace("_", " "), *lines])


STANDARDS = {"VTE_assessed": ["Yes"] * 4 + ["No"], "Consent": ["1"] * 9 + ["0"]}


def met(tmp_path, text, *options):
    return {row["Standard"]: numbers(row, "Met")[0] for row in results("audit", text_file(tmp_path, text), *options)}


@pytest.mark.parametrize(
    "columns",
    [
        {"Male": "YN"},
        {"Sex": "10"},
        {"Ward_code": "10"},
        {"age80": "10"},
        {"type1": "100", "type2": "010", "type3": "001"},
    ],
)
def test_what_describes_the_patients_is_no_standard(tmp_path, columns):
    result = posttest("audit", text_file(tmp_path, patients(**columns, **STANDARDS)), "--csv")
    counts = {row["Standard"]: numbers(row, "Met")[0] for row in records(result.stdout)}
    assert counts == {"VTE assessed": 32, "Consent": 36, "All met": 32}
    assert "seem to describe the patients" in result.stderr


@pytest.mark.parametrize(
    ("heading", "cells", "options"),
    [("Sex", "YN", []), ("Male", "10", ["--target", "Male>=40%"]), ("Male", "10", ["--standard", "Male"])],
)
def test_but_it_is_one_if_it_was_to_be_recorded_or_is_named(tmp_path, heading, cells, options):
    assert met(tmp_path, patients(**{heading: cells}, **STANDARDS), *options)[heading] == 20


def test_a_harm_is_no_part_of_all_met_but_its_assessment_is(tmp_path):
    assert met(tmp_path, patients(Falls="YNNN", **STANDARDS))["All met"] == 32
    assert met(tmp_path, patients(Falls="YYYN", **STANDARDS))["All met"] == 24


def test_all_met_is_queried_where_most_have_no(tmp_path):
    path = text_file(tmp_path, patients(Phlebitis="YNNN", **STANDARDS))
    assert "needs Yes under Phlebitis" in posttest("audit", path).stderr
    assert "needs Yes" not in posttest("audit", path, "--target", "Phlebitis<5%").stderr


def test_a_target_may_name_its_standard_by_one_word_that_no_other_has(tmp_path):
    rows = results("audit", text_file(tmp_path, patients(**STANDARDS)), "--target", "vte>=95%")
    assert {row["Standard"]: row["Target"] for row in rows if row["Target"]} == {"VTE assessed": ">=95%"}
    path = text_file(tmp_path, patients(VTE_treated="YN", **STANDARDS))
    assert "not one of" in posttest("audit", path, "--target", "VTE>=95%", fails=True).stderr


def test_every_target_met_does_not_speak_for_standards_without_one(tmp_path):
    said = posttest("audit", text_file(tmp_path, patients(**STANDARDS)), "--target", "Consent>=50%").stdout
    assert "Every target was met. There is no verdict on VTE assessed." in said


@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (patients(Name=["Ann", "Bo", "Cy"], **STANDARDS), ["--by", "Name"]),
        (patients(Code=[f"P{row}" for row in range(40)], **STANDARDS), ["--by", "Code"]),
        ("Patient name,Met,Total\nAnn,4,5\nBo,3,5", ["--by", "Patient name"]),
    ],
)
def test_nothing_that_is_handed_round_lists_patients(tmp_path, text, options, suffix):
    result = posttest("audit", text_file(tmp_path, text), *options, "-o", tmp_path / f"out{suffix}", fails=True)
    assert "holds no patient's row" in result.stderr
    assert not (tmp_path / f"out{suffix}").exists()


def test_counts_beside_the_patients_that_they_sum_need_no_sheet(tmp_path):
    raw = [line.split(",") for line in patients(Ward="AB", **STANDARDS).splitlines()]
    path = workbook(tmp_path / "in.xlsx", Raw=raw, Summary=[["Ward", "Met", "Total"], ["A", 12, 15]])
    result = posttest("audit", path, "--csv")
    assert [numbers(row, "Met") for row in records(result.stdout)] == [[12]]
    assert "Another table has a row for each patient" in result.stderr
    assert "--sheet" in posttest("audit", path, "--by", "Ward", fails=True).stderr


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Standard,A,B,C\nVTE,Y,Y,N\nAllergy,N,N,Y", "Transpose"),
        ("Item,Pt 1,Pt 2,Pt 3\nVTE,Y,Y,N\nAllergy,N,N,Y", "Transpose"),
        ("ID,Standard,Answer\n1,VTE,Y\n1,Allergy,N\n2,VTE,Y\n2,Allergy,Y", '--by "Standard"'),
        ("Clinic,Met,Excluded,Total\nA,30,10,50", "--total-includes-na"),
    ],
)
def test_a_shape_that_would_give_a_wrong_share_is_asked_about(tmp_path, text, advice):
    assert advice in posttest("audit", text_file(tmp_path, text), fails=True).stderr


def test_columns_in_an_unclear_coding_are_named(tmp_path):
    path = text_file(tmp_path, patients(Weighed=["x", ""], Fasted="12", **STANDARDS))
    assert 'which is Yes: "Weighed", "Fasted"' in posttest("audit", path).stderr
