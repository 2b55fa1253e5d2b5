"""Small workbooks, as a user might have made them."""

import io
import zipfile

import xlsxwriter


def workbook(cells, names=(), edits=()):
    """Every formula stores a wrong value. `edits` are replacements in the file's XML."""
    written, edited = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(written) as book:
        sheet = book.add_worksheet("My sheet")
        for name in names:
            book.define_name(*name)
        for address, value in cells.items():
            if ":" in address:
                sheet.write_array_formula(address, value, None, -1)
            elif isinstance(value, str) and value.startswith("="):
                sheet.write_formula(address, value, None, -1)
            else:
                sheet.write(address, value)
    with zipfile.ZipFile(written) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for edit in edits:
                text = text.replace(*edit)
            new.writestr(name, text)
    return edited.getvalue()
