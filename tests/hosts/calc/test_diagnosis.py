import json

import pytest

from posttest.hosts import calc
from posttest.hosts.calc import installer, office
from tests.support.calc import require_calc

pytestmark = pytest.mark.host


@pytest.fixture
def profile(used_profile):
    require_calc()
    calc.install(used_profile)
    return used_profile


def broken_link(profile):
    *sound, last = calc.checks(profile)
    assert all(check.ok for check in sound)
    assert not last.ok
    return last


def test_a_sound_install_passes_up_to_a_real_call_even_if_libreoffice_saved_the_module_again(profile):
    module = profile / installer.MODULE
    module.write_text(module.read_text().replace('"StarBasic"', '"StarBasic" script:moduleType="normal"'))
    checks = list(calc.checks(profile))
    assert [check for check in checks if not check.ok] == []
    assert checks[-1].name == "A real call"


@pytest.mark.parametrize(
    ("file", "content", "link"),
    [
        (installer.MODULE, None, "Add-in"),
        (installer.INDEX, None, "Add-in"),
        (installer.BRIDGE / "service.py", None, "Add-in"),
        (installer.WORKER_COMMAND, json.dumps(["a-python-that-was-removed"]), "Python"),
        (installer.WORKER_COMMAND, "[", "Python"),
        (installer.MODULE, "<", "Version"),
        (installer.MODULE, installer.MODULE_XML.format(name=installer.MODULE_NAME, code="' older"), "Version"),
    ],
)
def test_each_fault_is_named_with_its_fix(profile, file, content, link):
    (profile / file).unlink()
    if content:
        (profile / file).write_text(content)
    check = broken_link(profile)
    assert (check.name, "posttest install" in check.fix) == (link, True)


def test_no_libreoffice(tmp_path, monkeypatch):
    monkeypatch.setattr(office, "find_program", lambda: None)
    assert "libreoffice.org" in broken_link(tmp_path).fix


def test_the_real_call_fails_when_libreoffice_cannot_load_the_bridge(profile):
    (profile / installer.BRIDGE / "service.py").write_text("raise ImportError")
    check = calc.real_call(profile)
    assert not check.ok
    assert "python3-uno" in check.fix
