"""The manual's examples are run, and its links followed. `python -m tests.test_docs` rewrites docs/formulas.md."""

import re
from pathlib import Path

import pytest

from posttest.formulas import PUBLIC_FORMULAS, CellError
from posttest.hosts.embedded import evaluate

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs" / "formulas.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A table row such as | `=BETA_CI(35,50)` | 0.7, 0.5674, 0.8175 |
EXAMPLE = re.compile(r"^\| `(=[^`]+)` \| ([^|]+) \|", re.MULTILINE)

INTRODUCTION = """# Formula reference

<!-- Made from the declarations by `python -m tests.test_docs`. -->

[Using the formulas](using-formulas.md) has what they share: input forms, options, ranges and errors.
Square brackets mark arguments that you can leave out. The examples' data are made up.
"""


def shown(row):
    return ", ".join(cell if isinstance(cell, str) else f"{cell:.4g}" for cell in row)


def section(formula):
    names = ", ".join(f"[{each.name}]" if each.optional else each.name for each in formula.arguments)
    yield from ["", f"## {formula.name}", "", formula.help, "", f"`{formula.name}({names})`", ""]
    yield from ["| Argument | Meaning |", "|---|---|"]
    yield from (f"| `{each.name}` | {each.help} |" for each in formula.arguments)
    yield from ["", f"`{formula.example}` gives:", "", "```text", *map(shown, evaluate(formula.example)), "```"]


def reference():
    outputs = {}
    for formula in PUBLIC_FORMULAS.values():
        outputs = formula.outputs.meanings | outputs
    lines = [INTRODUCTION, " · ".join(f"[{name}](#{name.lower()})" for name in [*PUBLIC_FORMULAS, "Outputs"])]
    lines += [line for formula in PUBLIC_FORMULAS.values() for line in section(formula)]
    lines += ["", "## Outputs", "", "| Name | Meaning |", "|---|---|"]
    lines += [f"| `{name}` | {meaning} |" for name, meaning in sorted(outputs.items())]
    return "\n".join(lines) + "\n"


def test_the_reference_is_up_to_date():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), "run: python -m tests.test_docs"


@pytest.mark.parametrize("name", PUBLIC_FORMULAS)
def test_a_declared_example_has_no_error(name):
    assert not any(isinstance(cell, CellError) for row in evaluate(PUBLIC_FORMULAS[name].example) for cell in row)


@pytest.mark.parametrize("page", ["README.md", "docs/using-formulas.md"])
def test_examples_give_what_the_page_says(page):
    examples = EXAMPLE.findall((ROOT / page).read_text(encoding="utf-8"))
    assert examples
    for formula, printed in examples:
        assert shown(evaluate(formula)[-1]) == printed, formula


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
