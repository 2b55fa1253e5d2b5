"""The built file: its parts, and whether its VBA would compile."""

import io
import re
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyopenvba import ExcelFile
from pyopenvba.interpreter import Interpreter
from pyvbaanalysis import analyze_office_file

from posttest.formulas import FORMULAS
from posttest.hosts.excel import addin as builder
from posttest.hosts.excel.launch import Launch, this_python
from posttest.hosts.excel.sources import vba_modules, vba_text
from tests.hosts.excel.mocked_windows import MockedWindows, windows_xlwings
from tests.hosts.excel.simulation import SimulatedExcel, read_vba

RIBBON = "{http://schemas.microsoft.com/office/2009/07/customui}"


def findings(path):
    return [f"{name}: {found.message}" for name, module in analyze_office_file(path).items() for found in module]


def test_oletools_reads_back_the_sources(addin):
    found = {name: re.sub(r"(?m)^Attribute .*\n", "", source) for name, source in read_vba(addin).items()}
    assert found == vba_modules(this_python()) | {"Sheet1": ""}
    with ExcelFile(addin) as file:
        assert file.validate() == []


def test_building_again_gives_the_same_bytes(addin):
    assert builder.build_addin(this_python()) == addin.read_bytes()


@pytest.mark.slow
def test_a_static_analyser_finds_nothing(addin):
    assert findings(addin) == []


@pytest.mark.slow
def test_the_analyser_would_find_a_slip(tmp_path, monkeypatch):
    modules = vba_modules(this_python())
    modules["Inputs"] = modules["Inputs"].replace("used.Row ", "usde.Row ")
    monkeypatch.setattr(builder, "vba_modules", lambda launch: modules)
    (tmp_path / "slip.xlam").write_bytes(builder.build_addin(this_python()))
    assert "usde" in findings(tmp_path / "slip.xlam")[0]


def test_sources_keep_to_vbas_limits_even_with_the_longest_path():
    for source in vba_modules(Launch("王" * 259, "C:\\" + '"a' * 128, "0.37.8")).values():
        assert source.isascii()
        assert max(map(len, source.splitlines())) <= 1023
        assert max(statement.count(" _\r\n") for statement in re.split(r"(?<! _)\r\n", source)) <= 24


def test_nothing_that_excel_2016_lacks_is_bound_when_compiling(addin):
    for source in read_vba(addin).values():
        for procedure in re.split(r"(?m)^End (?:Sub|Function)", re.sub(r"' .*", "", source)):
            assert "xlErrSpill" not in procedure
            for owner in re.findall(r"(\w*)\.(?:Formula2|HasSpill|SpillParent)", procedure):
                assert f"{owner} As Object" in procedure


def test_no_module_that_a_cell_can_call_into_takes_a_command_or_a_python_module(addin):
    standard = [source for source in read_vba(addin).values() if "Attribute VB_Base" not in source]
    assert any("Function PTP_POS" in source for source in standard)
    assert [source for source in standard if re.search(r"\bDeclare\b|\bCallUDF\b", source)] == []


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(max_codepoint=0xD7FF), max_size=80))
@example('" & Shell("calc") & "\r\n{{command}}')
def test_any_text_stays_text_in_vba(text):
    vba = Interpreter()
    vba.add_module(f"Function Written()\nWritten = {vba_text(text)}\nEnd Function", name="Trial")
    assert vba.run("Written") == text


def test_every_part_is_xml_with_a_content_type_and_every_relationship_has_its_part(addin):
    parts = builder.read_parts(addin.read_bytes())
    trees = {name: ElementTree.fromstring(part) for name, part in parts.items() if not name.endswith(".bin")}
    types = {
        kind.get("Extension") or kind.get("PartName"): kind.get("ContentType") for kind in trees["[Content_Types].xml"]
    }
    assert types["/xl/workbook.xml"] == "application/vnd.ms-excel.addin.macroEnabled.main+xml"
    assert all(name.rpartition(".")[2] in types for name in parts)
    targets = {link.get("Target"): link.get("Type") for link in trees["_rels/.rels"]}
    assert set(targets) <= set(parts)
    assert targets[builder.RIBBON_PART] == "http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"


def test_each_ribbon_button_has_its_callback_and_its_template(addin):
    ribbon = ElementTree.fromstring(builder.read_parts(addin.read_bytes())[builder.RIBBON_PART])
    buttons = ribbon.findall("/".join(RIBBON + tag for tag in ("ribbon", "tabs", "tab", "group", "button")))
    labels = [button.get("label") for button in buttons]
    assert labels == [
        "New patient",
        "Next patient",
        "Publish",
        "Explain this error",
        "Repair formulas",
        "Self-test",
        "Help",
    ]
    ids = [element.get("id") for element in ribbon.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    for button in buttons:
        assert (
            f"Public Sub {button.get('onAction')}(ByVal button As IRibbonControl)" in read_vba(addin)["RibbonButtons"]
        )
    with windows_xlwings():
        from posttest.ribbon import TEMPLATES
    assert {button.get("tag") for button in buttons} - {None} == set(TEMPLATES)


def test_the_wizard_gets_its_help_once_a_workbook_is_showing(addin):
    with SimulatedExcel(addin, MockedWindows()) as excel:
        assert excel.wizard == {}
        excel.new_workbook()
    assert excel.wizard == {
        f"'posttest.xlam'!{name}": ("posttest", formula.help, [argument.help for argument in formula.arguments])
        for name, formula in FORMULAS.items()
    }
    assert all(len(text) <= 255 for _, first, rest in excel.wizard.values() for text in (first, *rest))
    assert excel.addin.saved


@pytest.mark.parametrize("name", FORMULAS)
def test_xlwings_own_import_functions_sees_the_same_arguments(name):
    with windows_xlwings():
        from posttest.udfs import __dict__ as udfs
    declared = udfs[name].__xlfunc__["args"]
    assert [argument["name"] for argument in declared] == [argument.name for argument in FORMULAS[name].arguments]
    assert all(argument["options"]["err_to_str"] for argument in declared)


def test_the_vba_that_xlwings_own_import_functions_writes_has_no_slip(tmp_path, monkeypatch):
    written = io.StringIO()
    with windows_xlwings() as xlwings:
        udfs = sys.modules["posttest.udfs"]
        xlwings.udfs.generate_vba_wrapper(udfs.__name__, udfs, written, SimpleNamespace(Name="Book1.xlsm"))
    assert sorted(re.findall(r"(?m)^Function (\w+)", written.getvalue())) == sorted(FORMULAS)
    source = f'Option Explicit\n#Const App = "Microsoft Excel"\n{written.getvalue()}'
    source += "Function XLPy()\nSet XLPy = New Collection\nEnd Function\n"  # stands in for xlwings' own
    monkeypatch.setattr(builder, "vba_modules", lambda launch: {"Imported": source})
    (tmp_path / "imported.xlam").write_bytes(builder.build_addin(this_python()))
    assert findings(tmp_path / "imported.xlam") == []
