import pytest

from tests import servers
from tests.programs import unavailable
from tests.site import Site


def running(kind):
    if not servers.find(kind.PROGRAM):
        unavailable(f"{kind.PROGRAM} is not installed")
    return kind()


@pytest.fixture(scope="session")
def postgresql():
    with running(servers.PostgreSQL) as server:
        yield server


@pytest.fixture
def redis():
    with running(servers.Redis) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def new_site(request, tmp_path):
    """A site that has never been started, on each database in turn."""
    variables = {}
    if request.param == "postgresql":
        variables["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    with Site(tmp_path / "new", **variables) as site:
        yield site
    assert "Traceback" not in site.log(), site.log()
