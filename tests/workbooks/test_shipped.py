import io
import re
import zipfile
from pathlib import Path

import pytest

from posttest.workbooks import SHIPPED, build_shipped

FOLDER = Path(__file__).parents[2] / "workbooks"
STORED_NUMBER = re.compile(
    r"(?<=<v>)-?\d[\d.]*(?:[eE][-+]?\d+)?(?=</v>)|(?<=<c:v>)-?\d[\d.]*(?:[eE][-+]?\d+)?(?=</c:v>)"
)


def differences(shipped, fresh):
    """The parts that differ, other than in the last digits of stored numbers, which vary between processors."""
    old, new = (zipfile.ZipFile(io.BytesIO(content)) for content in (shipped, fresh))
    differing = set(old.namelist()) ^ set(new.namelist())
    for name in set(old.namelist()) & set(new.namelist()):
        before, after = old.read(name).decode(), new.read(name).decode()
        numbers = [list(map(float, STORED_NUMBER.findall(text))) for text in (before, after)]
        same_text = STORED_NUMBER.sub("", before) == STORED_NUMBER.sub("", after)
        if not same_text or numbers[0] != pytest.approx(numbers[1], rel=1e-7, abs=1e-8):
            differing.add(name)
    return sorted(differing)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_is_not_stale(name):
    stale = differences((FOLDER / name).read_bytes(), build_shipped(name))
    assert not stale, f"Rebuild it with: python -m posttest.workbooks {name}"


def test_the_folder_holds_only_what_is_built():
    assert sorted(path.name for path in FOLDER.glob("[!~.]*.xlsx")) == sorted(SHIPPED)


@pytest.mark.parametrize(
    ("cell", "is_stale"),
    [
        ("<f>A1*2</f><v>0.45250600000001</v>", False),
        ("<f>A1*2</f><v>0.452516</v>", True),
        ("<f>A1*3</f><v>0.452506</v>", True),
    ],
)
def test_only_last_digits_are_forgiven(cell, is_stale):
    def packed(text):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("sheet.xml", text)
        return content.getvalue()

    assert bool(differences(packed("<f>A1*2</f><v>0.452506</v>"), packed(cell))) == is_stale
