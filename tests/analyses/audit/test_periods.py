import pytest

from posttest.analyses.audit.periods import in_order

ORDERS = [
    ["Before", "After"],
    ["Audit", "Re-audit", "Re-audit 2"],
    ["Pre-intervention", "Post-intervention", "Follow-up"],
    ["First", "Second", "Third"],
    ["Cycle 1", "Cycle 2", "Cycle 10"],
    ["Q3 2023", "Q4 2023", "Q1 2024"],
    ["2022/23", "2023/24"],
    ["November", "Dec", "Jan", "Feb"],
]


@pytest.mark.parametrize("names", ORDERS, ids=str)
def test_periods_are_put_in_order_whatever_the_files(names):
    assert in_order(names) == in_order(names[::-1]) == names


def test_other_names_and_a_whole_year_keep_the_files_order():
    year = ["Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar"]
    assert in_order(year) == year
    assert in_order(["Winter", "Summer"]) == ["Winter", "Summer"]
