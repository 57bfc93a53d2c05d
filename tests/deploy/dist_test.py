"""The tarball of //:dist, on a machine that has nothing but glibc."""

import os
import pathlib
import re
import shutil
import sys
import tarfile

import pytest

from deploy.dist import licences
from tests.deploy.certificate import make_certificate
from tests.deploy.programs import CommandError, run
from tests.deploy.sandbox import TARBALL, confine, serve_confined
from tests.support.server_process import BINARY, ROOT

PROTO = "proto/pairingd/v1/pairing.proto"
UNIT = "deploy/systemd/pairingd.service"
HOME = "/some other/folder"


@pytest.fixture(scope="module")
def bare_machine(unpacked):
    """A machine with glibc, a /tmp for the default socket, and the tarball in HOME."""
    loaded = run("ldd", *(unpacked / "bin").iterdir())
    glibc = set(re.findall(r"\s(/\S+/(?:ld-linux\S+|lib(?:c|dl|m|pthread|rt)\.so\.\d)) ", loaded))
    layout = [word for file in glibc for word in ("--ro-bind", file, file)]
    return [*layout, "--tmpfs", "/tmp", "--ro-bind", unpacked, HOME]


def test_it_serves_from_a_folder_with_a_space(bare_machine, pairing_of_generators):
    # As when one is linked into a folder on the PATH.
    layout = [*bare_machine, "--symlink", f"{HOME}/bin/pairingctl", "/bin/pairingctl"]
    with serve_confined(layout, f"{HOME}/bin/pairingd", "--allow_broken_suites") as server:
        call = ("/bin/pairingctl", "pair", "--g1", "generator", "--g2", "generator")
        assert server.run(*call) == pairing_of_generators
        assert server.stop() == 0


def test_its_own_openssl_serves_mutual_tls(bare_machine, tmp_path):
    make_certificate(tmp_path)
    layout = [*bare_machine, "--ro-bind", tmp_path, "/tls"]
    own = ("--tls_cert=/tls/tls.crt", "--tls_key=/tls/tls.key")
    with serve_confined(
        layout, f"{HOME}/bin/pairingd", *own, "--tls_client_ca=/tls/tls.crt"
    ) as server:
        call = (f"{HOME}/bin/pairingctl", "health", "--tls_ca=/tls/tls.crt", *own)
        assert server.run(*call) == "SERVING\n"


@pytest.mark.parametrize("program", ["pairingd", "pairingctl"])
def test_it_prefers_its_own_libraries_to_those_of_ld_library_path(unpacked, tmp_path, program):
    for library in (unpacked / "lib").iterdir():
        (tmp_path / library.name).write_text("not a library")
    usage = run(unpacked / "bin" / program, "--help", env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert "health" in usage


def test_the_binary_that_bazel_built_cannot_run_there(bare_machine):
    with pytest.raises(CommandError, match="error while loading shared libraries"):
        run(*confine([*bare_machine, "--ro-bind", BINARY, "/pairingd"]), "/pairingd", "--version")


def test_it_has_the_proto(unpacked):
    assert (unpacked / PROTO).read_bytes() == (ROOT / PROTO).read_bytes()


def texts_in(folder):
    """Without their line breaks and comment marks."""
    text = " ".join(file.read_text() for file in folder.rglob("*") if file.is_file())
    return " ".join(text.replace("*", " ").split())


APACHE = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"
BSD = "Redistributions in binary form must reproduce"
MIT = "Permission is hereby granted"
GCC = [
    "GCC RUNTIME LIBRARY EXCEPTION",
    "GNU GENERAL PUBLIC LICENSE Version 3",
    "Installation Information",
]
LGPL = ["GNU LESSER GENERAL PUBLIC LICENSE Version 2.1", "Inner Net"]


@pytest.mark.parametrize(
    ("name", "folder", "phrases"),
    [
        ("address_sorting", "libgrpc", ["WIDE Project", BSD]),
        ("c-ares", "c-ares", ["Daniel Stenberg", MIT]),
        ("CivetWeb", "prometheus-cpp", ["Sergey Lyubka Permission is hereby granted"]),
        ("cli11", "cli11", ["University of Cincinnati", BSD]),
        ("hdrhistogram-c", "hdrhistogram-c", ["Gil Tene", BSD]),
        ("libabseil", "libabseil", [APACHE]),
        ("libblst", "libblst", [APACHE]),
        ("libgcc", "libgcc", GCC),
        ("libgrpc", "libgrpc", [APACHE]),
        ("libprotobuf", "libprotobuf", ["Google", BSD]),
        ("libre2-11", "libre2-11", ["The RE2 Authors", "Lucent Technologies", BSD]),
        ("libstdcxx", "libstdcxx", GCC),
        ("libzlib", "libzlib", ["Mark Adler", "Permission is granted to anyone"]),
        ("nlohmann_json", "nlohmann_json", ["Niels Lohmann", "Florian Loitsch", MIT]),
        ("openssl", "openssl", [APACHE]),
        ("prometheus-cpp", "prometheus-cpp", ["Jupp Mueller", "L. Peter Deutsch", MIT]),
        ("simdutf", "simdutf", ["The simdutf authors", MIT, APACHE]),
        ("glibc", "sysroot_linux-64", LGPL),
        ("upb", "libgrpc", ["Copyright 2008 Google Inc."]),
        ("utf8_range", "libprotobuf", ["Yibo Cai", MIT]),
        ("xxHash", "libgrpc", ["Yann Collet", "BSD 2-Clause"]),
    ],
)
def test_what_it_bundles_is_named_with_its_licences_text(unpacked, name, folder, phrases):
    assert re.search(rf"^ *{name}[ :]", (unpacked / "THIRD_PARTY.txt").read_text(), re.MULTILINE)
    texts = texts_in(unpacked / "licenses" / folder)
    assert [phrase for phrase in phrases if phrase not in texts] == []


def test_a_library_without_a_text_or_a_package_is_not_packed(tmp_path, toolchain):
    for path in ("conda-meta", "include", "x86_64-conda-linux-gnu"):
        (tmp_path / path).symlink_to(f"{toolchain}/{path}")
    shutil.copytree(f"{toolchain}/{licences.KEPT}", tmp_path / licences.KEPT)
    blst = tmp_path / pathlib.Path(toolchain, "lib/libblst.so").resolve().relative_to(toolchain)
    assert "licenses/libblst/LICENSE" in licences.gather(tmp_path, [blst])
    with pytest.raises(licences.MissingLicenceError, match="libstray.so"):
        licences.gather(tmp_path, [tmp_path / "lib/libstray.so"])
    shutil.rmtree(tmp_path / licences.KEPT / "libblst")
    with pytest.raises(licences.MissingLicenceError, match="libblst"):
        licences.gather(tmp_path, [blst])


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="the image is laid out on Debian")
def test_the_images_files_add_glibcs_licences(tmp_path):
    run(ROOT / "deploy/container/rootfs.sh", TARBALL, tmp_path)
    home = tmp_path / "opt/pairingd"
    assert re.search(r"(?s)glibc.*\nlibc6 2\.\d+", (home / "THIRD_PARTY.txt").read_text())
    texts = texts_in(home / "licenses/libc6")
    assert [phrase for phrase in LGPL if phrase not in texts] == []


def test_it_holds_no_symbols_and_nothing_of_the_build_machine(unpacked, toolchain):
    files = [*unpacked.glob("bin/*"), *unpacked.glob("lib/*")]
    assert ".symtab" not in run(f"{toolchain}/bin/llvm-readelf", "--sections", *files)
    assert [file.name for file in files if toolchain.encode() in file.read_bytes()] == []
    with tarfile.open(TARBALL) as archive:
        assert {(e.mtime, e.uid, e.gid, e.uname, e.gname) for e in archive} == {(0, 0, 0, "", "")}


def test_packing_again_from_other_copies_gives_the_same_bytes(tmp_path, toolchain, monkeypatch):
    programs = [
        shutil.copy(file, tmp_path) for file in (BINARY, ROOT / "bazel-bin/client/pairingctl")
    ]
    for file in (PROTO, UNIT):
        (tmp_path / file).parent.mkdir(parents=True)
        os.chmod(shutil.copy(ROOT / file, tmp_path / file), 0o600)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    pack = (sys.executable, "-Bm", "deploy.dist.pack", f"--toolchain={toolchain}")
    data = ("--data", PROTO, UNIT, "--strip_prefix=deploy/")
    run(*pack, "--output=again.tar.gz", "--programs", *programs, *data)
    run("cmp", "again.tar.gz", TARBALL)
