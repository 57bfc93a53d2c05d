"""What operators send to a real server: how many messages and terms, and what it may keep."""

import itertools
import math
import re
import urllib.request

import pytest

import pairingd as pd
from pairingd.v1 import pairing_pb2 as pb
from tests.support.server_process import serve


class Recorder(pd.Client):
    """Keeps the operations of each message that it sends."""

    def __init__(self, address):
        super().__init__(address, timeout=300)
        self.messages = []

    def _take(self, step):
        method = getattr(step, "path", "ListSuites").rpartition("/")[2]
        if method == "Batch":
            self.messages.append(pb.BatchRequest.FromString(step.request).operations)
        elif method != "ListSuites":
            request = getattr(pb, f"{method}Request").FromString(step.request)
            self.messages.append([pb.Operation(**{method.lower(): request})])
        return super()._take(step)

    def take(self):
        messages, self.messages = self.messages, []
        return messages


@pytest.fixture
def client(server):
    with Recorder(server.address) as made:
        yield made


@pytest.fixture
def g(client):
    group = client.group()
    client.take()
    return group


def size(messages):
    return sum(operation.ByteSize() for message in messages for operation in message)


def times_g1(client, n):
    return client.multiply(pd.Group.G1, [pd.Term(pd.GENERATOR, n)])


def distinct(g, count):
    """Returns copies of the generator that operators cannot know to be equal."""
    return [g.decode_g1(bytes(g.g1)).fixed() for _ in range(count)]


@pytest.mark.parametrize(
    ("program", "operations"),
    [
        ("a * H + b * P", []),
        ("g.evaluate(g.g1), bytes(g.g2), bytes(a), g.evaluate()", []),
        ("bytes(a * (H - b * (P + g.g1)) / a)", [1]),
        ("x = a * H; bytes(x); bytes(x); x == x", [1]),
        ("a * H == b * P", [1]),
        ("g.pair(a * H, b * g.g2) == g.pair(H, g.g2) ** (a * b)", [1]),
        ("g.pair(a * P - g.g1, g.g2) * g.gt**b == g.pair(H, b * g.g2)", [1]),
        ("g.evaluate(a * H, b * g.g2, g.gt**a * g.pair(P, g.g2))", [3]),
        ("x = H + P; g.evaluate(a * x, b * x, x)", [3]),
        ("g.evaluate(g.pair(H, g.g2) ** k for k in range(100))", [1]),
        ("g.equal([(g.pair(k * H, g.g2), g.gt) for k in range(9)])", [9]),
        ("g.evaluate(g.pair(k * H + P, g.g2) for k in range(9))", [9, 9]),
        ("x = H + P; bytes(g.pair(x, g.g2) * g.pair(x, a * g.g2))", [1, 1]),
        ("x = H + P; g.evaluate(k * x for k in range(100))", [1, 100]),
        ("x = (a * P).fixed(); bytes(b * x); bytes(a * x)", [1, 1, 1]),
    ],
)
def test_messages_are_as_few_as_the_depth_allows(client, g, program, operations):
    names = {"g": g, "a": g.random(), "b": g.random(), "H": g.hash_g1(b"m", b"tag")}
    exec(program, names | {"P": g.decode_g1(bytes(g.g1))})
    messages = client.take()
    assert list(map(len, messages)) == operations
    assert "public_operands" not in str(messages)


def test_a_long_chain_is_built_evaluated_and_freed(client, g):
    def chain(x, step):
        for _ in range(50_000):
            x = step(x)
        return x

    point, value = chain(g.g1, lambda x: x + g.g1), chain(g.gt, lambda x: x * g.gt)
    g.evaluate(point, value)
    assert size(client.take()) < 300
    assert bytes(point) == times_g1(client, 50_001) and value == g.gt**50_001
    unevaluated = chain(g.g1, lambda x: (2 * x).fixed())
    del unevaluated


def test_sharing_within_one_result_takes_one_message(client, g):
    x, previous, n, m = g.g1, g.g1, 1, 1
    for point in distinct(g, 1000):
        x, previous, n, m = x + previous + point, x, n + m + 1, n
    data = bytes(x)
    [[operation]] = client.take()
    assert len(operation.multiply.terms) == 1001
    assert data == times_g1(client, n % g.order)


def prefix_sums(g, count):
    return list(itertools.accumulate(distinct(g, count)))


def all_at_once(g, count):
    return g.evaluate(prefix_sums(g, count))[-1]


def forwards(g, count):
    sums = prefix_sums(g, count)
    for x in sums:
        assert 2 * x != 0
    return sums[-1]


def backwards(g, count):
    sums = prefix_sums(g, count)
    for x in reversed(sums):
        bytes(x)
    return sums[-1]


def one_sum_often(g, count):
    total = sum(distinct(g, count))
    for k in range(count):
        bytes(k * total)
    return total


def one_sum_in_many_pairings(g, count):
    total = sum(distinct(g, count))
    g.evaluate(g.pair(total, k * g.g2) * g.gt for k in range(count))
    return total


def one_long_message_often(g, count):
    point = g.hash_g1(bytes(1000 * count), b"tag")
    g.evaluate(k * point for k in range(count))
    return count * g.g1


@pytest.mark.parametrize(
    "job",
    [
        all_at_once,
        forwards,
        backwards,
        one_sum_often,
        one_sum_in_many_pairings,
        one_long_message_often,
    ],
)
def test_what_is_sent_grows_no_faster_than_the_job(client, g, job):
    sizes = []
    for count in (100, 400):
        result = job(g, count)
        sizes.append(size(client.take()))
        assert bytes(result) == times_g1(client, count)
        client.take()
    assert sizes[1] < 5 * sizes[0]


@pytest.mark.parametrize("limit", ["--max_items=3", "--max_message_bytes=4096"])
def test_a_sum_or_product_may_be_over_the_limits(client, limit):
    with serve(limit) as small, pd.Client(small.address) as limited:
        g = limited.group()
        points = distinct(g, 100)
        assert bytes(sum(points)) == times_g1(client, 100)
        values = g.pair(sum(points), g.g2), math.prod(g.pair(point, g.g2) for point in points)
        assert g.encode(values) == client.blind(pd.Pairing(pd.GENERATOR, pd.GENERATOR), [100, 100])


def test_a_request_does_not_show_that_a_scalar_is_small(client, g):
    sizes = set()
    for k in (0, 1, -1, 2, g.scalar(0), g.scalar(1), g.random()):
        p, q = distinct(g, 2)
        e = g.pair(p, g.g2)
        g.evaluate(k * p + q, -(k * p), e**k, e**k * g.pair(q, g.g2), g.pair(k * p + q, g.g2))
        sizes.add(size(client.take()))
    assert len(sizes) == 1


@pytest.fixture
def watched(tmp_path_factory):
    """A group on a Unix socket, where Blind by default caches anything; and a reader of metrics."""
    socket = f"--listen=unix:{tmp_path_factory.mktemp('s')}/s"
    with serve(socket, "--metrics_listen=127.0.0.1:0") as server, pd.Client(server.address) as made:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def metric(pattern):
            with opener.open(f"http://{server.metrics_address}/metrics", timeout=30) as response:
                text = response.read().decode()
            return sum(map(float, re.findall(rf"^pairingd_{pattern} (\S+)$", text, re.MULTILINE)))

        yield made.group(), metric


def test_powers_of_a_public_pairing_come_from_the_cache(watched):
    g, metric = watched
    key, name = (g.random() * g.g2).fixed(), g.hash_g1(b"carol", b"tag").fixed()
    reused = g.pair(g.hash_g1(b"bob", b"tag"), key)
    for power in (
        lambda k: g.pair(g.hash_g1(b"alice", b"tag"), g.g2) ** k,
        lambda k: g.pair(k * g.hash_g1(b"alice", b"tag"), key),
        lambda k: reused**k,
        lambda k: g.gt * g.pair(name, key) ** k,
    ):
        loops = metric('step_jobs_total{.*"miller_loop".*}')
        hits = metric("cache_hits_total")
        for _ in range(10):
            bytes(power(g.random()))
        assert metric('step_jobs_total{.*"miller_loop".*}') == loops + 1
        assert metric("cache_hits_total") >= hits + 8


def test_the_server_keeps_no_secret_unless_it_is_fixed(watched):
    g, metric = watched
    computed, value = g.evaluate(g.random() * g.g1, g.gt ** g.random())
    entries = metric("cache_entries")
    points = [computed, g.decode_g1(bytes(computed)), computed + g.g1]
    points += [g.hash_g1(message, b"tag", secret=True) for message in (b"pin", bytes(999))]
    for _ in range(3):
        for x in (value, g.decode_gt(bytes(value)), *(g.pair(point, g.g2) for point in points)):
            g.evaluate(x ** g.random(), x**2, x**3 * g.gt)
        g.evaluate(2 * point for point in points)
    assert metric("cache_entries") == entries
    g.evaluate(2 * (3 * computed).fixed(), value.fixed() ** 2)
    assert metric("cache_entries") == entries + 2
