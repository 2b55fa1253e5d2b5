import numpy as np
import pytest

from posttest.analyses.audit.patients import BASE_RATE, BASE_TOTAL, RESULT
from posttest.analyses.audit.proportions import MET, PROPORTIONS, TARGET
from posttest.analyses.validation.scores import SCORE, STATUS
from posttest.reading import Found, SeenColumn, read_values
from posttest.reading.table import Choices, InputTable, TableError


def read(role, cells, *, heading="Column", separator=";", decimal=None, beside=None):
    columns = [SeenColumn.of(cells), SeenColumn.of(beside or [""] * len(cells))]
    table = InputTable(
        [heading, "Other"], columns, np.arange(2, len(cells) + 2), separator=separator, choices=Choices(decimal)
    )
    return read_values(Found(table, PROPORTIONS, {SCORE: 1, role: 0}))[role].tolist()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 12) for text in (" 12 ", "12.0", "12,0", "1.2e1", "1,2E+01", "+12", "\uff11\uff12", "\xa012")],
        *[(text, 1234.5) for text in ("1,234.5", "1.234,5", "1\u202f234,5", "1'234.5")],
        *[(text, "") for text in ("", " ", "NA", "n/a", "NaN", "-", ".", "NR")],
        *[(text, text) for text in ("inf", "1e999", "about 12", "<5", "#N/A", "1,2,3", "12/20")],
        ("0,125", 0.125),
        ("1.234.567", 1234567),
        ("\u22123", -3),
    ],
)
def test_numbers_as_they_are_typed(text, value):
    assert read(MET, [text]) == [value]


@pytest.mark.parametrize("text", ["1,200", "1.200"])
@pytest.mark.parametrize("separator", [";", "\t", None])
def test_a_number_with_two_readings_stops_the_file(text, separator):
    with pytest.raises(TableError, match=rf'Row 3 has {text} in "Column".*--decimal'):
        read(MET, ["5", text], separator=separator)


def test_the_decimal_mark_is_taken_from_the_user_or_from_other_cells():
    assert read(MET, ["1.200"], decimal=",") == [1200]
    assert read(MET, ["1.200"], decimal=".") == [1.2]
    assert read(MET, ["1.200"], beside=["0,9"]) == [1200]
    assert read(MET, ["1,200"], beside=["0.9"]) == [1200]
    assert read(MET, ["1,200"], separator=",") == [1200]
    assert read(SCORE, ["1,200", "0,9"], separator=",") == [1.2, 0.9]


@pytest.mark.parametrize("separator", [",", ";"])
def test_only_other_counts_can_show_that_a_count_has_three_decimals(separator):
    assert read(MET, ["1.182", "0.5"], separator=separator) == [1.182, 0.5]
    with pytest.raises(TableError, match="--decimal"):
        read(MET, ["1.182", "7"], separator=separator, beside=["0.9", ""])


def test_a_percentage_never_becomes_a_count():
    assert read(TARGET, ["90%", "7 %", "99,5%", "100%"]) == [0.9, 0.07, 0.995, 1]
    assert read(MET, ["90%", "100%"]) == ["90%", "100%"]
    assert read(BASE_RATE, ["3%", "100%", "0%", "beta(2, 30)"]) == [0.03, "100%", "0%", "beta(2, 30)"]


def test_a_heading_may_say_percent():
    assert read(TARGET, ["90", "0,5", "80%"], heading="Target (%)") == [0.9, 0.005, 0.8]
    with pytest.raises(TableError, match=r"could be 0\.9% or 90%"):
        read(TARGET, ["0.9"], heading="Target (%)")


@pytest.mark.parametrize("role", [TARGET, BASE_RATE], ids=lambda role: role.key)
@pytest.mark.parametrize(("cells", "separator"), [(["2", "0.5"], ","), (["2", "0,5", ""], ";"), ([2.0, 0.5], None)])
def test_a_small_number_among_percentages_with_no_sign_is_not_taken_for_a_share(role, cells, separator):
    with pytest.raises(TableError, match=r"has 2, .* could be 0\.5% or 50%.*--unit"):
        read(role, cells, separator=separator)
    assert read(role, cells, separator=separator, heading="Rate (%)")[:2] == [0.02, 0.005]


def test_shares_may_stand_beside_counts_that_have_a_column_of_totals():
    table = InputTable.of(["Base rate", "Out of"], [[10.0, 100.0], [0.5, ""]])
    assert read_values(Found(table, PROPORTIONS, {BASE_RATE: 0, BASE_TOTAL: 1}))[BASE_RATE].tolist() == [10, 0.5]


def test_true_is_not_a_count():
    assert read(MET, [True, 1.0, "2"], separator=None) == ["TRUE", 1, 2]


def test_results_become_words():
    for yes, no in (("1.0", 0.0), ("Yes", " no"), ("POS", "Neg"), ("+", "-"), ("TRUE", "FALSE")):
        assert read(RESULT, [yes, no], separator=None) == ["positive", "negative"]
    assert read(RESULT, ["", "NA", "equivocal"]) == ["", "", "equivocal"]


def test_results_coded_1_and_2_are_not_guessed():
    assert read(RESULT, ["1", "2"]) == [1, 2]


def test_a_status_of_none_is_a_status():
    assert read(STATUS, ["None", "Dementia ", "NA", "1.0"]) == ["None", "Dementia", "", 1]
