"""Rows that would be counted twice."""

import pytest

from posttest.analyses.audit.proportions import PROPORTIONS
from posttest.reading import Choices, Finder, TableError, UserFile
from tests.support.tables import text_file

THREE = "Ash,30,50|Birch,41,60|Cedar,12,20"


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Cedar,12,20|North Total,12,20|Ash,30,50|Birch,41,60|South Total,71,110|Grand Total,83,130", {1, 4, 5}),
        ("Ash,30,50|Birch,41,60|All,71,110|Cedar,12,20|All,12,20", {2, 4}),
        ("Ash,30,50|Birch,*,60|Cedar,12,20|All clinics,51,130", {3}),
        (THREE + "|Trust total,100,170", {3}),
        (THREE + "|Total (incl. other),100,170", {3}),
        ("National,8300,13000|" + THREE, {0}),
        ("Ash,30,50|Birch,41,60|Whole hospital,71,110", {2}),
        (THREE + "|Mean,27.7,43.3|Maximum,41,60", {3, 4}),
        ("Ash,30,50|of which children,3,5|Birch,41,60|All sites,71,110", {1, 3}),
        ("Jan,1,9|Feb,2,9|Mar,4,9|Q1,7,27|Apr,3,9|May,3,8|Jun,2,9|Q2,8,26|Jul,5,9", {3, 7}),
        ("A,1,9|B,2,9|North,3,18|C,3,9|D,3,8|South,6,17|Total,10,40", {2, 5, 6}),
        ("Jan,10,20|Feb,12,20|YTD,22,40", {2}),
        ("All weighed,50,50|All signed,50,50|Consent,20,50", set()),
        ("MMSE total,19,20|MoCA total,19,20|ACE total,18,20", set()),
        ("All Saints,300,500|" + THREE, set()),
        (THREE + "|National Survey,300,500", set()),
        ("Total hip replacement,300,500|" + THREE, set()),
        (THREE + "|Bilirubin total,12,20", set()),
        (THREE + "|Max,41,60", set()),
    ],
)
def test_totals_and_parts(tmp_path, rows, totals):
    path = text_file(tmp_path, "Clinic,Met,Total\n" + rows.replace("|", "\n"))
    assert UserFile(path).find(Finder([PROPORTIONS])).table.totals == totals


@pytest.mark.parametrize(
    ("rows", "number", "totals"),
    [
        ("Ash,30,50|Birch,41,60|Total hip,71,110|,142,220", 4, {3}),
        (THREE + "|Median,5,9", 5, set()),
        ("Ash,30,50|of which children,3,5|Birch,41,60", 3, set()),
    ],
)
def test_a_row_that_only_looks_like_a_total_can_be_counted(tmp_path, rows, number, totals):
    path = tmp_path / "a.csv"
    path.write_text("Clinic,Met,Total\n" + rows.replace("|", "\n"))

    def find(*counted):
        return UserFile(path, choices=Choices(counted_rows=counted)).find(Finder([PROPORTIONS])).table

    assert number - 2 in find().totals and "add --count-row" in " ".join(find().notes)
    assert find(number).totals == totals
    with pytest.raises(TableError, match="names row 9, but the table has rows 2-"):
        find(9)
