"""Rows that would be counted twice."""

import pytest

from posttest.analyses.audit.proportions import PROPORTIONS
from posttest.reading import Finder, Source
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
        ("Total hip replacement,300,500|" + THREE, set()),
        (THREE + "|Bilirubin total,12,20", set()),
        (THREE + "|Max,41,60", set()),
    ],
)
def test_totals_and_parts(tmp_path, rows, totals):
    path = text_file(tmp_path, "Clinic,Met,Total\n" + rows.replace("|", "\n"))
    assert Source(path).find(Finder([PROPORTIONS])).table.totals == totals
