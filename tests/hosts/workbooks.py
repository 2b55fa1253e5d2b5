"""Every kind of workbook that users get from us, or have from a release: what returns its bytes, by a name."""

from pathlib import Path

from posttest.workbooks import SHIPPED

ROOT = Path(__file__).parents[2]
RELEASED = {f"{path.parent.name}/{path.name}": path.read_bytes for path in sorted(ROOT.glob("tests/released/*/*.xlsx"))}
WORKBOOKS = {name: (ROOT / "workbooks" / name).read_bytes for name in SHIPPED} | RELEASED
