"""deploy/haproxy/haproxy.cfg, in real HAProxy, before three real replicas."""

import functools
import json
import queue
import random
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import pairingd
from pairingd.v1 import pairing_pb2 as pb
from pairingd.v1 import pairing_pb2_grpc
from tests.deploy.callers import calling
from tests.deploy.cluster import cluster
from tests.deploy.programs import PATIENCE_SECONDS, cut_off, daemon, metric, wait_for
from tests.support.server_process import ROOT, serve

ONE_ATTEMPT = pairingd.Retry(max_attempts=1)


def connect(address, **options):
    return pairingd.Client(address, timeout=PATIENCE_SECONDS, **options)


@pytest.fixture
def blind(vectors):
    """Makes one of the vectors' blindings, on a public base, and checks the answer."""

    def call(client, serial, copies=1):
        case = vectors["blind"][serial % len(vectors["blind"])]
        points = (pairingd.Encoded(bytes.fromhex(case[g]), fixed=True) for g in ("g1", "g2"))
        exponents = [bytes.fromhex(case["exponent"])] * copies
        values = client.blind(
            pairingd.Pairing(*points), exponents, allow_identity=True, allow_unreduced_scalars=True
        )
        assert values == [bytes.fromhex(case["t6"])] * copies

    return call


def test_no_call_fails_when_one_replica_is_killed_and_another_restarts(blind):
    flags = ("--shutdown_delay_seconds=1", "--max_connection_age_seconds=2")
    with (
        cluster(*flags) as three,
        connect(three.address, route=True) as routed,
        connect(three.address) as unrouted,
    ):
        callers = [functools.partial(blind, client) for client in (routed, unrouted)] * 2
        # Too long for HAProxy to repeat, so the client must.
        long = pairingd.Pair(pairingd.Hashed(bytes(20_000), b"TEST"), pairingd.GENERATOR)
        with connect(three.replicas[0].address) as direct:
            value = direct.run(long)

        def call_long(_):
            assert unrouted.run(long) == value

        callers += [call_long] * 3
        with calling(callers) as await_calls:
            await_calls(5)
            assert all(three.requests(index) for index in range(3))

            # Frozen first, so that it dies with calls in progress.
            three.replicas[0].process.send_signal(signal.SIGSTOP)
            three.await_health(0, False)
            three.replicas[0].process.kill()
            await_calls(5)

            three.replicas[1].process.terminate()
            assert three.replicas[1].process.wait(PATIENCE_SECONDS) == 0
            await_calls(5)
            three.restart(1)
            wait_for("calls to reach the new replica", lambda: three.requests(1) >= 20)
            await_calls(5)


def test_the_cpp_clients_streams_outlive_their_replica():
    with cluster() as three:
        load = (ROOT / "bazel-bin/client/pairingctl", "load", "--server", three.address, "--json")
        shape = (
            "--mode=stream",
            "--workload=blind",
            "--concurrency=4",
            "--retries=4",
            "--warmup=0",
        )
        with daemon(*load, *shape, f"--duration={PATIENCE_SECONDS}s") as tool:
            wait_for("a busy stream", lambda: max(map(three.requests, range(3))) >= 20)
            busiest = max(range(3), key=three.requests)
            three.replicas[busiest].process.kill()
            del three.replicas[busiest]
            before = three.requests(0) + three.requests(1)
            wait_for("more answers", lambda: three.requests(0) + three.requests(1) >= before + 100)
            tool.process.send_signal(signal.SIGINT)
            tool.process.wait(PATIENCE_SECONDS)
            report = json.loads(re.search(r"(?s)\{.*\}", tool.log.read_text())[0])
    assert (report["calls"]["failed"], report["verification"]["wrong"]) == (0, 0)


def test_the_proxy_hides_a_dead_replica_before_a_check_has_found_it(blind):
    with cluster() as three, connect(three.address, retry=ONE_ATTEMPT) as client:
        blind(client, 0)
        three.replicas[0].process.kill()
        three.replicas[0].process.wait()
        for serial in range(60):
            blind(client, serial)


def test_the_proxy_repeats_a_short_call_whose_replica_dies(blind):
    with (
        cluster() as three,
        connect(three.address, route=True, retry=ONE_ATTEMPT) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        blind(client, 0)
        owner = three.freeze_busiest()
        call = pool.submit(blind, client, 0)
        three.await_health(owner, False)
        assert not call.done()
        three.replicas[owner].process.kill()
        call.result()
        assert three.proxy_retries() > 0


@pytest.mark.parametrize("received", [False, True])
def test_a_call_outlives_a_machine_that_vanishes(blind, received):
    with (
        cluster() as three,
        pairingd.Client(three.address, route=True, timeout=60) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        blind(client, 0)
        owner = three.freeze_busiest()
        process = three.replicas[owner].process
        if not received:
            cut_off(process)
        call = pool.submit(blind, client, 0)
        if received:
            three.await_health(owner, False)
            assert not call.done()
            cut_off(process)
        call.result()


def test_with_no_replica_left_a_call_is_unavailable(blind):
    with cluster() as three, connect(three.address, retry=ONE_ATTEMPT) as client:
        for replica in three.replicas:
            replica.process.kill()
            replica.process.wait()
        with pytest.raises(pairingd.UnavailableError, match="no replica is available"):
            blind(client, 0)


def test_a_draining_replica_gets_no_calls_though_it_still_listens(blind):
    with (
        cluster("--shutdown_delay_seconds=600") as three,
        connect(three.address, retry=ONE_ATTEMPT) as client,
    ):
        three.replicas[0].process.terminate()
        three.await_health(0, False)
        assert three.last_check(0, "L7RSP"), "a refusal, and not a timeout, must fail the check"
        for serial in range(60):
            blind(client, serial)
        assert three.requests(0) == 0
        with connect(three.replicas[0].address) as direct:
            blind(direct, 0)


def test_streams_long_messages_and_errors_pass_through(blind, pairing_of_generators):
    with cluster() as three, connect(three.address) as client:
        blind(client, 0, copies=8000)
        with pytest.raises(pairingd.InvalidArgumentError) as refusal:
            client.pair(pairingd.GENERATOR, b"short")
        assert (refusal.value.reason, refusal.value.field) == ("WRONG_LENGTH", "g2")

        generator = pb.Point(generator=True)
        pair = pb.Operation(pair=pb.PairRequest(suite="bls12-381", g1=generator, g2=generator))
        requests = queue.SimpleQueue()
        with grpc.insecure_channel(three.address, [("grpc.enable_http_proxy", 0)]) as channel:
            stub = pairing_pb2_grpc.PairingServiceStub(channel)
            answers = stub.Stream(iter(requests.get, None), timeout=PATIENCE_SECONDS)
            for _ in range(3):
                requests.put(pb.StreamRequest(operations=[pair]))
                assert next(answers).results[0].pair.value == bytes.fromhex(pairing_of_generators)
            requests.put(None)
            assert list(answers) == []


def test_a_cancellation_reaches_the_replica():
    generator = pb.Point(generator=True)
    pair = pb.PairRequest(suite="ssp-1536", g1=generator, g2=generator, cache="CACHE_POLICY_BYPASS")
    with (
        cluster() as three,
        grpc.insecure_channel(three.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        slow = pb.BatchRequest(operations=[pb.Operation(pair=pair)] * 8000)
        call = pairing_pb2_grpc.PairingServiceStub(channel).Batch.future(slow)
        wait_for("the call to arrive", lambda: three.total("pairingd_queue_requests"))
        call.cancel()
        wait_for("the call to end", lambda: not three.total("pairingd_queue_requests"))
        wait_for("its count", lambda: sum(map(three.requests, range(3))))
        assert three.total("pairingd_errors_total", 'reason="CANCELLED"') == 1


def test_a_base_keeps_to_one_replica_until_that_has_too_many_calls(blind):
    with cluster() as three, connect(three.address, route=True) as client:
        for _ in range(30):
            blind(client, 0)
        served = [three.requests(index) for index in range(3)]
        assert sorted(served) == [0, 0, 30]

        owner = served.index(30)
        with calling([lambda _: blind(client, 0, copies=50)] * 12):
            wait_for("a spill", lambda: any(three.requests(i) for i in range(3) if i != owner))


def pair_with(client, name):
    return client.pair(pairingd.Hashed(b"%d" % name, b"TEST", fixed=True), pairingd.GENERATOR)


def test_only_the_bases_of_a_lost_replica_move():
    with cluster() as three, connect(three.address, route=True) as client:
        values = [pair_with(client, name) for name in range(90)]
        owned = three.requests(0)
        assert 0 < owned < 90
        three.replicas[0].process.kill()
        three.await_health(0, False)
        assert [pair_with(client, name) for name in range(90)] == values
        del three.replicas[0]
        assert three.total("pairingd_cache_hits_total") == 90 - owned


def test_affinity_raises_the_hit_rate(capsys):
    """The bases are drawn uniformly, and each cache has half the memory that they all take."""
    bases, calls = 300, 1000
    with serve("--metrics_listen=127.0.0.1:0") as lone, connect(lone.address) as client:
        values = [pair_with(client, name) for name in range(bases)]
        cache_bytes = int(metric(lone.metrics_address, "pairingd_cache_bytes")) // 2
    names = random.Random(1).choices(range(bases), k=2 * calls)

    def hit_rate(route, callers):
        with (
            cluster(f"--cache_bytes={cache_bytes}") as three,
            connect(three.address, route=route) as client,
            ThreadPoolExecutor(callers) as pool,
        ):
            hits = []
            for part in (names[:calls], names[calls:]):
                answers = pool.map(functools.partial(pair_with, client), part)
                assert list(answers) == [values[name] for name in part]
                hits.append(three.total("pairingd_cache_hits_total"))
        return (hits[1] - hits[0]) / calls

    without, alone, together = hit_rate(False, 16), hit_rate(True, 1), hit_rate(True, 16)
    with capsys.disabled():
        print(f"\nHit rate without affinity {without:.0%}; with it, {alone:.0%} for one caller")
        print(f"and {together:.0%} for sixteen, whose calls may spill to other replicas.")
    assert alone > max(0.85, without + 0.2)
    assert together > without
