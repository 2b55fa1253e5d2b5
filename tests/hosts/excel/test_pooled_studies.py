"""test_wine.py runs this again on the real DLL."""

from tests.hosts.dementia import IN_COLUMNS, pooled_in_python, two_by_two_tables


def test_pooled_studies_give_a_patients_probability(excel, shared_data):
    excel.set("A1:D33", tables := two_by_two_tables(shared_data))
    assert excel.spilled(IN_COLUMNS, "F1") == [pooled_in_python(tables)]
