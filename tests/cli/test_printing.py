import pytest

from posttest.cli.printing import are_plain_fields, as_csv_field, panels, readable, table_lines
from posttest.workbooks import styles


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.45250612, "", "0.452506"),
        (12345678.0, "", "12345678"),
        (0.99999995, "", "0.99999995"),
        (0.45250612, styles.PROBABILITY["num_format"], "45.3%"),
        (0.0001, styles.PROBABILITY["num_format"], "0.010%"),
        (1e-9, styles.PROBABILITY["num_format"], "<0.001%"),
        (0.99999, "0.0%", ">99.9%"),
        (1.0, styles.PROBABILITY["num_format"], "100%"),
        (0.0, '[<0.001]"<0.1%";0.0%', "<0.1%"),
        (1234.5678, styles.RATIO["num_format"], "1,234.6"),
        (43832.0, r"yyyy\-mm\-dd", "2020-01-02"),
        (0.95, "0.0####%", "95.0%"),
        (0.0123, "0.0####%", "1.23%"),
        (2e-5, styles.RATIO["num_format"], "<0.0001"),
        (True, "", "TRUE"),
    ],
)
def test_shows_a_value_about_as_its_cell_does(value, number_format, shown):
    assert readable(value, number_format) == shown


def test_a_narrow_table_wraps_its_text_and_loses_none():
    words = [f"word{n}" for n in range(30)]
    lines = list(table_lines([[" ".join(words), "", "45.3%"], ["short", "", "5.0%"]], 40))
    assert max(map(len, lines)) <= 40
    assert sorted(" ".join(lines).split()) == sorted([*words, "45.3%", "short", "5.0%"])
    assert len(lines[0]) == len(lines[-1])


def test_no_number_is_cut_to_fit_and_markup_is_only_text():
    rows = [["Lower limit"] * 12, ["[red]:dog:", *["0.123456"] * 11]]
    assert list(table_lines(rows, 40))[-1].split() == rows[1]


def test_a_long_table_has_the_same_lines_as_a_short_one():
    rows = [["Clinic", "Met"], *[["North", "5"]] * 1000]
    assert list(table_lines(rows, 80))[:2] == list(table_lines(rows[:2], 80)) == ["Clinic  Met", "North     5"]


@pytest.mark.parametrize(
    ("text", "field"),
    [("a;=1+1", '"a;=1+1"'), ("\r=1+1", '"\'\n=1+1"'), (" @x", "' @x"), ("a\x1b[2J", "a [2J"), ('5" x', '"5"" x"')],
)
def test_text_stays_one_harmless_field(text, field):
    assert (as_csv_field(text), are_plain_fields(["plain", text])) == (field, False)


def test_csv_has_every_digit_and_no_text_that_would_run():
    assert list(map(as_csv_field, [0.1 + 0.2, -3.0, None, "=1+1", "+"])) == [
        "0.30000000000000004",
        "-3",
        "",
        "'=1+1",
        "+",
    ]


def test_a_table_wider_than_the_terminal_comes_in_panels_that_fit():
    rows = [
        ["Study", "TP", "Sensitivity", "Specificity", "LR+"],
        ["Ash", "60", "75% (64 to 84)", "90% (84 to 94)", "7.5 (4.6 to 12)"],
    ]
    parts = list(panels(rows, 40))
    assert [part[0] for part in parts] == [("Study", "TP", "Sensitivity"), ("Study", "Specificity", "LR+")]
    assert max(len(line) for part in parts for line in table_lines(part, 40)) <= 40
    assert len(list(panels(rows, 80))) == 1
