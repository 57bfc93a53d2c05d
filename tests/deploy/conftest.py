import json

import pytest

from tests.deploy.programs import run
from tests.deploy.sandbox import TARBALL
from tests.support.server_process import ROOT


@pytest.fixture(scope="session")
def toolchain():
    return run(ROOT / "tools/toolchain.sh").strip()


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("tar", "-xzf", TARBALL, "-C", folder)
    return folder / "pairingd"


@pytest.fixture(scope="session")
def vectors():
    return json.loads((ROOT / "tests/vectors/bls12-381.json").read_text())


@pytest.fixture(scope="session")
def pairing_of_generators(vectors):
    """As pairingctl prints it."""
    known = vectors["pair"][0]
    assert (known["g1"], known["g2"]) == (vectors["g1"], vectors["g2"])
    return known["t6"] + "\n"
