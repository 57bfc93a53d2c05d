"""The wheel of //:wheel, installed by pip on a machine that has Python but not the toolchain."""

import base64
import csv
import email
import hashlib
import importlib.metadata
import pathlib
import re
import signal
import subprocess
import sys
import tarfile
import zipfile

import pytest
from packaging.requirements import Requirement

from tests.deploy.programs import run
from tests.deploy.sandbox import SYSTEM, TARBALL, confine, serve_confined
from tests.support.server_process import ROOT

# The same package as setuptools built it, for these tests.
PURE = importlib.metadata.distribution("pairingd")
WHEEL = ROOT / f"bazel-bin/pairingd-{PURE.version}-py3-none-manylinux_2_28_x86_64.whl"
INFO = f"pairingd-{PURE.version}.dist-info"
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


@pytest.fixture(scope="module")
def files():
    with zipfile.ZipFile(WHEEL) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "new environment"
    run("/usr/bin/python3", "-m", "venv", "--without-pip", folder)
    run(*PIP, "--python", folder / "bin/python", "install", WHEEL)
    return folder


@pytest.fixture(scope="module")
def machine(venv, toolchain):
    """Has the system's own programs and the environment, which is not on the PATH."""
    layout = [*SYSTEM, "--ro-bind", venv, venv]
    run(*confine(layout), "/bin/test", "!", "-e", toolchain)
    return layout


def test_local_runs_the_wheels_own_server(machine, venv, pairing_of_generators):
    program = """if True:
        import pairingd as pd
        with pd.local() as client:
            print(client.pair(pd.GENERATOR, pd.GENERATOR).hex())
    """
    another = ("--ro-bind", "/bin/false", "/opt/pairingd", "--setenv", "PATH", "/opt")
    python = (*confine([*machine, *another]), venv / "bin/python")
    assert run(*python, "-c", program) == pairing_of_generators


def test_both_programs_are_on_the_path(machine, venv, pairing_of_generators):
    with serve_confined([*machine, "--setenv", "PATH", venv / "bin"], "pairingd") as server:
        call = ("pairingctl", "pair", "--g1", "generator", "--g2", "generator")
        assert server.run(*call) == pairing_of_generators
        assert server.run("pairingd", "--version") == f"pairingd {PURE.version}\n"
        assert server.stop() == 0


def test_a_command_ends_quietly_when_its_reader_has_gone(venv):
    with subprocess.Popen(["true"], stdin=subprocess.PIPE) as reader:
        reader.wait()
        result = subprocess.run([venv / "bin/pairingd", "--help"], stdout=reader.stdin)
    assert result.returncode == -signal.SIGPIPE


def test_it_has_the_tarballs_programs_libraries_and_licences(files):
    homes = {"bin": "_pairingd_programs", "lib": "_pairingd_programs", "licenses": INFO}
    homes["THIRD_PARTY.txt"] = INFO
    with tarfile.open(TARBALL) as tarball:
        for entry in tarball:
            path = entry.name.removeprefix("pairingd/")
            if entry.isfile() and (home := homes.get(path.split("/")[0])):
                assert files[f"{home}/{path}"] == tarball.extractfile(entry).read(), path
    named = email.message_from_bytes(files[f"{INFO}/METADATA"]).get_all("License-File")
    assert {f"{INFO}/licenses/{name}" for name in named} == {f for f in files if "/licenses/" in f}


def test_its_package_and_metadata_are_those_that_setuptools_makes(files):
    package = {str(f): f.read_binary() for f in PURE.files if f.parts[0] == "pairingd"}
    assert {name: files[name] for name in files if name.startswith("pairingd/")} == {
        name: content for name, content in package.items() if not name.endswith(".pyc")
    }
    ours = email.message_from_bytes(files[f"{INFO}/METADATA"])
    for field in set(PURE.metadata) - {"Metadata-Version", "Requires-Dist"}:
        assert ours.get_all(field) == PURE.metadata.get_all(field)
    assert {*map(Requirement, ours.get_all("Requires-Dist"))} == {*map(Requirement, PURE.requires)}


def test_its_record_has_every_file(files):
    rows = csv.reader(files[f"{INFO}/RECORD"].decode().splitlines())
    record = {name: (digest, size) for name, digest, size in rows}
    assert record.keys() == files.keys()
    assert record.pop(f"{INFO}/RECORD") == ("", "")
    for name, (digest, size) in record.items():
        raw = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (raw, int(size)) == (hashlib.sha256(files[name]).digest(), len(files[name]))


def test_it_needs_no_later_glibc_than_its_tag_says(files, venv, toolchain):
    [tag] = email.message_from_bytes(files[f"{INFO}/WHEEL"]).get_all("Tag")
    assert WHEEL.stem.endswith(f"-{tag}")
    code = venv.glob("lib/*/site-packages/_pairingd_programs/[bl]i[nb]/*")
    versions = run(pathlib.Path(toolchain, "bin/llvm-readelf"), "--version-info", *code)
    needed = max(map(int, re.findall(r"GLIBC_2\.(\d+)", versions)))
    assert needed <= int(re.search(r"manylinux_2_(\d+)_x86_64", tag)[1])
