"""`posttest show` on a workbook as Excel saves it, each call a link to the add-in. Excel did not save these."""

import io
import re
import zipfile

import pytest
from click.testing import CliRunner

from posttest.cli import main
from posttest.formulas import FORMULAS
from posttest.hosts.excel.addin import read_parts
from posttest.workbooks import patient

pytestmark = pytest.mark.slow

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CALL = re.compile(rf"\b({'|'.join(FORMULAS)})\(")
LINKS = {
    "by path": (
        f"{OFFICE}/externalLinkPath",
        r"file:///C:\Users\Zoe\AppData\Roaming\Microsoft\Excel\XLSTART\posttest.xlam",
    ),
    "in XLSTART": (
        "http://schemas.microsoft.com/office/2006/relationships/xlExternalLinkPath/xlStartup",
        "posttest.xlam",
    ),
}


def as_excel_saves(content, link_type, target):
    parts = {name: part.decode() for name, part in read_parts(content).items()}
    for name in parts:
        parts[name] = re.sub(r"<(f|definedName)\b[^>]*>[^<]*", lambda tag: CALL.sub(r"[1]!\1(", tag[0]), parts[name])
        # No stored number may pass for a result.
        parts[name] = re.sub(r"</f><v>[\d.]+</v>", "</f><v>0</v>", parts[name])
    assert any("[1]!PTP_" in part for part in parts.values())
    link = "externalLinks/externalLink1.xml"
    link_content = "application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml"
    for name, after, addition in (
        ("xl/workbook.xml", "</sheets>", '<externalReferences><externalReference r:id="rId99"/></externalReferences>'),
        (
            "xl/_rels/workbook.xml.rels",
            "/>",
            f'<Relationship Id="rId99" Type="{OFFICE}/externalLink" Target="{link}"/>',
        ),
        ("[Content_Types].xml", "/>", f'<Override PartName="/xl/{link}" ContentType="{link_content}"/>'),
    ):
        parts[name] = parts[name].replace(after, after + addition, 1)
    names = "".join(f'<definedName name="{name}"/>' for name in FORMULAS)
    parts[f"xl/{link}"] = (
        f'<externalLink xmlns="{SPREADSHEET}"><externalBook xmlns:r="{OFFICE}" r:id="rId1">'
        f'<sheetNames><sheetName val="Sheet1"/></sheetNames><definedNames>{names}</definedNames>'
        '<sheetDataSet><sheetData sheetId="0"/></sheetDataSet></externalBook></externalLink>'
    )
    parts["xl/externalLinks/_rels/externalLink1.xml.rels"] = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{link_type}" Target="{target}" TargetMode="External"/></Relationships>'
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return saved.getvalue()


def show(path, content):
    path.write_bytes(content)
    result = CliRunner().invoke(main, ["show", str(path)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("link", LINKS)
def test_show_prints_the_same_report(tmp_path, link):
    path, example = tmp_path / "patient.xlsx", patient.example()
    report = show(path, as_excel_saves(example, *LINKS[link]))
    assert "45.3%" in report
    assert report == show(path, example)
