from itertools import permutations

import pytest

from posttest.analyses.audit.patients import patients_layout
from posttest.analyses.audit.proportions import PROPORTIONS
from posttest.analyses.settings import Settings
from posttest.analyses.validation.scores import SCORES
from posttest.analyses.validation.studies import STUDIES
from posttest.reading import Finder
from posttest.reading.table import InputTable, TableError

PATIENTS = patients_layout(Settings(), has_test_list=False)


def find(headings, layouts=(STUDIES,), **chosen):
    found = Finder(layouts, chosen).find([InputTable.of(headings, [["1"] * len(headings)])])
    return {role.key: found.heading(role) for role in found.indexes}


def test_the_order_of_the_columns_makes_no_difference():
    for headings in permutations(["TP", "FN", "FP", "TN"]):
        assert find(headings) == {"tp": "TP", "fn": "FN", "fp": "FP", "tn": "TN"}


@pytest.mark.parametrize(
    "heading", ["tp", "True Positive", "true_positives", "True-pos.", "TP (n)", "True positives (TP)"]
)
def test_usual_spellings(heading):
    assert find([heading, "FN", "FP", "TN"])["tp"] == heading


@pytest.mark.parametrize("signs", [("+", "-"), ("+ve", "-ve")])
def test_signs_in_headings(signs):
    tp, tn, fp, fn = (f"{truth} {sign}" for truth in ("True", "False") for sign in signs)
    assert find([tp, tn, fp, fn]) == {"tp": tp, "tn": tn, "fp": fp, "fn": fn}


@pytest.mark.parametrize("numbering", ["Patient", "Sample", "Trial", "No", "No."])
def test_a_column_that_numbers_the_rows_is_not_a_count(numbering):
    with pytest.raises(TableError, match="No column was found for total"):
        find([numbering, "Met"], [PROPORTIONS])


def test_no_is_a_count_beside_yes():
    assert find(["No.", "Yes", "No"], [PROPORTIONS]) == {"met": "Yes", "not_met": "No"}


def test_counts_with_totals():
    assert find(["tp", "np", "tn", "nn"]) == {"tp": "tp", "n_with": "np", "tn": "tn", "n_without": "nn"}


def test_a_column_of_percentages_is_not_a_count():
    assert find(["Met (%)", "% met", "Met (n)", "N"], [PROPORTIONS]) == {"met": "Met (n)", "total": "N"}


def test_a_missing_column_is_named_with_those_found():
    with pytest.raises(TableError, match=r'(?s)--column fn=NAME.*Its columns are: "TP", "Missed", "FP", "TN"'):
        find(["TP", "Missed", "FP", "TN"])
    assert find(["TP", "Missed", "FP", "TN"], fn="missed")["fn"] == "Missed"


def test_two_candidates_are_never_guessed_between():
    with pytest.raises(TableError, match=r'could be total: "Total", "N".*--column total=NAME'):
        find(["Met", "N", "Total"], [PROPORTIONS])
    assert find(["Met", "N", "Total"], [PROPORTIONS], total="N")["total"] == "N"
    with pytest.raises(TableError, match="Rename all but one"):
        find(["TP", "TP", "FN", "FP", "TN"])


def test_a_chosen_column_loses_the_role_of_its_name():
    assert find(["TP", "FN", "FP", "TN"], fn="FP", fp="FN") == {"tp": "TP", "fn": "FP", "fp": "FN", "tn": "TN"}


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [({"tp": "hits"}, 'no column "hits"'), ({"tq": "TP"}, "tp, fn"), ({"tp": "TP", "fn": "TP"}, "both tp and fn")],
)
def test_a_wrong_choice_is_refused(chosen, cause):
    with pytest.raises(TableError, match=cause):
        find(["TP", "FN", "FP", "TN"], **chosen)


def test_the_kind_of_table_follows_from_its_columns():
    both = [PROPORTIONS, PATIENTS]
    assert "met" in find(["Standard", "Met", "Out of", "Result"], both)
    assert "base_total" in find(["Result", "Sens", "Spec", "Base rate", "Out of"], both)


@pytest.mark.parametrize("layout", [PROPORTIONS, PATIENTS, STUDIES, SCORES], ids=lambda layout: layout.name)
def test_no_name_has_two_roles(layout):
    names = [name for role in layout.roles for name in set(role.names)]
    assert len(names) == len(set(names))
