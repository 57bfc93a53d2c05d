"""The Dockerfile, built by buildah. It needs root, but neither an engine nor an image registry."""

import json
import os
import pathlib
import shutil

import pytest
import yaml

from tests.deploy.programs import CommandError, run
from tests.deploy.sandbox import serve_confined
from tests.support.server_process import ROOT

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap needs root")


@pytest.fixture(scope="module")
def toolchain():
    return pathlib.Path(run(ROOT / "tools/toolchain.sh").strip())


@pytest.fixture(scope="module")
def debian(toolchain):
    """The files of a stand-in for debian:bookworm-slim, which are kept beside the toolchain."""
    folder = toolchain.parent / "debian-bookworm"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        # What it mounts ends with the namespace.
        run("unshare", "--mount", "debootstrap", "--variant=minbase", "bookworm", partial)
        partial.rename(folder)
    return folder


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The start of a command, with a store of its own."""
    store = tmp_path_factory.mktemp("store")
    yield ("buildah", "--storage-driver=vfs", f"--root={store}/root", f"--runroot={store}/run")
    shutil.rmtree(store)


@pytest.fixture(scope="module")
def container(buildah, debian, toolchain, tmp_path_factory):
    base = run(*buildah, "from", "scratch").strip()
    run(*buildah, "add", base, debian, "/")
    run(*buildah, "commit", "--rm", base, "localhost/stand-in")

    # At the same paths as on the host, Bazel finds the host's results in the disk cache.
    cache, outputs = toolchain.parent, tmp_path_factory.mktemp("bazel")
    bazel = run(ROOT / "tools/toolchain.sh", "bazel").strip()
    # The helpers that Bazel would unpack for itself cannot load their libraries.
    shutil.copytree(f"{bazel}/share/bazel/install", outputs / "install", symlinks=True)
    run(
        *(*buildah, "build", "--isolation=chroot", "--pull-never", "--format=docker"),
        *("--build-arg=BASE=localhost/stand-in", f"--build-arg=PAIRINGD_CACHE={cache}"),
        *(f"--volume={folder}:{folder}" for folder in (bazel, toolchain, cache / "disk")),
        *(f"--volume={outputs}:{bazel}/share/bazel", "--tag=localhost/pairingd", ROOT),
    )
    shutil.rmtree(outputs)
    return run(*buildah, "from", "--pull-never", "localhost/pairingd").strip()


@pytest.fixture(scope="module")
def settings(buildah, container):
    return json.loads(run(*buildah, "inspect", container))["Docker"]["config"]


@pytest.fixture(scope="module")
def root(buildah, container):
    return pathlib.Path(run(*buildah, "mount", container).strip())


@pytest.fixture(scope="module")
def layout(root, settings):
    variables = [word for pair in settings["Env"] for word in ("--setenv", *pair.split("=", 1))]
    return ["--ro-bind", root, "/", *variables]


def test_it_is_small_and_not_root_and_has_no_shell(root, settings, capsys):
    size = int(run("du", "--summarize", "--bytes", root).split()[0])
    with capsys.disabled():
        print(f"\nThe image's files take {size / 1e6:.1f} MB.")
    assert size < 50e6
    assert settings["User"] == "65532:65532"
    assert sorted(file.name for file in root.glob("**/*bin/*")) == ["pairingctl", "pairingd"]


def test_it_has_the_licences_of_the_tarball_and_of_glibc(root):
    texts = root / "opt/pairingd/licenses"
    assert "Yann Collet" in (texts / "libgrpc/xxHash.txt").read_text()
    assert "GNU C Library" in (texts / "libc6/copyright").read_text()
    assert "LESSER GENERAL PUBLIC LICENSE" in (texts / "libc6/LGPL-2.1").read_text()


def test_it_refuses_plaintext_until_told_and_is_unhealthy_until_it_serves(
    buildah, container, settings
):
    # Nothing can reach a network namespace that is new.
    inside = ("unshare", "--net", *buildah, "run", "--isolation=chroot", container, "--")
    with pytest.raises(CommandError, match=r"(?s)exit status 2.*--allow_plaintext"):
        run(*inside, *settings["Entrypoint"])
    with pytest.raises(CommandError, match=r"(?s)exit status 1.*127.0.0.1:50052"):
        run(*inside, *settings["Healthcheck"]["Test"][1:])


def test_it_serves_on_a_read_only_root_as_compose_starts_it(
    layout, settings, pairing_of_generators
):
    compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
    flags = compose["services"]["pairingd-1"]["command"]
    with serve_confined(layout, *settings["Entrypoint"], *flags) as server:
        for port in settings["ExposedPorts"]:
            server.outer.await_log(f"on 0.0.0.0:{port.removesuffix('/tcp')}")
        kind, *check = settings["Healthcheck"]["Test"]
        assert (kind, server.run(*check)) == ("CMD", "SERVING\n")
        pair = ("pairingctl", "pair", "--g1", "generator", "--g2", "generator")
        assert server.run(*pair) == pairing_of_generators
        assert server.stop() == 0


def test_the_sidecar_example_runs(layout, settings, pairing_of_generators):
    pod = yaml.safe_load((ROOT / "deploy/kubernetes/sidecar.yaml").read_text())["spec"]
    [sidecar], [app] = pod["initContainers"], pod["containers"]
    [mount] = sidecar["volumeMounts"]
    assert app["volumeMounts"] == [mount]
    (layout[1] / mount["mountPath"].lstrip("/")).mkdir(parents=True)
    shared = [*layout, "--tmpfs", mount["mountPath"]]
    with serve_confined(shared, *settings["Entrypoint"], *sidecar["args"]) as server:
        assert server.run(*sidecar["startupProbe"]["exec"]["command"]) == "SERVING\n"
        env = {variable["name"]: variable["value"] for variable in app["env"]}
        assert server.run(*app["command"], *app["args"], env=env) == pairing_of_generators
        assert "0.0.0.0" not in server.outer.log.read_text()
