"""Files as they are really saved give the clean file's table."""

import datetime
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from posttest.analyses.audit.proportions import MET, PROPORTIONS
from posttest.reading import EXTRA_CELLS, Finder, read_values, stacking
from posttest.reading.source import UserFile
from posttest.reading.table import TableError
from tests.support.tables import workbook

CLEAN = "Clinic,Met,Total\nHôpital Müller,45,50\nSouth,7,20\n"
COLUMNS = [("Hôpital Müller", "South"), ("45", "7"), ("50", "20")]
ROWS = [["Clinic", "Met", "Total"], ["North", 45, 50]]


def read(path, **options):
    table = UserFile(path, **options).find(Finder([PROPORTIONS])).table
    return replace(table, columns=list(map(tuple, table.columns)))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "Windows encoding": CLEAN.encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title with commas over semicolons": "Audit of north, south, east, and west\n\n" + CLEAN.replace(",", ";"),
    "export details": "Exported,2024-01-01\nTotal,2\n\n" + CLEAN,
    "group names above the headings": "Where,Counts,\n" + CLEAN,
    "empty rows": CLEAN.replace("50\n", "50\n\n,,\n   \n") + ",,\n\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "separators after the rows only": CLEAN.replace("0\n", "0,,\n"),
    "quotes": '"Clinic","Met","Total"\n"Hôpital Müller","45","50"\n"South","7","20"',
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_csv_file_as_saved_gives_the_clean_table(saved, content):
    table = read(saved(content))
    assert (table.headings, table.columns) == (["Clinic", "Met", "Total"], COLUMNS)


def test_another_code_page_can_be_named(saved):
    assert read(saved("Clinic,Met,Total\nЖизнь,1,2".encode("cp1251")), encoding="cp1251").columns[0] == ("Жизнь",)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows(saved):
    assert list(read(saved("Title\n\nMet,Total\n1,2\n\n3,4\n")).row_numbers) == [4, 6]


def test_short_rows_are_padded_and_cells_past_the_headings_are_kept_apart(saved):
    table = read(saved("Clinic,Met,Total\n" + "A,1\n" * 600 + "B,1,200,1,500\n"))
    assert table.headings[-1] == EXTRA_CELLS
    assert [column[0] for column in table.columns] == ["A", "1", "", ""]
    assert [column[-1] for column in table.columns] == ["B", "1", "200", "1,500"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "is empty"),
        ("Met,Total\n", "a.csv", "no rows"),
        ('Clinic,Met,Total\n"North,1,2\nSouth,3,4\n', "a.csv", "quotation mark"),
        (bytes(range(256)), "a.csv", "is not text"),
        (CLEAN, "a.xlsx", "cannot be read as a workbook"),
        ("", "a.xlsx", "is empty"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(saved, content, name, cause):
    with pytest.raises(TableError, match=cause):
        read(saved(content, name))


def test_more_rows_than_a_sheet_holds_are_refused(saved, monkeypatch):
    monkeypatch.setattr(stacking, "MOST_ROWS", 3)
    assert len(read(saved("Met,Total\n" + "1,2\n\n" * 3))) == 3
    with pytest.raises(TableError, match="rows that a sheet holds"):
        read(saved("Met,Total\n" + "1,2\n" * 4))


def test_the_table_is_found_on_a_later_sheet_away_from_the_corner(tmp_path):
    offset = [[], ["Audit"], *([None, *row] for row in ROWS)]
    table = read(workbook(tmp_path / "a.XLSX", Notes=[["Read me"]], Data=offset))
    assert (table.sheet, table.headings, table.columns) == ("Data", ROWS[0], [("North",), (45,), (50,)])


def test_of_two_tables_the_user_chooses(tmp_path):
    path = workbook(tmp_path / "a.xlsx", March=ROWS, April=[ROWS[0], ["South", 1, 2]])
    with pytest.raises(TableError, match=r'"March", "April".*--sheet'):
        read(path)
    assert read(path, sheet="april").columns[0] == ("South",)
    with pytest.raises(TableError, match=r'no sheet "May".*"March", "April"'):
        read(path, sheet="May")


def test_formats_that_change_the_meaning_are_kept_and_errors_are_not_empty(tmp_path):
    day = datetime.date(2024, 3, 1)
    rows = [["ID", "Met", "Total", "Seen", "Other"], [(123, "00000"), (1, "0.0%"), 50, day, "#DIV/0!"]]
    table = read(workbook(tmp_path / "a.xlsx", Data=rows))
    assert table.columns == [("00123",), ("100%",), (50,), (day,), ("#DIV/0!",)]


def test_an_export_with_faulty_styles_is_still_read(tmp_path):
    with zipfile.ZipFile(workbook(tmp_path / "a.xlsx", Data=ROWS)) as sound:
        parts = {name: sound.read(name) for name in sound.namelist()}
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b"gray125", b"tartan")
    with zipfile.ZipFile(tmp_path / "export.xlsx", "w") as export:
        for name, content in parts.items():
            export.writestr(name, content)
    assert read(tmp_path / "export.xlsx").columns == [("North",), (45,), (50,)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["\u226590%", "\u22645", "\xb5g/L", "St Mary\u2019s", "37\xb0C", "\xbd", "\xb13"])
def test_one_symbol_in_a_unicode_file_is_kept(saved, text, encoding):
    content = f"Standard,Met,Total\nConsent recorded,40,60\nAllergies recorded,58,60\n{text},1,2\n"
    assert read(saved(content.encode(encoding))).columns[0][-1] == text


def test_a_cell_merged_down_holds_for_each_row_and_makes_no_new_row(tmp_path):
    rows = [["Site", "Met", "Total", "Target"], ["North", 1, 2, (0.9, "0%")], [None, 3, 4], [], ["South", 5, 6]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", Data=rows))
    for cells in ("A2:A4", "D2:D3", "A5:A9", "H1:H3"):
        book["Data"].merge_cells(cells)
    book.save(path)
    assert read(path).columns == [("North", "North", "South"), (1, 3, 5), (2, 4, 6), ("90%", "90%", "")]


def test_a_number_merged_down_is_not_counted_twice(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", Data=[*ROWS, ["Annex"]]))
    book["Data"].merge_cells("B2:B3")
    book.save(path)
    assert read_values(UserFile(path).find(Finder([PROPORTIONS])))[MET].tolist() == [45, ""]


def test_one_percentage_among_counts_is_seen(tmp_path):
    rows = [["Met", "Total", "Target"], *([met, 30, (0.9, "0%")] for met in (25, (1, "0%"), 1))]
    table = read(workbook(tmp_path / "a.xlsx", Data=rows))
    assert table.columns == [(25, "100%", 1), (30,) * 3, ("90%",) * 3]
