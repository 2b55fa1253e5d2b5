import pytest

from posttest.core.targets import Target
from posttest.wording.audit import against, change, in_a_list


@pytest.mark.parametrize(
    ("upper", "shown"),
    [(0.97, ("85%", "69%", "97%")), (0.948, ("85.0%", "69.0%", "94.8%")), (0.9502, ("85.0%", "69.0%", ">95%"))],
)
def test_a_limit_is_never_rounded_onto_the_target(upper, shown):
    assert against(0.85, 0.69, upper, Target(0.95, ">=")) == shown


def test_a_limit_of_a_change_is_never_rounded_to_nothing():
    assert change(0.1, 0.003, 0.2) == "+10.0 points (+0.3 to +20.0)"


def test_lists():
    assert [in_a_list("ABCDE"[:size], 2) for size in (1, 2, 3, 5)] == ["A", "A and B", "A, B and C", "A, B and 3 more"]
