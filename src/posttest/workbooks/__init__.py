"""The workbooks that we build for users: a package for each kind, over one builder with shared styles and charts."""

from pkgutil import resolve_name

# A file in the folder workbooks/: the function that returns its bytes, as "module:function" within this package.
SHIPPED: dict[str, str] = {
    "patient-template.xlsx": "patient:template",
    "patient-example.xlsx": "patient:example",
    "pathway-example.xlsx": "patient:pathway_example",
    "pathway-example-bedside.xlsx": "bedside:example",
    "papers.xlsx": "papers:workbook",
    "audit-template.xlsx": "audit:template",
    "audit-example.xlsx": "audit:example",
    "validation-template.xlsx": "validation:template",
    "validation-example.xlsx": "validation:example",
    "self-test.xlsx": "self_test:build_self_test",
}


def build_shipped(name: str) -> bytes:
    content: bytes = resolve_name(f"{__name__}.{SHIPPED[name]}")()
    return content
