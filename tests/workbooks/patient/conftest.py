import pytest

from tests.support.calc import shared_calc
from tests.support.patient import InCalc, InEmbeddedHost, template


@pytest.fixture(scope="session")
def embedded():
    return InEmbeddedHost()


@pytest.fixture(scope="package")
def in_calc(tmp_path_factory):
    path = tmp_path_factory.mktemp("patient") / "template.xlsx"
    path.write_bytes(template())
    with shared_calc().open(path) as book:
        yield InCalc(book)


@pytest.fixture(
    params=[pytest.param("embedded", marks=pytest.mark.slow), pytest.param("in_calc", marks=pytest.mark.host)]
)
def book(request):
    """The template, in each host."""
    return request.getfixturevalue(request.param)
