"""In every format of workbook, a cell means what its owner sees."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from posttest.analyses.audit.proportions import MET, PROPORTIONS, TARGET
from posttest.reading import Choices, FileQuestion, Finder, TableError, UserFile, read_values
from posttest.reading.formats import xlsx
from posttest.reading.formats.number_formats import as_seen
from tests.support.tables import workbook

ROWS = [["Clinic", "Met", "Total", "Target"], ["North", 41, 50, 0.9], ["East", 20, 50, 0.9]]


def find(path, chosen=None, **choices):
    return UserFile(path, choices=Choices(**choices)).find(Finder([PROPORTIONS], chosen or {}))


def edited(path, edit, rows=ROWS):
    book = openpyxl.load_workbook(workbook(path, Data=rows))
    edit(book["Data"])
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("number", "number_format", "seen"),
    [
        *[(0.5, each, "0.5%") for each in ('0.0"%"', r"0.0\%", r'0.0\ "%"', 'General" %"')],
        *[(1, each, "100%") for each in ("0.0%_)", "0%;[Red]-0%", "[Blue]0.00%", "[>=1]0%;0.0%", "0 %")],
        *[
            (12, each, 12)
            for each in ("General", "#,##0.0", '0" mg"', "General_)", "0.0E+00", "[$-409]0", "@", '0" per cubicle"')
        ],
        (-0.05, "0%;(0%)", "-5%"),
        (0, '0%;-0%;"-"', "0%"),
        (0, '0;-0;"-"', 0),
        (0.0001, '[<0.001]"<0.1%";0.0%', "0.01%"),
        (0.01234, "0%", "1.2340%"),
        (0.9, '"\u2265"0%', ">=90%"),
        (5, '0.0" per 1,000"', "5 per 1,000"),
        (5, "0\u2030", "5\u2030"),
        (123, "00000", "00123"),
        (0, '"Yes";;"No"', "No"),
        (2, '[=1]"Yes";[=2]"No";0', "No"),
    ],
)
def test_number_formats(number, number_format, seen):
    assert as_seen(float(number), number_format) == seen


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_one_sheet_as_calc_saves_it_in_each_format(suffix):
    path = (Path(__file__).parent / "saved_by_calc" / "waits").with_suffix(suffix)
    chosen = {"met": "Seen in time: All", "total": "Attended: All"}
    with pytest.raises(FileQuestion, match="hidden, filtered or struck-out rows: row 6"):
        find(path, chosen)
    found = find(path, chosen, hidden="use")
    table, values = found.table, read_values(found)
    assert (values[MET].tolist(), values[TARGET].tolist()) == ([407, 318, 1, 726], [">=95%", ">=95%", 0.95, ""])
    assert (list(table.columns[0]), table.totals) == (["007", "008", "009", "Total"], {3})
    assert table.headings[-2:] == ["Target", "Date"]
    assert table.columns[-1][:2] == [datetime.date(2024, 3, 1), datetime.datetime(2024, 3, 2, 10, 30)]
    assert all(words in " ".join(table.notes) for words in ("column Z in row 60000", '"Secret"', "merged down"))


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_row_is_struck_out_by_its_name_or_most_of_its_cells(suffix):
    path = (Path(__file__).parent / "saved_by_calc" / "struck").with_suffix(suffix)
    with pytest.raises(FileQuestion, match="struck-out rows: rows 3-4, 6"):
        find(path)
    assert list(find(path, hidden="skip").table.columns[0]) == ["Plain", "Only a remark"]
    assert len(find(path, hidden="use").table) == 5


def test_a_struck_out_row_is_seen_in_a_large_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "WORTH_CALAMINE", range(10**9))
    with pytest.raises(FileQuestion, match="struck-out rows"):
        find(Path(__file__).parent / "saved_by_calc" / "struck.xlsx")


def test_a_template_that_was_not_filled_in(tmp_path):
    with pytest.raises(TableError, match="Enter your data"):
        find(workbook(tmp_path / "a.xlsx", Start=[["Read me"]], Data=ROWS[:1]))


def test_a_format_counts_however_far_down_it_is(tmp_path):
    rows = [["Met", "Total"], *[[1, 2]] * 1100, [(1, "0%"), 2]]
    assert read_values(find(workbook(tmp_path / "a.xlsx", Data=rows)))[MET][-2:].tolist() == [1, "100%"]


def test_a_hidden_column_that_would_change_the_answer_is_asked_about(tmp_path):
    path = edited(tmp_path / "a.xlsx", lambda sheet: sheet.column_dimensions.group("D", "F", hidden=True))
    with pytest.raises(FileQuestion, match='--column "target=Target"'):
        find(path)
    assert find(path, hidden="skip").table.headings == ROWS[0][:3]
    assert find(path, {"target": "target"}).table.headings == ROWS[0]


def test_a_hidden_title_is_no_question(tmp_path):
    path = edited(
        tmp_path / "a.xlsx", lambda sheet: sheet.row_dimensions.group(1, 2, hidden=True), [["Title"], [], *ROWS]
    )
    assert len(find(path).table) == 2


def test_a_stray_cell_in_the_last_row_is_left_out(tmp_path):
    table = find(edited(tmp_path / "a.xlsx", lambda sheet: sheet.cell(1_048_576, 16_384, "x"))).table
    assert (len(table), table.notes) == (2, ["Left out, as apart from the table: column XFD in row 1048576."])


def test_a_formula_with_no_stored_result_matters_only_where_it_is_used(tmp_path):
    assert len(read_values(find(edited(tmp_path / "a.xlsx", lambda sheet: sheet.cell(2, 5, "=B2/C2"))))) == 3
    with pytest.raises(TableError, match=r'"Met" has a formula in row 3 .* save it first'):
        find(edited(tmp_path / "a.xlsx", lambda sheet: sheet.cell(3, 2, "=19+1")))


def test_a_template_that_a_program_filled_in(tmp_path):
    spare, linked = [None, None, None, None, "=1"], [ROWS[0], ["=1", "=1", "=2"]]
    table = find(
        workbook(tmp_path / "a.xlsx", Empty=[[*ROWS[0], "Result"], spare], Filled=[*ROWS, spare], Sums=linked)
    ).table
    assert (table.sheet, len(table)) == ("Filled", 2)


def test_a_formula_may_truly_give_0(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Met", "Total"])
        sheet.write_formula(1, 0, "=1-1", None, 0)
        sheet.write_formula(1, 1, "=1+1", None, 2)
    assert read_values(find(tmp_path / "a.xlsx"))[MET].tolist() == [0]


def test_the_quick_reader_of_bare_values_agrees_with_the_thorough_one(tmp_path, monkeypatch):
    moments = datetime.date(2024, 3, 1), datetime.datetime(2024, 3, 1, 9, 30), datetime.time(9, 30)
    rows = [[], [], [None, "Met", "Total", "Other"], *([None, 1, 2.5, each] for each in (*moments, True, "x", 1, None))]
    path = edited(tmp_path / "a.xlsx", lambda sheet: sheet.merge_cells("D9:D10"), rows)
    thorough = find(path).table
    monkeypatch.setattr(xlsx, "WORTH_CALAMINE", range(10**9))
    monkeypatch.setattr(xlsx.XlsxFile, "_load_all", None)
    quick = find(path).table
    assert (quick.address, quick.notes, *map(list, quick.columns)) == (
        thorough.address,
        thorough.notes,
        *map(list, thorough.columns),
    )


@pytest.mark.parametrize(
    "edit",
    [
        lambda sheet: sheet.cell(2, 2, "=1"),
        lambda sheet: sheet.cell(2, 2, "#N/A"),
        lambda sheet: setattr(sheet["B2"], "number_format", "0%"),
        lambda sheet: sheet.row_dimensions.group(2, hidden=True),
        lambda sheet: sheet.cell(1_048_576, 26, "x"),
    ],
)
def test_the_quick_reader_is_not_trusted_with_more(tmp_path, monkeypatch, edit):
    monkeypatch.setattr(xlsx, "WORTH_CALAMINE", range(10**9))
    monkeypatch.setattr(xlsx.XlsxFile, "_load_values", None)
    assert len(xlsx.sheets(edited(tmp_path / "a.xlsx", edit))[0].load().rows) >= len(ROWS)


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.ods", "a.xlsb"])
def test_what_cannot_be_read_is_to_be_saved_again(tmp_path, name):
    zipfile.ZipFile(tmp_path / name, "w").close()
    with pytest.raises(TableError, match="save it again"):
        find(tmp_path / name)


def test_strict_open_xml_is_read_with_its_formats(tmp_path):
    usual = workbook(tmp_path / "usual.xlsx", Data=[ROWS[0], ["North", 41, 50, (0.5, '0.0"%"')]])
    with zipfile.ZipFile(usual) as source, zipfile.ZipFile(tmp_path / "strict.xlsx", "w") as strict:
        for name in source.namelist():
            part = source.read(name)
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(b"schemas.openxmlformats.org/%s/2006" % kind, b"purl.oclc.org/ooxml/" + kind)
            strict.writestr(name, part)
    assert read_values(find(tmp_path / "strict.xlsx"))[TARGET].tolist() == [0.005]


def test_what_is_dragged_shut_is_hidden(tmp_path):
    def edit(sheet):
        sheet.column_dimensions["A"].width, sheet.row_dimensions[3].height = 0.1, 0.75

    table = find(edited(tmp_path / "a.xlsx", edit), hidden="skip").table
    assert (table.headings, len(table)) == (ROWS[0][1:], 1)
