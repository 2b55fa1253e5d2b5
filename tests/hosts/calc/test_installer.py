import ast
import itertools
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from posttest.hosts import calc
from posttest.hosts.calc import installer, office
from posttest.hosts.checks import InstallError
from tests.support.calc import Calc, require_calc


def files(profile):
    return {path.relative_to(profile): path.read_bytes() for path in profile.rglob("*") if path.is_file()}


def listed_modules(profile):
    return [next(iter(entry.attrib.values())) for entry in ElementTree.parse(profile / installer.INDEX).getroot()]


def test_installing_twice_is_installing_once(used_profile):
    calc.install(used_profile)
    once = files(used_profile)
    calc.install(used_profile)
    assert files(used_profile) == once
    assert listed_modules(used_profile) == ["Mine", "PosttestFormulas"]


def test_uninstalling_leaves_only_what_was_the_users(used_profile):
    before = files(used_profile)
    calc.install(used_profile)
    assert calc.uninstall(used_profile)
    assert listed_modules(used_profile) == ["Mine"]
    assert files(used_profile) | {installer.INDEX: b""} == before | {installer.INDEX: b""}
    assert not calc.uninstall(used_profile)


def test_uninstalling_from_no_profile_makes_none(tmp_path):
    assert not calc.uninstall(tmp_path / "none")
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize("damage", [b"", b"<library:library", b"<other/>"])
def test_a_damaged_list_of_macros_is_refused_and_kept(used_profile, damage):
    (used_profile / installer.INDEX).write_bytes(damage)
    before = files(used_profile)
    with pytest.raises(InstallError, match=r"script\.xlb, is damaged"):
        calc.install(used_profile)
    assert files(used_profile) == before


@pytest.mark.slow
def test_an_install_interrupted_at_any_file_breaks_nothing_and_can_be_repeated(used_profile, tmp_path, monkeypatch):
    whole = Path(shutil.copytree(used_profile, tmp_path / "whole"))
    calc.install(whole)
    replace = Path.replace
    for stop in range(len(installer.addin_files()) + 1):
        profile = Path(shutil.copytree(used_profile, tmp_path / str(stop)))
        calls = itertools.count()

        def interrupted(draft, target, calls=calls, stop=stop):
            if next(calls) == stop:
                raise KeyboardInterrupt
            return replace(draft, target)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Path, "replace", interrupted)
            calc.install(profile)
        assert listed_modules(profile) == ["Mine"]
        assert files(profile).items() <= (files(whole) | files(used_profile)).items()
        calc.install(profile)
        assert files(profile) == files(whole)


def test_the_bridge_is_python_3_8_and_needs_only_what_libreoffice_has():
    for path, source in installer.addin_files().items():
        if path.suffix == ".py":
            nodes = list(ast.walk(ast.parse(source, feature_version=(3, 8))))
            imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
            imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
            assert {name.split(".")[0] for name in imported} <= sys.stdlib_module_names | {"unohelper", "com"}


@pytest.mark.host
def test_in_real_calc_our_formulas_come_and_go_and_the_users_macro_stays(used_profile, tmp_path):
    require_calc()
    users_files = shutil.move(used_profile, tmp_path / "kept")
    office.run_headless(used_profile, "--terminate_after_init")
    shutil.copytree(users_files, used_profile, dirs_exist_ok=True)

    def results():
        with Calc(used_profile) as program, program.new() as book:
            book.enter("A1", [["=TWICE(21)", "=BETA_CI(35,50)"]])
            return book.get("A1:B1")[0]

    calc.install(used_profile)
    assert results() == [42, pytest.approx(0.7)]
    calc.uninstall(used_profile)
    assert results() == [42, "#NAME?"]


@pytest.mark.host
def test_an_install_while_calc_is_open_works_from_its_next_start(tmp_path):
    profile = tmp_path / "profile"
    with Calc(profile) as program, program.new() as book:
        book.enter("A1", "=BETA_CI(35,50)")
        assert book.get("A1") == "#NAME?"
        calc.install(profile)
    with Calc(profile) as program, program.new() as book:
        book.enter("A1", "=BETA_CI(35,50)")
        assert book.get("A1") == pytest.approx(0.7)
