import json
import os

import pytest

import pairingd
from tests.support.server_process import BINARY, ROOT, serve


@pytest.fixture(scope="session", autouse=True)
def server_on_the_path():
    """For pairingd.local()."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.path.dirname(BINARY), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def server():
    with serve("--allow_broken_suites") as started:
        yield started


@pytest.fixture
def client(server):
    with pairingd.Client(server.address) as made:
        yield made


@pytest.fixture(scope="session")
def vectors():
    """Each suite's known answers, by its name."""
    files = (ROOT / "tests/vectors").glob("*.json")
    return {file.stem: json.loads(file.read_text()) for file in files}
