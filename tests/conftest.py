import gc
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, settings

from app.live.hall import Hall, roll
from app.server import create_app
from app.settings import Settings
from tests.support.recomputing import recomputed
from tests.support.server import FORKS, HOST_KEY, ForkedServer, serving
from tests.support.server_workers import prompt_workers
from tests.support.table import Table

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=1500)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--recompute", action="store_true", help="work out every remembered value afresh, and compare")


def pytest_collection_finish():
    """As in the server: no collection of cycles need walk the modules."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _forked_workers():
    """Those of a hall in this process. A server in its own spawns them, as it always does."""
    with patch("app.live.workers.get_context", return_value=FORKS), prompt_workers():
        yield


@pytest.fixture
def recomputing():
    with recomputed() as stale:
        yield
    assert not stale


@pytest.fixture(autouse=True)
def _recomputing_everywhere(request):
    if request.config.getoption("--recompute"):
        request.getfixturevalue("recomputing")


@pytest.fixture(scope="session")
def hall(tmp_path_factory):
    return Hall(Settings(data=tmp_path_factory.mktemp("data"), host_key=HOST_KEY))


@pytest.fixture(scope="session")
def _client(hall):
    with TestClient(create_app(hall), client=("127.0.0.1", 1)) as client:
        yield client


@pytest.fixture
def client(_client, hall, request):
    """Its dice are seeded, so that a test which forgets a natural 20 fails every time or never."""
    _client.cookies.clear()
    hall.dice = partial(Random(request.node.name).randint, 1)
    return _client


@pytest.fixture
def gm(client):
    return Table(client)


@pytest.fixture
def dice(hall, client):
    """The rolls to come, in order."""
    rolls = []
    hall.dice = lambda sides: rolls.pop(0)
    yield rolls
    hall.dice = roll
    assert not rolls


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path, kind=ForkedServer) as server:
        yield server
