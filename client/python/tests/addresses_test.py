"""Where a client's calls go, and where they must not."""

import asyncio
import os
import pathlib
import select
import shutil
import socket
import tempfile

import grpc
import pytest

import pairingd as pd
from pairingd import _addresses
from tests.support.name_server import serve_names
from tests.support.server_process import serve

E = pd.Pairing(pd.GENERATOR, pd.GENERATOR)


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    """Stands for /tmp. Its path is short enough for a socket, and has what a URI must escape."""
    with tempfile.TemporaryDirectory(prefix="%41 #?") as name:
        monkeypatch.setenv("TMPDIR", name)
        monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
        monkeypatch.delenv("PAIRINGD_SERVER", raising=False)
        yield pathlib.Path(name)


@pytest.fixture
def own(folder):
    return folder / f"pairingd-{os.geteuid()}"


@pytest.fixture(scope="module")
def socket_file():
    """A real server's socket, for a test to link to."""
    with tempfile.TemporaryDirectory() as name, serve(f"--listen=unix:{name}/s"):
        yield f"{name}/s"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as made:
        yield made


def was_called(listener):
    return bool(select.select([listener], [], [], 0)[0])


def test_the_default_is_a_socket_in_the_runtime_folder(folder, socket_file, monkeypatch):
    async def check():
        async with pd.AsyncClient() as client:
            return await client.check([E], [E])

    monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
    monkeypatch.setenv("PAIRINGD_SERVER", "")
    (folder / "pairingd.sock").symlink_to(socket_file)
    with pd.Client() as client:
        assert client.check([E], [E])
    assert asyncio.run(check())


@pytest.mark.parametrize("runtime", ["", ".", "{}/missing", "{}/open"])
def test_without_a_private_runtime_folder_it_makes_one(
    runtime, folder, own, socket_file, monkeypatch
):
    (folder / "open").mkdir()
    (folder / "open").chmod(0o770)
    monkeypatch.setenv("XDG_RUNTIME_DIR", runtime.format(folder))
    with pd.Client() as client:
        assert own.stat().st_mode & 0o777 == 0o700
        (own / "pairingd.sock").symlink_to(socket_file)
        assert client.check([E], [E])


def make_open(path):
    path.mkdir()
    path.chmod(0o750)


def make_link(path):
    path.symlink_to(path.parent)


def make_foreign(path):
    if os.geteuid():
        pytest.skip("only root can give a folder away")
    path.mkdir(0o700)
    os.chown(path, 65534, 65534)


@pytest.mark.parametrize("spoil", [make_open, make_link, make_foreign])
def test_an_unsafe_folder_is_refused_also_by_a_client_that_was_using_it(spoil, own, socket_file):
    with pd.Client() as client:
        (own / "pairingd.sock").symlink_to(socket_file)
        assert client.check([E], [E])
        shutil.rmtree(own)
        spoil(own)
        (own / "pairingd.sock").symlink_to(socket_file)
        for use in (client.suites, pd.Client):
            with pytest.raises(pd.PairingdError, match="mode 0700") as raised:
                use()
            assert raised.value.code == grpc.StatusCode.PERMISSION_DENIED


def test_a_connection_does_not_outlive_its_folder(own, socket_file):
    with pd.Client() as client:
        (own / "pairingd.sock").symlink_to(socket_file)
        assert client.check([E], [E])
        shutil.rmtree(own)
        pytest.raises(pd.UnavailableError, client.suites)


def test_too_long_a_default_is_named(folder, monkeypatch):
    (long := folder / ("x" * 100)).mkdir(0o700)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(long))
    with pytest.raises(pd.UnavailableError, match="too long"):
        pd.Client()


def test_with_tls_the_default_is_the_port():
    [address] = _addresses.choose(None, tls=True, allow_plaintext=False)
    assert address.name == "127.0.0.1:50051"


def test_the_variable_changes_only_the_default(server, listener, monkeypatch):
    monkeypatch.setenv("PAIRINGD_SERVER", f"unix:{server.address}/missing, {server.address}")
    with pd.Client() as client:
        assert client.check([E], [E])
    monkeypatch.setenv("PAIRINGD_SERVER", f"0.0.0.0:{listener.getsockname()[1]}")
    with pytest.raises(ValueError, match="^PAIRINGD_SERVER: .*allow_plaintext"):
        pd.Client()
    with pd.Client(server.address) as client:
        assert client.check([E], [E])


@pytest.mark.parametrize("path", ["/run/p", "./p", "../p", "~/p", "p.sock"])
def test_a_path_gets_a_hint(path):
    with pytest.raises(ValueError, match="^address: .* looks like a path.*unix:"):
        pd.Client(path, allow_plaintext=True)


# Each would lead to this test's own listener.
@pytest.mark.parametrize(
    "form",
    [
        "0.0.0.0:{port}",
        "[::ffff:0.0.0.0]:{port}",
        "dns:0.0.0.0:{port}",
        "dns:///0.0.0.0:{port}",
        "dns://{names}/pairingd.test:{port}",
        "dns://{names}/localhost:{port}",
        "dns://{names}/127.0.0.1.test:{port}",
        "ipv4:127.0.0.1:{port},0.0.0.0:{port}",
        "ipv6:[::ffff:0.0.0.0]:{port}",
    ],
)
@pytest.mark.parametrize("kind", [pd.Client, pd.AsyncClient])
def test_plaintext_beyond_loopback_is_refused_before_any_traffic(kind, form, listener):
    port = listener.getsockname()[1]
    with serve_names() as names:
        address = form.format(port=port, names=names.address)
        for given in (address, [f"127.0.0.1:{port}", address]):
            with pytest.raises(ValueError, match="^address: .*allow_plaintext"):
                kind(given)
        with pytest.raises(TypeError, match="^allow_plaintext"):
            kind(address, allow_plaintext="false")
        assert (names.queries, was_called(listener)) == (0, False)


@pytest.mark.parametrize(
    ("form", "allow"),
    [
        ("localhost:{port}", False),
        ("dns:///127.0.0.1:{port}", False),
        ("ipv4:127.0.0.1:{port},127.0.0.1:{port}", False),
        ("0.0.0.0:{port}", True),
    ],
)
def test_plaintext_serves_loopback_and_what_is_allowed(form, allow, server):
    address = form.format(port=server.address.rpartition(":")[2])
    with pd.Client(address, allow_plaintext=allow) as client:
        assert client.check([E], [E])


def test_other_spellings_of_this_machine_are_taken():
    targets = ["localhost", "127.9.9.9", "::1", "[::1]", "ipv6:[::1]:1", "unix-abstract:p.sock"]
    chosen = _addresses.choose(targets, tls=False, allow_plaintext=False)
    assert [address.name for address in chosen] == targets


def test_the_environments_proxies_get_nothing(server, listener, monkeypatch):
    proxy = f"127.0.0.1:{listener.getsockname()[1]}"
    monkeypatch.setenv("GRPC_ADDRESS_HTTP_PROXY", proxy)
    monkeypatch.setenv("GRPC_ADDRESS_HTTP_PROXY_ENABLED_ADDRESSES", "127.0.0.0/8")
    monkeypatch.setenv("grpc_proxy", f"http://{proxy}")
    monkeypatch.setenv("no_grpc_proxy", "")
    with pd.Client(server.address) as client:
        assert client.check([E], [E])
    assert not was_called(listener)
