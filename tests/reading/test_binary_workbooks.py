"""No library writes .xlsb, so these are put together from the records of [MS-XLSB]."""

import struct
import zipfile

import pytest

from posttest.analyses.audit.proportions import PROPORTIONS
from posttest.reading import Choices, FileQuestion, Finder, TableError, UserFile

LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
LINK = (
    '<Relationship Id="{}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" Target="{}"/>'
)
ROWS = {0: ["Name", "Clinic", "Met", "Total", "Target"], 1: ["Ann", "North", 41, 50, (0.5, 1)]}
ROWS |= {2: ["Bob", "East", (1, 2), 50, (0.9, 2)], 3: ["Cy", "West", 2, 9]}


def record(kind, layout="", *values, texts=()):
    body = struct.pack("<" + layout, *values)
    body += b"".join(struct.pack("<I", len(text)) + text.encode("utf-16-le") for text in texts)
    return bytes([kind, len(body)] if kind < 128 else [kind % 128 + 128, kind // 128, len(body)]) + body


def cell(column, value):
    value, style = value if isinstance(value, tuple) else (value, 0)
    if isinstance(value, str):
        return record(6, "II", column, style, texts=[value])
    return record(5, "IId", column, style, value)


def binary_workbook(path, rows):
    """Column A and row 4 are hidden. Style 1 is 0.0"%", style 2 is 0%, and style 3 is struck out."""
    sheet = [record(129), record(148, "4I", 0, max(rows), 0, max(map(len, rows.values())) - 1)]
    sheet += record(390), record(60, "4IH", 0, 0, 2300, 0, 1), record(391), record(145)
    for row, cells in rows.items():
        sheet.append(record(0, "IIHHBI", row, 0, 300, 0x1000 * (row == 3), 0, 0))
        sheet += (cell(column, value) for column, value in enumerate(cells) if value != "")
    styles = [record(278), record(615, "I", 1), record(44, "H", 164, texts=['0.0"%"']), record(616)]
    styles += record(611, "I", 2), *(record(43, "HH17x", 220, flags, texts=["A"]) for flags in (0, 8)), record(612)
    styles += record(626, "I", 1), record(47, "HH12x", 0xFFFF, 0), record(627), record(617, "I", 4)
    styles += *(record(47, "HH12x", 0, number) for number in (0, 164, 9)), record(47, "3H10x", 0, 0, 1)
    styles += record(618), record(279)
    book = record(131), record(143), record(156, "II", 0, 1, texts=["s", "Data"]), record(144), record(132)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("_rels/.rels", LINKS.format(LINK.format("b", "officeDocument", "xl/workbook.bin")))
        links = LINK.format("s", "worksheet", "worksheets/sheet1.bin") + LINK.format("t", "styles", "styles.bin")
        archive.writestr("xl/_rels/workbook.bin.rels", LINKS.format(links))
        archive.writestr("xl/workbook.bin", b"".join(book))
        archive.writestr("xl/styles.bin", b"".join(styles))
        archive.writestr("xl/worksheets/sheet1.bin", b"".join([*sheet, record(146), record(130)]))
    return path


def find(path, **choices):
    return UserFile(path, choices=Choices(**choices)).find(Finder([PROPORTIONS])).table


def test_formats_and_hidden_cells_are_known(tmp_path):
    path = binary_workbook(tmp_path / "a.xlsb", ROWS)
    with pytest.raises(FileQuestion, match="hidden, filtered or struck-out rows: row 4"):
        find(path)
    columns = list(map(list, find(path, hidden="skip").columns))
    assert columns == [["North", "East"], [41, "100%"], [50, 50], ["0.5%", "90%"]]


def test_a_struck_out_row_is_asked_about(tmp_path):
    with pytest.raises(FileQuestion, match="rows 4-5"):
        find(binary_workbook(tmp_path / "a.xlsb", ROWS | {4: [("Di", 3), ("South", 3), (2, 3), (9, 3)]}))


def test_a_far_stray_cell_is_named(tmp_path):
    with pytest.raises(TableError, match="Z1048576"):
        find(binary_workbook(tmp_path / "a.xlsb", ROWS | {1_048_575: [""] * 25 + ["x"]}))
