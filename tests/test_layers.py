"""import-linter keeps imports running one way. This does the same for modules that a string names."""

import ast
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "posttest"
[CONTRACT] = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"]["contracts"]
DEPTHS = {name.strip(): depth for depth, layer in enumerate(CONTRACT["layers"]) for name in layer.split("|")}


def named_upwards(package, source):
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    named = {found[1] for text in strings if isinstance(text, str) and (found := re.match(r"posttest\.(\w+)", text))}
    return sorted(name for name in named & DEPTHS.keys() if name != package and DEPTHS[name] <= DEPTHS[package])


def test_no_string_names_a_higher_layer():
    packages = {path: path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    found = {path: named_upwards(name, path.read_bytes()) for path, name in packages.items() if name in DEPTHS}
    assert not {path: names for path, names in found.items() if names}


def test_such_a_string_is_noticed():
    assert named_upwards("hosts", 'resolve("posttest.workbooks.patient:template"), "posttest.core"') == ["workbooks"]
