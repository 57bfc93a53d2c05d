"""Connections, retries and routing. A mock stands in where a real server cannot be made to fail."""

import asyncio
import concurrent.futures
import contextlib
import math
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request

import grpc
import pytest

import pairingd as pd
from pairingd.v1 import pairing_pb2 as pb
from pairingd.v1 import pairing_pb2_grpc as stubs
from tests.support.name_server import serve_names
from tests.support.polling import eventually
from tests.support.server_process import serve

G = pd.GENERATOR
E = pd.Pairing(G, G)


class Mock(stubs.PairingServiceServicer):
    """Refuses one Pair for each of `pushbacks`, and records what it is sent."""

    def __init__(self, pushbacks=(), code=grpc.StatusCode.UNAVAILABLE):
        self.code = code
        self.pushbacks = list(pushbacks)
        self.routes = []
        self.exponents = []

    def ListSuites(self, request, context):
        limits = pb.Limits(max_items=100, max_message_bytes=1 << 20)
        suite = pb.Suite(name="bls12-381", order=b"\xff" * 32)
        return pb.ListSuitesResponse(suites=[suite], limits=limits)

    def Pair(self, request, context):
        self.routes.append(dict(context.invocation_metadata()).get("pairingd-route"))
        if self.pushbacks:
            if pushback := self.pushbacks.pop(0):
                context.set_trailing_metadata([("grpc-retry-pushback-ms", pushback)])
            context.abort(self.code, "busy")
        return pb.PairResponse(value=b"value")

    def Blind(self, request, context):
        self.exponents += request.exponents
        return pb.BlindResponse()

    def Batch(self, request, context):
        return pb.BatchResponse(results=[pb.Result(check=pb.CheckResponse(equal=True))])


@contextlib.contextmanager
def mocked(*mocks, **options):
    """Yields a client of the mocks, and of any addresses among them."""
    with contextlib.ExitStack() as stack:
        addresses = [mock for mock in mocks if isinstance(mock, str)]
        for mock in (mock for mock in mocks if isinstance(mock, Mock)):
            server = grpc.server(concurrent.futures.ThreadPoolExecutor(2))
            stubs.add_PairingServiceServicer_to_server(mock, server)
            addresses.append(f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}")
            server.start()
            stack.callback(server.stop, None)
        yield stack.enter_context(pd.Client(addresses, **options))


@pytest.fixture
def waits(monkeypatch):
    """The waits that blocking clients ask for, which take no time."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


def test_a_retry_waits_as_long_as_the_server_asks(waits):
    with mocked(Mock(["300", None, None])) as client:
        assert client.pair(G, G) == b"value"
    assert len(waits) == 3
    assert 0.3 <= waits[0] <= 0.45
    assert 0.02 <= waits[1] <= 0.03
    assert 0.04 <= waits[2] <= 0.06


def test_pushback_is_followed_beyond_the_limits_of_other_retries(waits):
    with mocked(Mock(["10000", None] * 9)) as client:
        assert client.pair(G, G) == b"value"
    assert len(waits) == 18


def test_one_replicas_pushback_does_not_keep_a_call_from_another(waits):
    busy = Mock(["90000"] * 4)
    with mocked(busy, Mock()) as client:
        assert [client.pair(G, G) for _ in range(4)] == [b"value"] * 4
    assert busy.routes
    assert not any(waits)


def test_a_dead_replica_does_not_end_the_wait_for_a_busy_one(tmp_path):
    with mocked(f"unix:{tmp_path}/s", Mock(["1000"])) as client:
        assert client.pair(G, G) == b"value"


def test_a_server_that_is_short_of_memory_is_asked_again():
    with mocked(Mock([None] * 7, grpc.StatusCode.RESOURCE_EXHAUSTED)) as client:
        pytest.raises(pd.UnavailableError, client.pair, G, G)
        assert client.pair(G, G) == b"value"


def test_a_batch_that_fits_goes_as_one_message():
    flags = ("--max_message_bytes=65536", "--metrics_listen=127.0.0.1:0")
    with serve(*flags) as server, pd.Client(server.address) as client:
        # Each result has 192 bytes, and would have 576 in the longest encoding.
        assert len(client.batch([pd.Pair(G, G)] * 250)) == 250
        calls = ("pairingd_request_duration_seconds_count", '"Batch"')
        assert eventually(lambda: counted(server, *calls) == 1)


def test_gathered_batches_wait_for_room_on_a_real_server(vectors):
    async def main(address):
        impatient = pd.Retry(max_attempts=2, max_total_wait=0.001)
        async with pd.AsyncClient(address, retry=impatient, timeout=300) as client:
            pairs = [pd.Pair(G, G, cache=pd.Cache.BYPASS)] * 200
            return await asyncio.gather(*(client.batch(pairs) for _ in range(10)))

    with serve("--workers=1", "--queue_seconds=0.01", "--metrics_listen=127.0.0.1:0") as server:
        value = bytes.fromhex(vectors["bls12-381"]["pair"][0]["t6"])
        assert asyncio.run(main(server.address)) == [[value] * 200] * 10
        assert counted(server, "pairingd_errors_total", '"OVERLOADED"') > 0


@pytest.mark.parametrize(
    ("pushbacks", "options", "attempts"),
    [
        ([None] * 9, {}, 5),
        ([None] * 9, {"retry": pd.Retry(initial_backoff=9, max_backoff=9)}, 1),
        (["1"] * 9, {"retry": pd.Retry(max_attempts=1)}, 1),
        (["-1"], {}, 1),
        (["5000"], {"timeout": 5}, 1),
        (["90000"], {"retry": pd.Retry(max_total_wait=1000)}, 1),
    ],
)
def test_retries_end(pushbacks, options, attempts):
    mock = Mock(pushbacks)
    with mocked(mock, **options) as client, pytest.raises(pd.UnavailableError) as raised:
        client.pair(G, G)
    assert len(mock.routes) == attempts
    assert raised.value.retry_after == (pushbacks[0] and int(pushbacks[0]) / 1000)


def test_an_answer_that_does_not_fit_is_an_error_and_scalars_have_one_length():
    mock = Mock()
    with mocked(mock) as client:
        with pytest.raises(pd.PairingdError, match="does not fit"):
            client.batch([pd.Check([E]), pd.Check([E])])
        with pytest.raises(pd.PairingdError, match="does not fit"):
            client.blind(E, [0, 1 << 200])
    assert list(map(len, mock.exponents)) == [32, 32]


def test_only_a_public_base_is_routed():
    mock = Mock()
    key, name = pd.Encoded(b"key", fixed=True), pd.Hashed(b"alice", b"IBE", fixed=True)
    with mocked(mock, route=True) as client:
        client.pair(G, G)
        client.pair(key, name)
        client.pair(b"key", name)
        client.pair(key, name, cache=pd.Cache.BYPASS)
        client.pair(pd.PointSum(b"key", b"secret", fixed=True), name)
    with mocked(mock) as client:
        client.pair(G, G)
    # The examples of docs/client.md.
    assert mock.routes == ["a9b37ec0fbddaf06", "61a623be6660a420", None, None, None, None]


def counted(server, name, label):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{server.metrics_address}/metrics", timeout=30) as page:
        lines = page.read().decode().splitlines()
    return sum(float(x.split()[-1]) for x in lines if x.startswith(name) and label in x)


def checks_answered(server):
    return counted(server, "pairingd_request_duration_seconds_count", '"Check"')


def test_replicas_take_turns_and_one_may_die():
    metrics = "--metrics_listen=127.0.0.1:0"
    with serve(metrics) as a, serve(metrics) as b, pd.Client([a.address, b.address]) as client:
        assert all(client.check([E], [E]) for _ in range(10))
        assert checks_answered(a) == checks_answered(b) == 5
        a.process.kill()
        assert all(client.check([E], [E]) for _ in range(10))
        assert checks_answered(b) == 15


def test_a_dead_replica_loses_its_turn_until_it_is_back(server, tmp_path_factory):
    address = f"unix:{tmp_path_factory.mktemp('s')}/s"
    with pd.Client([address, server.address], retry=pd.Retry(max_attempts=1)) as client:
        with pytest.raises(pd.UnavailableError):
            [client.suites() for _ in range(2)]
        assert all(client.check([E], [E]) for _ in range(10))
        with serve(f"--listen={address}", "--metrics_listen=127.0.0.1:0") as back:
            assert eventually(lambda: client.check([E], [E]) and checks_answered(back))


def test_a_replica_that_never_answers_costs_one_call(server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        addresses = [f"127.0.0.1:{silent.getsockname()[1]}", server.address]
        with pd.Client(addresses, timeout=3) as client:
            with pytest.raises(pd.DeadlineExceededError):
                [client.suites() for _ in range(2)]
            for _ in range(6):
                time.sleep(0.5)
                assert client.check([E], [E])


def test_the_one_live_replica_is_found_among_many(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")
    for _ in range(5):
        with pd.Client([server.address, *(f"unix:{folder}/{n}" for n in range(20))]) as client:
            assert client.check([E], [E])


def a_name_that_was_missing_is_looked_up_again_within_seconds(before):
    """After 15 s of failures, gRPC by itself waits over 8 s between look-ups."""
    with serve_names(before) as names, serve() as first:
        port = first.address.rpartition(":")[2]
        address = f"dns://{names.address}/pairingd.test:{port}"
        with (
            serve(f"--listen=127.0.0.2:{port}"),
            pd.Client(address, allow_plaintext=True) as client,
        ):
            if before:
                assert client.check([E], [E])
            names.host = None
            first.process.kill()
            first.process.wait()
            assert not eventually(client.suites, seconds=15)
            asked = names.queries
            assert eventually(
                lambda: pytest.raises(pd.UnavailableError, client.suites) and names.queries > asked
            )
            time.sleep(0.2)  # For the look-up's other queries.
            names.host = "127.0.0.2"
            assert eventually(lambda: client.check([E], [E]), seconds=6)


def a_replica_that_falls_silent_is_left_before_the_default_deadline():
    with serve() as a, serve() as b, pd.Client([a.address, b.address]) as client:
        assert all(client.check([E], [E]) for _ in range(2))
        a.process.send_signal(signal.SIGSTOP)
        os.waitpid(a.process.pid, os.WUNTRACED)
        assert all(client.check([E], [E]) for _ in range(2))


def test_recovery_from_long_outages():
    """Each of these waits about 20 s for gRPC's timers, so they wait side by side."""
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        outages = [
            pool.submit(a_name_that_was_missing_is_looked_up_again_within_seconds, None),
            pool.submit(a_name_that_was_missing_is_looked_up_again_within_seconds, "127.0.0.1"),
            pool.submit(a_replica_that_falls_silent_is_left_before_the_default_deadline),
        ]
    for outage in outages:
        outage.result()


def test_a_unix_socket_serves_and_a_missing_one_is_named(tmp_path_factory):
    address = f"unix:{tmp_path_factory.mktemp('s')}/s"
    with pd.Client(address) as client, pytest.raises(pd.UnavailableError, match=address):
        client.suites()
    with serve(f"--listen={address}"), pd.Client(address) as client:
        assert client.check([E], [E])


def test_a_stalled_server_meets_the_deadline_and_the_client_goes_on():
    async def main(server):
        async with pd.AsyncClient(server.address) as client:
            assert await client.check([E], [E])
            server.process.send_signal(signal.SIGSTOP)
            os.waitpid(server.process.pid, os.WUNTRACED)
            with pytest.raises(pd.DeadlineExceededError):
                await client.run(pd.Pair(G, G), timeout=0.2)
            with pd.Client(server.address, timeout=0.2) as other:
                pytest.raises(pd.DeadlineExceededError, other.suites)
            server.process.send_signal(signal.SIGCONT)
            assert await client.check([E], [E])

    with serve() as server:
        asyncio.run(main(server))


def self_signed(folder, name):
    cert, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-nodes", "-days", "1"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    subprocess.run([*command, "-out", cert, "-keyout", key], check=True, capture_output=True)
    return cert, key


def test_mutual_tls(tmp_path):
    server_cert, server_key = self_signed(tmp_path, "pairingd.test")
    cert, key = self_signed(tmp_path, "caller.test")
    good = {"ca_file": server_cert, "cert_file": cert, "key_file": key}
    good["server_name"] = "pairingd.test"
    flags = [f"--tls_cert={server_cert}", f"--tls_key={server_key}", f"--tls_client_ca={cert}"]

    async def check_with_asyncio(address):
        async with pd.AsyncClient(address, tls=pd.Tls(**good)) as client:
            return await client.check([E], [E])

    with serve(*flags) as server:
        with pd.Client(server.address, tls=pd.Tls(**good)) as client:
            assert client.check([E], [E])
        assert asyncio.run(check_with_asyncio(server.address))
        anonymous = {"cert_file": None, "key_file": None}
        for change in ({"ca_file": cert}, {"server_name": "other.test"}, anonymous):
            with pd.Client(server.address, tls=pd.Tls(**good | change)) as client:
                pytest.raises(pd.UnavailableError, client.suites)
        for change, named in [
            ({"ca_file": key}, "ca_file"),
            ({"key_file": server_key}, "key_file"),
            ({"key_file": None}, "key_file"),
        ]:
            with pytest.raises(ValueError, match=named):
                pd.Client(server.address, tls=pd.Tls(**good | change))


def test_a_renewed_certificate_is_picked_up(tmp_path):
    server_cert, server_key = self_signed(tmp_path, "pairingd.test")
    cert, key = self_signed(tmp_path, "caller.test")
    new_cert, new_key = self_signed(tmp_path, "renewed.test")
    tls = pd.Tls(ca_file=server_cert, cert_file=cert, key_file=key, server_name="pairingd.test")
    flags = [f"--tls_cert={server_cert}", f"--tls_key={server_key}", f"--tls_client_ca={new_cert}"]
    with serve(*flags) as server, pd.Client(server.address, tls=tls) as client:
        pytest.raises(pd.UnavailableError, client.suites)
        cert.write_bytes(new_cert.read_bytes())
        assert not eventually(client.suites, seconds=2)
        key.write_bytes(new_key.read_bytes())
        assert eventually(client.suites)


@pytest.mark.parametrize(
    "timeout", [sys.maxsize, 10**400, 1e18, sys.float_info.max, math.inf], ids=range(5)
)
def test_a_huge_timeout_is_a_long_one(server, timeout):
    async def check():
        async with pd.AsyncClient(server.address) as client:
            return await client.run(pd.Check([E], [E]), timeout=timeout)

    with pd.Client(server.address, timeout=timeout) as client:
        assert client.check([E], [E])
    assert asyncio.run(check())


def test_a_closed_client_stays_closed(client):
    client.close()
    with pytest.raises(pd.PairingdError, match="closed"):
        client.suites()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"address": ""}, "address"),
        ({"address": []}, "address"),
        ({"address": "http://127.0.0.1:1"}, "address"),
        ({"address": "127.0.0.1:1", "timeout": 0}, "timeout"),
        ({"address": "127.0.0.1:1", "timeout": float("nan")}, "timeout"),
    ],
)
def test_a_bad_option_is_named(options, named):
    with pytest.raises(ValueError, match=named):
        pd.Client(**options)
