"""Another project builds against the client as the manual says, with the oldest libraries."""

import os
import re
import shutil

import pytest

from tests.deploy.certificate import make_certificate
from tests.deploy.programs import run
from tests.support.server_process import ROOT, serve

MANUAL = (ROOT / "docs/client.md").read_text()

# The second program takes the whole library, so that any source or library that is missing shows.
ADDITIONS = """
add_executable(protocols protocols.cc)
target_link_libraries(protocols PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,pairingd::client>")
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    prefix = run(ROOT / "tools/toolchain.sh", "oldest").strip()
    project = tmp_path_factory.mktemp("another project")
    (project / "third_party").mkdir()
    (project / "third_party/pairingd").symlink_to(ROOT)
    [snippet] = re.findall(r"```cmake\n(.*?)```", MANUAL, re.DOTALL)
    (project / "CMakeLists.txt").write_text(snippet + ADDITIONS)
    shutil.copy(ROOT / "client/example.cc", project / "main.cc")
    shutil.copy(ROOT / "tests/outside/protocols.cc", project)
    run(
        *("cmake", "-S", project, "-B", project / "build", "-GNinja"),
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={prefix}/bin/x86_64-conda-linux-gnu-g++",
    )
    run("cmake", "--build", project / "build", f"--parallel={len(os.sched_getaffinity(0))}")
    return project / "build"


def test_the_example_runs_in_plaintext_and_over_mutual_tls(built, tmp_path):
    expected = (
        "hello: valid\ngoodbye: forged\ncommittee: valid\ncommittee: forged\n"
        "g2: WRONG_LENGTH\nalice: 192 bytes\nbob: 192 bytes\n"
    )
    with serve() as server:
        assert run(built / "app", server.address) == expected
    cert, key = make_certificate(tmp_path)
    with serve(f"--tls_cert={cert}", f"--tls_key={key}", f"--tls_client_ca={cert}") as server:
        assert run(built / "app", server.address, cert, cert, key) == expected


def test_the_protocols_run(built):
    with serve() as server:
        output = run(built / "protocols", env={"PAIRINGD_SERVER": server.address})
    assert output == "hello\nOK OK\nINVALID_ARGUMENT INVALID_ARGUMENT\n"


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("gRPC", "libgrpc"),
        ("Protocol Buffers", "libprotobuf"),
        ("Abseil", "libabseil"),
        ("simdutf", "simdutf"),
        ("nlohmann/json", "nlohmann_json"),
        ("GCC", "gxx_impl_linux-64"),
    ],
)
def test_the_manual_gives_the_versions_that_are_tried(name, package):
    [version] = re.findall(rf"^{package}=(.+)=", (ROOT / "tools/oldest.lock").read_text(), re.M)
    assert f"| {name} | {version} |" in MANUAL
