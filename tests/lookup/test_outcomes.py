from itertools import product

import pytest

from posttest.lookup import calculate, count_outcomes, publishable
from posttest.patient import report_of
from posttest.patient.case import Case, PatientResult
from tests.support.published import looked_up, made_up, made_up_test


@pytest.mark.slow
def test_an_outcomes_number_leads_to_what_the_report_says():
    pathway = made_up(made_up_test("A", related="x"), made_up_test("B", 3, 5.0, related="x"), made_up_test("C", 2, 9.0))
    lookup = looked_up(pathway)
    assert len(lookup.outcomes) == count_outcomes(pathway) == 72
    for group, *choices in product(range(2), (0, 2), (0, 1, 3), (0, 1)):
        number = group * lookup.group_stride + sum(a * b for a, b in zip(choices, lookup.strides, strict=True))
        results = tuple(
            PatientResult(test, test.levels[at - 1]) for test, at in zip(pathway.tests, choices, strict=True) if at
        )
        report = report_of(Case(pathway, pathway.groups[group], results))
        assert lookup.texts["sentence"][number] == report.outcome.sentence
        assert lookup.describe(number) == "; ".join([pathway.groups[group].name, *(each.text for each in results)])
        prospects = [lookup.texts[f"prospect{position}"][number] for position in range(3)]
        assert list(filter(None, prospects)) == [prospect.sentence for prospect in report.prospects]


def test_progress_adds_up():
    done = []
    calculate(made_up(made_up_test("A")), None, advance=done.append)
    assert sum(done) == 6


def test_tests_are_chosen_by_name_in_any_case_and_keep_their_order():
    pathway = made_up(*map(made_up_test, ["Chest CT", "B", "C"]))
    assert [test.name for test in publishable(pathway, ["c", " chest  ct", "C"]).tests] == ["Chest CT", "C"]
    with pytest.raises(ValueError, match=r'no test "D"\. The tests are "Chest CT", "B", "C"'):
        publishable(pathway, ["D"])


def test_the_limit_is_20000_outcomes():
    tests = [made_up_test(name, levels) for name, levels in zip("ABCDEFG", (4, 4, 4, 4, 3, 3, 2), strict=True)]
    assert count_outcomes(publishable(made_up(*tests), "ABCDEF")) == 20_000
    with pytest.raises(ValueError, match=r"60,000 outcomes.*--test NAME"):
        publishable(made_up(*tests))


def test_a_doubted_test_is_refused_unless_it_is_left_out():
    pathway = made_up(made_up_test("A"), made_up_test("B", strength=0.5, is_doubted=True))
    with pytest.raises(ValueError, match='"B" does worse than chance'):
        publishable(pathway)
    assert len(publishable(pathway, ["A"]).tests) == 1
